package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Narrows a dataset to the runs, starts and figures that meet some conditions. */
public final class Selection {
  private static final List<String> OF_RUNS =
      List.of(
          "run",
          "config",
          "label",
          "tool",
          "time",
          "status",
          "file",
          "server_file",
          "start",
          "linked_by");

  private Selection() {}

  /**
   * Whether a condition on this name selects runs and starts, rather than the rows of one table.
   */
  public static boolean understands(String name) {
    return Setting.isValid(name) || OF_RUNS.contains(name) || Measure.parse(name).isPresent();
  }

  static Dataset apply(Dataset data, List<Condition> conditions) {
    conditions.forEach(Selection::check);
    Set<String> runs = new HashSet<>();
    Set<Origin> usedStarts = new HashSet<>();
    for (BenchRun run : data.runs()) {
      if (conditions.stream()
          .allMatch(condition -> condition.accepts(valueOf(data, run, condition.name())))) {
        runs.add(run.id());
        data.startOf(run).ifPresent(start -> usedStarts.add(start.origin()));
      }
    }
    List<Fact> kept = new ArrayList<>();
    for (Fact fact : data.facts()) {
      boolean keep = true;
      if (fact instanceof BenchRun run) {
        keep = runs.contains(run.id());
      } else if (fact instanceof Start start) {
        keep =
            usedStarts.contains(start.origin())
                || conditions.stream().allMatch(condition -> accepts(data, start, condition));
      } else if (fact instanceof Measurement figure) {
        keep =
            figure.run() != null
                ? runs.contains(figure.run())
                : conditions.stream()
                    .allMatch(
                        condition ->
                            condition.accepts(
                                condition.name().equals("file")
                                    ? figure.origin().file()
                                    : valueOf(figure.settings(), condition.name())));
      } else if (fact instanceof Doubt finding) {
        keep = finding.runs().isEmpty() || finding.runs().stream().anyMatch(runs::contains);
      }
      if (keep) {
        kept.add(fact);
      }
    }
    return data.subset(kept);
  }

  private static void check(Condition condition) {
    if (!understands(condition.name())) {
      List<String> names = new ArrayList<>(Setting.CANONICAL);
      names.addAll(OF_RUNS);
      Metric.canonical().forEach(metric -> names.add(metric.name()));
      throw new InputException(
          Message.of("join.condition.name")
              .with("name", condition.name())
              .with("nearest", Spelling.nearest(condition.name(), names)));
    }
  }

  private static @Nullable Object valueOf(Dataset data, BenchRun run, String name) {
    BenchRun.Link link = run.link();
    return switch (name) {
      case "run" -> run.id();
      case "config" -> data.configOf(run);
      case "label" -> run.label();
      case "tool" -> run.tool();
      case "time" -> run.time().orElse(null);
      case "status" -> run.status();
      case "file" -> run.origin().file();
      case "server_file" -> link == null ? null : link.file();
      case "start" -> link == null ? null : Integer.valueOf(link.start());
      case "linked_by" -> link == null ? null : link.by();
      default ->
          Setting.isValid(name)
              ? valueOf(run.settings(), name)
              : Measure.parse(name).flatMap(run::figure).map(Figure::value).orElse(null);
    };
  }

  /**
   * A column that is called "ctx" can be asked for as {@code arg.ctx}, whatever it is kept under.
   */
  private static @Nullable Object valueOf(Settings settings, String name) {
    return settings.value(
        settings.has(name) || !name.startsWith(Setting.ARG)
            ? name
            : Vocabulary.setting(name.substring(Setting.ARG.length())).orElse(name));
  }

  private static boolean accepts(Dataset data, Start start, Condition condition) {
    String name = condition.name();
    return switch (name) {
      case "config" -> condition.accepts(data.configOf(start));
      case "file", "server_file" -> condition.accepts(start.origin().file());
      case "start" -> condition.accepts(start.number());
      default -> {
        if (Setting.isValid(name)) {
          boolean ofClient =
              Setting.partOf(name) == Setting.Part.LOAD
                  || Setting.partOf(name) == Setting.Part.WORKLOAD;
          yield !ofClient && condition.accepts(start.settings().value(name));
        }
        yield Metric.parse(name)
            .flatMap(start::figure)
            .filter(figure -> condition.accepts(figure.value()))
            .isPresent();
      }
    };
  }
}
