package dev.servelens.internal.compare;

import dev.servelens.internal.check.ServerView;
import dev.servelens.internal.check.Validity;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The reasons, other than noise, to withhold a verdict or to warn beside it. */
final class Reservations {
  private final Wishes wishes;
  private final IdentityHashMap<Run, List<Finding>> spoiling = new IdentityHashMap<>();
  private final IdentityHashMap<Run, Quantity> hitRates = new IdentityHashMap<>();

  Reservations(List<Dataset> studies) {
    wishes = studies.get(0).wishes();
    for (Dataset study : studies) {
      ServerView server = new ServerView(study);
      Map<String, List<Finding>> byRun = Validity.spoilingByRun(study);
      for (Run run : study.runs()) {
        server.cacheHitRate(run).ifPresent(rate -> hitRates.put(run, rate));
        spoiling.put(run, byRun.getOrDefault(run.id(), List.of()));
      }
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

  /** The change as it may be reported. */
  Change review(Pair pair, Change change) {
    Metric metric = change.measure().metric();
    Optional<Message> objection =
        definitions(pair, change.measure())
            .or(() -> spoiled(pair.a(), metric))
            .or(() -> spoiled(pair.b(), metric))
            .or(() -> unfairWin(pair, change));
    if (objection.isPresent()) {
      return change.withheld(objection.get());
    }
    boolean rateBound =
        Performance.THROUGHPUTS.contains(metric)
            && !metric.equals(Metric.USER_OUTPUT_TPS)
            && !change.verdict().isDifferent()
            && Validity.isRateBound(pair.a(), wishes)
            && Validity.isRateBound(pair.b(), wishes);
    return rateBound ? change.because(Message.of("compare.reason.rate_bound")) : change;
  }

  private static Optional<Message> definitions(Pair pair, Measure measure) {
    String a = definition(pair.a(), measure);
    String b = definition(pair.b(), measure);
    return a.isEmpty() || b.isEmpty() || a.equals(b)
        ? Optional.empty()
        : Optional.of(Message.of("compare.reason.definition").with("a", a).with("b", b));
  }

  private static String definition(Point point, Measure measure) {
    return point.figures(measure).stream().map(Figure::definition).findFirst().orElse("");
  }

  /** Failed requests have a rule of their own: such a side may lose, but never win. */
  private Optional<Message> spoiled(Point point, Metric metric) {
    List<Finding> findings = new ArrayList<>();
    for (Run run : Derived.counted(point)) {
      spoiling.getOrDefault(run, List.of()).stream()
          .filter(
              finding -> finding.spoils().contains(metric) && !finding.code().startsWith("failed_"))
          .findFirst()
          .ifPresent(findings::add);
    }
    return findings.size() < Derived.counted(point).size()
        ? Optional.empty()
        : Optional.of(
            Message.of(
                    findings.get(0).code().equals("baseline_apart")
                        ? "compare.reason.baseline_apart"
                        : "compare.reason.spoiled")
                .with("code", findings.get(0).code()));
  }

  private Optional<Message> unfairWin(Pair pair, Change change) {
    if (!change.verdict().isDifferent() || change.measure().metric().equals(Metric.SCORE)) {
      return Optional.empty();
    }
    boolean better = change.verdict() == Verdict.BETTER;
    if ((better ? pair.b() : pair.a()).clean().isEmpty()) {
      return Optional.of(Message.of("compare.reason.partial"));
    }
    boolean underTest = pair.differences().contains(Setting.PREFIX_CACHING);
    return !underTest
            && (better ? cacheGap(pair) : -cacheGap(pair)) > Threshold.CACHE_GAP.in(wishes)
        ? Optional.of(cache("compare.reason.cache", pair))
        : Optional.empty();
  }

  private double cacheGap(Pair pair) {
    return hitRate(pair.b()) - hitRate(pair.a());
  }

  private double hitRate(Point point) {
    return Derived.median(
            Derived.counted(point).stream()
                .flatMap(run -> Stream.ofNullable(hitRates.get(run)))
                .toList())
        .map(Quantity::value)
        .orElse(Double.NaN);
  }

  private Message cache(String key, Pair pair) {
    return Message.of(key).with("a", hitRate(pair.a())).with("b", hitRate(pair.b()));
  }
}
