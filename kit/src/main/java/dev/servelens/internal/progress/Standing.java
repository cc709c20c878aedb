package dev.servelens.internal.progress;

import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Facts;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The configuration that an update reports on, and that the next is measured against.
 *
 * @param starts those that served its runs
 */
public record Standing(String name, List<BenchRun> runs, List<Start> starts) {
  public static final Standing NONE = new Standing("", List.of(), List.of());

  /** Some of a study's runs, with the cache hit rate that their server logged and no bulk. */
  static Standing of(String name, List<BenchRun> runs, Dataset data) {
    ServerView server = new ServerView(data);
    Map<String, Start> starts = new LinkedHashMap<>();
    runs.forEach(
        run ->
            data.startOf(run)
                .ifPresent(start -> starts.putIfAbsent(start.key(), start.withoutTraffic())));
    return new Standing(
        name, runs.stream().map(run -> light(run, server)).toList(), List.copyOf(starts.values()));
  }

  static Standing of(StoredUpdate update) {
    List<Fact> facts = update.facts();
    return new Standing(
        update.config(), Facts.of(BenchRun.class, facts), Facts.of(Start.class, facts));
  }

  /** A configuration that has starts and no benchmark. */
  static Standing unmeasured(ServerConfig config) {
    return new Standing(
        config.name(),
        List.of(),
        List.of(config.starts().get(config.starts().size() - 1).withoutTraffic()));
  }

  public List<Fact> facts() {
    return Stream.<Fact>concat(starts.stream(), runs.stream()).toList();
  }

  /** The effective server settings; empty when nothing stands. */
  public Settings settings() {
    return Stream.concat(
            runs.stream().map(BenchRun::settings), starts.stream().map(Start::settings))
        .findFirst()
        .orElse(Settings.EMPTY)
        .only(Setting.Part.SERVER);
  }

  /** The last that a start printed, else that of a run. */
  public Optional<Quantity> kvCapacity() {
    return Stream.concat(
            runs.stream().flatMap(run -> run.figure(Metric.KV_CAPACITY_TOKENS).stream()),
            starts.stream().flatMap(start -> start.figure(Metric.KV_CAPACITY_TOKENS).stream()))
        .reduce((earlier, later) -> later)
        .map(Figure::quantity);
  }

  private static BenchRun light(BenchRun run, ServerView server) {
    List<Figure> figures = new ArrayList<>(run.figures());
    Quantity rate = server.cacheHitRate(run).orElse(null);
    if (rate != null && run.figure(Metric.CACHE_HIT_RATE).isEmpty()) {
      Origin origin = rate.origins().stream().findFirst().orElse(run.origin());
      figures.add(Figure.of(Metric.CACHE_HIT_RATE, Stat.VALUE, rate.value(), origin).asDerived());
    }
    return run.withFigures(figures).withRequests(List.of());
  }
}
