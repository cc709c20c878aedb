package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The requests that each met every limit on latency and speed. A limit on a percentile or a mean is
 * applied to each request as it stands.
 *
 * @param share of all requests, failed ones included
 * @param perSecond NaN when the run's duration is not known
 */
public record Goodput(double share, double perSecond) {
  private static final Set<Metric> PER_REQUEST =
      Set.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.E2E_MS, Metric.USER_OUTPUT_TPS);

  /** The median over the repeats that kept their requests; those that lost some count too. */
  static Optional<Goodput> of(Cell cell, List<Target> targets) {
    List<Target> limits =
        targets.stream()
            .filter(
                target ->
                    PER_REQUEST.contains(target.measure().metric())
                        && !target.measure().stat().equals(Stat.STD))
            .toList();
    if (limits.isEmpty()) {
      return Optional.empty();
    }
    double share = median(cell, limits, Goodput::share);
    return Double.isNaN(share)
        ? Optional.empty()
        : Optional.of(new Goodput(share, median(cell, limits, Goodput::perSecond)));
  }

  private static Optional<Goodput> of(BenchRun run, List<Target> limits) {
    List<Request> served = run.requests().stream().filter(request -> !request.failed()).toList();
    boolean timed =
        limits.stream()
            .allMatch(
                limit ->
                    served.stream().anyMatch(request -> !Double.isNaN(valueOf(request, limit))));
    if (served.isEmpty() || !timed) {
      return Optional.empty();
    }
    double good =
        (double)
            served.stream()
                .filter(request -> limits.stream().allMatch(limit -> meets(request, limit)))
                .count();
    double success = Derived.value(run, Metric.SUCCESS_RATE);
    double share =
        good
            / served.size()
            * (Double.isNaN(success) ? served.size() / (double) run.requests().size() : success);
    return Optional.of(
        new Goodput(share, good / served.size() * Derived.value(run, Metric.REQUESTS_PER_S)));
  }

  /** An answer of one token has no decode speed to miss. */
  private static boolean meets(Request request, Target limit) {
    double value = valueOf(request, limit);
    return Double.isNaN(value) ? request.outputTokens() <= 1 : limit.accepts(value);
  }

  private static double valueOf(Request request, Target limit) {
    return Derived.ofRequest(request, limit.measure().metric());
  }

  private static double median(Cell cell, List<Target> limits, Function<Goodput, Double> figure) {
    return cell.medianWithFailures(
            run ->
                of(run, limits)
                    .map(figure)
                    .filter(Double::isFinite)
                    .map(value -> Quantity.of(value, Unit.NONE)))
        .map(Quantity::value)
        .orElse(Double.NaN);
  }
}
