package dev.servelens.internal.render;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Makes users' text safe to set in a page, a chart or a cell; markup is escaped elsewhere. */
public final class Printable {
  private static final char REPLACEMENT = '\uFFFD';

  private Printable() {}

  /**
   * Replaces what XML forbids (control characters, half surrogate pairs) and the marks that reverse
   * the text after them. Tabs and line feeds stay.
   */
  public static String of(String text) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder clean = new StringBuilder(text.length());
    text.replace("\r\n", "\n")
        .replace('\r', '\n')
        .codePoints()
        .forEach(point -> clean.appendCodePoint(isHarmful(point) ? REPLACEMENT : point));
    return clean.toString();
  }

  /** As {@link #of}, on one line. */
  public static String line(String text) {
    return of(text).replace('\n', ' ').replace('\t', ' ');
  }

  /** As {@link #of}, escaped for HTML and XML, in an element or in a double-quoted attribute. */
  public static String markup(String text) {
    return of(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** At most {@code limit} characters, the last an ellipsis if any were dropped. */
  public static String clipped(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int end = Math.max(0, limit - 1);
    boolean splitsPair = end > 0 && Character.isHighSurrogate(text.charAt(end - 1));
    return text.substring(0, splitsPair ? end - 1 : end) + "…";
  }

  /** A relative link to a file: whatever the path holds, it names no scheme and no host. */
  public static String relativeUrl(String path) {
    StringBuilder url = new StringBuilder(path.startsWith("/") ? "." : "");
    for (byte each : path.getBytes(StandardCharsets.UTF_8)) {
      if (each > 0 && (Character.isLetterOrDigit(each) || "/-._".indexOf(each) >= 0)) {
        url.append((char) each);
      } else {
        url.append('%').append(HexFormat.of().withUpperCase().toHexDigits(each));
      }
    }
    return url.toString();
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isHarmful(text.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isHarmful(int point) {
    if (point < 0x7F) {
      return point < ' ' && point != '\n' && point != '\t';
    }
    return point <= 0x9F
        || (point >= 0x202A && point <= 0x202E)
        || (point >= 0x2066 && point <= 0x2069)
        || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)
        || point == 0xFFFE
        || point == 0xFFFF;
  }
}
