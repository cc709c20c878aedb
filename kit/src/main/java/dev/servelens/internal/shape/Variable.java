package dev.servelens.internal.shape;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Something that each run may have: a setting, a figure, or a fact such as its tool.
 *
 * @param key the name under which a run keeps it
 * @param cell its value as a table's cell, with its origins where it has some
 * @param figure how it is averaged; empty for what is not measured
 */
public record Variable(
    String key, Column column, Rows.Cell<BenchRun> cell, Optional<Gauge> figure) {
  /** The name that tables show. */
  public String name() {
    return column.name();
  }

  /** The bare value; empty when the run has none. */
  public Optional<Object> of(BenchRun run) {
    return Optional.ofNullable(Rows.bare(cell.of(run)));
  }

  /** The value that all these runs share; empty when they differ. */
  public Optional<Object> shared(List<BenchRun> runs) {
    return runs.stream().map(this::of).distinct().limit(2).count() == 1
        ? of(runs.get(0))
        : Optional.empty();
  }

  /** As in "concurrency=8". */
  String spelt(BenchRun run) {
    return name() + "=" + Condition.texts(of(run).orElse("?")).collect(Collectors.joining());
  }

  /** Its figure, or else its value as one. */
  public Gauge gauge() {
    return figure.orElseGet(() -> new Numeric(this));
  }

  private record Numeric(Variable variable) implements Gauge {
    @Override
    public Measure measure() {
      Column column = variable.column;
      return Measure.of(
          new Metric(column.name(), Unit.NONE, Direction.NEITHER).titled(column.label()));
    }

    @Override
    public Optional<Quantity> read(BenchRun run) {
      return variable
          .of(run)
          .map(
              value ->
                  new Quantity(
                      Expression.number(variable.name(), value), Unit.NONE, List.of(run.origin())));
    }

    @Override
    public List<Metric> metrics() {
      return List.of();
    }
  }
}
