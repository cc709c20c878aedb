package dev.servelens.internal.render.chart;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;
import java.awt.Font;
import java.awt.FontFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TTFSubsetter;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.jspecify.annotations.Nullable;

/** The shipped font, which has Latin letters and Simplified Chinese. Threads may share it. */
public final class Typeface {
  private static final byte[] BYTES =
      Uncheck.get(() -> IOUtils.resourceToByteArray("/dev/servelens/font/cjk.ttf"));
  private static @Nullable Font font;

  private Typeface() {}

  /** A TrueType font with just the characters of this text, for a page to embed. */
  public static byte[] subset(CharSequence text) {
    BitSet used = new BitSet();
    text.chars().forEach(used::set);
    try (TrueTypeFont whole = new TTFParser().parse(new RandomAccessReadBuffer(BYTES))) {
      TTFSubsetter subsetter = new TTFSubsetter(whole);
      used.stream().forEach(subsetter::add);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      subsetter.writeToStream(out);
      return out.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The whole font's bytes. */
  public static InputStream open() {
    return new ByteArrayInputStream(BYTES);
  }

  /**
   * The text with each character that the font lacks spelt as its number, such as {@code [U+9AD4]},
   * for where no other font can step in. Control characters stay.
   */
  public static String spelt(String text) {
    StringBuilder spelt = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              if (point < ' ' || Repertoire.CHARACTERS.get(point)) {
                spelt.appendCodePoint(point);
              } else {
                spelt.append(String.format(Locale.ROOT, "[U+%04X%s]", point, symbolName(point)));
              }
            });
    return spelt.toString();
  }

  /** A tick and a cross must be told apart without looking their numbers up. */
  private static String symbolName(int point) {
    return UCharacter.getType(point) == UCharacterCategory.OTHER_SYMBOL
        ? " " + UCharacter.getName(point).toLowerCase(Locale.ROOT)
        : "";
  }

  /** Read when first needed. */
  private static final class Repertoire {
    static final BitSet CHARACTERS = Uncheck.get(Repertoire::read);

    private static BitSet read() throws IOException {
      BitSet known = new BitSet();
      try (TrueTypeFont whole = new TTFParser().parse(new RandomAccessReadBuffer(BYTES))) {
        CmapLookup glyphs = whole.getUnicodeCmapLookup();
        IntStream.rangeClosed(0, Character.MAX_VALUE)
            .filter(point -> glyphs.getGlyphId(point) > 0)
            .forEach(known::set);
      }
      return known;
    }
  }

  static synchronized Font font() {
    if (font == null) {
      try {
        font = load();
      } catch (IOException | FontFormatException e) {
        throw new IllegalStateException("the shipped font cannot be loaded", e);
      }
    }
    return font;
  }

  /** On a machine without fonts, Java loads none until it is given a configuration of its own. */
  private static Font load() throws IOException, FontFormatException {
    try {
      return Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(BYTES));
    } catch (IOException noSystemFonts) {
      Path settings = Files.createTempFile("servelens-", ".properties");
      settings.toFile().deleteOnExit();
      Files.writeString(settings, "version=1\nsequence.allfonts=default\n");
      System.setProperty("sun.awt.fontconfig", settings.toString());
      return Font.createFont(Font.TRUETYPE_FONT, new ByteArrayInputStream(BYTES));
    }
  }
}
