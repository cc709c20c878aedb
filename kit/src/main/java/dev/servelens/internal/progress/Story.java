package dev.servelens.internal.progress;

import dev.servelens.internal.check.Folded;
import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Facts;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An update's sentences: its headline, and what was found, was tried, did not work and is next. */
final class Story {
  private static final int MOST_NAMED = 4;
  private static final int MOST_DOUBTS = 4;

  private final Step step;
  private final Dataset data;
  private final List<TimelineEntry> entries;
  private final List<Start> failed;

  Story(Step step, Dataset data) {
    this.step = step;
    this.data = data;
    this.entries = Facts.of(TimelineEntry.class, step.news());
    this.failed =
        Facts.of(Start.class, step.news()).stream()
            .filter(start -> start.failure() != null)
            .toList();
  }

  Message headline() {
    List<Message> sentences = new ArrayList<>(List.of(verdict()));
    List<Object> rejected = rejected();
    if (!rejected.isEmpty()) {
      sentences.add(
          Message.of(rejected.size() > MOST_NAMED ? "progress.rejected.some" : "progress.rejected")
              .with("count", rejected.size())
              .with("names", rejected.stream().limit(MOST_NAMED).toList()));
    }
    return Message.sentences(sentences);
  }

  private Message verdict() {
    String name = step.standing().name();
    if (step.trend() == Trend.BASELINE) {
      return name.isEmpty()
          ? Message.of("progress.head.nothing")
          : Message.of("progress.head.baseline").with("config", name);
    }
    if (step.trend() != Trend.NO_CHANGE) {
      return Message.of("progress.head." + step.trend().code())
          .with("sentence", outcome(step.decisive().orElseThrow()));
    }
    if (!step.attempts().isEmpty()
        && step.attempts().stream()
            .allMatch(attempt -> attempt.outcome() == Attempt.Outcome.UNPAIRED)) {
      return Message.of("progress.head.unpaired").with("config", name);
    }
    boolean open =
        step.attempts().stream()
            .anyMatch(attempt -> attempt.outcome() == Attempt.Outcome.UNDECIDED);
    return Message.of(open ? "progress.head.open" : "progress.head.no_change").with("config", name);
  }

  /** A mistyped flag or a busy port tested no hypothesis. */
  private List<Object> rejected() {
    List<Object> names = new ArrayList<>();
    others()
        .filter(Attempt::isRejected)
        .forEach(attempt -> names.add(Message.of("progress.name").with("name", attempt.name())));
    List<Start> refused =
        failed.stream()
            .filter(start -> Objects.requireNonNull(start.failure()).kind().causedBySettings())
            .toList();
    refused.stream()
        .filter(start -> !start.written())
        .forEach(
            start -> names.add(Message.of("progress.name").with("name", data.configOf(start))));
    entries.stream()
        .filter(Story::isRejected)
        .forEach(entry -> names.add(Message.verbatim(entry.title())));
    return names.stream().distinct().toList();
  }

  private static boolean isRejected(TimelineEntry entry) {
    return entry.outcome() != null
        && entry.outcome() != TimelineEntry.Outcome.KEPT
        && entry.outcome() != TimelineEntry.Outcome.NOT_RUN;
  }

  /** The attempts other than that which the headline tells of. */
  private Stream<Attempt> others() {
    return step.attempts().stream()
        .filter(
            attempt ->
                step.trend() == Trend.NO_CHANGE
                    || step.decisive().filter(attempt::equals).isEmpty());
  }

  List<Message> found(List<Doubt> findings) {
    List<Message> found = new ArrayList<>();
    step.attempts().stream()
        .filter(
            attempt -> step.decisive().filter(attempt::equals).isPresent() || !attempt.isRejected())
        .forEach(attempt -> found.add(outcome(attempt)));
    step.decisive()
        .filter(attempt -> step.trend() == Trend.PROGRESS)
        .ifPresent(attempt -> found.addAll(costs(attempt)));
    found.addAll(
        SetAside.sentences(
            step.attempts().stream()
                .flatMap(attempt -> attempt.pairs().stream())
                .flatMap(judged -> judged.setAside().stream())));
    Set<String> fresh =
        Facts.of(BenchRun.class, step.news()).stream()
            .map(BenchRun::id)
            .collect(Collectors.toSet());
    Folded.findings(findings).stream()
        .filter(
            finding ->
                finding.severity() != Doubt.Severity.INFO
                    && finding.runs().stream().anyMatch(fresh::contains))
        .limit(MOST_DOUBTS)
        .forEach(
            finding -> found.add(Message.of("report.doubt").with("finding", finding.message())));
    List<Message> lost = didNotWork();
    entries.stream()
        .flatMap(entry -> entry.findings().stream())
        .distinct()
        .map(Message::verbatim)
        .filter(text -> !lost.contains(text))
        .forEach(found::add);
    return found;
  }

  /** For each other metric, the load at which it lost most. */
  private static List<Message> costs(Attempt attempt) {
    return Performance.grouped(Judged.changes(attempt.pairs()).toList(), Contrast::measure).stream()
        .flatMap(changes -> Contrast.largest(changes.stream(), Verdict.WORSE).stream())
        .map(change -> Message.of("progress.cost").with("figures", figures(change)))
        .toList();
  }

  List<Message> tried() {
    List<Message> tried = new ArrayList<>();
    Map<String, Long> runs =
        Facts.of(BenchRun.class, step.news()).stream()
            .filter(run -> !run.isWritten())
            .collect(
                Collectors.groupingBy(data::configOf, LinkedHashMap::new, Collectors.counting()));
    for (Map.Entry<String, Long> config : runs.entrySet()) {
      String name = config.getKey();
      List<Message> moved =
          step.attempts().stream()
              .filter(attempt -> attempt.name().equals(name))
              .flatMap(Story::moved)
              .toList();
      Message sentence = Message.of(moved.isEmpty() ? "progress.tried" : "progress.tried.with");
      tried.add(
          sentence.with("config", name).with("count", config.getValue()).with("moved", moved));
    }
    for (TimelineEntry entry : entries) {
      (entry.tried().isEmpty() ? List.of(entry.title()) : entry.tried())
          .forEach(text -> tried.add(Message.verbatim(text)));
    }
    return tried.stream().distinct().toList();
  }

  private static Stream<Message> moved(Attempt attempt) {
    return attempt.pairs().stream()
        .limit(1)
        .map(Judged::pair)
        .flatMap(
            pair ->
                pair.differences().stream()
                    .filter(name -> pair.b().settings().has(name) && !name.equals(Setting.VARIANT))
                    .limit(MOST_NAMED)
                    .map(pair::moved));
  }

  List<Message> didNotWork() {
    List<Message> lost = new ArrayList<>();
    others().filter(Attempt::isRejected).forEach(attempt -> lost.add(outcome(attempt)));
    for (Start start : failed) {
      Failure failure = Objects.requireNonNull(start.failure());
      lost.add(
          start.written()
              ? Message.verbatim(failure.evidence())
              : Message.of("progress.failed")
                  .with("config", data.configOf(start))
                  .with("kind", failure.kind())
                  .with("evidence", failure.evidence())
                  .with("origin", failure.origin()));
    }
    for (TimelineEntry entry : entries) {
      if (isRejected(entry) && entry.failures().isEmpty()) {
        Message dropped = Message.of("progress.dropped").with("title", entry.title());
        lost.add(dropped.with("verdict", entry.verdict()));
      }
    }
    return lost.stream().distinct().toList();
  }

  /** The author's own plans, then the repeats that would settle what is open, then the advice. */
  List<Message> next(List<Message> advice) {
    List<Message> next = new ArrayList<>();
    entries.stream()
        .filter(entry -> !entry.nextSteps().isEmpty())
        .reduce((earlier, later) -> later)
        .ifPresent(entry -> entry.nextSteps().forEach(text -> next.add(Message.verbatim(text))));
    for (Attempt attempt : step.attempts()) {
      Contrast line = attempt.deciding().orElse(null);
      if (attempt.outcome() == Attempt.Outcome.UNDECIDED
          && line != null
          && Double.isFinite(line.repeatsNeeded())) {
        Message repeat = Message.of("progress.repeat").with("config", attempt.name());
        next.add(repeat.with("where", line.pair().where()).with("count", line.repeatsNeeded()));
      }
    }
    next.addAll(advice);
    return next;
  }

  private static Message outcome(Attempt attempt) {
    Message subject =
        Message.of(attempt.again() ? "progress.name.again" : "progress.name")
            .with("name", attempt.name());
    Message sentence =
        Message.of("progress.outcome." + attempt.outcome().name().toLowerCase(Locale.ROOT))
            .with("config", subject)
            .with("targets", attempt.missed().stream().map(Target::label).toList());
    return attempt
        .deciding()
        .map(line -> sentence.with("figures", figures(line)).with("reason", line.reason()))
        .orElse(sentence);
  }

  private static Message figures(Contrast change) {
    return Message.of("progress.change_of")
        .with("measure", Derived.label(change.measure()))
        .with("where", change.pair().where())
        .with("figures", change.figures());
  }
}
