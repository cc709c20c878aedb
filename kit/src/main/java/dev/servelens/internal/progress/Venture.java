package dev.servelens.internal.progress;

import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that was tried: a configuration with its new runs, starts and worklog entries, or an
 * entry that has none of these behind it.
 *
 * @param tried the configuration with its new records; empty for an entry by itself
 * @param against what stood in its lane
 */
record Venture(
    Optional<Standing> tried,
    Optional<Standing> against,
    Optional<Attempt> attempt,
    List<TimelineEntry> entries) {

  /** Those that are new in a step, then those that it decided on without a new run. */
  static List<Venture> of(Step step, Ledger ledger, News news) {
    Dataset data = step.view().whole();
    List<Standing> standing =
        step.rounds().stream().flatMap(round -> round.before().stream()).toList();
    Map<String, List<TimelineEntry>> written = new HashMap<>();
    List<Venture> loose = new ArrayList<>();
    for (TimelineEntry entry : news.entries()) {
      Optional<String> config = Subjects.of(entry, data, ledger);
      config.ifPresent(name -> written.computeIfAbsent(name, key -> new ArrayList<>()).add(entry));
      if (config.isEmpty() && news.isUntold(entry) && isTrial(entry)) {
        loose.add(
            new Venture(Optional.empty(), Optional.empty(), Optional.empty(), List.of(entry)));
      }
    }
    List<Venture> all = new ArrayList<>();
    for (ServerConfig config : data.configurations()) {
      String name = config.name();
      List<Fact> fresh =
          Stream.concat(
                  Standing.of("", config).facts().stream(),
                  step.open().stream().filter(run -> data.configOf(run).equals(name)))
              .filter(ledger::isNew)
              .toList();
      Optional<Round> round =
          step.rounds().stream()
              .filter(each -> each.attempts().stream().anyMatch(one -> one.name().equals(name)))
              .findFirst();
      Optional<Standing> against =
          round.flatMap(Round::before).or(() -> Footing.nearest(config.settings(), standing));
      Standing tried = Standing.of(against.map(Standing::lane).orElse(""), name, fresh);
      Venture experiment =
          new Venture(
              Optional.of(tried),
              against,
              step.attempts().stream().filter(each -> each.name().equals(name)).findFirst(),
              written.getOrDefault(name, List.of()));
      boolean restarted =
          experiment.isOfStanding() && tried.runs().isEmpty() && experiment.failures().isEmpty();
      if ((!fresh.isEmpty() || experiment.attempt.isPresent())
          && !restarted
          && !Subjects.isRetelling(config, data, ledger)) {
        all.add(experiment);
      }
    }
    all.addAll(loose);
    return all;
  }

  /** A plan or a remark is no experiment. */
  private static boolean isTrial(TimelineEntry entry) {
    return entry.outcome() == null
        ? !entry.tried().isEmpty() || !entry.settings().only(Setting.Part.SERVER).isEmpty()
        : entry.outcome() != TimelineEntry.Outcome.NOT_RUN;
  }

  /** Whether anything was run or written for it since the last update. */
  boolean isNew() {
    return tried.map(each -> !each.facts().isEmpty()).orElse(true);
  }

  /** Whether it is the standing configuration itself. */
  boolean isOfStanding() {
    return tried.isPresent() && tried.map(Standing::name).equals(against.map(Standing::name));
  }

  List<Failure> failures() {
    return tried.stream()
        .flatMap(each -> each.starts().stream())
        .flatMap(start -> Stream.ofNullable(start.failure()))
        .toList();
  }

  /** Its new runs in which no request succeeded. */
  List<BenchRun> failedRuns() {
    return runs().stream().filter(run -> run.status() == BenchRun.Status.FAILED).toList();
  }

  List<BenchRun> runs() {
    return tried.map(Standing::runs).orElse(List.of());
  }

  /** Whether it gave no result at all, for a failed start or failed runs. */
  boolean isFailed() {
    return failedRuns().size() == runs().size() && (!runs().isEmpty() || !failures().isEmpty());
  }

  /** By what was measured. A mistyped flag or a busy port tested no hypothesis. */
  boolean isRejected() {
    if (isOfStanding()) {
      return false;
    }
    if (isFailed()) {
      return !runs().isEmpty()
          || failures().stream().anyMatch(each -> each.kind().causedBySettings());
    }
    return attempt.filter(Attempt::isRejected).isPresent();
  }
}
