package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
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
  private static final float QUICK_COMPRESSION = 0.75f;

  private final Drawing drawing;

  private Png(Drawing drawing) {
    this.drawing = drawing;
  }

  /** The chart under its title, so that the picture can be passed on alone. */
  public static Png of(Chart chart, Palette palette, Words words) {
    Drawing body = Layout.of(chart, palette, words, Layout.WIDE).whole(words);
    List<String> title = ChartText.Ink.HEADING.wrap(words.heading(chart.title()), body.width(), 2);
    return new Png(Drawing.stack(List.of(Drawing.text(title, ChartText.Ink.HEADING), body), 10));
  }

  /** The width at which to show it, in CSS pixels. */
  public int width() {
    return drawing.width() + 2 * MARGIN;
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
    BufferedImage image =
        new BufferedImage(
            (int) (width() * DENSITY),
            (int) ((drawing.height() + 2 * MARGIN) * DENSITY),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);

    graphics.scale(DENSITY, DENSITY);
    graphics.translate(MARGIN, MARGIN);
    for (Drawing.Placed placed : drawing.marks()) {
      Graphics2D moved = (Graphics2D) graphics.create();
      moved.translate(placed.x(), placed.y());
      placed.marks().paint(moved);
      moved.dispose();
    }
    for (ChartText label : drawing.labels()) {
      graphics.setColor(new Color(label.ink().rgb));
      graphics.fill(
          Typeface.shipped().outline(label.text(), label.ink().size, label.left(), label.y()));
    }
    graphics.dispose();
    return image;
  }
}
