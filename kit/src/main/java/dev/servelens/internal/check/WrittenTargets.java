package dev.servelens.internal.check;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.doc.Sourced;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.WrittenLimit;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Judges the limits that the study's documents state, each by the runs at its own load. */
public final class WrittenTargets {
  /** So many of the points that are best in the first goal are weighed for the others. */
  private static final int MOST_WEIGHED = 500;

  private static final int LONGEST_QUOTE = 130;

  private WrittenTargets() {}

  /**
   * One limit against the cells that it applies to and that have its figure.
   *
   * @param cards the one that decides first: the best for a goal, the worst for a safety threshold
   * @param joint whether another goal at the same load chose that one
   */
  public record Judgement(WrittenLimit limit, Target target, List<Card> cards, boolean joint) {
    private boolean isMetBy(Cell cell) {
      return cards.stream().anyMatch(card -> card.cell().equals(cell) && card.missed().isEmpty());
    }

    /** The same, decided by this cell if it has the figure. */
    private Judgement at(Cell cell) {
      List<Card> moved =
          cards.stream().sorted(Comparator.comparing(card -> !card.cell().equals(cell))).toList();
      return new Judgement(limit, target, moved, !moved.equals(cards));
    }

    long met() {
      return cards.stream().filter(card -> card.missed().isEmpty()).count();
    }

    /** A goal is reached by any point; a threshold of the hardware's must hold at all of them. */
    public Target.Outcome outcome() {
      if (cards.isEmpty()) {
        return Target.Outcome.NO_DATA;
      }
      return cards.get(0).marks().get(0).outcome();
    }

    Optional<Quantity> value() {
      return cards.stream().findFirst().flatMap(card -> card.marks().get(0).value());
    }

    Message label() {
      return Message.of("check.written.label")
          .with("target", target.label())
          .with(
              "where",
              limit.load().isEmpty()
                  ? Message.verbatim("")
                  : Message.of("opening.scope").with("conditions", limit.load()));
    }

    public Message sentence() {
      Message sentence =
          Message.of("check.written." + outcome().code())
              .with("target", label())
              .with(
                  "extreme",
                  Message.of(
                      joint
                          ? "check.written.joint"
                          : isGoal(target) ? "check.written.best" : "check.written.worst"))
              .with(
                  "text",
                  cards.isEmpty() ? StringUtils.abbreviate(limit.text(), "…", LONGEST_QUOTE) : "")
              .with("met", met())
              .with("all", cards.size());
      return cards.stream()
          .findFirst()
          .map(
              card ->
                  sentence
                      .with("value", value().orElseThrow())
                      .with("config", card.cell().config())
                      .with("where", new Pair(card.cell(), card.cell()).where())
                      .with(
                          "source",
                          Message.of(
                                  card.cell().source() == BenchRun.Kind.PROSE
                                      ? "check.written.prose"
                                      : "vocab.verbatim")
                              .with("text", "")))
          .orElse(sentence);
    }
  }

  /** A limit that is written several times stands once, in its fullest spelling. */
  public static List<Judgement> of(Dataset data) {
    return data.once(All.class, WrittenTargets::judgeAll).judgements();
  }

  private record All(List<Judgement> judgements) {}

  private static All judgeAll(Dataset data) {
    List<WrittenLimit> limits = data.whole().facts(WrittenLimit.class);
    List<Judgement> each =
        Performance.grouped(
                limits,
                limit ->
                    List.of(
                        Claim.family(limit.figure().metric()),
                        limit.figure().value(),
                        limit.upper(),
                        limit.load().values()))
            .stream()
            .flatMap(
                alike ->
                    Performance.grouped(alike, limit -> limit.figure().stat()).stream()
                        .map(same -> same.get(0))
                        .filter(
                            limit ->
                                !limit.figure().stat().isPlain()
                                    || alike.stream()
                                        .allMatch(other -> other.figure().stat().isPlain())))
            .map(limit -> judge(limit, data))
            .toList();
    return new All(
        each.stream().map(one -> isGoal(one.target) ? jointly(one, each) : one).toList());
  }

  /** A speed that is reached at one point and a latency at another are not both reached. */
  private static Judgement jointly(Judgement goal, List<Judgement> all) {
    List<Judgement> fellows =
        all.stream()
            .filter(
                other ->
                    isGoal(other.target)
                        && !other.cards.isEmpty()
                        && other.limit.load().values().equals(goal.limit.load().values()))
            .toList();
    return fellows.stream()
        .limit(fellows.size() > 1 ? 1 : 0)
        .flatMap(first -> first.cards.stream().limit(MOST_WEIGHED).map(Card::cell))
        .max(
            Comparator.comparingLong(
                cell -> fellows.stream().filter(other -> other.isMetBy(cell)).count()))
        .map(goal::at)
        .orElse(goal);
  }

  /** Speed and scores are aimed at; memory, heat and rates of success must hold throughout. */
  private static boolean isGoal(Target target) {
    Metric metric = target.measure().metric();
    return Performance.ALL.contains(metric) || metric.equals(Metric.SCORE);
  }

  private static Judgement judge(WrittenLimit limit, Dataset data) {
    Condition.Operator operator =
        limit.upper()
            ? limit.inclusive() ? Condition.Operator.AT_MOST : Condition.Operator.LESS
            : limit.inclusive() ? Condition.Operator.AT_LEAST : Condition.Operator.MORE;
    Target target = new Target(gauge(limit.figure().measure()), operator, limit.figure().value());
    Marker marker = new Marker(data, List.of(target));
    double way = target.isUpper() == isGoal(target) ? 1 : -1;
    List<Card> cards =
        Evidence.of(data).cells().stream()
            .filter(cell -> cell.status() != BenchRun.Status.FAILED)
            .filter(
                cell ->
                    limit.load().names().stream()
                        .allMatch(
                            name ->
                                Objects.equals(
                                    cell.settings().value(name), limit.load().value(name))))
            .map(marker::card)
            .filter(card -> card.marks().get(0).value().isPresent())
            .sorted(
                Comparator.comparingDouble(
                    card -> way * card.marks().get(0).value().orElseThrow().value()))
            .toList();
    return new Judgement(limit, target, cards, false);
  }

  /** A percentile of the output speed is one of single requests, whichever word the author uses. */
  private static Gauge gauge(Measure measure) {
    return Claim.family(measure.metric()).equals(Metric.OUTPUT_TPS)
            && measure.stat().rank().isPresent()
        ? new EitherSpeed(new Measure(Metric.USER_OUTPUT_TPS, measure.stat()))
        : Gauge.of(measure);
  }

  private record EitherSpeed(Measure measure) implements Gauge {
    @Override
    public Optional<Quantity> read(BenchRun run) {
      return metrics().stream()
          .flatMap(metric -> Derived.of(run, new Measure(metric, measure.stat())).stream())
          .findFirst();
    }

    @Override
    public List<Metric> metrics() {
      return List.of(Metric.USER_OUTPUT_TPS, Metric.OUTPUT_TPS);
    }
  }

  /** Empty where no document states a limit. */
  public static Part part(Dataset data) {
    List<Judgement> all = of(data);
    Rows rows = table(all);
    List<Block> blocks = new ArrayList<>(List.of(new Block.Tabular(rows)));
    if (all.stream().noneMatch(each -> each.limit.binding())) {
      blocks.add(new Block.Note(Message.of("check.written.advisory")));
    }
    return all.isEmpty()
        ? Part.EMPTY
        : new Part(List.of(), List.of(new Section("limits", rows.title(), blocks)), List.of(rows));
  }

  private static Rows table(List<Judgement> all) {
    return Rows.of("written_limits", Message.of("check.written.title"), all)
        .add(
            Column.text("limit", "check.written.limit"),
            each -> new Sourced(each.label(), List.of(each.limit.origin())))
        .add(
            Column.text("target", "check.written.target")
                .asDetail()
                .computedAs(new Column.Formula.OfLimit()),
            each -> each.target.toString())
        .add(
            Column.text("outcome", "check.written.outcome")
                .computedAs(new Column.Formula.PassMark("value", "target", "limit")),
            Judgement::outcome)
        .add(
            Column.number("value", "report.loose.value", Unit.NONE)
                .computedAs(new Column.Formula.NamedFigure("target", "")),
            Judgement::value)
        .add(
            Columns.CONFIG,
            each -> each.cards.stream().findFirst().map(card -> card.cell().config()))
        .add(
            Column.integer("met", "check.written.met"),
            each -> each.cards.isEmpty() ? null : Long.valueOf(each.met()))
        .add(
            Column.integer("judged", "check.written.judged"),
            each -> each.cards.isEmpty() ? null : Integer.valueOf(each.cards.size()))
        .add(Column.text("text", "check.written.text"), each -> each.limit.text())
        .add(Column.text("file", "vocab.file").asDetail(), each -> each.limit.origin().file())
        .add(Column.integer("line", "vocab.line"), each -> each.limit.origin().line())
        .build();
  }
}
