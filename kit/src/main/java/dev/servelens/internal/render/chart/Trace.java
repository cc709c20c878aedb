package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.function.Function;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.entity.EntityCollection;
import org.jfree.chart.plot.CrosshairState;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYItemRendererState;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.IntervalXYDataset;
import org.jfree.data.xy.XYDataset;
import org.jspecify.annotations.Nullable;

/**
 * Draws one series, with its intervals. JFreeChart's error renderer would cap a point that has
 * none, which claims a perfect measurement.
 */
final class Trace extends XYLineAndShapeRenderer {
  private static final long serialVersionUID = 1;

  /** More points than this are drawn lighter, so that they do not hide each other. */
  private static final int CROWD = 60;

  private static final double HALF_CAP = 2.5;
  private static final double ARROW = 4;
  private static final int SPOT = 12;

  private final transient Chart.Series series;
  private final transient @Nullable Function<Chart.Dot, String> tips;

  private Trace(Chart.Series series, @Nullable Function<Chart.Dot, String> tips) {
    this.series = series;
    this.tips = tips;
  }

  /** With {@code tips}, each marker can be pointed at. */
  static XYLineAndShapeRenderer of(
      Chart.Series series, Pen pen, @Nullable Function<Chart.Dot, String> tips) {
    Chart.Style style = series.style();
    boolean crowded = series.dots().size() > CROWD;
    Color colour = new Color(pen.rgb(style));
    XYLineAndShapeRenderer renderer =
        style == Chart.Style.BAND ? band() : new Trace(series, Pen.isMarked(style) ? tips : null);
    renderer.setDefaultLinesVisible(Pen.isJoined(style));
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setDrawOutlines(false);
    renderer.setSeriesFillPaint(0, colour);
    renderer.setSeriesPaint(
        0, crowded && style == Chart.Style.POINTS ? Pen.faded(colour, 0.6) : colour);
    renderer.setSeriesStroke(0, Pen.stroke(style, crowded));
    renderer.setSeriesShape(0, pen.marker(style));
    return renderer;
  }

  /** An interval at one position; an end that runs off the axis is an arrow. */
  static void drawInterval(
      Graphics2D graphics,
      double at,
      double low,
      double high,
      ValueAxis axis,
      Rectangle2D area,
      RectangleEdge edge) {
    double from = axis.valueToJava2D(low, area, edge);
    double to = axis.valueToJava2D(high, area, edge);
    double inwards = Math.signum(to - from) * ARROW;
    Path2D path = new Path2D.Double(new Line2D.Double(at, from, at, to));
    addEnd(path, at, from, low <= axis.getLowerBound() ? inwards : 0);
    addEnd(path, at, to, high >= axis.getUpperBound() ? -inwards : 0);
    if (RectangleEdge.isTopOrBottom(edge)) {
      path.transform(new AffineTransform(0, 1, 1, 0, 0, 0));
    }
    graphics.setStroke(new BasicStroke(1.25f));
    graphics.draw(path);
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
      int row,
      int item,
      CrosshairState crosshair,
      int pass) {
    double low = ((IntervalXYDataset) data).getStartYValue(row, item);
    double high = ((IntervalXYDataset) data).getEndYValue(row, item);
    if (pass == 0 && low < high && Pen.isMarked(series.style())) {
      double at = x.valueToJava2D(data.getXValue(row, item), area, plot.getDomainAxisEdge());
      graphics.setPaint(Pen.faded((Color) getSeriesFillPaint(row), 0.6));
      drawInterval(graphics, at, low, high, y, area, plot.getRangeAxisEdge());
    }
    super.drawItem(graphics, state, area, info, plot, x, y, data, row, item, crosshair, pass);
  }

  /** A plain line has a dot for each point with no neighbour, which would otherwise not show. */
  @Override
  public boolean getItemShapeVisible(int row, int item) {
    return Pen.isMarked(series.style()) || (isGap(item - 1) && isGap(item + 1));
  }

  @Override
  protected void addEntity(
      EntityCollection entities,
      Shape shape,
      XYDataset data,
      int row,
      int item,
      double x,
      double y) {
    if (tips != null) {
      Chart.Dot dot = series.dots().get(item);
      entities.add(
          new Spot(
              new Rectangle2D.Double(x - SPOT / 2.0, y - SPOT / 2.0, SPOT, SPOT),
              tips.apply(dot),
              dot.origins()));
    }
  }

  private boolean isGap(int item) {
    return item < 0 || item == series.dots().size() || Double.isNaN(series.dots().get(item).y());
  }

  private static XYLineAndShapeRenderer band() {
    DeviationRenderer band = new DeviationRenderer(true, false);
    band.setAlpha((float) Pen.BAND_OPACITY);
    return band;
  }

  private static void addEnd(Path2D path, double x, double y, double swept) {
    path.moveTo(x - HALF_CAP, y + swept);
    path.lineTo(x, y);
    path.lineTo(x + HALF_CAP, y + swept);
  }
}
