package dev.servelens.internal.source;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What kind of thing a source is, after a glance at its head. */
public enum Content {
  EMPTY,
  TEXT,
  ZIP,
  TAR,
  /** A workbook or a database: binary, but a reader may know it. */
  DOCUMENT,
  PARQUET,
  WEIGHTS,
  BINARY;

  private static final int TAR_MAGIC_AT = 257;
  private static final int ZIP_NAME_LENGTH_AT = 26;
  private static final int ZIP_NAME_AT = 30;
  private static final List<String> OFFICE_PARTS =
      List.of("[Content_Types].xml", "_rels/", "docProps/", "xl/", "word/", "ppt/", "mimetype");

  public static Content of(Source source) throws IOException {
    return source.content();
  }

  static Content judge(Source source) throws IOException {
    byte[] head = source.head();
    if (Magic.opens(head, 'P', 'K', 3, 4)) {
      return ofZip(firstEntry(head));
    }
    if (Magic.holds(head, TAR_MAGIC_AT, "ustar") && head[TAR_MAGIC_AT - 1] == 0) {
      return TAR;
    }
    if (Magic.holds(head, 0, "SQLite format 3") || Magic.opens(head, 0xd0, 0xcf, 0x11, 0xe0)) {
      return DOCUMENT;
    }
    // A text may open with these letters too, but not with a page's header after them.
    if (Magic.holds(head, 0, ParquetBytes.MAGIC)
        && (head.length == ParquetBytes.MAGIC.length()
            || head[ParquetBytes.MAGIC.length()] == 0x15)) {
      return PARQUET;
    }
    if (isWeights(head)) {
      return WEIGHTS;
    }
    if (Magic.holds(head, 0, "%PDF-") || isNoise(source)) {
      return BINARY;
    }
    return head.length < Source.HEAD_BYTES && source.headText().isBlank() ? EMPTY : TEXT;
  }

  /** Whether nothing beyond this head will be wanted. */
  static boolean isOpaque(byte[] head) throws IOException {
    try {
      Content content = judge(Source.of("", head));
      return content == WEIGHTS || content == BINARY;
    } catch (CharacterCodingException undecodable) {
      return true;
    }
  }

  /** Workbooks, PyTorch checkpoints and jars are zip files too, and known by their first entry. */
  private static Content ofZip(String entry) {
    if (OFFICE_PARTS.stream().anyMatch(entry::startsWith)) {
      return DOCUMENT;
    }
    if (entry.endsWith("/data.pkl") || entry.endsWith(".npy")) {
      return WEIGHTS;
    }
    return entry.startsWith("META-INF/") ? BINARY : ZIP;
  }

  private static String firstEntry(byte[] head) {
    if (head.length < ZIP_NAME_AT) {
      return "";
    }
    int length = (head[ZIP_NAME_LENGTH_AT] & 0xff) | (head[ZIP_NAME_LENGTH_AT + 1] & 0xff) << 8;
    int present = Math.min(length, head.length - ZIP_NAME_AT);
    return new String(head, ZIP_NAME_AT, present, StandardCharsets.ISO_8859_1);
  }

  /** GGUF, NumPy, and safetensors, whose JSON header follows its length in eight bytes. */
  private static boolean isWeights(byte[] head) {
    return (Magic.holds(head, 0, "GGUF") && head.length > 6 && head[6] == 0)
        || Magic.holds(head, 1, "NUMPY")
        || Magic.holds(head, 4, "\0\0\0\0{\"");
  }

  /** Real logs hold some zeros and control codes, so it is their share that tells. */
  private static boolean isNoise(Source source) throws IOException {
    try {
      return isNoise(source.headText(), source.charset().name().startsWith("UTF"));
    } catch (CharacterCodingException undecodable) {
      if (isNoise(new String(source.head(), StandardCharsets.ISO_8859_1), false)) {
        return true;
      }
      throw undecodable;
    }
  }

  private static boolean isNoise(String text, boolean unicode) {
    int zeros = 0;
    int controls = 0;
    for (int i = 0, length = text.length(); i < length; i++) {
      char symbol = text.charAt(i);
      if (symbol < ' ') {
        zeros += symbol == 0 ? 1 : 0;
        controls += symbol != 0 && (symbol < 7 || (symbol > '\r' && symbol != 0x1b)) ? 1 : 0;
      }
    }
    int rest = text.length() - zeros;
    if (!unicode) {
      return (controls + zeros) * 100 > text.length();
    }
    return controls * 20 > rest || (zeros > rest && text.indexOf('\n') < 0);
  }
}
