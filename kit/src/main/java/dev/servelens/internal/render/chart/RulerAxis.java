package dev.servelens.internal.render.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/**
 * Gives JFreeChart a ruler's places and grid lines. Its own axes measure their labels through AWT,
 * which fails on a machine without fonts.
 */
final class RulerAxis extends ValueAxis {
  private static final long serialVersionUID = 1;

  private final double[] ticks;

  RulerAxis(Ruler ruler) {
    super(null, null);
    ticks = ruler.ticks().stream().mapToDouble(Ruler.Tick::place).toArray();
    setRange(ruler.low(), ruler.high());
    setVisible(false);
  }

  @Override
  public double valueToJava2D(double value, Rectangle2D area, RectangleEdge edge) {
    double fraction = (value - getLowerBound()) / getRange().getLength();
    double offset = Marks.OVERHANG + fraction * length(area, edge);
    return RectangleEdge.isTopOrBottom(edge) ? area.getMinX() + offset : area.getMaxY() - offset;
  }

  @Override
  public double java2DToValue(double point, Rectangle2D area, RectangleEdge edge) {
    double offset =
        RectangleEdge.isTopOrBottom(edge) ? point - area.getMinX() : area.getMaxY() - point;
    return getLowerBound()
        + (offset - Marks.OVERHANG) / length(area, edge) * getRange().getLength();
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
    return Arrays.stream(ticks)
        .mapToObj(place -> new NumberTick(place, "", TextAnchor.CENTER, TextAnchor.CENTER, 0))
        .toList();
  }

  @Override
  public AxisState draw(
      Graphics2D graphics,
      double cursor,
      Rectangle2D plotArea,
      Rectangle2D area,
      RectangleEdge edge,
      PlotRenderingInfo info) {
    AxisState state = new AxisState(cursor);
    state.setTicks(refreshTicks(graphics, state, area, edge));
    return state;
  }

  @Override
  public void configure() {
    // The range is the ruler's, whatever the data.
  }

  @Override
  protected void autoAdjustRange() {
    // As in configure().
  }

  private static double length(Rectangle2D area, RectangleEdge edge) {
    return (RectangleEdge.isTopOrBottom(edge) ? area.getWidth() : area.getHeight())
        - 2 * Marks.OVERHANG;
  }
}
