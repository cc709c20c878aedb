package dev.servelens.internal.check;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of a check. */
final class CheckTables {
  private record Line(Card card, Card.Mark mark) {}

  private record Tally(Target target, List<Card.Mark> marks) {
    long count(Target.Outcome outcome) {
      return marks.stream().filter(mark -> mark.outcome() == outcome).count();
    }

    Optional<Quantity> extreme(boolean best) {
      double sign = target.isUpper() == best ? -1 : 1;
      return marks.stream()
          .flatMap(mark -> mark.value().stream())
          .max(Comparator.comparingDouble(each -> sign * each.value()));
    }
  }

  private static final Column TARGET = Column.text("target", "check.target");
  private static final Column OUTCOME = Column.text("outcome", "check.outcome");
  private static final Column NOTE = Column.text("note", "check.note");

  private CheckTables() {}

  /** Starts a table of cells: the configuration, the load, and the workload where it varies. */
  static <T> Rows.Builder<T> ofCells(
      String name, Message title, List<T> items, Function<T, Cell> cell) {
    return ofCells(name, title, items, cell, item -> cell.apply(item).settings());
  }

  private static <T> Rows.Builder<T> ofCells(
      String name,
      Message title,
      List<T> items,
      Function<T, Cell> cell,
      Function<T, Settings> load) {
    Rows.Builder<T> rows =
        Rows.of(name, title, items).add(Columns.CONFIG, item -> cell.apply(item).config());
    List<Cell> cells = items.stream().map(cell).toList();
    for (String setting : Settings.varying(cells.stream().map(Cell::workload).toList())) {
      rows.addSetting(Column.setting(setting), item -> cell.apply(item).settings());
    }
    for (String setting : Ladder.LOADS) {
      boolean stated =
          Stream.concat(cells.stream().map(Cell::settings), items.stream().map(load))
              .anyMatch(each -> Performance.shownLoad(each).has(setting));
      rows.addSetting(Column.setting(setting).asDetail(!stated), load);
    }
    return rows;
  }

  /** A row per cell and target. */
  static Rows scorecard(Scorecard scorecard) {
    List<Line> lines =
        scorecard.cards().stream()
            .flatMap(card -> card.marks().stream().map(mark -> new Line(card, mark)))
            .toList();
    return ofCells(
            "scorecard", Message.of("check.title.scorecard"), lines, line -> line.card.cell())
        .add(TARGET.computedAs(new Column.Formula.OfLimit()), line -> line.mark.target().toString())
        .add(
            Column.text("metric", "check.metric").asDetail(),
            line -> line.mark.target().measure().column())
        .add(
            Column.number("limit", "check.limit", Unit.NONE)
                .asDetail()
                .computedAs(new Column.Formula.OfLimit()),
            line -> line.mark.target().limit())
        .add(
            Column.number("value", "check.value", Unit.NONE)
                .computedAs(new Column.Formula.NamedFigure("metric", "runs")),
            line -> line.mark.value())
        .add(
            OUTCOME.computedAs(new Column.Formula.PassMark("value", "target", "")),
            line -> line.mark.outcome())
        .add(
            Column.bool("point_passes", "check.point_passes").asDetail(),
            line -> line.card.passes())
        .add(NOTE, line -> line.card.objection().or(() -> narrow(line.card, line.mark)))
        .add(Columns.RUNS, line -> line.card.cell().ids())
        .build();
  }

  /** A pass by the median that some single repeats would not have got. */
  static Optional<Message> narrow(Card card, Card.Mark mark) {
    return mark.outcome() == Target.Outcome.PASS && mark.repeatsMissing() > 0
        ? Optional.of(
            Message.of("check.narrow")
                .with("missing", mark.repeatsMissing())
                .with("all", card.cell().repeats(mark.target().gauge()).size())
                .with("target", mark.target().label()))
        : Optional.empty();
  }

  /** A row per target. */
  static Rows targets(Scorecard scorecard) {
    List<Tally> tallies =
        IntStream.range(0, scorecard.targets().size())
            .mapToObj(i -> new Tally(scorecard.targets().get(i), scorecard.marks(i)))
            .toList();
    Rows.Builder<Tally> rows =
        Rows.of("targets", Message.of("check.title.targets"), tallies)
            .add(TARGET, tally -> tally.target.toString());
    for (Target.Outcome outcome : Target.Outcome.values()) {
      rows.add(
          Column.of(outcome.code(), outcome.label(), Column.Type.INTEGER, Unit.COUNT),
          tally -> tally.count(outcome));
    }
    return rows.add(Column.number("best", "check.best", Unit.NONE), tally -> tally.extreme(true))
        .add(Column.number("worst", "check.worst", Unit.NONE), tally -> tally.extreme(false))
        .build();
  }

  /** A row per configuration and workload: its highest load within the targets. */
  static Rows limits(Scorecard scorecard) {
    return ofCells(
            "limits",
            Message.of("check.title.limits"),
            scorecard.reaches(),
            Headroom::first,
            reach -> reach.highest().map(card -> card.cell().settings()).orElse(Settings.EMPTY))
        .add(
            Column.metric(Metric.OUTPUT_TPS).asMedian(),
            reach -> reach.highest().flatMap(card -> card.cell().median(Metric.OUTPUT_TPS)))
        .add(Column.text("limited_by", "check.limited_by"), CheckTables::limitedBy)
        .add(NOTE, CheckTables::cautions)
        .add(Columns.RUNS, reach -> reach.highest().map(card -> card.cell().ids()))
        .build();
  }

  private static Message limitedBy(Headroom reach) {
    return reach.next().map(CheckTables::whyNot).orElse(Message.of("check.not_reached"));
  }

  /** Why a cell does not pass, with its load. */
  static Message whyNot(Card card) {
    List<Message> reasons = new ArrayList<>(card.objection().stream().toList());
    for (Card.Mark mark :
        card.cell().status() == BenchRun.Status.FAILED ? List.<Card.Mark>of() : card.missed()) {
      Message label = Derived.label(mark.target().measure());
      reasons.add(
          mark.value()
              .map(value -> Message.of("check.miss").with("measure", label).with("value", value))
              .orElse(Message.of("check.miss.no_data").with("measure", label)));
    }
    return Performance.shownLoad(card.cell().settings()).isEmpty()
        ? Message.list(reasons)
        : Message.of("check.why_not")
            .with("load", Performance.describeLoad(card.cell().settings()))
            .with("reasons", reasons);
  }

  private static List<Message> cautions(Headroom reach) {
    List<Message> notes = new ArrayList<>();
    reach
        .highest()
        .ifPresent(card -> card.marks().forEach(mark -> narrow(card, mark).ifPresent(notes::add)));
    if (!reach.gaps().isEmpty()) {
      notes.add(Message.of("check.gaps").with("count", reach.gaps().size()));
    }
    return notes;
  }

  /** A row per cell that has per-request data. */
  static Rows goodput(Scorecard scorecard) {
    return goodput(withGoodput(scorecard.cards()).toList(), "check.title.goodput");
  }

  private static Stream<Card> withGoodput(List<Card> cards) {
    return cards.stream().filter(card -> card.goodput().isPresent());
  }

  /** Of each configuration, the load with the most good requests a second. */
  static Rows bestGoodput(Scorecard scorecard) {
    Comparator<Card> byRate =
        Comparator.comparingDouble(card -> card.goodput().orElseThrow().perSecond());
    List<Card> cards =
        scorecard.reaches().stream()
            .flatMap(reach -> withGoodput(reach.cards()).max(byRate).stream())
            .sorted(byRate.reversed())
            .toList();
    return goodput(cards, "check.title.best_goodput");
  }

  private static Rows goodput(List<Card> cards, String title) {
    return ofCells("goodput", Message.of(title), cards, Card::cell)
        .add(
            Column.number("goodput_per_s", "check.goodput", Unit.REQUESTS_PER_S),
            card -> card.goodput().map(Goodput::perSecond))
        .add(
            Column.number("good_share", "check.good_share", Unit.SHARE),
            card -> card.goodput().map(Goodput::share))
        .add(Columns.RUNS, card -> card.cell().ids())
        .build();
  }

  /** A row per cell that has any of the scores, with each score's terms for a workbook to weigh. */
  static Rows scores(List<Cell> all, List<Score> scores) {
    List<Cell> cells =
        all.stream()
            .filter(cell -> scores.stream().anyMatch(score -> score.read(cell).isPresent()))
            .toList();
    Rows.Builder<Cell> rows =
        ofCells("scores", Message.of("check.title.scores"), cells, cell -> cell);
    Set<String> added = new HashSet<>();
    for (Score score : scores) {
      for (Score.Term term : score.terms()) {
        if (added.add(term.measure().column())) {
          rows.add(
              Column.number(
                      term.measure().column(), term.gauge().label(), term.measure().metric().unit())
                  .asMedian(),
              term.gauge()::read);
        }
      }
    }
    for (Score score : scores) {
      List<Column.Formula.Term> terms =
          score.terms().stream()
              .map(term -> new Column.Formula.Term(term.measure().column(), term.weight()))
              .toList();
      rows.add(
          Column.number("score:" + score.name(), Message.verbatim(score.name()), Unit.NONE)
              .computedAs(new Column.Formula.WeightedSum(terms)),
          score::read);
    }
    return rows.add(
            Columns.STATUS.asDetail(
                cells.stream().allMatch(cell -> cell.status() == BenchRun.Status.OK)),
            Cell::status)
        .add(Columns.RUNS, Cell::ids)
        .build();
  }
}
