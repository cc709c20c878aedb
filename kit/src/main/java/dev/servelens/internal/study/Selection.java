package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Narrows a dataset to the runs, starts and figures that meet some conditions. */
public final class Selection {
  /** The code of the finding that names dropped runs, which outlives them. */
  public static final String DROPPED = "dropped_runs";

  private static final Set<String> OF_STARTS = Set.of("config", "file", "server_file", "start");

  private Selection() {}

  static Dataset apply(Dataset data, List<Condition> typed) {
    RunFields fields = RunFields.of(data);
    List<Condition> conditions =
        typed.stream().map(each -> each.on(fields.required(each.name(), List.of()))).toList();
    return keeping(
        data,
        run -> conditions.stream().allMatch(each -> each.accepts(fields.value(run, each.name()))),
        start -> conditions.stream().allMatch(each -> accepts(fields, start, each)),
        figure ->
            conditions.stream()
                .allMatch(
                    each ->
                        each.accepts(
                            each.name().equals("file")
                                ? figure.origin().file()
                                : valueOf(figure.settings(), each.name()))));
  }

  /** The runs that pass a test, with their starts and findings. */
  public static Dataset keeping(Dataset data, Predicate<BenchRun> wanted) {
    return keeping(data, wanted, start -> false, figure -> false);
  }

  private static Dataset keeping(
      Dataset data,
      Predicate<BenchRun> wanted,
      Predicate<Start> alsoStart,
      Predicate<Measurement> loose) {
    Set<String> runs = new HashSet<>();
    Set<Origin> usedStarts = new HashSet<>();
    for (BenchRun run : data.runs()) {
      if (wanted.test(run)) {
        runs.add(run.id());
        data.startOf(run).ifPresent(start -> usedStarts.add(start.origin()));
      }
    }
    List<Fact> kept = new ArrayList<>();
    for (Fact fact : data.facts()) {
      boolean keep = outlives(fact, runs::contains);
      if (fact instanceof Start start) {
        keep = usedStarts.contains(start.origin()) || alsoStart.test(start);
      } else if (fact instanceof Measurement figure && figure.run() == null) {
        keep = loose.test(figure);
      }
      if (keep) {
        kept.add(fact);
      }
    }
    return data.subset(kept);
  }

  /** Whether a record stays when only some runs do, which are known by their ids. */
  public static boolean outlives(Fact fact, Predicate<String> stays) {
    if (fact instanceof BenchRun run) {
      return stays.test(run.id());
    }
    if (fact instanceof Measurement figure) {
      return figure.run() == null || stays.test(figure.run());
    }
    return !(fact instanceof Doubt finding)
        || finding.runs().isEmpty()
        || finding.code().equals(DROPPED)
        || finding.runs().stream().anyMatch(stays);
  }

  /**
   * A figure written under "ctx" can be asked for as {@code arg.ctx}, whatever it is kept under.
   */
  private static @Nullable Object valueOf(Settings settings, String name) {
    return settings.value(
        settings.has(name) || !name.startsWith(Setting.ARG)
            ? name
            : Vocabulary.setting(Setting.bare(name)).orElse(name));
  }

  /** A start has no load or workload, and lacks what only runs have. */
  private static boolean accepts(RunFields fields, Start start, Condition condition) {
    String name = condition.name();
    Object value = fields.value(start, name);
    boolean applies =
        Setting.isValid(name)
            ? Setting.partOf(name) != Setting.Part.LOAD
                && Setting.partOf(name) != Setting.Part.WORKLOAD
            : OF_STARTS.contains(name) || value != null;
    return applies && condition.accepts(value);
  }
}
