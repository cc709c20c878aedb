package dev.servelens.internal.decision;

import dev.servelens.internal.check.Card;
import dev.servelens.internal.check.Marker;
import dev.servelens.internal.check.Scorecard;
import dev.servelens.internal.check.WrittenTargets;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The targets that were met and missed: the user's own, and those that a worklog writes down. */
final class TargetWords {
  private static final int MOST_WRITTEN = 6;

  private TargetWords() {}

  static List<Message> of(Dataset data, Optional<Cell> shown) {
    List<Target> targets = Target.all(data.wishes());
    List<Message> lines = new ArrayList<>();
    if (!targets.isEmpty()) {
      Marker marker = new Marker(data, targets);
      shown.map(marker::card).map(TargetWords::marks).ifPresent(lines::add);
      Scorecard scorecard = Scorecard.of(data, List.of(), false);
      if (scorecard.cards().size() != 1 || shown.isEmpty()) {
        lines.add(
            Message.of(
                    scorecard.cards().isEmpty() ? "check.no_go.no_runs" : "decision.targets.count")
                .with("passing", scorecard.passing().size())
                .with("all", scorecard.cards().size()));
      }
    }
    List<WrittenTargets.Judgement> written = WrittenTargets.of(data);
    written.stream()
        .limit(MOST_WRITTEN)
        .map(WrittenTargets.Judgement::sentence)
        .forEach(lines::add);
    if (written.size() > MOST_WRITTEN) {
      lines.add(Message.of("decision.more").with("count", written.size() - MOST_WRITTEN));
    }
    return lines.isEmpty() ? List.of(Message.of("decision.targets.none")) : lines;
  }

  private static Message marks(Card card) {
    List<Message> clauses = new ArrayList<>();
    for (List<Card.Mark> alike : Performance.grouped(card.marks(), Card.Mark::outcome)) {
      clauses.add(
          Message.of("decision.targets." + alike.get(0).outcome().code())
              .with("marks", alike.stream().map(TargetWords::mark).toList()));
    }
    card.objection().ifPresent(clauses::add);
    return Message.of("decision.targets.marks")
        .with("config", card.cell().config())
        .with("where", new Pair(card.cell(), card.cell()).where())
        .with("clauses", clauses);
  }

  static Message mark(Card.Mark mark) {
    return mark.value()
        .map(
            value ->
                Message.of("decision.targets.mark")
                    .with("target", mark.target().label())
                    .with("value", value))
        .orElse(mark.target().label());
  }
}
