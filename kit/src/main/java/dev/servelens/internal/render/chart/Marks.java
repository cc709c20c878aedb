package dev.servelens.internal.render.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;

/**
 * The wordless part of a chart. Equal marks look the same, so a page stores them once for both
 * languages.
 */
interface Marks {
  /** How far a marker may reach past the edge. */
  int OVERHANG = 8;

  int width();

  int height();

  /** Sets the plot's axes, data and renderers. */
  void fill(XYPlot plot);

  /** Draws the marks with their top left corner at the origin. */
  default void paint(Graphics2D graphics) {
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    XYPlot plot = new XYPlot();
    plot.setInsets(RectangleInsets.ZERO_INSETS);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setDomainGridlinePaint(new Color(0xeef1f4));
    plot.setRangeGridlinePaint(new Color(0xe2e6eb));
    plot.setDomainGridlineStroke(new BasicStroke(1));
    plot.setRangeGridlineStroke(new BasicStroke(1));
    plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    fill(plot);
    Rectangle2D area =
        new Rectangle2D.Double(
            -OVERHANG, -OVERHANG, width() + 2 * OVERHANG, height() + 2 * OVERHANG);
    plot.draw(graphics, area, null, null, null);
  }
}
