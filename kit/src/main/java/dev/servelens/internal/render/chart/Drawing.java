package dev.servelens.internal.render.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.block.RectangleConstraint;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.Title;
import org.jfree.data.Range;

/** A JFreeChart chart and its size in CSS pixels, ready to become SVG or PNG. */
record Drawing(JFreeChart chart, int width, int height) {
  static final Color GRID = new Color(0xe2e6eb);
  static final Color FAINT_GRID = new Color(0xeef1f4);
  static final BasicStroke HAIRLINE = new BasicStroke(1);

  private static final RenderingHints SMOOTH =
      new RenderingHints(
          Map.of(
              RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON,
              RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON,
              RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE));

  /** A plot of this height, axes included, under titles that add their own. */
  static Drawing of(List<Title> titles, Plot plot, int width, int plotHeight) {
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    JFreeChart chart = new JFreeChart(null, null, plot, false);
    chart.setBackgroundPaint(null);
    chart.setRenderingHints(SMOOTH);
    chart.setSubtitles(titles);
    return new Drawing(chart, width, heightOf(titles, width) + plotHeight);
  }

  /** Titles or a legend alone. JFreeChart draws no plot that has no room. */
  static Drawing of(Title title, int width) {
    return of(List.of(title), new XYPlot(), width, 0);
  }

  static int heightOf(List<Title> titles, int width) {
    Graphics2D graphics = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
    graphics.addRenderingHints(SMOOTH);
    RectangleConstraint room =
        new RectangleConstraint(new Range(0, width), new Range(0, Integer.MAX_VALUE));
    return (int)
        Math.ceil(titles.stream().mapToDouble(title -> title.arrange(graphics, room).height).sum());
  }

  /** Draws it with its top left corner at the origin, and returns what can be pointed at. */
  List<Spot> paint(Graphics2D graphics) {
    ChartRenderingInfo drawn = new ChartRenderingInfo();
    chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height), drawn);
    Collection<?> entities = drawn.getEntityCollection().getEntities();
    return entities.stream().filter(Spot.class::isInstance).map(Spot.class::cast).toList();
  }
}
