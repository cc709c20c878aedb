package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Readings that take two amounts together: a part of a whole, and tokens in a time. */
final class Idioms {
  private static final double FULL_SCORE = 100;
  private static final double MOST_TOKENS_OF_ONE_REQUEST = 8192;
  private static final Set<Sense> VAGUE = EnumSet.of(Sense.ABOUT);

  private final Pieces in;
  private final NavigableMap<Integer, Bound> bound;

  private Idioms(Pieces in, NavigableMap<Integer, Bound> bound) {
    this.in = in;
    this.bound = bound;
  }

  static List<Bound> apply(Pieces in, NavigableMap<Integer, Bound> bound) {
    Idioms idioms = new Idioms(in, bound);
    for (int at = 0; at < in.size(); at++) {
      int other = in.skip(at + 2, 1, VAGUE);
      if (in.get(at) instanceof Amount first && in.get(other) instanceof Amount second) {
        if (first.is(Dimension.TOKENS) && second.is(Dimension.TIME)) {
          idioms.timed(at, first, other, second);
        } else if (in.is(at + 1, Sense.SLASH) || in.is(at + 1, Sense.OF)) {
          idioms.part(at, first, other, second);
        }
      }
    }
    List.copyOf(bound.values()).forEach(idioms::compared);
    idioms.tallied();
    idioms.summed();
    idioms.oneRequest();
    bound
        .values()
        .removeIf(
            figure ->
                figure.metric().unit() == Unit.SHARE && figure.value() > 1 && !figure.difference());
    return List.copyOf(bound.values());
  }

  /** In "101.5 (cold) vs 78.9 tok/s" the first number is what the second is. */
  private void compared(Bound second) {
    int at = second.link().from();
    if (second.link().compares()
        && !second.difference()
        && !bound.containsKey(at)
        && in.get(at) instanceof Amount first
        && first.unit() == null
        && (in.is(at + 1, Sense.OPEN)
            || in.is(at + 1, Sense.ARROW)
            || in.is(at + 1, Sense.VERSUS))) {
      Bound figure =
          new Bound(
              at,
              first,
              second.label(),
              second.metric(),
              second.unit(),
              Link.before(in, at),
              false);
      if (Plausible.is(figure, false)
          && Math.abs(Math.log10(figure.value() / second.value())) < 1) {
        bound.put(at, figure);
      }
    }
  }

  /** A speed that is the sum of a prompt's and an answer's is that of both. */
  private void summed() {
    List<Bound> speeds =
        bound.values().stream()
            .filter(one -> !one.difference() && one.metric().equals(Metric.OUTPUT_TPS))
            .toList();
    double prompts =
        bound.values().stream()
            .filter(one -> !one.difference() && one.metric().equals(Metric.INPUT_TPS))
            .mapToDouble(Bound::value)
            .sum();
    if (speeds.size() == 2 && prompts > 0) {
      Bound sum = speeds.get(1);
      if (Math.abs(prompts + speeds.get(0).value() - sum.value())
          <= 2 * sum.amount().low().rounding() + 1e-9) {
        bound.put(sum.at(), sum.as(Metric.TOTAL_TPS));
      }
    }
  }

  /** The one count of tokens and the one time of a line, whose quotient is its speed. */
  private void tallied() {
    List<Integer> tokens = amountsIn(Dimension.TOKENS);
    List<Integer> times = amountsIn(Dimension.TIME);
    if (tokens.size() == 1
        && times.size() == 1
        && !bound.containsKey(tokens.get(0))
        && in.get(tokens.get(0)) instanceof Amount count
        && in.get(times.get(0)) instanceof Amount time
        && hasSpeed(count, time)) {
      put(tokens.get(0), count, Metric.OUTPUT_TOKENS);
      if (!bound.containsKey(times.get(0))) {
        put(times.get(0), time, timeOf(count));
      }
    }
  }

  private List<Integer> amountsIn(Dimension dimension) {
    return IntStream.range(0, in.size())
        .filter(at -> in.get(at) instanceof Amount amount && amount.is(dimension))
        .boxed()
        .toList();
  }

  private boolean hasSpeed(Amount tokens, Amount time) {
    double seconds = time.low().value() * Objects.requireNonNull(time.unit()).factor() / 1000;
    double speed = tokens.low().value() / seconds;
    return bound.values().stream()
        .anyMatch(
            figure ->
                Claim.family(figure.metric()).equals(Metric.OUTPUT_TPS)
                    && Math.abs(figure.value() / speed - 1) < 0.05);
  }

  private static Metric timeOf(Amount tokens) {
    return tokens.low().value() <= MOST_TOKENS_OF_ONE_REQUEST ? Metric.E2E_MS : Metric.DURATION_S;
  }

  /** A duration in a line that gives one request's two lengths, and no load, is that request's. */
  private void oneRequest() {
    Set<String> stated =
        in.all().stream()
            .filter(Mention.class::isInstance)
            .map(piece -> ((Mention) piece).name())
            .collect(Collectors.toSet());
    if (stated.containsAll(List.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN))
        && !stated.contains(Setting.CONCURRENCY)
        && !stated.contains(Setting.NUM_PROMPTS)) {
      bound.replaceAll(
          (at, figure) ->
              figure.metric().equals(Metric.DURATION_S) ? figure.as(Metric.E2E_MS) : figure);
    }
  }

  /** "16 completion tokens in 2.4 s". Tokens that are not named must fit a speed beside them. */
  private void timed(int at, Amount tokens, int other, Amount time) {
    Bound named = bound.get(at);
    boolean generated =
        named != null ? named.metric().equals(Metric.OUTPUT_TOKENS) : hasSpeed(tokens, time);
    if (generated && (in.is(at + 1, Sense.IN) || in.is(at + 1, Sense.SLASH))) {
      put(at, tokens, Metric.OUTPUT_TOKENS);
      put(other, time, timeOf(tokens));
    }
  }

  private void part(int at, Amount part, int other, Amount whole) {
    Bound first = bound.get(at);
    Bound second = bound.get(other);
    Bound before = bound.get(Link.before(in, at).from());
    Metric metric =
        first != null
            ? first.metric()
            : before != null && in.is(at - 1, Sense.OPEN) && part.unit() == null
                ? before.metric()
                : null;
    boolean apart =
        first != null
            && second != null
            && !Objects.equals(first.label().stat(), second.label().stat());
    if (metric == null || apart || part.low().value() > whole.low().value()) {
      return;
    }
    if (metric.equals(Metric.CACHED_TOKENS) && !in.is(other + 1, Sense.SLASH)) {
      put(other, whole, Metric.INPUT_TOKENS);
    } else if (metric.equals(Metric.SUCCESS_RATE) && part.unit() == null) {
      put(at, part.outOf(whole), Metric.COMPLETED_REQUESTS);
      bound.remove(other);
    } else if (metric.equals(Metric.SCORE) || metric.equals(Metric.SCORE_POINTS)) {
      score(at, part.outOf(whole), other, whole.low().value() == FULL_SCORE);
    } else if ((metric.unit() == Unit.GIB
            || metric.unit() == Unit.COUNT
            || metric.unit() == Unit.WATTS)
        && (second == null || second.metric().equals(metric))) {
      bound.remove(other);
    }
  }

  /** {@code 141/160 (88)}: points, and in brackets the score out of 100. */
  private void score(int at, Amount points, int other, boolean full) {
    put(at, points, full ? Metric.SCORE : Metric.SCORE_POINTS);
    bound.remove(other);
    if (!full
        && in.is(other + 1, Sense.OPEN)
        && in.get(other + 2) instanceof Amount score
        && (score.unit() == null || score.is(Dimension.PERCENT))
        && score.low().value() <= FULL_SCORE
        && (in.is(other + 3, Sense.CLOSE) || in.is(other + 3, Sense.SLASH))) {
      bound.put(
          other + 2,
          new Bound(
              other + 2, score, Label.NONE, Metric.SCORE, null, Link.before(in, other + 2), false));
    }
  }

  private void put(int at, Amount amount, Metric metric) {
    bound.put(
        at, new Bound(at, amount, Label.NONE, metric, amount.unit(), Link.before(in, at), false));
  }
}
