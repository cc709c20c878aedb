package dev.servelens.internal.render.chart;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.entity.ChartEntity;

/** A patch of a chart that tells its figure, and where that was read, when it is pointed at. */
final class Spot extends ChartEntity {
  private static final long serialVersionUID = 1;

  private final transient List<Origin> origins;

  Spot(Rectangle2D area, String text, List<Origin> origins) {
    super(area, text);
    this.origins = origins;
  }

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

  List<Origin> origins() {
    return origins;
  }
}
