package dev.servelens.internal.shape;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Sourced;
import dev.servelens.internal.energy.EnergyTables;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables of a study by their names: those of {@link RunFields}, scores, and energy. */
public final class Variables {
  private final Dataset whole;
  private final RunFields fields;
  private final Map<String, Optional<Variable>> known = new HashMap<>();
  private @Nullable Rows energy;

  private Variables(Dataset whole) {
    this.whole = whole;
    fields = RunFields.of(whole);
  }

  public static Variables of(Dataset data) {
    return data.whole().once(Variables.class, Variables::new);
  }

  public synchronized Optional<Variable> find(String name) {
    return known.computeIfAbsent(
        name.strip(),
        typed ->
            fields
                .find(typed)
                .map(this::field)
                .or(() -> Score.named(typed, whole.wishes()).map(Variables::measured))
                .or(() -> ofEnergy(typed)));
  }

  /** Refuses an unknown name, and suggests the nearest. */
  public Variable required(String name) {
    return find(name).orElseThrow(() -> fields.unknown(name, others()));
  }

  /** As {@link #required}, but it must be one that some run of the selection has. */
  public static Variable present(Dataset data, String name) {
    Variables all = of(data);
    Variable variable = all.required(name);
    Remarks.requireRuns(data);
    if (!isPresent(data, name)) {
      throw new InputException(all.absent(data, name));
    }
    return variable;
  }

  public static boolean isPresent(Dataset data, String name) {
    return of(data)
        .find(name)
        .filter(variable -> data.runs().stream().anyMatch(run -> variable.of(run).isPresent()))
        .isPresent();
  }

  /** Says that no run has it, and which like it some do have. */
  Message absent(Dataset data, String name) {
    List<String> had = fields.stated().stream().filter(each -> isPresent(data, each)).toList();
    return Message.of("shape.absent")
        .with("name", name)
        .with("nearest", Spelling.nearestFew(name, had));
  }

  private List<String> others() {
    return Stream.concat(
            whole.wishes().scores().keySet().stream(), energyColumns().map(Column::name))
        .toList();
  }

  private Variable field(String key) {
    Optional<Measure> measure = fields.measure(key);
    if (measure.isPresent()) {
      boolean logged =
          whole.starts().stream()
              .anyMatch(start -> start.figure(measure.get().metric()).isPresent());
      return measured(
          logged
              ? new Read(
                  measure.get(),
                  List.of(measure.get().metric()),
                  run -> fields.figure(run, measure.get()))
              : Gauge.of(measure.get()));
    }
    if (Setting.isValid(key)) {
      return new Variable(
          key,
          Column.setting(key).named(RunFields.shown(key)),
          run -> run.settings().entry(key).map(Sourced::of),
          Optional.empty());
    }
    return new Variable(
        key, Columns.named(key).orElseThrow(), run -> fields.value(run, key), Optional.empty());
  }

  private static Variable measured(Gauge gauge) {
    return new Variable(
        gauge.measure().column(),
        Column.measure(gauge.measure()).labelled(gauge.label()),
        gauge::read,
        Optional.of(gauge));
  }

  private Rows energy() {
    if (energy == null) {
      energy = EnergyTables.energy(whole);
    }
    return energy;
  }

  private synchronized Stream<Column> energyColumns() {
    return energy().columns().stream().filter(column -> column.type() == Column.Type.NUMBER);
  }

  /** The table has the runs first, in their order. */
  private Optional<Variable> ofEnergy(String name) {
    return energyColumns()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .map(
            column -> {
              Rows rows = energy();
              int index = rows.indexOf(name);
              Map<String, Quantity> byRun = new HashMap<>();
              for (int row = 0; row < whole.runs().size(); row++) {
                if (rows.value(row, index) instanceof Number value) {
                  byRun.put(
                      whole.runs().get(row).id(),
                      new Quantity(value.doubleValue(), column.unit(), rows.origins(row, index)));
                }
              }
              Direction better =
                  column.unit() == Unit.JOULES || name.startsWith("cost")
                      ? Direction.LOWER
                      : Direction.NEITHER;
              Metric metric = new Metric(name, column.unit(), better).titled(column.label());
              return measured(
                  new Read(
                      Measure.of(metric),
                      List.of(Metric.OUTPUT_TOKENS, Metric.OUTPUT_TPS),
                      run -> Optional.ofNullable(byRun.get(run.id()))));
            });
  }

  /** A figure that is kept outside the run. */
  private record Read(
      Measure measure, List<Metric> metrics, Function<BenchRun, Optional<Quantity>> source)
      implements Gauge {
    @Override
    public Optional<Quantity> read(BenchRun run) {
      return source.apply(run);
    }
  }
}
