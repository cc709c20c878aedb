package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks for speed that comes from the prefix cache rather than from the server. */
final class CacheChecks {
  /** A smaller fall in TTFT is not worth a warning. */
  private static final double LEAST_FALL = 0.9;

  private static final double SHOWN_IN_SECONDS_MS = 10_000;
  private static final Pattern SHARING =
      Pattern.compile("(?i)prefix|shared|multi.?turn|agent|replay|cache");

  private final Dataset data;
  private final List<Hit> hits = new ArrayList<>();

  /** A run, its place in the study and its hit rate. */
  private record Hit(BenchRun run, int order, Quantity rate) {}

  CacheChecks(Dataset data, ServerView server) {
    this.data = data;
    for (BenchRun run : data.runs()) {
      server.cacheHitRate(run).ifPresent(rate -> hits.add(new Hit(run, hits.size(), rate)));
    }
  }

  /** Whether its prompts are random tokens. */
  static boolean isRandom(BenchRun run) {
    return Stream.of(Setting.DATASET, "arg.dataset_name", Setting.WORKLOAD)
        .flatMap(name -> run.settings().text(name).stream())
        .anyMatch(text -> text.toLowerCase(Locale.ROOT).startsWith("random"));
  }

  Stream<Doubt> findings() {
    return Stream.concat(differing(), warm());
  }

  /** Where the cache is what is being tested, a warm one is only a note. */
  private Stream<Doubt> warm() {
    boolean tested =
        data.runs().stream()
                    .flatMap(run -> run.settings().flag(Setting.PREFIX_CACHING).stream())
                    .distinct()
                    .count()
                > 1
            || hits.stream().allMatch(hit -> sharesOnPurpose(hit.run));
    Cases cases = new Cases("warm_cache", tested ? Doubt.Severity.INFO : Doubt.Severity.WARNING);
    for (Hit hit : hits) {
      boolean unshared =
          isRandom(hit.run) && hit.run.settings().number("arg.random_prefix_len").orElse(0) == 0;
      Threshold threshold = unshared ? Threshold.WARM_CACHE_RANDOM : Threshold.WARM_CACHE;
      if (hit.rate.value() > threshold.in(data.wishes())) {
        cases.add(
            hit.run, hit.rate.value(), Message.of("validity.warm_cache").with("rate", hit.rate));
      }
    }
    return cases.finding();
  }

  private static boolean sharesOnPurpose(BenchRun run) {
    Settings workload =
        run.settings()
            .only(Setting.Part.WORKLOAD)
            .only(name -> run.settings().number(name).orElse(1) != 0);
    return SHARING.matcher(workload + " " + run.id()).find();
  }

  private Stream<Doubt> differing() {
    Cases cases = new Cases("cache_differs", Doubt.Severity.WARNING);
    for (List<Hit> group : Performance.grouped(hits, CacheChecks::comparedWithin)) {
      for (Hit warm : group) {
        group.stream()
            .filter(cold -> isConfounded(cold, warm))
            .min(
                Comparator.comparing((Hit cold) -> !loadOf(cold).equals(loadOf(warm)))
                    .thenComparing(cold -> Math.abs(cold.order - warm.order)))
            .ifPresent(cold -> add(cold, warm, cases));
      }
    }
    return cases.finding();
  }

  /** A worklog's reader compares whatever follows in the text; elsewhere, runs of one load. */
  private static Object comparedWithin(Hit hit) {
    Settings settings = hit.run.settings();
    return hit.run.isWritten()
        ? hit.run.origin().file()
        : List.of(
            settings.text(Setting.MODEL),
            settings.only(Setting.Part.WORKLOAD).values(),
            loadOf(hit));
  }

  private static Map<String, Object> loadOf(Hit hit) {
    return hit.run.settings().only(Setting.Part.LOAD).values();
  }

  /** Where the cache was switched on or off, the hit rate is the effect under test. */
  private boolean isConfounded(Hit cold, Hit warm) {
    return warm.rate.value() - cold.rate.value() > Threshold.CACHE_GAP.in(data.wishes())
        && !conflict(cold.run.settings(), warm.run.settings())
        && fall(cold.run, warm.run).isPresent();
  }

  private static boolean conflict(Settings a, Settings b) {
    return a.names().stream()
        .filter(
            name ->
                name.equals(Setting.PREFIX_CACHING)
                    || name.equals(Setting.MODEL)
                    || Setting.partOf(name) == Setting.Part.WORKLOAD)
        .anyMatch(name -> b.has(name) && !Objects.equals(a.value(name), b.value(name)));
  }

  /** The first TTFT figure that both state, if it is clearly lower in the warm run. */
  private static Optional<List<Figure>> fall(BenchRun cold, BenchRun warm) {
    return cold.figures().stream()
        .filter(figure -> figure.metric().equals(Metric.TTFT_MS) && !figure.stat().equals(Stat.STD))
        .flatMap(from -> warm.figure(from.measure()).map(to -> List.of(from, to)).stream())
        .findFirst()
        .filter(both -> both.get(1).value() < LEAST_FALL * both.get(0).value());
  }

  private static void add(Hit cold, Hit warm, Cases cases) {
    List<Figure> both = fall(cold.run, warm.run).orElseThrow();
    boolean seconds = both.get(0).value() >= SHOWN_IN_SECONDS_MS;
    cases.add(
        List.of(cold.run, warm.run),
        both.get(0).value() / both.get(1).value(),
        Message.of("validity.cache_differs")
            .with("measure", both.get(0).measure())
            .with("from", shown(both.get(0), seconds))
            .with("to", shown(both.get(1), seconds))
            .with("cold", cold.rate)
            .with("warm", warm.rate)
            .with("a", cold.run.id())
            .with("b", warm.run.id()),
        List.of(both.get(1).origin(), both.get(0).origin()));
  }

  private static Quantity shown(Figure time, boolean seconds) {
    return seconds
        ? new Quantity(time.value() / 1000, Unit.SECONDS, List.of(time.origin()))
        : time.quantity();
  }
}
