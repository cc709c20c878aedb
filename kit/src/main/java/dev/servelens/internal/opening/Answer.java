package dev.servelens.internal.opening;

import java.util.Optional;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.vocabulary.Message;
import java.util.Comparator;
import java.util.List;

/**
 * A sentence that the opening may make.
 *
 * @param weight how much a reader would want it, from 0 to 1
 * @param gauge the figure that it is about
 * @param cells those whose figures it gives
 * @param rest what it says beyond the figures of its first two
 */
record Answer(Message text, double weight, Gauge gauge, List<Cell> cells, Optional<Opening.Rest> rest) {
  static final Comparator<Answer> WEIGHTIEST_FIRST =
      Comparator.comparingDouble(each -> -each.weight);

  /** A gap of this size, on the log scale, has half the weight of the largest. */
  private static final double HALF_WEIGHT = 0.15;

  Answer(Message text, double weight, Gauge gauge, List<Cell> cells) {
    this(text, weight, gauge, cells, Optional.empty());
  }

  /** The weight of a gap: twice as large matters more, but not twice as much. */
  static double weightOf(double size) {
    return size / (size + HALF_WEIGHT);
  }
}
