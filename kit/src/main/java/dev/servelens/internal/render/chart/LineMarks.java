package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.DefaultIntervalXYDataset;

/** Lines, points, intervals and bands. */
record LineMarks(int width, int height, Ruler x, Ruler y, List<Trace> traces) implements Marks {
  /** More points than this are drawn lighter, so that they do not hide each other. */
  private static final int CROWD = 60;

  /**
   * One series as it is drawn.
   *
   * @param nudge pixels to the right, so that intervals at one x do not hide each other
   */
  record Trace(Chart.Style style, Pen pen, List<Chart.Dot> dots, double nudge) {}

  /** Pixels from the left. */
  double across(Trace trace, Chart.Dot dot) {
    return x.fraction(x.place(dot.x())) * width + trace.nudge();
  }

  /** Pixels from the top. */
  double down(Trace trace, Chart.Dot dot) {
    return (1 - y.fraction(place(trace, dot))) * height;
  }

  private double place(Trace trace, Chart.Dot dot) {
    return trace.style() == Chart.Style.FAILED && Double.isNaN(dot.y())
        ? y.low()
        : y.place(dot.y());
  }

  @Override
  public void fill(XYPlot plot) {
    plot.setDomainAxis(new RulerAxis(x));
    plot.setRangeAxis(new RulerAxis(y));
    int layer = 0;
    for (Trace trace : traces.stream().sorted(Comparator.comparingInt(LineMarks::depth)).toList()) {
      plot.setDataset(layer, dataset(trace));
      plot.setRenderer(layer++, renderer(trace));
    }
  }

  /** Bands lie at the back and failures in front. */
  private static int depth(Trace trace) {
    return switch (trace.style()) {
      case BAND -> 0;
      case REFERENCE -> 1;
      case LINE, LINE_AND_POINTS, POINTS -> 2;
      case FAILED -> 3;
    };
  }

  private DefaultIntervalXYDataset dataset(Trace trace) {
    List<Chart.Dot> dots = trace.dots();
    double[][] data = new double[6][dots.size()];
    for (int i = 0; i < dots.size(); i++) {
      Chart.Dot dot = dots.get(i);
      double up = place(trace, dot);
      boolean ranged = !Double.isNaN(dot.low()) && !Double.isNaN(dot.high());
      data[0][i] = x.place(dot.x()) + trace.nudge() * (x.high() - x.low()) / width;
      data[1][i] = data[0][i];
      data[2][i] = data[0][i];
      data[3][i] = up;
      data[4][i] = ranged ? y.place(dot.low()) : up;
      data[5][i] = ranged ? y.place(dot.high()) : up;
    }
    DefaultIntervalXYDataset dataset = new DefaultIntervalXYDataset();
    dataset.addSeries("", data);
    return dataset;
  }

  private static XYLineAndShapeRenderer renderer(Trace trace) {
    Chart.Style style = trace.style();
    boolean crowded = trace.dots().size() > CROWD;
    Color colour = new Color(trace.pen().rgb(style));
    XYLineAndShapeRenderer renderer =
        switch (style) {
          case BAND -> band();
          case LINE, REFERENCE -> new Line();
          case POINTS, LINE_AND_POINTS, FAILED -> points(style == Chart.Style.LINE_AND_POINTS);
        };
    renderer.setDrawSeriesLineAsPath(true);
    renderer.setDrawOutlines(false);
    renderer.setSeriesFillPaint(0, colour);
    renderer.setSeriesPaint(
        0,
        crowded && style == Chart.Style.POINTS
            ? new Color(colour.getRGB() & 0x99ffffff, true)
            : colour);
    renderer.setSeriesStroke(0, stroke(style, crowded));
    renderer.setSeriesShape(
        0,
        switch (style) {
          case FAILED -> Pen.cross();
          case LINE, REFERENCE -> new Ellipse2D.Double(-2, -2, 4, 4);
          default -> trace.pen().marker();
        });
    return renderer;
  }

  private static Stroke stroke(Chart.Style style, boolean crowded) {
    return style == Chart.Style.REFERENCE
        ? new BasicStroke(
            1.25f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0)
        : new BasicStroke(crowded ? 1.25f : 2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
  }

  private static XYLineAndShapeRenderer band() {
    DeviationRenderer band = new DeviationRenderer(true, false);
    band.setAlpha(0.16f);
    return band;
  }

  private static XYLineAndShapeRenderer points(boolean joined) {
    Whiskers points = new Whiskers(0.6f);
    points.setDefaultLinesVisible(joined);
    return points;
  }

  /** A line with a dot for each point that has no neighbour, which would otherwise not show. */
  private static final class Line extends XYLineAndShapeRenderer {
    private static final long serialVersionUID = 1;

    @Override
    public boolean getItemShapeVisible(int series, int item) {
      var data = getPlot().getDataset(getPlot().getIndexOf(this));
      return (item == 0 || Double.isNaN(data.getYValue(series, item - 1)))
          && (item == data.getItemCount(series) - 1
              || Double.isNaN(data.getYValue(series, item + 1)));
    }
  }
}
