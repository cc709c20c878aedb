package dev.servelens.internal.progress;

import dev.servelens.internal.decision.Choice;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The result that an update opens with: its verdict, what stands, and the experiments behind it.
 */
final class Headline {
  private static final int MOST_TOLD = 3;

  private final Step step;
  private final List<Venture> experiments;
  private final ExperimentWords words;

  Headline(Step step, List<Venture> experiments) {
    this.step = step;
    this.experiments = experiments;
    this.words = new ExperimentWords(step);
  }

  /** Without the figures of these choices, for a place where they follow at once. */
  Message without(List<Choice> shown) {
    if (step.rounds().isEmpty() && experiments.isEmpty()) {
      return Message.of("progress.head.nothing");
    }
    List<Venture> told = told();
    List<Message> sentences = new ArrayList<>(List.of(opening()));
    for (Venture experiment : told.subList(0, Math.min(told.size(), MOST_TOLD))) {
      boolean follows =
          experiment.attempt().flatMap(Attempt::choice).filter(shown::contains).isPresent();
      sentences.add(words.result(experiment, !follows));
    }
    if (told.size() > MOST_TOLD) {
      sentences.add(Message.of("progress.head.more").with("count", told.size() - MOST_TOLD));
    }
    return Message.sentences(sentences);
  }

  /** Those behind a lane's trend first. A first update tells only of what failed. */
  private List<Venture> told() {
    List<Attempt> decisive =
        step.rounds().stream().flatMap(each -> each.decisive().stream()).toList();
    boolean opens = step.rounds().stream().allMatch(round -> round.before().isEmpty());
    return experiments.stream()
        .filter(each -> each.isFailed() || !opens)
        .filter(each -> each.attempt().isPresent() || each.isFailed() || each.runs().isEmpty())
        .sorted(
            Comparator.comparing(
                    (Venture each) -> each.attempt().filter(decisive::contains).isEmpty())
                .thenComparing(each -> each.attempt().isEmpty()))
        .toList();
  }

  private Message opening() {
    if (step.rounds().isEmpty()) {
      return Message.of("progress.head.nothing");
    }
    List<Message> clauses = new ArrayList<>();
    for (Round round : step.rounds()) {
      Message stands = stands(round);
      clauses.add(
          step.rounds().size() == 1 || round.after().lane().isEmpty()
              ? stands
              : Message.of("progress.stands.lane")
                  .with("lane", round.after().lane())
                  .with("clause", stands));
    }
    long count = experiments.stream().filter(Venture::isNew).count();
    long rejected = rejected();
    if (rejected > 0) {
      clauses.add(
          Message.of(
                  rejected < count
                      ? "progress.tally.some"
                      : count == 1 ? "progress.tally.one" : "progress.tally.all")
              .with("count", count)
              .with("rejected", rejected));
    }
    return Message.of("progress.opening").with("verdict", verdict()).with("clauses", clauses);
  }

  /** The author's choice is not counted against them. */
  private long rejected() {
    Set<String> standing = step.standing().stream().map(Standing::name).collect(Collectors.toSet());
    return experiments.stream()
        .filter(each -> each.isNew() && each.isRejected())
        .filter(each -> !standing.contains(each.tried().orElseThrow().name()))
        .count();
  }

  /** "No change" is said only of what was measured, and showed none. */
  private Message verdict() {
    if (step.trend() != Trend.NO_CHANGE) {
      return step.trend().label();
    }
    Set<Attempt.Outcome> outcomes =
        experiments.stream()
            .filter(each -> !each.isFailed())
            .flatMap(each -> each.attempt().stream())
            .map(Attempt::outcome)
            .collect(Collectors.toSet());
    String kind;
    if (outcomes.contains(Attempt.Outcome.UNDECIDED)) {
      kind = "open";
    } else if (outcomes.contains(Attempt.Outcome.UNLIKE)) {
      kind = "unlike";
    } else if (outcomes.equals(Set.of(Attempt.Outcome.SAME))) {
      kind = "same";
    } else if (rejected() > 0) {
      kind = "rejected";
    } else if (outcomes.contains(Attempt.Outcome.UNPAIRED)) {
      kind = "new";
    } else {
      kind = outcomes.contains(Attempt.Outcome.WRITTEN) ? "written" : "unmeasured";
    }
    return Message.of("progress.quiet." + kind);
  }

  private static Message stands(Round round) {
    String kind;
    if (round.trend() == Trend.BASELINE) {
      kind = "first";
    } else if (round.moved()) {
      // What misses the targets is the mark to beat, and no recommendation.
      boolean falls = round.decisive().filter(Attempt::fallsShort).isPresent();
      kind = round.pinned() ? "chosen" : falls ? "first" : "replaces";
    } else if (round.decisive().filter(Attempt::again).isPresent()) {
      kind = "again";
    } else if (round.pinned()) {
      kind = "pinned";
    } else if (round
        .choice()
        .filter(each -> each.stance() == Choice.Stance.TRADE_OFF)
        .isPresent()) {
      kind = "until";
    } else {
      kind = round.rebased() ? "first" : "still";
    }
    return Message.of("progress.stands." + kind)
        .with("a", round.before().map(Standing::name).orElse(""))
        .with("b", round.after().name());
  }
}
