package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.shape.Variable;
import dev.servelens.internal.shape.Variables;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's rows. Where they belong to a study's runs or starts, those lend them their columns. */
public final class TableData implements PlotData {
  /** Tables that have one interval call its ends low and high. */
  private static final List<String> ESTIMATES =
      List.of("estimate", "predicted", "fitted", "change", "ratio");

  private final Optional<Dataset> study;
  private final Map<Object, Cell> cells = new HashMap<>();
  private Rows rows;

  public TableData(Rows rows, Optional<Dataset> study) {
    this.rows = rows;
    this.study = study;
    if (rows.indexOf("run") >= 0) {
      study.stream()
          .flatMap(data -> Evidence.of(data).cells().stream())
          .forEach(cell -> cell.ids().forEach(id -> cells.put(id, cell)));
    }
  }

  private final class Line implements Item {
    private final int row;

    private Line(int row) {
      this.row = row;
    }

    @Override
    public Optional<Object> value(String name) {
      return Optional.ofNullable(rows.value(row, name));
    }

    @Override
    public Optional<Cell> cell() {
      return value("run").map(cells::get);
    }

    @Override
    public List<Origin> origins(String name) {
      return rows.places(row, rows.indexOf(name));
    }

    @Override
    public Interval interval(String name) {
      String prefix = rows.indexOf(name + "_low") < 0 && ESTIMATES.contains(name) ? "" : name + "_";
      return new Interval(number(name), number(prefix + "low"), number(prefix + "high"));
    }
  }

  /** Rows in one place, as their median. */
  private record Merged(List<Item> parts, List<String> keys) implements Item {
    private double[] numbers(String name) {
      return parts.stream()
          .mapToDouble(part -> part.number(name))
          .filter(Double::isFinite)
          .toArray();
    }

    @Override
    public Optional<Object> value(String name) {
      List<Object> values =
          parts.stream().flatMap(part -> part.value(name).stream()).distinct().toList();
      return values.size() > 1 && !keys.contains(name) && values.get(0) instanceof Number
          ? Optional.of(Statistic.MEDIAN.of(numbers(name)))
          : values.stream().findFirst();
    }

    @Override
    public List<Origin> origins(String name) {
      return parts.stream().flatMap(part -> part.origins(name).stream()).distinct().toList();
    }

    @Override
    public Interval interval(String name) {
      return Statistic.MEDIAN.interval(number(name), numbers(name));
    }
  }

  public Rows rows() {
    return rows;
  }

  boolean has(String name) {
    return rows.indexOf(name) >= 0 && !rows.isBlank(rows.indexOf(name));
  }

  @Override
  public Column column(String name) {
    List<String> names = rows.columns().stream().map(Column::name).toList();
    if (!names.contains(name)) {
      study.ifPresent(
          data ->
              Variables.of(data).find(name).ifPresent(variable -> borrow(data, variable, name)));
    }
    if (rows.isEmpty()) {
      throw new InputException(Message.of("plot.no_rows").with("table", rows.name()));
    }
    if (!has(name)) {
      throw new InputException(
          Message.of(names.contains(name) ? "plot.blank" : "plot.no_column")
              .with("name", name)
              .with("table", rows.name())
              .with(
                  "nearest", Spelling.nearestFew(name, names.stream().filter(this::has).toList())));
    }
    return rows.columns().get(rows.indexOf(name));
  }

  private void borrow(Dataset data, Variable variable, String name) {
    Map<String, BenchRun> runs = new HashMap<>();
    Map<String, Start> starts = new HashMap<>();
    data.runs().forEach(run -> runs.put(run.id(), run));
    data.starts().forEach(start -> starts.put(start.key(), start));
    Rows own = rows;
    rows =
        own.with(
            variable.column().named(name),
            row -> {
              BenchRun run = runs.get(String.valueOf(own.value(row, "run")));
              Start start =
                  run != null
                      ? null
                      : starts.get(own.value(row, "file") + "#" + own.value(row, "start"));
              return run != null
                  ? variable.cell().of(run)
                  : start == null ? null : RunFields.of(data).value(start, variable.key());
            });
  }

  @Override
  public boolean knows(String name) {
    return rows.indexOf(name) >= 0;
  }

  @Override
  public Optional<String> usualY() {
    return Optional.empty();
  }

  @Override
  public Optional<String> usualX() {
    return Optional.empty();
  }

  @Override
  public List<Item> points(List<String> columns, String y, List<Message> notes) {
    boolean ofRuns = study.isPresent() && rows.name().equals("requests") && has("run");
    return (ofRuns
            ? countedRequests(study.orElseThrow(), notes)
            : IntStream.range(0, rows.size()).boxed())
        .<Item>map(Line::new)
        .toList();
  }

  /**
   * Those of the repeats that count, in the order of their points. A server's log has the same
   * requests again, and those of every other load.
   */
  private Stream<Integer> countedRequests(Dataset data, List<Message> notes) {
    Map<Optional<Object>, List<Integer>> byRun =
        IntStream.range(0, rows.size())
            .boxed()
            .collect(Collectors.groupingBy(row -> Optional.ofNullable(rows.value(row, "run"))));
    Function<BenchRun, List<Integer>> own =
        run -> byRun.getOrDefault(Optional.<Object>of(run.id()), List.of());
    List<Cell> points = Evidence.of(data).cells();
    notes.addAll(
        SetAside.sentences(
            points.stream()
                .flatMap(
                    cell ->
                        cell.runs().stream()
                            .filter(
                                run -> !cell.repeats().contains(run) && !own.apply(run).isEmpty())
                            .map(run -> cell.why(run, Gauge.of(Performance.OUTPUT))))));
    if (byRun.containsKey(Optional.empty())) {
      notes.add(Message.of("plot.clients_only"));
    }
    return points.stream()
        .flatMap(cell -> cell.repeats().stream())
        .flatMap(run -> own.apply(run).stream());
  }

  @Override
  public List<Item> values(String column, List<Message> notes) {
    return points(List.of(), column, notes);
  }

  @Override
  public List<Strand> strands(
      List<Item> points,
      List<String> axes,
      List<String> others,
      boolean joined,
      List<Message> notes) {
    List<String> keys = Stream.concat(axes.stream(), others.stream()).toList();
    Collection<List<Item>> places =
        Performance.grouped(points, point -> keys.stream().map(point::value).toList());
    if (places.size() < points.size()) {
      notes.add(Message.of("plot.merged").with("keys", keys));
    }
    return List.of(
        new Strand(
            "",
            places.stream()
                .map(alike -> alike.size() == 1 ? alike.get(0) : new Merged(alike, keys))
                .toList()));
  }

  @Override
  public Direction direction(String column) {
    Wishes wishes = study.map(Dataset::wishes).orElse(Wishes.NONE);
    return Derived.parse(column, wishes)
        .map(measure -> measure.metric().direction())
        .orElse(Direction.NEITHER);
  }

  @Override
  public TableData timed(String column) {
    return this;
  }

  @Override
  public List<String> usualSamples() {
    return List.of();
  }
}
