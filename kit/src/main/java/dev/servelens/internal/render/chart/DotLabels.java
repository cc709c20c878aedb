package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.data.xy.XYDataset;

/** Writes each labelled point's label beside it, on the side where it covers the least. */
final class DotLabels extends AbstractXYAnnotation {
  private static final long serialVersionUID = 1;
  private static final int LONGEST = 160;
  private static final int APART = 6;
  private static final int HEIGHT = 12;

  private record Placed(double x, double y, String text) {}

  private final transient Words words;
  private final transient List<Placed> points = new ArrayList<>();

  DotLabels(Words words) {
    this.words = words;
  }

  /** Points without a label are taken too, so that no label hides them. */
  void add(Chart.Series series, XYDataset placed) {
    for (int i = 0; Pen.isMarked(series.style()) && i < series.dots().size(); i++) {
      Message label = series.dots().get(i).label();
      points.add(
          new Placed(
              placed.getXValue(0, i),
              placed.getYValue(0, i),
              label == null ? "" : Ink.TEXT.wrap(words.text(label), LONGEST, 1)));
    }
  }

  @Override
  public void draw(
      Graphics2D graphics,
      XYPlot plot,
      Rectangle2D area,
      ValueAxis across,
      ValueAxis up,
      int renderer,
      PlotRenderingInfo info) {
    List<Rectangle2D> taken = new ArrayList<>();
    for (Placed point : points) {
      taken.add(
          new Rectangle2D.Double(
              across.valueToJava2D(point.x, area, plot.getDomainAxisEdge()) - 3,
              up.valueToJava2D(point.y, area, plot.getRangeAxisEdge()) - 3,
              6,
              6));
    }
    for (int i = 0; i < points.size(); i++) {
      String text = points.get(i).text;
      if (!text.isEmpty()) {
        Rectangle2D best =
            sides(taken.get(i), Ink.TEXT.width(text))
                .min(
                    Comparator.comparingDouble(
                        side -> area.contains(side) ? covered(side, taken) : Double.MAX_VALUE))
                .orElseThrow();
        taken.add(best);
        graphics.setFont(Ink.TEXT.font());
        graphics.setPaint(Ink.TEXT.colour());
        graphics.drawString(text, (float) best.getX(), (float) best.getMaxY() - 2);
      }
    }
  }

  private static double covered(Rectangle2D side, List<Rectangle2D> taken) {
    return taken.stream()
        .filter(side::intersects)
        .map(side::createIntersection)
        .mapToDouble(part -> part.getWidth() * part.getHeight())
        .sum();
  }

  private static Stream<Rectangle2D> sides(Rectangle2D point, double width) {
    return DoubleStream.of(-HEIGHT - 3, 3, -HEIGHT / 2.0)
        .boxed()
        .flatMap(
            down ->
                DoubleStream.of(APART, -APART - width)
                    .mapToObj(
                        right ->
                            new Rectangle2D.Double(
                                point.getCenterX() + right,
                                point.getCenterY() + down,
                                width,
                                HEIGHT)));
  }
}
