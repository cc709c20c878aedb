package dev.servelens.internal.render;

import java.util.ArrayList;
import java.util.List;

/** Measures and fits text in terminal cells, where a Chinese character takes two. */
public final class Widths {
  /** The East Asian wide and full-width ranges and the emoji, as first and last code point. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x231A, 0x231B, 0x2705, 0x2705, 0x274C, 0x274C, 0x2B50, 0x2B50, 0x2E80, 0x303E,
    0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF00, 0xFF60, 0xFFE0, 0xFFE6,
    0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
  };

  private static final String NEVER_OPENS_A_LINE = "，。；：、）！？”";

  private Widths() {}

  public static int of(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      width += of(text.codePointAt(at));
    }
    return width;
  }

  private static int of(int codePoint) {
    if (codePoint < 0x300) {
      return 1;
    }
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    for (int i = 0; i < WIDE.length; i += 2) {
      if (codePoint >= WIDE[i] && codePoint <= WIDE[i + 1]) {
        return 2;
      }
    }
    return 1;
  }

  /** The text with control characters, which could steer the terminal, replaced by spaces. */
  static String printable(String text) {
    StringBuilder clean = new StringBuilder(text);
    for (int at = 0; at < clean.length(); at++) {
      if (Character.isISOControl(clean.charAt(at))) {
        clean.setCharAt(at, ' ');
      }
    }
    return clean.toString();
  }

  static String pad(String text, int width, boolean right) {
    String fill = " ".repeat(Math.max(0, width - of(text)));
    return right ? fill + text : text + fill;
  }

  /** Breaks at spaces and between wide characters; a longer word, such as a path, stays whole. */
  static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    int breakAt = 0;
    int used = 0;
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      int character = text.codePointAt(at);
      if (character == ' ' || (of(character) == 2 && NEVER_OPENS_A_LINE.indexOf(character) < 0)) {
        breakAt = at;
      }
      used += of(character);
      if (used > width && breakAt > start) {
        lines.add(text.substring(start, breakAt).stripTrailing());
        start = text.charAt(breakAt) == ' ' ? breakAt + 1 : breakAt;
        used = of(text.substring(start, at + Character.charCount(character)));
      }
    }
    lines.add(text.substring(start));
    return lines;
  }
}
