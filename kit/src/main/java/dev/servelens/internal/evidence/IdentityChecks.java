package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Figures that contradict each other, which usually means that one is in the wrong unit. */
final class IdentityChecks {
  /** A tool takes both latencies from the same requests, save those that gave no token. */
  private static final double ROOM_OF_A_TOOL = 1.1;

  /** A mean gap gives slow requests more weight than their tokens have. */
  private static final double BEYOND_STREAMS = 1.6;

  private IdentityChecks() {}

  static List<Cases> of(Dataset data) {
    double factor = Threshold.IDENTITY_FACTOR.in(data.wishes());
    Cases latency =
        new Cases(
            "latency_identity",
            Doubt.Severity.ERROR,
            Set.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.E2E_MS));
    Cases throughput =
        new Cases("throughput_identity", Doubt.Severity.ERROR, Set.of(Metric.OUTPUT_TPS));
    Cases outpaced = new Cases("beyond_streams", Doubt.Severity.WARNING);
    for (BenchRun run : data.runs()) {
      gaps(run, outpaced);
      latency(run, factor, latency);
      throughput(run, factor, throughput);
      streams(run, factor, throughput);
    }
    return List.of(latency, throughput, outpaced);
  }

  /**
   * Where lengths vary, means obey the identity only loosely and medians less, so they get more
   * room.
   */
  private static void latency(BenchRun run, double factor, Cases cases) {
    Stat stat = run.figure(Metric.E2E_MS).isPresent() ? Stat.VALUE : Stat.P50;
    Optional<Figure> whole = run.figure(new Measure(Metric.E2E_MS, stat));
    double first = run.value(new Measure(Metric.TTFT_MS, stat)).orElse(Double.NaN);
    double each = run.value(new Measure(Metric.TPOT_MS, stat)).orElse(Double.NaN);
    if (whole.isEmpty()) {
      return;
    }
    double room = Math.pow(factor, stat.isPlain() ? 2 : 3);
    double expected = first + (Derived.perRequest(run, Metric.OUTPUT_TOKENS) - 1) * each;
    if (apart(whole.get(), expected) > room) {
      cases.add(
          run,
          apart(whole.get(), expected),
          evidence("validity.latency_identity", whole.get(), expected));
    } else if (first
        > (run.kind() == BenchRun.Kind.RESULT ? Math.min(room, ROOM_OF_A_TOOL) : room)
            * (whole.get().value() + whole.get().rounding())) {
      cases.add(
          run,
          apart(whole.get(), first),
          evidence("validity.latency_identity.first", whole.get(), first));
    }
  }

  private static void throughput(BenchRun run, double factor, Cases cases) {
    double expected =
        Derived.total(run, Metric.OUTPUT_TOKENS) / run.value(Metric.DURATION_S).orElse(Double.NaN);
    run.figure(Metric.OUTPUT_TPS)
        .filter(stated -> !Derived.isPhaseOnly(run) && apart(stated, expected) > factor)
        .ifPresent(
            stated ->
                cases.add(
                    run,
                    apart(stated, expected),
                    evidence("validity.throughput_identity", stated, expected)));
  }

  /** So many requests at once cannot give more tokens than so many streams at their own speed. */
  private static void streams(BenchRun run, double factor, Cases cases) {
    double most =
        run.settings().number(Setting.CONCURRENCY).orElse(Double.NaN)
            * Derived.perRequest(run, Metric.OUTPUT_TOKENS)
            * 1000
            / run.value(Metric.E2E_MS).orElse(Double.NaN);
    run.figure(Metric.OUTPUT_TPS)
        .filter(
            stated ->
                stated.definition().equals(Figure.WHOLE_RUN)
                    && stated.value() > most
                    && apart(stated, most) > factor * factor)
        .ifPresent(
            stated ->
                cases.add(
                    run, apart(stated, most), evidence("pasted.beyond_streams", stated, most)));
  }

  /** A table's rate may count the prompts too, or its load be that of one rank. */
  private static void gaps(BenchRun run, Cases cases) {
    double share = Derived.shareOfStreams(run);
    boolean chunked =
        run.figure(Metric.TPOT_MS).isEmpty()
            && (run.settings().has(Setting.SPEC_TOKENS)
                || run.figure(Metric.SPEC_ACCEPT_LENGTH).isPresent());
    run.figure(Metric.OUTPUT_TPS)
        .filter(any -> share > BEYOND_STREAMS && !chunked)
        .ifPresent(
            stated ->
                cases.add(
                    run, share, evidence("pasted.beyond_streams", stated, stated.value() / share)));
  }

  /** The factor between them, beyond the printed rounding; 1 when there is nothing to compare. */
  private static double apart(Figure stated, double expected) {
    if (!(expected > 0 && Double.isFinite(expected) && stated.value() > 0)) {
      return 1;
    }
    return Math.max(
        (stated.value() - stated.rounding()) / expected,
        expected / (stated.value() + stated.rounding()));
  }

  private static Message evidence(String key, Figure stated, double expected) {
    return Message.of(key)
        .with("stated", stated.quantity())
        .with("expected", Quantity.of(expected, stated.metric().unit()));
  }
}
