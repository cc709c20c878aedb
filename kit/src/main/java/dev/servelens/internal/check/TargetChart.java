package dev.servelens.internal.check;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Message;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Each target's metric against the load, with the limit drawn in. */
final class TargetChart {
  private static final int MOST_LINES = 6;
  private static final int MOST_TARGETS = 4;

  private TargetChart() {}

  /** Of too many lines, those with the most passing cells. Empty unless a load was swept. */
  static Optional<Chart> of(Scorecard scorecard) {
    Map<Cell, Card> cards = new LinkedHashMap<>();
    scorecard.cards().forEach(card -> cards.put(card.cell(), card));
    Function<Cell, Card> card = cell -> Objects.requireNonNull(cards.get(cell));
    List<Ladder> ladders =
        Ladder.among(List.copyOf(cards.keySet())).stream()
            .sorted(
                Comparator.comparingLong(
                    ladder -> -ladder.cells().stream().map(card).filter(Card::passes).count()))
            .limit(MOST_LINES)
            .toList();
    if (ladders.isEmpty()) {
      return Optional.empty();
    }
    Sketch sketch =
        new Sketch(Message.of("check.chart.targets"), Ladder.axis(ladders.get(0).axis()));
    for (int i = 0; i < Math.min(MOST_TARGETS, scorecard.targets().size()); i++) {
      int index = i;
      Target target = scorecard.targets().get(i);
      List<Chart.Series> lines =
          Ladder.lines(
              ladders, target.gauge(), cell -> card.apply(cell).marks().get(index).value());
      sketch
          .panel(
              target.label(),
              Ladder.upward(target.gauge().label(), target.measure().metric().unit(), lines))
          .draw(lines)
          .limit(Message.of("check.limit"), target.limit());
    }
    return sketch.isEmpty() ? Optional.empty() : Optional.of(sketch.chart());
  }
}
