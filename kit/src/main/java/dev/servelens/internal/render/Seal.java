package dev.servelens.internal.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.servelens.internal.source.OwnOutput;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * A checksum that a file carries inside itself, where no reader sees it, so that a later edit
 * shows. Files are handled as strings of one character a byte.
 */
enum Seal {
  COMMENT("\\A(?:<!DOCTYPE html>\n)?" + OwnOutput.MARK + "\n"),

  PNG("(?s)\\A\\x89PNG.{8}IHDR.{17}"),

  /** A comment before the last lines, where it moves nothing that the file points at. */
  PDF("(?s)\\A%PDF-.*?\n(?=(?:%\\w+ \\w+\n)?startxref\n\\d+\n%%EOF\n\\z)"),

  /** The archive's comment. The two zeros that said there was none become its end. */
  ZIP("(?s)\\APK.*PK\\x05\\x06.{16}");

  private static final String NAME = "servelens_checksum";

  private final Pattern before;

  Seal(String before) {
    this.before = Pattern.compile(before);
  }

  /** Empty for a type of file that has no room for one. */
  static Optional<Seal> of(String fileName) {
    return switch (fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "md", "html", "svg" -> Optional.of(COMMENT);
      case "png" -> Optional.of(PNG);
      case "pdf" -> Optional.of(PDF);
      case "docx" -> Optional.of(ZIP);
      default -> Optional.empty();
    };
  }

  byte[] apply(byte[] file) {
    return sealed(without(text(file))).getBytes(ISO_8859_1);
  }

  /** Whether it has a seal, whole or broken. */
  boolean isOn(byte[] file) {
    String text = text(file);
    return !without(text).equals(text);
  }

  boolean isUnbroken(byte[] file) {
    return isOn(file) && sealed(without(text(file))).equals(text(file));
  }

  /** Whether it opens as the files that take this seal do. */
  boolean fits(byte[] file) {
    return before.matcher(text(file)).find();
  }

  /** Git may change line endings, which is no edit. */
  private String text(byte[] file) {
    String text = new String(file, ISO_8859_1);
    return this == COMMENT ? text.replace("\r\n", "\n") : text;
  }

  private String sealed(String text) {
    Matcher place = before.matcher(text);
    return place.find()
        ? new StringBuilder(text).insert(place.end(), written(checksum(text))).toString()
        : text;
  }

  private String without(String text) {
    Matcher place = before.matcher(text);
    String blank = written(0);
    int end = place.find() ? place.end() + blank.length() : Integer.MAX_VALUE;
    return end <= text.length() && text.startsWith(NAME, place.end() + blank.indexOf(NAME))
        ? text.substring(0, place.end()) + text.substring(end)
        : text;
  }

  private String written(int checksum) {
    String digits = HexFormat.of().toHexDigits(checksum);
    return switch (this) {
      case COMMENT -> "<!-- " + NAME + " " + digits + " -->\n";
      case PDF -> "%" + NAME + " " + digits + "\n";
      case ZIP -> {
        String comment = NAME + " " + digits;
        yield (char) (comment.length() + 2) + "\0" + comment;
      }
      case PNG -> {
        String data = NAME + "\0" + digits;
        yield bytesOf(data.length()) + "tEXt" + data + bytesOf(checksum("tEXt" + data));
      }
    };
  }

  private static int checksum(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(ISO_8859_1));
    return (int) sum.getValue();
  }

  private static String bytesOf(int number) {
    return new String(ByteBuffer.allocate(Integer.BYTES).putInt(number).array(), ISO_8859_1);
  }
}
