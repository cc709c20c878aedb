package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.vocabulary.Tone;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;

/**
 * How one series looks. Shapes differ as well as colours, so that a grey print can be read.
 *
 * @param slot counts from 0; {@link #PLAIN} has none
 */
public record Pen(int slot) {
  /** For guides, and for failures that belong to no series. */
  static final Pen PLAIN = new Pen(-1);

  /**
   * Okabe and Ito's colours for colour-blind readers, with Tol's olive in place of their yellow.
   */
  private static final int[] COLOURS = {
    0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0x222222, 0xD55E00, 0x999933
  };

  /** How many series one panel can tell apart. */
  static final int DISTINCT = COLOURS.length;

  private static final int GUIDE = 0x6b7683;
  private static final int FAILURE = 0xb3261e;
  private static final int SHAPES = 5;

  /** How many pens differ in colour or shape. */
  static final int KINDS = DISTINCT * SHAPES;

  /** The colour as 0xRRGGBB. */
  public int rgb(Chart.Style style) {
    if (slot >= 0) {
      return COLOURS[slot % DISTINCT];
    }
    return style == Chart.Style.FAILED ? FAILURE : GUIDE;
  }

  /** The colour of a bar. */
  public static int rgb(Tone tone) {
    return switch (tone) {
      case NEUTRAL -> 0x4c9bcb;
      case GOOD -> 0x009E73;
      case WARN -> 0xE69F00;
      case BAD -> 0xD55E00;
    };
  }

  Shape marker() {
    return switch (Math.max(0, slot) % SHAPES) {
      case 0 -> new Ellipse2D.Double(-3.5, -3.5, 7, 7);
      case 1 -> polygon(-3, -3, 3, -3, 3, 3, -3, 3);
      case 2 -> polygon(0, -4.5, 4, 3, -4, 3);
      case 3 -> polygon(0, -4.5, 4.5, 0, 0, 4.5, -4.5, 0);
      default -> polygon(0, 4.5, 4, -3, -4, -3);
    };
  }

  static Shape cross() {
    return polygon(
        0, -1.6, 4, -5.6, 5.6, -4, 1.6, 0, 5.6, 4, 4, 5.6, 0, 1.6, -4, 5.6, -5.6, 4, -1.6, 0, -5.6,
        -4, -4, -5.6);
  }

  private static Shape polygon(double... corners) {
    Path2D path = new Path2D.Double();
    path.moveTo(corners[0], corners[1]);
    for (int i = 2; i < corners.length; i += 2) {
      path.lineTo(corners[i], corners[i + 1]);
    }
    path.closePath();
    return path;
  }
}
