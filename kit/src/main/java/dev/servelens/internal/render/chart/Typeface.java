package dev.servelens.internal.render.chart;

import dev.servelens.internal.render.Printable;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.GlyphData;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TTFSubsetter;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;

/** The shipped font, which has Latin letters and Simplified Chinese. Threads may share it. */
public final class Typeface {
  private static final String BREAKS_AFTER = " ,;/，；、。）";
  private static final String NEVER_OPENS_A_LINE = "，。；：、）";
  private static final int FIRST_IDEOGRAPH = 0x2E80;
  private static final Typeface SHIPPED = load();

  private final TrueTypeFont font;
  private final CmapLookup glyphs;
  private final double em;
  private final Map<Integer, Shape> outlines = new HashMap<>();

  private Typeface(TrueTypeFont font) throws IOException {
    this.font = font;
    this.glyphs = font.getUnicodeCmapLookup();
    this.em = font.getUnitsPerEm();
  }

  public static Typeface shipped() {
    return SHIPPED;
  }

  private static Typeface load() {
    try (InputStream in = Typeface.class.getResourceAsStream("/dev/servelens/font/cjk.ttf")) {
      byte[] bytes = Objects.requireNonNull(in, "the font").readAllBytes();
      return new Typeface(new TTFParser().parse(new RandomAccessReadBuffer(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A TrueType font with just the characters of this text, for a page to embed. */
  public synchronized byte[] subset(CharSequence text) {
    BitSet used = new BitSet();
    for (int i = 0; i < text.length(); i++) {
      used.set(text.charAt(i));
    }
    try {
      TTFSubsetter subsetter = new TTFSubsetter(font);
      used.stream().forEach(subsetter::add);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      subsetter.writeToStream(out);
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(int codePoint) {
    return glyphs.getGlyphId(codePoint) != 0;
  }

  double width(String text, double size) {
    double width = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      width += advance(text.codePointAt(at));
    }
    return width * size;
  }

  /** The text's outline, with its baseline starting at the given point. */
  synchronized Shape outline(String text, double size, double x, double y) {
    Path2D path = new Path2D.Float();
    double pen = x;
    for (int point : text.codePoints().toArray()) {
      Shape glyph = outlines.computeIfAbsent(glyphs.getGlyphId(point), this::glyph);
      AffineTransform placed = new AffineTransform(size / em, 0, 0, -size / em, pen, y);
      path.append(glyph.getPathIterator(placed), false);
      pen += advance(point) * size;
    }
    return path;
  }

  /**
   * The text in lines that fit the width. What does not fit is dropped from the middle of the last
   * line, since names that begin alike tend to differ at their end.
   */
  List<String> wrap(String text, double size, double width, int mostLines) {
    List<String> lines = new ArrayList<>();
    String rest = Printable.line(text).strip();
    for (int fits = fitting(rest, size, width);
        fits < rest.length();
        fits = fitting(rest, size, width)) {
      if (lines.size() == mostLines - 1) {
        rest = shortened(rest, size, width);
        break;
      }
      int end = lastBreak(rest, fits);
      lines.add(rest.substring(0, end).strip());
      rest = rest.substring(end).strip();
    }
    lines.add(rest);
    return lines;
  }

  private String shortened(String text, double size, double width) {
    double half = (width - width("…", size)) / 2;
    int tail = fitting(new StringBuilder(text).reverse().toString(), size, half);
    return text.substring(0, fitting(text, size, half))
        + "…"
        + text.substring(text.length() - tail);
  }

  /** How many of the first chars fit; at least one character always does. */
  private int fitting(String text, double size, double width) {
    double used = 0;
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      used += advance(text.codePointAt(at)) * size;
      if (used > width && at > 0) {
        return at;
      }
    }
    return text.length();
  }

  private static int lastBreak(String text, int fits) {
    for (int at = fits; at > fits / 3; at--) {
      char next = text.charAt(at);
      boolean ideograph = next >= FIRST_IDEOGRAPH && !Character.isLowSurrogate(next);
      if ((ideograph || next == ' ' || BREAKS_AFTER.indexOf(text.charAt(at - 1)) >= 0)
          && NEVER_OPENS_A_LINE.indexOf(next) < 0) {
        return at;
      }
    }
    return fits;
  }

  /** In ems. A character that the font lacks gets a whole em, which a browser's own font fits. */
  private double advance(int codePoint) {
    try {
      return has(codePoint) ? font.getAdvanceWidth(glyphs.getGlyphId(codePoint)) / em : 1;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Shape glyph(int id) {
    try {
      GlyphData data = font.getGlyph().getGlyph(id);
      return data == null ? new Path2D.Float() : data.getPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
