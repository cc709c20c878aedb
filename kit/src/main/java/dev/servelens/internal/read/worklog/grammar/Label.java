package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run of words such as "mean prefill tok/s" says about a number.
 *
 * @param metrics the metrics that it could mean, the likeliest first; empty when it does not say
 * @param firm whether a number needs no unit to be read by it
 * @param foreign whether it names a quantity outside the vocabulary
 */
record Label(
    List<Metric> metrics,
    boolean firm,
    boolean foreign,
    @Nullable Stat stat,
    Reach reach,
    @Nullable WrittenUnit unit)
    implements Piece {
  static final Label NONE = new Label(List.of(), false, false, null, Reach.UNSAID, null);

  /** Whether a speed is one request's or that of all together. */
  enum Reach {
    UNSAID,
    PER_REQUEST,
    AGGREGATE
  }

  static Label of(Token token) {
    WrittenUnit unit = WrittenUnit.in(token.senses());
    List<Metric> named = Sense.metricsIn(token.senses());
    List<Metric> implied = unit == null ? List.of() : unit.dimension().implied();
    return new Label(
        named.isEmpty() ? implied : named,
        token.is(Sense.METRIC) || !implied.isEmpty(),
        token.is(Sense.OTHER),
        token.is(Sense.STAT) ? new Stat(token.value(Sense.STAT)) : null,
        token.is(Sense.PER_REQUEST)
            ? Reach.PER_REQUEST
            : token.is(Sense.AGGREGATE) ? Reach.AGGREGATE : Reach.UNSAID,
        unit);
  }

  /** Whether it names a quantity, rather than only a stat or a unit. */
  boolean names() {
    return foreign || !metrics.isEmpty();
  }

  /** Whether the two cannot describe one number. */
  boolean excludes(Label other) {
    return !metrics.isEmpty()
        && !other.metrics.isEmpty()
        && Collections.disjoint(metrics, other.metrics);
  }

  /** Both as one label: "prefill" and "tok/s" leave input speed, "cache" and "tok/s" nothing. */
  Label and(Label other) {
    if (isVariantOf(other)) {
      return new Label(List.of(), false, false, stat, reach, null).and(other);
    }
    if (excludes(other)) {
      return isOnlyDevice() || isPhaseOf(other)
          ? new Label(List.of(), false, foreign, stat, reach, unit).and(other)
          : clash(other);
    }
    List<Metric> common = new ArrayList<>(metrics.isEmpty() ? other.metrics : metrics);
    if (!other.metrics.isEmpty()) {
      common.retainAll(other.metrics);
    }
    return new Label(
        common,
        firm || other.firm,
        foreign || other.foreign,
        stat == null || (other.stat != null && other.stat.rank().isPresent()) ? other.stat : stat,
        reach == Reach.UNSAID || other.reach == Reach.PER_REQUEST ? other.reach : reach,
        other.unit == null || (unit != null && firm && !other.firm && isCounting(other))
            ? unit
            : other.unit);
  }

  /** The "GPU" of "GPU prefill" says nothing about the metric. */
  boolean isOnlyDevice() {
    return !firm && metrics.equals(List.of(Metric.GPU_UTIL));
  }

  /** In "FP8 KV decode" and "CPU tok/s" the first words only say whose speed it is. */
  private boolean isVariantOf(Label speed) {
    boolean phase =
        !speed.metrics.isEmpty()
            && speed.metrics.size() <= 2
            && speed.metrics.stream().allMatch(Dimension.SPEED::suits);
    boolean rate = speed.unit != null && speed.unit.dimension() == Dimension.SPEED;
    return unit == null
        && !speed.foreign
        && (metrics.isEmpty()
            ? foreign && rate
            : !foreign && phase && metrics.stream().anyMatch(Dimension.BYTES::suits));
  }

  /** "Decode" in ms a token is the time of one. */
  private boolean isPhaseOf(Label time) {
    return !firm
        && metrics.contains(Metric.OUTPUT_TPS)
        && time.metrics.contains(Metric.TPOT_MS)
        && time.firm;
  }

  private Label clash(Label other) {
    List<Metric> both = Stream.concat(metrics.stream(), other.metrics.stream()).toList();
    return new Label(both, true, true, stat, reach, other.unit);
  }

  /** Whether it keeps a number in this unit from being read. Few words can overrule tok/s. */
  boolean bars(@Nullable WrittenUnit written) {
    return foreign
        && (written == null
            || (written.dimension() != Dimension.SPEED
                && written.dimension() != Dimension.REQUEST_RATE)
            || metrics.stream().anyMatch(written.dimension()::suits));
  }

  static Label of(Metric metric, @Nullable WrittenUnit unit) {
    return new Label(List.of(metric), true, false, null, Reach.UNSAID, unit);
  }

  /** The label that a unit is by itself. */
  static Label of(WrittenUnit unit) {
    return new Label(unit.dimension().implied(), true, false, null, Reach.UNSAID, unit);
  }

  Label inUnit(@Nullable WrittenUnit other) {
    return other == null ? this : new Label(metrics, true, foreign, stat, reach, other);
  }

  /** Its stat for a metric: the fastest is the highest speed, but the lowest latency. */
  Stat statOf(Metric metric) {
    if (stat == null || Stat.parse(stat.name()).isPresent()) {
      return stat == null ? Stat.VALUE : stat;
    }
    return stat.name().equals("best") == (metric.direction() == Direction.HIGHER)
        ? Stat.MAX
        : Stat.MIN;
  }

  Label perRequest() {
    return new Label(metrics, firm, foreign, stat, Reach.PER_REQUEST, unit);
  }

  Label asFirm() {
    return new Label(metrics, true, foreign, stat, reach, unit);
  }

  private static boolean isCounting(Label label) {
    return label.unit != null
        && (label.unit.dimension() == Dimension.TOKENS
            || label.unit.dimension() == Dimension.REQUESTS);
  }

  /** This label, with the other's stat and reach where the other has them. */
  Label qualifiedBy(Label other) {
    return new Label(
        metrics,
        firm,
        foreign,
        other.stat != null ? other.stat : stat,
        other.reach != Reach.UNSAID ? other.reach : reach,
        other.unit != null ? other.unit : unit);
  }

  /** What the next figure of a list takes over: a percentile, but not "peak" or "single-stream". */
  Label handedOn() {
    return new Label(
        metrics, firm, foreign, Stat.MAX.equals(stat) ? null : stat, Reach.UNSAID, unit);
  }

  /** The metric that it means for a number in this unit, or in none. */
  Optional<Metric> metricIn(@Nullable WrittenUnit written) {
    if (foreign || (written == null && !firm)) {
      return Optional.empty();
    }
    return metrics.stream()
        .filter(
            metric -> written == null || written.dimension().suits(metric) || !metric.isCanonical())
        .findFirst()
        .map(this::reached);
  }

  private Metric reached(Metric metric) {
    return reach == Reach.PER_REQUEST && metric.equals(Metric.OUTPUT_TPS)
        ? Metric.USER_OUTPUT_TPS
        : metric;
  }
}
