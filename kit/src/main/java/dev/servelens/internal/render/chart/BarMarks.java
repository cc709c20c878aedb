package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Paint;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.DefaultIntervalXYDataset;

/**
 * Horizontal bars in rows of equal height, the first on top.
 *
 * @param drop how many pixels each bar lies under the middle of its row
 */
record BarMarks(int width, int height, int drop, Ruler ruler, double base, List<Chart.Bar> bars)
    implements Marks {
  private static final double THICKNESS = 15;

  @Override
  public void fill(XYPlot plot) {
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setDomainAxis(new RulerAxis(Ruler.between(0, height, List.of())));
    plot.setRangeAxis(new RulerAxis(ruler));
    plot.setDataset(
        0, dataset(bar -> Math.min(base, bar.value()), bar -> Math.max(base, bar.value())));
    plot.setRenderer(0, barRenderer());
    Whiskers whiskers = new Whiskers(1);
    whiskers.setDefaultShapesVisible(false);
    whiskers.setSeriesPaint(0, new Color(ChartText.Ink.TEXT.rgb));
    plot.setDataset(1, dataset(Chart.Bar::low, Chart.Bar::high));
    plot.setRenderer(1, whiskers);
    plot.addRangeMarker(
        new ValueMarker(ruler.place(base), new Color(ChartText.Ink.SOFT.rgb), new BasicStroke(1)));
  }

  private XYBarRenderer barRenderer() {
    XYBarRenderer renderer =
        new XYBarRenderer() {
          @Override
          public Paint getItemPaint(int series, int item) {
            return new Color(Pen.rgb(bars.get(item).tone()));
          }
        };
    renderer.setUseYInterval(true);
    renderer.setShadowVisible(false);
    renderer.setBarPainter(new StandardXYBarPainter());
    return renderer;
  }

  private DefaultIntervalXYDataset dataset(
      ToDoubleFunction<Chart.Bar> from, ToDoubleFunction<Chart.Bar> to) {
    double[][] data = new double[6][bars.size()];
    for (int i = 0; i < bars.size(); i++) {
      double middle = height - (i + 0.5) * height / bars.size() - drop;
      data[0][i] = middle;
      data[1][i] = middle - THICKNESS / 2;
      data[2][i] = middle + THICKNESS / 2;
      data[3][i] = ruler.place(bars.get(i).value());
      data[4][i] = ruler.place(from.applyAsDouble(bars.get(i)));
      data[5][i] = ruler.place(to.applyAsDouble(bars.get(i)));
    }
    DefaultIntervalXYDataset dataset = new DefaultIntervalXYDataset();
    dataset.addSeries("", data);
    return dataset;
  }
}
