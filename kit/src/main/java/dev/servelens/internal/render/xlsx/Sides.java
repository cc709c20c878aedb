package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The figures of a decision's baseline and candidate, as limits judge them. */
final class Sides {
  static final List<String> BOTH = List.of("a", "b");

  private final Rows decision;
  private final Optional<Rows> scorecard;
  private final Referents referents;

  Sides(Rows decision, Optional<Rows> scorecard, Referents referents) {
    this.decision = decision;
    this.scorecard = scorecard;
    this.referents = referents;
  }

  /** The names of a decision's figures. */
  static List<String> figures(Rows decision) {
    return IntStream.range(0, decision.size())
        .mapToObj(row -> decision.value(row, "metric"))
        .filter(Objects::nonNull)
        .map(String::valueOf)
        .toList();
  }

  Message name(String side) {
    return decision.columns().get(decision.indexOf(side)).label();
  }

  /** The decision's words for a figure, with its unit. */
  Optional<Message> label(String metric) {
    return rowOf(metric)
        .map(row -> decision.value(row, "figure"))
        .filter(Message.class::isInstance)
        .map(Message.class::cast);
  }

  /**
   * For a study's target it is the scorecard's figure, which for failures is the worst repeat and
   * not the decision's own. Empty where there is none.
   */
  Optional<Entry> of(PassLine bound, String side) {
    return bound.isOpen()
        ? rowOf(bound.name()).flatMap(row -> new Formulas(decision, referents).shown(row, side))
        : scorecard.flatMap(rows -> scored(rows, bound, side));
  }

  private Optional<Entry> scored(Rows rows, PassLine bound, String side) {
    if (!(decision.value(0, "runs_" + side) instanceof List<?> ids)) {
      return Optional.empty();
    }
    Formulas formulas = new Formulas(rows, referents);
    return IntStream.range(0, rows.size())
        .filter(
            row -> Objects.equals(rows.value(row, "config"), decision.value(0, "config_" + side)))
        .filter(
            row -> rows.value(row, RunCells.TABLE) instanceof List<?> all && all.containsAll(ids))
        .filter(row -> formulas.bound(row).equals(Optional.of(bound)))
        .boxed()
        .findFirst()
        .flatMap(row -> formulas.shown(row, "value"));
  }

  private Optional<Integer> rowOf(String metric) {
    return IntStream.range(0, decision.size())
        .filter(row -> metric.equals(decision.value(row, "metric")))
        .boxed()
        .findFirst();
  }
}
