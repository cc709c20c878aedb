package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.worklog.grammar.Neighbours.Near;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each difference of a sentence its metric: the one named right beside it, else that of two
 * figures from which it follows, else the one named or measured before it.
 */
final class Differences {
  private static final int FARTHEST = 3;
  private static final int MOST_FIGURES = 24;

  private final Pieces in;
  private final Neighbours neighbours;
  private final NavigableMap<Integer, Bound> bound;
  private final List<Bound> figures;

  /** The differences are added to the sentence's figures, which are all {@code bound} by now. */
  Differences(Pieces in, Neighbours neighbours, NavigableMap<Integer, Bound> bound) {
    this.in = in;
    this.neighbours = neighbours;
    this.bound = bound;
    this.figures = bound.values().stream().limit(MOST_FIGURES).toList();
  }

  void bind(int at, Amount amount) {
    boolean points = amount.is(Dimension.POINTS);
    boolean relative = amount.is(Dimension.PERCENT) || amount.is(Dimension.RATIO);
    WrittenUnit unit = relative || points ? null : amount.unit();
    Label label = labelOf(at, amount, unit);
    Optional<Metric> found =
        label
            .asFirm()
            .metricIn(unit != null ? unit : label.unit())
            .filter(metric -> suits(at, metric));
    // "End to end" may be a time or a speed.
    boolean open =
        unit == null
            && !label.firm()
            && label.metrics().containsAll(List.of(Metric.E2E_MS, Metric.OUTPUT_TPS));
    if (found.isEmpty() || open || label.isOnlyDevice()) {
      return;
    }
    Metric metric = found.get();
    WrittenUnit written = amount.unit() != null ? amount.unit() : label.unit();
    if (points && metric.unit() == Unit.SHARE) {
      written = new WrittenUnit(Dimension.POINTS, 0.01);
    } else if ((points && !Dimension.POINTS.suits(metric))
        || (written == null && Dimension.TIME.suits(metric))) {
      return;
    }
    bound.put(at, new Bound(at, amount, label, metric, written, Link.before(in, at), true));
  }

  private Label labelOf(int at, Amount amount, @Nullable WrittenUnit unit) {
    if (amount.named().names()) {
      return amount.named();
    }
    Near after = neighbours.after(in.is(at + 1, Sense.COMPARATIVE) ? at + 1 : at);
    if (after.label().names() && !neighbours.leadsOn(after)) {
      // A "KV cache compression" is no change in the cache.
      boolean compound =
          in.unknownWords(after.at() + 1) > 0
              && after.label().metrics().stream().noneMatch(Differences::isOfPace);
      return compound ? Label.NONE : after.label();
    }
    Near before = neighbours.before(at, unit);
    if (before.at() >= 0 && before.distance() == 0 && before.label().firm()) {
      return before.label();
    }
    Optional<Bound> pair = unit == null ? source(amount) : Optional.empty();
    if (pair.isPresent()) {
      return pair.get().label().inUnit(pair.get().unit());
    }
    Map.Entry<Integer, Bound> previous = bound.lowerEntry(at);
    // After a prefill speed, "the speed" is still that one.
    boolean general =
        previous != null
            && before.label().metrics().containsAll(Dimension.SPEED.implied())
            && Dimension.SPEED.suits(previous.getValue().metric());
    if (before.at() >= 0 && !general) {
      return before.distance() <= (before.label().firm() ? 2 * FARTHEST : FARTHEST) || unit != null
          ? before.label()
          : Label.NONE;
    }
    if (previous != null
        && (unit == null || unit.dimension().suits(previous.getValue().metric()))
        && (general || !neighbours.isRenamed(previous.getKey(), at))) {
      Bound figure = previous.getValue();
      return figure.difference() ? figure.label() : figure.label().inUnit(figure.unit());
    }
    return unit == null ? Label.NONE : Label.of(unit);
  }

  /**
   * The first of two like figures whose quotient the difference is, if only one metric has such.
   */
  private Optional<Bound> source(Amount amount) {
    List<Bound> found =
        figures.stream()
            .filter(base -> figures.stream().anyMatch(other -> follows(amount, base, other)))
            .toList();
    return found.stream().findFirst().filter(first -> found.stream().allMatch(first::isLike));
  }

  private static boolean follows(Amount amount, Bound base, Bound other) {
    if (base.at() == other.at() || !base.isLike(other) || amount.unit() == null) {
      return false;
    }
    double quotient = other.value() / base.value();
    double change = amount.is(Dimension.RATIO) ? quotient : 100 * Math.abs(quotient - 1);
    return Math.abs(change - Math.abs(amount.low().value())) <= 2 * amount.low().rounding();
  }

  /** Nothing but a speed or a time is "faster". */
  private boolean suits(int at, Metric metric) {
    boolean ofPace =
        in.value(at + 1, Sense.COMPARATIVE).equals("pace")
            || in.value(at - 1, Sense.CHANGE_BY).equals("pace");
    return !ofPace || isOfPace(metric);
  }

  static boolean isOfPace(Metric metric) {
    return Stream.of(Dimension.SPEED, Dimension.REQUEST_RATE, Dimension.TIME)
        .anyMatch(dimension -> dimension.suits(metric));
  }
}
