package dev.servelens.internal.progress;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The tracked metrics of what stands, each against its value in the previous update. */
final class Tracked {
  /** A verdict is given only where new runs were judged against that very value. */
  private record Line(
      String key,
      Standing standing,
      Measure measure,
      Message context,
      Quantity value,
      int repeats,
      Optional<Double> previous,
      Optional<Verdict> verdict) {}

  private Tracked() {}

  /**
   * {@code earlier} gives the figures that the previous update showed for a lane, by their keys.
   */
  static Rows rows(Step step, Function<Round, Map<String, Double>> earlier) {
    List<Line> lines = new ArrayList<>();
    step.rounds().forEach(round -> lines.addAll(lines(step, round, earlier.apply(round))));
    boolean oneLane = step.rounds().size() < 2;
    return Rows.of("tracked", Message.of("progress.tracked"), lines)
        .add(Column.text("key", "progress.key").asDetail(), Line::key)
        .add(Column.text("lane", "decision.lane").asDetail(oneLane), line -> line.standing.lane())
        .add(Columns.CONFIG.asDetail(oneLane), line -> line.standing.name())
        .add(Column.text("metric", "compare.metric").asDetail(), line -> line.measure.column())
        .add(Column.text("name", "compare.metric"), line -> Derived.label(line.measure))
        .add(Column.text("context", "progress.context"), Line::context)
        .add(Column.number("value", "progress.value", Unit.NONE), Line::value)
        .add(Column.text("unit_code", "progress.unit").asDetail(), line -> line.value.unit())
        .add(
            Column.text("unit", "progress.unit"),
            line -> Optional.of(line.value.unit()).filter(Unit::hasSymbol).map(Unit::label))
        .add(Column.number("previous", "progress.previous", Unit.NONE), Line::previous)
        .add(
            Column.number("change", "progress.change", Unit.CHANGE),
            line -> line.previous.filter(was -> was > 0).map(was -> line.value.value() / was - 1))
        .add(Column.text("verdict", "compare.verdict"), Line::verdict)
        .add(
            Column.integer("repeats", "progress.repeats"),
            line -> Optional.of(line.repeats).filter(count -> count > 0))
        .add(Column.text("note", "progress.note"), line -> note(step, line))
        .build();
  }

  /** Says why a figure has no change, or none that was measured. */
  private static Optional<Message> note(Step step, Line line) {
    if (step.trend() == Trend.BASELINE || line.verdict.isPresent()) {
      return Optional.empty();
    }
    return line.previous.isEmpty()
        ? Optional.of(Message.of("progress.note.new"))
        : line.previous
            .filter(was -> was == line.value.value() && line.repeats > 0)
            .map(any -> Message.of("progress.note.carried"));
  }

  private static Collection<Line> lines(Step step, Round round, Map<String, Double> previous) {
    Standing standing = round.after();
    List<Cell> cells =
        Evidence.of(step.view()).cells().stream()
            .filter(cell -> cell.config().equals(standing.name()))
            .toList();
    boolean oneWorkload =
        cells.stream().map(cell -> cell.workload().values()).distinct().count() == 1;
    ServerView server = new ServerView(step.view());
    List<BenchRun> earlier = round.before().map(Standing::runs).orElse(List.of());
    Map<String, Line> lines = new LinkedHashMap<>();
    for (Measure measure : step.measures()) {
      for (Cell cell : cells) {
        String key = key(measure, cell);
        Optional<Contrast> change = change(round, measure, key);
        // What the previous update did not show is taken from the runs that it had.
        Optional<Double> was =
            Optional.ofNullable(previous.get(key))
                .or(() -> change.map(line -> line.a().value()))
                .or(
                    () ->
                        cell.median(measure)
                            .map(Quantity::value)
                            .filter(any -> earlier.containsAll(cell.runs())));
        Optional<Verdict> verdict =
            change.filter(line -> was.equals(Optional.of(line.a().value()))).map(Contrast::verdict);
        Message context = context(cell, oneWorkload);
        int repeats = cell.repeats(Gauge.of(measure)).size();
        cell.median(measure)
            .or(
                () ->
                    cell.medianOf(server::cacheHitRate)
                        .filter(any -> measure.metric().equals(Metric.CACHE_HIT_RATE)))
            .ifPresent(
                value ->
                    lines.put(
                        key,
                        new Line(key, standing, measure, context, value, repeats, was, verdict)));
      }
    }
    Measure pool = Measure.of(Metric.KV_CAPACITY_TOKENS);
    Optional<Double> was =
        Optional.ofNullable(previous.get(pool.column()))
            .or(() -> round.before().flatMap(Standing::kvCapacity).map(Quantity::value));
    Message perEngine = Message.of("progress.per_engine");
    standing
        .kvCapacity()
        .map(
            tokens ->
                new Line(
                    pool.column(), standing, pool, perEngine, tokens, 0, was, Optional.empty()))
        .ifPresent(line -> lines.put(line.key, line));
    return lines.values();
  }

  private static String key(Measure measure, Cell cell) {
    return String.join(
        " | ",
        measure.column(),
        cell.tool(),
        cell.workload().toString(),
        Performance.shownLoad(cell.settings()).toString());
  }

  private static Message context(Cell cell, boolean oneWorkload) {
    List<Object> parts = new ArrayList<>();
    if (!Performance.shownLoad(cell.settings()).isEmpty()) {
      parts.add(Performance.describeLoad(cell.settings()));
    }
    if ((!oneWorkload || parts.isEmpty()) && !cell.workload().isEmpty()) {
      parts.add(cell.workload());
    }
    return Message.list(parts);
  }

  private static Optional<Contrast> change(Round round, Measure measure, String key) {
    return round.attempts().stream()
        .filter(attempt -> attempt.name().equals(round.after().name()))
        .flatMap(attempt -> attempt.pairs().stream())
        .filter(judged -> key(measure, judged.pair().b()).equals(key))
        .flatMap(judged -> judged.changes().stream())
        .filter(change -> change.measure().equals(measure))
        .findFirst();
  }
}
