package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** The reasons, other than noise, to withhold a verdict or to warn beside it. */
final class Reservations {
  private final Wishes wishes;
  private final IdentityHashMap<BenchRun, Quantity> hitRates = new IdentityHashMap<>();

  Reservations(List<Dataset> studies) {
    wishes = studies.get(0).wishes();
    for (Dataset study : studies) {
      ServerView server = new ServerView(study);
      study
          .runs()
          .forEach(run -> server.cacheHitRate(run).ifPresent(rate -> hitRates.put(run, rate)));
    }
  }

  List<Message> warnings(Pair pair) {
    List<Message> warnings = new ArrayList<>();
    if (!pair.a().tool().equals(pair.b().tool())) {
      warnings.add(
          Message.of("compare.warn.tool").with("a", pair.a().tool()).with("b", pair.b().tool()));
    }
    List<String> client =
        pair.differences().stream()
            .filter(name -> Setting.partOf(name) != Setting.Part.SERVER)
            .toList();
    if (!client.isEmpty()) {
      warnings.add(Message.of("compare.warn.workload").with("names", client));
    }
    pair.unknownServer()
        .ifPresent(
            side ->
                warnings.add(
                    Message.of("compare.warn.unknown_server").with("config", side.config())));
    if (pair.a().runs().stream().anyMatch(pair.b().runs()::contains)) {
      warnings.add(Message.of("compare.warn.overlap"));
    }
    if (Math.abs(cacheGap(pair)) > Threshold.CACHE_GAP.in(wishes)) {
      warnings.add(cache("compare.warn.cache", pair));
    }
    return warnings;
  }

  /** The contrast as it may be reported. */
  Contrast review(Contrast contrast, Gauge gauge) {
    Pair pair = contrast.pair();
    Optional<Message> objection =
        definitions(pair, gauge.measure())
            .or(() -> spoiled(pair, gauge))
            .or(() -> hearsay(pair))
            .or(() -> unfairWin(pair, contrast));
    if (objection.isPresent()) {
      return contrast.ruled(Verdict.UNDECIDED, objection.get());
    }
    Metric metric = gauge.measure().metric();
    boolean rateBound =
        Performance.THROUGHPUTS.contains(metric)
            && !metric.equals(Metric.USER_OUTPUT_TPS)
            && !contrast.verdict().isDifferent()
            && pair.sides().allMatch(side -> side.isRateBound(wishes));
    return rateBound ? contrast.because(Message.of("compare.reason.rate_bound")) : contrast;
  }

  /** Where the cache was switched on or off, the hit rate is the effect under test. */
  boolean cacheMoved(Pair pair) {
    return Math.abs(cacheGap(pair)) > Threshold.CACHE_GAP.in(wishes)
        && !pair.differences().contains(Setting.PREFIX_CACHING);
  }

  private static Optional<Message> definitions(Pair pair, Measure measure) {
    String a = pair.a().definition(measure);
    String b = pair.b().definition(measure);
    return a.isEmpty() || b.isEmpty() || a.equals(b)
        ? Optional.empty()
        : Optional.of(Message.of("compare.reason.definition").with("a", a).with("b", b));
  }

  /** A sentence seldom says all that differed between two runs. */
  private static Optional<Message> hearsay(Pair pair) {
    return Optional.of(Message.of("compare.reason.prose"))
        .filter(any -> pair.sides().anyMatch(side -> side.source() == BenchRun.Kind.PROSE));
  }

  private static Optional<Message> spoiled(Pair pair, Gauge gauge) {
    return pair.sides()
        .flatMap(side -> side.spoiler(gauge).stream())
        .map(Doubt::code)
        .findFirst()
        .map(
            code ->
                Message.of(
                        code.equals("baseline_apart")
                            ? "compare.reason.baseline_apart"
                            : "compare.reason.spoiled")
                    .with("code", code));
  }

  /** A side that lost requests, or had the warmer cache, may lose but never win. */
  private Optional<Message> unfairWin(Pair pair, Contrast contrast) {
    if (!contrast.verdict().isDifferent() || contrast.measure().metric().equals(Metric.SCORE)) {
      return Optional.empty();
    }
    boolean better = contrast.verdict() == Verdict.BETTER;
    if ((better ? pair.b() : pair.a()).clean().isEmpty()) {
      return Optional.of(Message.of("compare.reason.partial"));
    }
    return cacheMoved(pair) && better == (cacheGap(pair) > 0)
        ? Optional.of(cache("compare.reason.cache", pair))
        : Optional.empty();
  }

  private double cacheGap(Pair pair) {
    return hitRate(pair.b()) - hitRate(pair.a());
  }

  private double hitRate(Cell cell) {
    return cell.medianOf(run -> Optional.ofNullable(hitRates.get(run)))
        .map(Quantity::value)
        .orElse(Double.NaN);
  }

  private Message cache(String key, Pair pair) {
    return Message.of(key).with("a", hitRate(pair.a())).with("b", hitRate(pair.b()));
  }
}
