package dev.servelens.internal.render.layout;

import dev.servelens.internal.render.Widths;

/** The room that text takes in a usual sans-serif face, in ems. It errs on the wide side. */
public final class TextExtent {
  private static final String THIN = " .,:;!|'’()[]/-ijlftrI";
  private static final String BROAD = "mwMW%@…—→×±∞";

  private TextExtent() {}

  public static double of(String text) {
    return text.codePoints().mapToDouble(TextExtent::of).sum();
  }

  private static double of(int character) {
    if (THIN.indexOf(character) >= 0) {
      return 0.34;
    }
    if (BROAD.indexOf(character) >= 0 || Widths.of(Character.toString(character)) > 1) {
      return 1;
    }
    return Character.isUpperCase(character) ? 0.7 : 0.59;
  }

  /** The lines that it fills at this width, of which each loses a little to its last word. */
  static int lines(String text, double width) {
    return text.lines().mapToInt(line -> (int) Math.ceil(usual(line) / (width - 1))).sum();
  }

  /** Over a sentence narrow and broad letters even out, and only Chinese is as wide as feared. */
  private static double usual(String line) {
    return line.codePoints()
        .mapToDouble(TextExtent::of)
        .map(ems -> ems < 1 ? 0.93 * ems : ems)
        .sum();
  }
}
