package dev.servelens.internal.progress;

import dev.servelens.internal.decision.Balance;
import dev.servelens.internal.decision.Challenges;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.opening.Phrases;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Puts one experiment into words. */
final class ExperimentWords {
  private static final int MOST_NAMED = 3;

  private final Step step;
  private final Challenges challenges;

  ExperimentWords(Step step) {
    this.step = step;
    this.challenges = new Challenges(step.view());
  }

  /** What came of it, with what became of the KV pool. */
  Message result(Venture experiment, boolean withFigures) {
    if (experiment.tried().isEmpty()) {
      return written(experiment.entries().get(0));
    }
    List<Message> sentences = new ArrayList<>(List.of(outcome(experiment, withFigures)));
    pool(experiment).ifPresent(sentences::add);
    return Message.sentences(sentences);
  }

  /** An entry's heading, with the author's verdict as it was written. */
  static Message written(TimelineEntry entry) {
    return entry.verdict().isEmpty()
        ? Message.of("progress.result.entry").with("title", entry.title())
        : Message.of("progress.result.verdict")
            .with("title", entry.title())
            .with("verdict", entry.verdict());
  }

  private Message outcome(Venture experiment, boolean withFigures) {
    Message subject = subject(experiment);
    if (experiment.isFailed() && experiment.runs().isEmpty()) {
      Start start =
          experiment.tried().orElseThrow().starts().stream()
              .filter(each -> each.failure() != null)
              .reduce((earlier, later) -> later)
              .orElseThrow();
      return Message.of(
              start.outcome() == Start.Outcome.CRASHED
                  ? "progress.result.crashed"
                  : "progress.result.refused")
          .with("config", subject)
          .with("kind", Objects.requireNonNull(start.failure()).kind());
    }
    if (experiment.isFailed()) {
      return failedRuns(experiment);
    }
    Attempt attempt = experiment.attempt().orElse(null);
    if (attempt == null) {
      return Message.of(
              experiment.runs().isEmpty()
                  ? "progress.result.unmeasured"
                  : "progress.result.measured")
          .with("config", subject);
    }
    Balance balance = attempt.balance().orElse(null);
    if (balance == null) {
      return attempt.unpaired().isEmpty()
          ? Message.of("progress.result.unmatched").with("config", subject)
          : newResults(experiment, attempt);
    }
    List<Message> clauses = new ArrayList<>();
    if (withFigures) {
      clauses.add(
          Message.of("progress.figures.at")
              .with("where", where(balance.pair().b()))
              .with("figures", challenges.figures(balance)));
      attempt
          .elsewhere()
          .map(
              loss ->
                  Message.of("progress.figures.yet")
                      .with("where", where(loss.pair().b()))
                      .with("figures", challenges.line(loss)))
          .ifPresent(clauses::add);
      if (!balance.pair().isRepeated()) {
        clauses.add(Message.of("progress.figures.single"));
      }
    }
    if (!attempt.missed().isEmpty()) {
      clauses.add(
          Message.of("progress.figures.missed")
              .with("targets", attempt.missed().stream().map(Target::label).toList()));
    } else if (attempt.fallsShort()) {
      clauses.add(Message.of("progress.figures.short"));
    }
    Message verdict =
        Message.of("progress.result." + attempt.outcome().name().toLowerCase(Locale.ROOT))
            .with(
                "config",
                attempt.again()
                    ? Message.of("progress.name.again").with("name", attempt.name())
                    : subject)
            .with(
                "other",
                attempt.again()
                    ? Message.of("progress.before")
                    : Phrases.code(balance.pair().a().config()));
    return Message.of(clauses.isEmpty() ? "progress.result.bare" : "progress.result.with")
        .with("verdict", verdict)
        .with("clauses", clauses);
  }

  Message failedRuns(Venture experiment) {
    List<Message> loads =
        experiment.failedRuns().stream()
            .map(run -> Performance.shownLoad(run.settings()))
            .filter(load -> !load.isEmpty())
            .map(Performance::describeLoad)
            .distinct()
            .toList();
    return Message.of("progress.result.no_request")
        .with("config", subject(experiment))
        .with(
            "where",
            loads.isEmpty() ? Phrases.NOTHING : Message.of("compare.where").with("load", loads));
  }

  /** The tracked figures where the standing configuration had none to compare with. */
  Message newResults(Venture experiment, Attempt attempt) {
    List<Message> results = new ArrayList<>();
    for (Cell cell : attempt.unpaired()) {
      List<Message> figures = new ArrayList<>();
      for (Measure measure : step.measures()) {
        cell.median(measure)
            .map(
                value ->
                    Message.of("progress.reading")
                        .with("measure", Derived.label(measure))
                        .with("value", Phrases.readable(value)))
            .ifPresent(figures::add);
      }
      if (!figures.isEmpty()) {
        results.add(
            Message.of("progress.figures.at").with("where", where(cell)).with("figures", figures));
      }
    }
    if (results.isEmpty()) {
      return Message.of("progress.result.unmatched").with("config", subject(experiment));
    }
    return Message.of(attempt.again() ? "progress.result.new" : "progress.result.unpaired")
        .with("config", Phrases.code(attempt.name()))
        .with("other", experiment.against().map(Standing::name).orElse(""))
        .with("results", results);
  }

  /** The loss at another load than the one whose figures the decision page shows. */
  Optional<Message> costElsewhere(Attempt attempt) {
    return attempt
        .elsewhere()
        .map(
            loss ->
                Message.of("progress.cost")
                    .with("config", attempt.name())
                    .with("where", where(loss.pair().b()))
                    .with("figures", challenges.line(loss)));
  }

  /** Its load and, where there are several, its workload. */
  private Message where(Cell cell) {
    List<Cell> cells = Evidence.of(step.view()).cells();
    Set<String> varying =
        new HashSet<>(
            Settings.varying(
                cells.stream()
                    .filter(each -> each.leading().isPresent())
                    .map(Cell::workload)
                    .toList()));
    Settings workload = cell.workload().only(varying::contains);
    List<Object> parts = new ArrayList<>();
    if (!Performance.shownLoad(cell.settings()).isEmpty()) {
      parts.add(Performance.describeLoad(cell.settings()));
    }
    workload.values().forEach((name, value) -> parts.add(Phrases.condition(name, value)));
    return parts.isEmpty() ? Phrases.NOTHING : Message.of("progress.where").with("parts", parts);
  }

  /** A change within the margin is none. */
  private Optional<Message> pool(Venture experiment) {
    Quantity now = experiment.tried().flatMap(Standing::kvCapacity).orElse(null);
    Quantity was = experiment.against().flatMap(Standing::kvCapacity).orElse(null);
    if (now == null || was == null || was.value() <= 0) {
      return Optional.empty();
    }
    double change = now.value() / was.value() - 1;
    return Math.abs(change) <= step.view().wishes().margin().orElse(Contrasts.MARGIN)
        ? Optional.empty()
        : Optional.of(
            Message.of(change < 0 ? "progress.pool.fell" : "progress.pool.rose")
                .with("a", was)
                .with("b", now)
                .with("change", Math.abs(change)));
  }

  /** Its name, and the settings in which it departs from what stood. */
  Message subject(Venture experiment) {
    Standing tried = experiment.tried().orElseThrow();
    Settings now = tried.settings();
    Settings was = experiment.against().map(Standing::settings).orElse(Settings.EMPTY);
    List<Message> moved =
        Settings.varying(List.of(was, now)).stream()
            .filter(name -> !was.isEmpty() && now.has(name) && !Setting.isVariant(name))
            .filter(name -> was.has(name) || !Setting.isCanonical(name))
            .map(
                name ->
                    Message.of("compare.moved")
                        .with("name", Setting.label(name))
                        .with("a", was.text(name).orElse("?"))
                        .with("b", now.text(name).orElseThrow()))
            .toList();
    List<Message> shown = new ArrayList<>(moved.subList(0, Math.min(moved.size(), MOST_NAMED)));
    if (moved.size() > MOST_NAMED) {
      shown.add(Message.of("progress.more").with("count", moved.size() - MOST_NAMED));
    }
    return Message.of(moved.isEmpty() ? "progress.name" : "progress.name.moved")
        .with("name", tried.name())
        .with("moved", shown);
  }
}
