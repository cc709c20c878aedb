package dev.servelens.internal.decision;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.evidence.Cell;
import java.util.stream.Collectors;
import java.util.Comparator;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import java.util.List;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Objects;
import java.util.Optional;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.ServerConfig;
import java.util.Set;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
/** The alternatives to a working configuration that never gave a clean run, and what they did to its KV cache. */
final class Setbacks {
  private static final int MOST = 3;

  /** A configuration that differs in more settings is another attempt altogether. */
  private static final int MOST_MOVED = 2;

  private final Optional<ServerConfig> standing;
  private final List<ServerConfig> failed;

  Setbacks(Dataset data) {
    Set<String> clean = Evidence.of(data).cells().stream().filter(cell -> cell.status() == BenchRun.Status.OK).map(Cell::config).collect(Collectors.toSet());
    List<ServerConfig> serving = data.configurations().stream().filter(config -> clean.contains(config.name())).toList();
    List<ServerConfig> lost =
        data.configurations().stream()
            .filter(config -> !clean.contains(config.name()))
            .filter(config -> failure(config).isPresent() || config.runs().stream().anyMatch(run -> run.status() == BenchRun.Status.FAILED))
            .toList();
    // Where several were measured, the others' failures are not the whole story.
    boolean alone = serving.stream().filter(config -> config.runs().stream().anyMatch(run -> run.kind() != BenchRun.Kind.PROSE)).count() <= 1;
    this.standing = serving.stream().filter(any -> alone).max(Comparator.comparingLong(base -> lost.stream().filter(config -> isVariant(config, base)).count()));
    this.failed = lost.stream().filter(config -> standing.filter(base -> isVariant(config, base)).isPresent()).toList();
  }

  /** Empty unless something was tried and failed. */
  Optional<Message> recommendation() {
    return standing
        .filter(any -> !failed.isEmpty())
        .map(base -> Message.of("decision.say.survivor").with("a", base.name()).with("setbacks", clauses(base)));
  }

  private List<Message> clauses(ServerConfig base) {
    return failed.stream().sorted(Comparator.comparing(config -> capacity(config).isEmpty())).limit(MOST).map(config -> clause(config, base)).toList();
  }

  private static boolean isVariant(ServerConfig config, ServerConfig base) {
    int moved = moved(config, base).names().size();
    return moved > 0 && moved <= MOST_MOVED && config.settings().names().stream().filter(base.settings()::has).count() >= moved;
  }

  /** A start that failed early states little, so only what it does state can differ. */
  private static Settings moved(ServerConfig config, ServerConfig base) {
    return config.settings().only(name -> Setting.isCanonical(name) && !Objects.equals(config.settings().value(name), base.settings().value(name)));
  }

  private static Message clause(ServerConfig config, ServerConfig base) {
    boolean started = config.works() || config.starts().stream().anyMatch(start -> start.outcome() == Start.Outcome.CRASHED);
    Message clause =
        Message.of(started ? "decision.setback.failed" : "decision.setback.unstarted")
            .with("settings", moved(config, base))
            .with("cause", failure(config).map(failure -> failure.kind().label()).orElse(Message.of("diagnosis.failed_run")));
    Quantity before = capacity(base).orElse(null);
    Quantity after = capacity(config).orElse(null);
    double change = before == null || after == null ? 0 : after.value() / before.value() - 1;
    return before == null || after == null || Math.abs(change) < Contrasts.MARGIN
        ? clause
        : Message.of("decision.setback.capacity").with("clause", clause).with("from", before).with("to", after).with("change", change);
  }

  private static Optional<Failure> failure(ServerConfig config) {
    return config.starts().stream().map(Start::failure).filter(Objects::nonNull).findFirst();
  }

  private static Optional<Quantity> capacity(ServerConfig config) {
    return Quantity.median(config.starts().stream().flatMap(start -> start.figure(Metric.KV_CAPACITY_TOKENS).stream()).map(Figure::quantity).toList());
  }
}
