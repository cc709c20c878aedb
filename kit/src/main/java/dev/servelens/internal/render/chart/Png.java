package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A chart as a PNG picture on white, with more pixels than its size so that it stays sharp. */
public final class Png {
  private static final double DENSITY = 1.5;
  private static final int MARGIN = 10;
  private static final int GAP = 6;
  private static final float QUICK_COMPRESSION = 0.75f;

  private final List<List<Drawing>> rows = new ArrayList<>();
  private final int width;

  private Png(Layout layout, String title, Words words) {
    List<Drawing> panels = layout.panels();
    width =
        panels.isEmpty() ? Layout.NARROW : layout.columns() * (panels.get(0).width() + GAP) - GAP;
    rows.add(List.of(Drawing.of(Ink.HEADING.title(title, width, 2), width)));
    layout.legend(width).ifPresent(legend -> rows.add(List.of(legend)));
    for (int from = 0; from < panels.size(); from += layout.columns()) {
      rows.add(panels.subList(from, Math.min(panels.size(), from + layout.columns())));
    }
    layout
        .note()
        .ifPresent(
            note ->
                rows.add(List.of(Drawing.of(Ink.SOFT.title(words.text(note), width, 2), width))));
  }

  /** The chart under its title, so that the picture can be passed on alone. */
  public static Png of(Chart chart, Palette palette, Words words) {
    return new Png(
        Layout.of(chart, palette, words, Layout.WIDE), words.heading(chart.title()), words);
  }

  /** Loads the font and JFreeChart, so that this can overlap with a study's analysis. */
  public static void preload() {
    Drawing.of(Ink.TEXT.title("0", Layout.NARROW, 1), Layout.NARROW);
  }

  /** The width at which to show it, in CSS pixels. */
  public int width() {
    return width + 2 * MARGIN;
  }

  public byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    ImageWriteParam quick = writer.getDefaultWriteParam();
    quick.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    quick.setCompressionQuality(QUICK_COMPRESSION);
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image(), null, null), quick);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private BufferedImage image() {
    int height = rows.stream().mapToInt(row -> row.get(0).height() + GAP).sum() - GAP + 2 * MARGIN;
    BufferedImage image =
        new BufferedImage(
            (int) (width() * DENSITY), (int) (height * DENSITY), BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
    graphics.scale(DENSITY, DENSITY);
    int top = MARGIN;
    for (List<Drawing> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        Drawing drawing = row.get(column);
        int left = MARGIN + column * (drawing.width() + GAP);
        drawing.paint((Graphics2D) graphics.create(left, top, drawing.width(), drawing.height()));
      }
      top += row.get(0).height() + GAP;
    }
    graphics.dispose();
    return image;
  }
}
