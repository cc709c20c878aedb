package dev.servelens.internal.render.chart;

import java.util.List;

/**
 * One line of a chart's text.
 *
 * @param y the baseline
 */
record ChartText(String text, double x, double y, Anchor anchor, Ink ink) {
  /** Which part of the text stands at x. */
  enum Anchor {
    START,
    MIDDLE,
    END
  }

  /** The size and colour of a kind of text. */
  enum Ink {
    HEADING(15.5, 0x1b2430),
    TITLE(13.5, 0x1b2430),
    TEXT(12.5, 0x1b2430),
    SOFT(12, 0x586373),
    ON_DARK(12.5, 0xffffff);

    final double size;
    final int rgb;

    Ink(double size, int rgb) {
      this.size = size;
      this.rgb = rgb;
    }

    double width(String text) {
      return Typeface.shipped().width(text, size);
    }

    List<String> wrap(String text, double width, int mostLines) {
      return Typeface.shipped().wrap(text, size, width, mostLines);
    }
  }

  /** From one baseline to the next. */
  static final int LINE = 17;

  /** From the middle of a line down to its baseline. */
  static final double DROP = 4.3;

  double left() {
    return switch (anchor) {
      case START -> x;
      case MIDDLE -> x - ink.width(text) / 2;
      case END -> x - ink.width(text);
    };
  }

  ChartText moved(double right, double down) {
    return new ChartText(text, x + right, y + down, anchor, ink);
  }
}
