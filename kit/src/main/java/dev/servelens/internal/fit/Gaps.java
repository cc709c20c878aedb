package dev.servelens.internal.fit;

import dev.servelens.internal.vocabulary.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What to measure when a sweep has too few settings for a model. */
public final class Gaps {
  /** The best point's load times these, in the order of their use. */
  private static final double[] STEPS = {2, 0.5, 4, 0.25, 8, 16, 32};

  /** The concurrency from which to step when the runs state no load. */
  private static final double USUAL_CONCURRENCY = 8;

  private Gaps() {}

  /**
   * The setting to step: the first load or amount that already varies, else the load that the runs
   * state.
   */
  public static String axis(Sweep sweep) {
    Inputs best = sweep.best().inputs();
    boolean paced =
        !best.has(Setting.CONCURRENCY)
            && Double.isFinite(best.positive(Setting.REQUEST_RATE, Double.NaN));
    return Stream.of(
            Setting.CONCURRENCY,
            Setting.REQUEST_RATE,
            Setting.MAX_NUM_SEQS,
            Setting.MAX_NUM_BATCHED_TOKENS)
        .filter(
            name ->
                sweep.factor(name).filter(Axis::isNumeric).isPresent()
                    && Double.isFinite(best.positive(name, Double.NaN)))
        .findFirst()
        .orElse(paced ? Setting.REQUEST_RATE : Setting.CONCURRENCY);
  }

  /** Up to {@code count} unmeasured points beside the best one, none of them known to fail. */
  public static List<Inputs> toAdd(Sweep sweep, Inputs best, Feasible feasible, int count) {
    String axis = axis(sweep);
    double stated = best.positive(axis, USUAL_CONCURRENCY);
    double from = Double.isFinite(stated) ? stated : USUAL_CONCURRENCY;
    boolean whole = !axis.equals(Setting.REQUEST_RATE);
    List<Object> measured =
        sweep.observations().stream().map(each -> each.inputs().get(axis)).toList();
    return Arrays.stream(STEPS)
        .mapToObj(step -> Levels.number(whole ? Math.ceil(from * step) : from * step))
        .distinct()
        .filter(level -> !measured.contains(level))
        .map(level -> sweep.complete(best, Map.of(axis, level)))
        .filter(point -> feasible.bounds().stream().noneMatch(bound -> bound.excludes(point)))
        .limit(count)
        .toList();
  }
}
