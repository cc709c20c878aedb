package dev.servelens.internal.render.chart;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Composite;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CrosshairState;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRendererState;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.IntervalXYDataset;
import org.jfree.data.xy.XYDataset;

/**
 * Points with their intervals. A point without one gets no caps, which would claim a perfect
 * measurement, and an interval that runs off the axis ends in an arrow.
 */
final class Whiskers extends XYLineAndShapeRenderer {
  private static final long serialVersionUID = 1;
  private static final double HALF_CAP = 2.5;
  private static final double ARROW = 4;

  private final float opacity;

  Whiskers(float opacity) {
    this.opacity = opacity;
    setDefaultLinesVisible(false);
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
    IntervalXYDataset ranges = (IntervalXYDataset) data;
    double low = ranges.getStartYValue(series, item);
    double high = ranges.getEndYValue(series, item);
    if (pass == 0 && low < high) {
      Path2D whisker =
          whisker(
              x.valueToJava2D(data.getXValue(series, item), area, plot.getDomainAxisEdge()),
              y.valueToJava2D(low, area, plot.getRangeAxisEdge()),
              y.valueToJava2D(high, area, plot.getRangeAxisEdge()),
              low <= y.getLowerBound(),
              high >= y.getUpperBound());
      if (plot.getOrientation().isHorizontal()) {
        whisker.transform(new AffineTransform(0, 1, 1, 0, 0, 0));
      }
      Composite before = graphics.getComposite();
      graphics.setComposite(AlphaComposite.SrcOver.derive(opacity));
      graphics.setPaint(getItemPaint(series, item));
      graphics.setStroke(new BasicStroke(1.25f));
      graphics.draw(whisker);
      graphics.setComposite(before);
    }
    super.drawItem(graphics, state, area, info, plot, x, y, data, series, item, crosshair, pass);
  }

  private static Path2D whisker(
      double x, double from, double to, boolean openFrom, boolean openTo) {
    Path2D path = new Path2D.Double();
    path.moveTo(x, from);
    path.lineTo(x, to);
    double inwards = Math.signum(to - from) * ARROW;
    end(path, x, from, openFrom ? inwards : 0);
    end(path, x, to, openTo ? -inwards : 0);
    return path;
  }

  private static void end(Path2D path, double x, double y, double swept) {
    path.moveTo(x - HALF_CAP, y + swept);
    path.lineTo(x, y);
    path.lineTo(x + HALF_CAP, y + swept);
  }
}
