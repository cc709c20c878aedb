package dev.servelens.internal.decision;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.kv.Pool;
import dev.servelens.internal.kv.Pools;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The alternatives to a working configuration that never gave a clean run, and what they did to its
 * KV cache.
 */
final class Setbacks {
  private static final int MOST = 3;

  /** A configuration that differs in more settings is another attempt altogether. */
  private static final int MOST_MOVED = 2;

  private final Optional<ServerConfig> standing;
  private final List<ServerConfig> failed;
  private final List<Pool> pools;

  Setbacks(Dataset data) {
    Set<String> clean =
        Evidence.of(data).cells().stream()
            .filter(cell -> cell.status() == BenchRun.Status.OK)
            .map(Cell::config)
            .collect(Collectors.toSet());
    List<ServerConfig> serving =
        data.configurations().stream().filter(config -> clean.contains(config.name())).toList();
    List<ServerConfig> lost =
        data.configurations().stream()
            .filter(config -> !clean.contains(config.name()))
            .filter(config -> cause(config).isPresent())
            .toList();
    // Where several were measured, the others' failures are not the whole story.
    boolean alone =
        serving.stream()
                .filter(
                    config ->
                        config.runs().stream().anyMatch(run -> run.kind() != BenchRun.Kind.PROSE))
                .count()
            <= 1;
    this.standing =
        serving.stream()
            .filter(any -> alone)
            .max(
                Comparator.comparingLong(
                    base -> lost.stream().filter(config -> isVariant(config, base)).count()));
    this.failed =
        lost.stream()
            .filter(config -> standing.filter(base -> isVariant(config, base)).isPresent())
            .toList();
    this.pools = failed.isEmpty() ? List.of() : Pools.of(data);
  }

  /** Empty unless something was tried and failed. */
  Optional<Message> recommendation() {
    return standing
        .filter(any -> !failed.isEmpty())
        .map(
            base ->
                Message.of("decision.say.survivor")
                    .with("a", base.name())
                    .with("setbacks", clauses(base)));
  }

  private List<Message> clauses(ServerConfig base) {
    return failed.stream()
        .sorted(Comparator.comparing(config -> capacity(config).isEmpty()))
        .limit(MOST)
        .map(config -> clause(config, base))
        .toList();
  }

  private static boolean isVariant(ServerConfig config, ServerConfig base) {
    int moved = moved(config, base).names().size();
    return moved > 0
        && moved <= MOST_MOVED
        && config.settings().names().stream().filter(base.settings()::has).count() >= moved;
  }

  /** A start that failed early states little, so only what it does state can differ. */
  private static Settings moved(ServerConfig config, ServerConfig base) {
    return config
        .settings()
        .only(
            name ->
                Setting.isCanonical(name)
                    && !Objects.equals(config.settings().value(name), base.settings().value(name)));
  }

  private Message clause(ServerConfig config, ServerConfig base) {
    boolean started =
        config.works()
            || config.starts().stream().anyMatch(start -> start.outcome() == Start.Outcome.CRASHED);
    Message clause =
        Message.of(started ? "decision.setback.failed" : "decision.setback.unstarted")
            .with("settings", moved(config, base))
            .with("cause", cause(config).orElseThrow());
    Quantity before = capacity(base).orElse(null);
    Quantity after = capacity(config).orElse(null);
    double change = before == null || after == null ? 0 : after.value() / before.value() - 1;
    return before == null || after == null || Math.abs(change) < Contrasts.MARGIN
        ? clause
        : Message.of("decision.setback.capacity")
            .with("clause", clause)
            .with("from", before)
            .with("to", after)
            .with("change", change);
  }

  /** What a start of it died of or, failing that, that a run of it failed. */
  static Optional<Message> cause(ServerConfig config) {
    return config.starts().stream()
        .map(Start::failure)
        .filter(Objects::nonNull)
        .findFirst()
        .map(failure -> failure.kind().label())
        .or(
            () ->
                Optional.of(Message.of("diagnosis.failed_run"))
                    .filter(
                        any ->
                            config.runs().stream()
                                .anyMatch(run -> run.status() == BenchRun.Status.FAILED)));
  }

  private Optional<Quantity> capacity(ServerConfig config) {
    return pools.stream()
        .filter(pool -> pool.config().equals(config.name()))
        .findFirst()
        .flatMap(Pool::capacity)
        .map(Figure::quantity);
  }
}
