package dev.servelens.internal.progress;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The tracked metrics of an update, each against its value in the previous one. */
final class Tracked {
  /** A verdict is given only where new runs were judged. */
  private record Line(
      String key,
      Measure measure,
      Message context,
      Quantity value,
      int repeats,
      Optional<Verdict> verdict) {}

  private Tracked() {}

  /** {@code standing} holds the step's standing configuration alone. */
  static Rows rows(Step step, Dataset standing, List<StoredUpdate.Value> earlier) {
    Map<String, Line> lines = new LinkedHashMap<>();
    boolean oneWorkload =
        Evidence.of(standing).cells().stream()
                .map(cell -> cell.workload().values())
                .distinct()
                .count()
            == 1;
    for (Measure measure : step.measures()) {
      for (Cell cell : Evidence.of(standing).cells()) {
        Quantity value = cell.median(measure).orElse(null);
        if (value != null) {
          String key = key(measure, cell);
          Message context = context(cell, oneWorkload);
          int repeats = cell.repeats().size();
          lines.put(
              key, new Line(key, measure, context, value, repeats, verdict(step, measure, key)));
        }
      }
    }
    Measure pool = Measure.of(Metric.KV_CAPACITY_TOKENS);
    Message perEngine = Message.of("progress.per_engine");
    step.standing()
        .kvCapacity()
        .map(tokens -> new Line(pool.column(), pool, perEngine, tokens, 0, Optional.empty()))
        .ifPresent(line -> lines.put(line.key, line));
    Map<String, Double> previous = new HashMap<>();
    earlier.forEach(each -> previous.put(each.key(), each.value()));
    Function<Line, Optional<Double>> before = line -> Optional.ofNullable(previous.get(line.key));
    return Rows.of("tracked", Message.of("progress.tracked"), List.copyOf(lines.values()))
        .add(Column.text("key", "progress.key").asDetail(), Line::key)
        .add(Column.text("metric", "compare.metric").asDetail(), line -> line.measure.column())
        .add(Column.text("name", "compare.metric"), line -> Derived.label(line.measure))
        .add(Column.text("context", "progress.context"), Line::context)
        .add(Column.number("value", "check.value", Unit.NONE), Line::value)
        .add(Column.text("unit_code", "progress.unit").asDetail(), line -> line.value.unit())
        .add(
            Column.text("unit", "progress.unit"),
            line -> Optional.of(line.value.unit()).filter(Unit::hasSymbol).map(Unit::label))
        .add(Column.number("previous", "progress.previous", Unit.NONE), before::apply)
        .add(
            Column.number("change", "progress.change", Unit.CHANGE),
            line ->
                before
                    .apply(line)
                    .filter(value -> value > 0)
                    .map(value -> line.value.value() / value - 1))
        .add(Column.text("verdict", "compare.verdict"), Line::verdict)
        .add(
            Column.integer("repeats", "progress.repeats"),
            line -> Optional.of(line.repeats).filter(count -> count > 0))
        .build();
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

  private static Optional<Verdict> verdict(Step step, Measure measure, String key) {
    return step.decisive().stream()
        .flatMap(attempt -> attempt.pairs().stream())
        .filter(judged -> key(measure, judged.pair().b()).equals(key))
        .flatMap(judged -> judged.changes().stream())
        .filter(change -> change.measure().equals(measure))
        .map(Contrast::verdict)
        .findFirst();
  }
}
