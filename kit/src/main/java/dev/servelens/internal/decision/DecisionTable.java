package dev.servelens.internal.decision;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Baseline against candidate, a row for each figure. Quality has a row even when nobody measured
 * it.
 */
public final class DecisionTable {
  public static final String NAME = "decision";

  private record Row(Choice choice, Aspect aspect, Optional<Contrast> line) {}

  private DecisionTable() {}

  /** With one choice, the columns bear the names of its two sides. */
  public static Rows of(List<Choice> choices, Message title) {
    List<Row> rows = new ArrayList<>();
    for (Choice choice : choices) {
      for (Aspect aspect : Aspect.values()) {
        List<Contrast> lines = choice.balance().lines().stream().filter(aspect::isOf).toList();
        lines.forEach(line -> rows.add(new Row(choice, aspect, Optional.of(line))));
        if (lines.isEmpty()) {
          rows.add(new Row(choice, aspect, Optional.empty()));
        }
      }
    }
    boolean one = choices.size() == 1;
    return Rows.of(NAME, title, rows)
        .add(Column.text("lane", "decision.lane").asDetail(one), row -> row.choice.lane().name())
        .add(Column.text("aspect", "decision.aspect").asDetail(), Row::aspect)
        .add(
            Column.text("metric", "compare.metric").asDetail(),
            row -> row.line.map(line -> line.measure().column()))
        .add(Column.text("figure", "decision.figure"), DecisionTable::figure)
        .add(side("a", choices, Pair::a), row -> row.line.map(Contrast::a))
        .add(side("b", choices, Pair::b), row -> row.line.map(Contrast::b))
        .add(
            Column.number("change", "compare.change", Unit.CHANGE)
                .computedAs(new Column.Formula.Ratio("b", "a", -1)),
            row -> row.line.map(line -> line.change().centre()))
        .add(
            Column.number("low", "decision.low", Unit.CHANGE),
            row -> row.line.map(line -> line.change().low()))
        .add(
            Column.number("high", "decision.high", Unit.CHANGE),
            row -> row.line.map(line -> line.change().high()).filter(Double::isFinite))
        .add(
            Column.text("verdict", "compare.verdict"),
            row -> row.line.<Object>map(Contrast::verdict).orElseGet(() -> unknown(row)))
        .add(
            Column.text("reason", "compare.reason").asDetail(),
            row -> row.line.map(Contrast::reason))
        .add(
            Column.text("recommendation", "decision.recommendation").asDetail(),
            row -> row.choice.stance())
        .add(
            Column.text("config_a", "compare.config_a").asDetail(one),
            row -> row.choice.pair().a().config())
        .add(
            Column.text("config_b", "compare.config_b").asDetail(one),
            row -> row.choice.pair().b().config())
        .add(Column.text("runs_a", "compare.runs_a").asDetail(), row -> runs(row, Pair::a))
        .add(Column.text("runs_b", "compare.runs_b").asDetail(), row -> runs(row, Pair::b))
        .build();
  }

  /** What stands in place of a verdict. */
  private enum Unknown implements Coded {
    NOT_MEASURED,
    NOT_COMPARED;

    @Override
    public String labelPrefix() {
      return "decision";
    }

    @Override
    public Tone tone() {
      return Tone.WARN;
    }
  }

  private static Unknown unknown(Row row) {
    boolean some =
        row.choice
            .pair()
            .sides()
            .flatMap(side -> side.repeats().stream())
            .flatMap(run -> run.figures().stream())
            .filter(
                figure ->
                    figure.metric().direction() != Direction.NEITHER
                        && !figure.metric().equals(Metric.SUCCESS_RATE))
            .anyMatch(
                figure ->
                    row.aspect != Aspect.THROUGHPUT && Aspect.of(figure.measure()) == row.aspect);
    return some ? Unknown.NOT_COMPARED : Unknown.NOT_MEASURED;
  }

  private static Message figure(Row row) {
    Message name = row.line.map(ChoiceWords::name).orElse(row.aspect.label());
    Message shown = Message.of("opening.capital").with("clause", name);
    return row.line
        .map(line -> line.a().unit())
        .filter(Unit::hasSymbol)
        .map(unit -> Message.of("vocab.with_unit").with("name", shown).with("unit", unit))
        .orElse(shown);
  }

  private static Column side(String name, List<Choice> choices, Function<Pair, Cell> side) {
    Message label = Message.of("decision.side." + name);
    if (choices.size() == 1) {
      Pair pair = choices.get(0).pair();
      label = ChoiceWords.name(pair, side.apply(pair));
    }
    return Column.of(name, label, Column.Type.NUMBER, Unit.NONE)
        .computedAs(new Column.Formula.NamedFigure("metric", "runs_" + name));
  }

  /** Those whose median the figure is. */
  private static Optional<List<String>> runs(Row row, Function<Pair, Cell> side) {
    return row.line.map(
        line -> {
          Cell cell = side.apply(line.pair());
          List<BenchRun> counted = cell.repeats(Gauge.of(line.measure()));
          return Columns.ids(counted.isEmpty() ? cell.repeats() : counted);
        });
  }
}
