package dev.servelens.internal.render.chart;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CrosshairState;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYItemRendererState;
import org.jfree.data.xy.IntervalXYDataset;
import org.jfree.data.xy.XYDataset;

/** Draws a point's interval only where it has one; caps alone would claim a perfect measurement. */
final class Whiskers extends XYErrorRenderer {
  private static final long serialVersionUID = 1;

  Whiskers() {
    setDrawXError(false);
    setCapLength(6);
    setErrorStroke(new BasicStroke(1.25f));
  }

  @Override
  public void drawItem(
      Graphics2D graphics,
      XYItemRendererState state,
      Rectangle2D area,
      PlotRenderingInfo info,
      XYPlot plot,
      ValueAxis x,
      ValueAxis y,
      XYDataset data,
      int series,
      int item,
      CrosshairState crosshair,
      int pass) {
    setDrawYError(
        data instanceof IntervalXYDataset ranges
            && ranges.getStartYValue(series, item) < ranges.getEndYValue(series, item));
    super.drawItem(graphics, state, area, info, plot, x, y, data, series, item, crosshair, pass);
  }
}
