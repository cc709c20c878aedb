package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.vocabulary.Tone;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.util.ShapeUtils;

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

  static final double BAND_OPACITY = 0.16;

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

  static boolean isMarked(Chart.Style style) {
    return style == Chart.Style.POINTS
        || style == Chart.Style.LINE_AND_POINTS
        || style == Chart.Style.FAILED;
  }

  public static boolean isJoined(Chart.Style style) {
    return style != Chart.Style.POINTS && style != Chart.Style.FAILED;
  }

  static Color faded(Color colour, double opacity) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), (int) (255 * opacity));
  }

  static Stroke stroke(Chart.Style style, boolean crowded) {
    return style == Chart.Style.REFERENCE
        ? new BasicStroke(
            1.25f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0)
        : new BasicStroke(crowded ? 1.25f : 2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
  }

  Shape marker(Chart.Style style) {
    if (!isMarked(style)) {
      return new Ellipse2D.Double(-2, -2, 4, 4);
    }
    if (style == Chart.Style.FAILED) {
      return ShapeUtils.createDiagonalCross(4, 1.1f);
    }
    return switch (Math.max(0, slot) % SHAPES) {
      case 0 -> new Ellipse2D.Double(-3.5, -3.5, 7, 7);
      case 1 -> new Rectangle2D.Double(-3, -3, 6, 6);
      case 2 -> ShapeUtils.createUpTriangle(4);
      case 3 -> ShapeUtils.createDiamond(4.5f);
      default -> ShapeUtils.createDownTriangle(4);
    };
  }
}
