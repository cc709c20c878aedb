package dev.servelens.internal.render.xlsx;

/** Guesses how a spreadsheet breaks text into lines, since it does not size a row that we sized. */
final class Wrapping {
  private static final String NARROW = " fijlrtI.,:;()/-'|";

  /** Programs, and a screen and a printer, break a little differently. */
  private static final double USABLE = 0.92;

  private Wrapping() {}

  /** How many lines one paragraph takes in a column so many digits wide, erring towards more. */
  static int lines(String paragraph, double width) {
    double room = Math.max(1, width * USABLE);
    int lines = 1;
    double used = 0;
    double word = 0;
    for (int at = 0; at < paragraph.length(); at++) {
      char next = paragraph.charAt(at);
      boolean wide = next > 0x2000;
      double size = wide ? 1.85 : width(next);
      word = wide ? size : word + size;
      used += size;
      if (used > room && next != ' ') {
        lines++;
        word = word > room ? size : word;
        used = word;
      }
      word = wide || next == ' ' ? 0 : word;
    }
    return lines;
  }

  private static double width(char letter) {
    if (NARROW.indexOf(letter) >= 0) {
      return 0.55;
    }
    return Character.isUpperCase(letter) || "mw%".indexOf(letter) >= 0 ? 1.35 : 1;
  }
}
