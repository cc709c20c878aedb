package dev.servelens.internal.progress;

import dev.servelens.internal.decision.Balance;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Pins;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * What was found, was tried, did not work and is next. An experiment's result is in one of them.
 */
final class Story {
  private static final int MOST_LOADS = 6;

  private final Step step;
  private final List<Venture> experiments;
  private final List<TimelineEntry> entries;
  private final ExperimentWords words;

  /** The entries hold only their new words. */
  Story(Step step, List<Venture> experiments, List<TimelineEntry> entries) {
    this.step = step;
    this.experiments = experiments;
    this.entries = entries;
    this.words = new ExperimentWords(step);
  }

  List<Message> found() {
    List<Message> found = new ArrayList<>();
    for (Venture experiment : experiments) {
      Attempt attempt = experiment.attempt().orElse(null);
      boolean started = experiment.tried().isPresent() && experiment.runs().isEmpty();
      if (!isLost(experiment) && (attempt != null || started)) {
        found.add(words.result(experiment, true));
      }
      if (attempt != null
          && attempt.balance().isPresent()
          && attempt.unpaired().stream()
              .anyMatch(cell -> cell.status() != BenchRun.Status.FAILED)) {
        found.add(words.newResults(experiment, attempt));
      }
    }
    found.addAll(
        SetAside.sentences(
            step.attempts().stream()
                .flatMap(attempt -> attempt.pairs().stream())
                .flatMap(judged -> judged.setAside().stream())));
    for (TimelineEntry entry : entries) {
      entry.findings().stream()
          .filter(text -> !text.equals(entry.verdict()))
          .forEach(text -> found.add(quoted(text, entry)));
      if (entry.outcome() == TimelineEntry.Outcome.KEPT) {
        found.add(ExperimentWords.written(entry));
      }
    }
    return found.stream().distinct().toList();
  }

  /** One for each new experiment. */
  List<Message> tried() {
    return experiments.stream().filter(Venture::isNew).map(this::tried).toList();
  }

  private Message tried(Venture experiment) {
    List<Message> parts = new ArrayList<>();
    List<Start> starts = experiment.tried().map(Standing::starts).orElse(List.of());
    long logged = starts.stream().filter(start -> !start.written()).count();
    if (logged > 0) {
      parts.add(Message.of("progress.tried.starts").with("count", logged));
    }
    if (!experiment.runs().isEmpty()) {
      List<Settings> all =
          experiment.runs().stream().map(run -> Performance.shownLoad(run.settings())).toList();
      List<Message> loads =
          all.stream()
              .filter(load -> !load.isEmpty())
              .sorted(Settings.order(all))
              .map(Performance::describeLoad)
              .distinct()
              .toList();
      parts.add(
          Message.of(
                  loads.isEmpty() || loads.size() > MOST_LOADS
                      ? "progress.tried.runs"
                      : "progress.tried.loads")
              .with("count", experiment.runs().size())
              .with("loads", loads));
    }
    for (TimelineEntry entry : experiment.entries()) {
      parts.add(Message.of("progress.tried.entry").with("title", entry.title()));
      entry.tried().forEach(text -> parts.add(quoted(text, entry)));
    }
    Message listed = Message.of(parts.isEmpty() ? "progress.result.bare" : "progress.result.with");
    return listed
        .with(
            "verdict",
            experiment.tried().isEmpty()
                ? Message.of("progress.tried.unfiled")
                : words.subject(experiment))
        .with("clauses", parts);
  }

  List<Message> didNotWork() {
    List<Message> lost = new ArrayList<>();
    Set<TimelineEntry> told = new HashSet<>();
    for (Venture experiment : experiments) {
      List<Message> sentences = new ArrayList<>();
      if (isLost(experiment)) {
        sentences.add(words.result(experiment, true));
      } else if (!experiment.failedRuns().isEmpty()) {
        sentences.add(words.failedRuns(experiment));
      } else if (!experiment.failures().isEmpty()) {
        sentences.add(
            Message.of("progress.result.stumbled").with("config", words.subject(experiment)));
      }
      for (Failure failure : experiment.failures()) {
        sentences.add(
            Message.of("progress.evidence")
                .with("evidence", failure.evidence())
                .with("origin", failure.origin()));
      }
      if (!sentences.isEmpty()) {
        for (TimelineEntry entry : experiment.entries()) {
          if (isGivenUp(entry) && told.add(entry) && entry.failures().isEmpty()) {
            sentences.add(ExperimentWords.written(entry));
          }
        }
        lost.add(Message.sentences(sentences.stream().distinct().toList()));
      }
    }
    entries.stream()
        .filter(entry -> isGivenUp(entry) && !told.contains(entry))
        .map(ExperimentWords::written)
        .forEach(lost::add);
    return lost;
  }

  private static boolean isLost(Venture experiment) {
    return experiment.isFailed() || experiment.isRejected();
  }

  private static boolean isGivenUp(TimelineEntry entry) {
    return entry.outcome() != null
        && entry.outcome() != TimelineEntry.Outcome.KEPT
        && entry.outcome() != TimelineEntry.Outcome.NOT_RUN;
  }

  /** Those of the last new entry that has any. */
  List<Message> authorsPlans() {
    return entries.stream()
        .filter(entry -> !entry.nextSteps().isEmpty())
        .reduce((earlier, later) -> later)
        .stream()
        .flatMap(entry -> entry.nextSteps().stream().map(text -> quoted(text, entry)))
        .toList();
  }

  /** The runs that are planned, and those or the decisions that would settle what is open. */
  List<Message> openEnds() {
    List<Message> next = new ArrayList<>();
    for (Round round : step.rounds()) {
      for (Attempt attempt : round.attempts()) {
        openEnd(round, attempt).ifPresent(next::add);
      }
      uncovered(round).ifPresent(next::add);
    }
    Set<String> measured =
        step.view().whole().runs().stream()
            .map(step.view().whole()::configOf)
            .collect(Collectors.toSet());
    step.view().wishes().pins().of(Pins.Kind.PLANNED).stream()
        .map(pin -> pin.value().text())
        .filter(name -> !measured.contains(name))
        .forEach(name -> next.add(Message.of("progress.next.planned").with("config", name)));
    return next;
  }

  /** The loads whose figures go with the configuration that was replaced. */
  private static Optional<Message> uncovered(Round round) {
    Function<Standing, Stream<Message>> loads =
        standing ->
            standing.runs().stream()
                .map(run -> Performance.shownLoad(run.settings()))
                .filter(load -> !load.isEmpty())
                .map(Performance::describeLoad);
    Set<Message> covered = loads.apply(round.after()).collect(Collectors.toSet());
    List<Message> left =
        round.before().stream()
            .flatMap(loads)
            .filter(load -> !covered.contains(load))
            .distinct()
            .toList();
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Message.of("progress.next.cover")
                .with("config", round.after().name())
                .with("loads", left)
                .with("other", round.before().orElseThrow().name()));
  }

  private static Optional<Message> openEnd(Round round, Attempt attempt) {
    String standing = round.after().name();
    boolean stands = attempt.name().equals(standing);
    if (attempt.outcome() == Attempt.Outcome.MIXED
        && !stands
        && !round.moved()
        && !round.pinned()) {
      return Optional.of(
          Message.of("progress.next.decide")
              .with("config", attempt.name())
              .with("flag", "--choose"));
    }
    if (attempt.outcome() == Attempt.Outcome.UNPAIRED && !stands) {
      return attempt.unpaired().stream()
          .filter(cell -> cell.status() != BenchRun.Status.FAILED)
          .findFirst()
          .map(
              cell ->
                  Message.of("progress.next.pair")
                      .with("standing", standing)
                      .with("where", new Pair(cell, cell).where())
                      .with("config", attempt.name()));
    }
    return attempt
        .balance()
        .map(Balance::lead)
        .filter(
            line ->
                attempt.outcome() == Attempt.Outcome.UNDECIDED
                    && Double.isFinite(line.repeatsNeeded()))
        .map(
            line ->
                Message.of(attempt.again() ? "progress.repeat.again" : "progress.repeat")
                    .with("config", attempt.name())
                    .with("where", line.pair().where())
                    .with("count", line.repeatsNeeded()));
  }

  /** With their own line where that is known, and else with that of their entry's heading. */
  private Message quoted(String text, TimelineEntry entry) {
    Origin place =
        step.view().facts(Quote.class).stream()
            .filter(quote -> quote.text().equals(text) && entry.covers(quote.origin()))
            .map(Quote::origin)
            .findFirst()
            .orElse(entry.origin());
    return Message.of("progress.quoted")
        .with("text", text)
        .with("place", new Origin(FilenameUtils.getName(place.file()), place.line(), 0));
  }
}
