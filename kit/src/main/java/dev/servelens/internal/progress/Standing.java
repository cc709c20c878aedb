package dev.servelens.internal.progress;

import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Facts;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The configuration that an update reports on in one lane, and that the next is measured against.
 *
 * @param lane empty for a study that is all one lane
 */
public record Standing(String lane, String name, List<BenchRun> runs, List<Start> starts) {
  static Standing of(String lane, String name, List<? extends Fact> facts) {
    return new Standing(lane, name, Facts.of(BenchRun.class, facts), Facts.of(Start.class, facts));
  }

  static Standing of(String lane, ServerConfig config) {
    return new Standing(lane, config.name(), config.runs(), config.starts());
  }

  List<Fact> facts() {
    return Stream.<Fact>concat(starts.stream(), runs.stream()).toList();
  }

  /** The effective server settings. */
  Settings settings() {
    return serverOf(runs, starts);
  }

  static Settings serverOf(List<BenchRun> runs, List<Start> starts) {
    return Stream.concat(
            runs.stream().map(BenchRun::settings), starts.stream().map(Start::settings))
        .findFirst()
        .orElse(Settings.EMPTY)
        .only(Setting.Part.SERVER);
  }

  /** The last that a start printed, else that of a run. */
  Optional<Quantity> kvCapacity() {
    Stream<Start> inOrder =
        starts.stream().allMatch(start -> start.first() != null)
            ? starts.stream()
                .sorted(Comparator.comparing(start -> Objects.requireNonNull(start.first())))
            : starts.stream();
    return Stream.concat(
            runs.stream().flatMap(run -> run.figure(Metric.KV_CAPACITY_TOKENS).stream()),
            inOrder.flatMap(start -> start.figure(Metric.KV_CAPACITY_TOKENS).stream()))
        .reduce((earlier, later) -> later)
        .map(Figure::quantity);
  }

  /** Its records as they are stored: with the cache hit rate that was logged, and with no bulk. */
  Stream<Fact> light(ServerView server) {
    return Stream.concat(
        starts.stream().map(Start::withoutTraffic), runs.stream().map(run -> light(run, server)));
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
