package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A chart as a PNG picture on white, with more pixels than its size so that it stays sharp. */
public final class Png {
  private static final double DENSITY = 1.5;
  private static final double PRINT_DENSITY = 2.25;
  private static final float QUICK_COMPRESSION = 0.75f;

  private final Poster poster;

  public Png(Poster poster) {
    this.poster = poster;
  }

  public static Png of(Chart chart, Palette palette, Words words) {
    return new Png(Poster.of(chart, palette, words));
  }

  /** Loads the font and JFreeChart, so that this can overlap with a study's analysis. */
  public static void preload() {
    Drawing.of(Ink.TEXT.title("0", Layout.NARROW, 1), Layout.NARROW);
  }

  /** The width at which to show it, in CSS pixels. */
  public int width() {
    return poster.width();
  }

  public byte[] bytes() {
    return bytes(DENSITY);
  }

  /** With enough pixels for a printer. */
  public byte[] forPrint() {
    return bytes(PRINT_DENSITY);
  }

  private byte[] bytes(double density) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    ImageWriteParam quick = writer.getDefaultWriteParam();
    quick.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    quick.setCompressionQuality(QUICK_COMPRESSION);
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image(density), null, null), quick);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private BufferedImage image(double density) {
    BufferedImage image =
        new BufferedImage(
            (int) (width() * density),
            (int) (poster.height() * density),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(density, density);
    poster.paint(graphics);
    graphics.dispose();
    return image;
  }
}
