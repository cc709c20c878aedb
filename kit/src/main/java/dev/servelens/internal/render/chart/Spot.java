package dev.servelens.internal.render.chart;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;

/**
 * A patch of a chart that tells its figure, and where that was read, when it is pointed at.
 *
 * @param x the middle of the patch, as is {@code y}
 */
record Spot(double x, double y, int width, int height, String text, List<Origin> origins) {
  /** A value with its unit and, if it has one, its interval. */
  static Object figure(double value, double low, double high, Unit unit) {
    Quantity quantity = Quantity.of(value, unit);
    return low < high
        ? Message.of("chart.tip_interval")
            .with("value", quantity)
            .with("low", Numbers.inUnit(low, unit))
            .with("high", Numbers.inUnit(high, unit))
        : quantity;
  }

  Spot moved(double right, double down) {
    return new Spot(x + right, y + down, width, height, text, origins);
  }
}
