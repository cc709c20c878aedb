package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Centre;
import dev.servelens.internal.evidence.Centres;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.shape.Face;
import dev.servelens.internal.shape.Variable;
import dev.servelens.internal.shape.Variables;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.TellingSettings;
import dev.servelens.internal.tables.RunTables;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A study's points, each with the centre and interval that the evidence gives it. */
public final class StudyData implements PlotData {
  private static final List<String> SAMPLED =
      List.of("output_tps", "running", "waiting", "kv_usage");
  private static final List<String> METERED = List.of("gpu_power_w", "gpu_util");

  private final Dataset data;
  private final Face face;
  private final Map<String, Rows> sampled = new HashMap<>();

  public StudyData(Dataset data, Face face) {
    this.data = data;
    this.face = face;
  }

  /** A cell, or the part of one that shares the plot's columns. */
  final class Point implements Item {
    final Cell cell;
    private final Map<String, Optional<Centre>> centres = new HashMap<>();

    private Point(Cell cell) {
      this.cell = cell;
    }

    private Optional<Centre> centre(String name) {
      return centres.computeIfAbsent(
          name,
          key ->
              variable(name)
                  .figure()
                  .flatMap(gauge -> Centres.of(data).of(List.of(cell), gauge, Statistic.MEDIAN)));
    }

    @Override
    public Optional<Object> value(String name) {
      return variable(name).figure().isPresent()
          ? centre(name).map(centre -> centre.value().value())
          : variable(name).shared(cell.runs());
    }

    @Override
    public List<Origin> origins(String name) {
      return centre(name).map(centre -> centre.value().origins()).orElse(List.of());
    }

    @Override
    public Interval interval(String name) {
      return centre(name)
          .map(centre -> new Interval(centre.value().value(), centre.low(), centre.high()))
          .orElse(Interval.UNKNOWN);
    }

    @Override
    public boolean failed() {
      return cell.status() != BenchRun.Status.OK;
    }
  }

  private final class Single implements Item {
    private final BenchRun run;

    private final Cell cell;

    private Single(BenchRun run, Cell cell) {
      this.run = run;
      this.cell = cell;
    }

    @Override
    public Optional<Cell> cell() {
      return Optional.of(cell);
    }

    @Override
    public Optional<Object> value(String name) {
      return variable(name).of(run);
    }

    @Override
    public List<Origin> origins(String name) {
      return variable(name)
          .figure()
          .flatMap(gauge -> gauge.read(run))
          .map(Quantity::origins)
          .orElse(List.of(run.origin()));
    }
  }

  private Variable variable(String name) {
    return Variables.of(data).required(name);
  }

  @Override
  public Column column(String name) {
    return Variables.present(data, name).column();
  }

  @Override
  public boolean knows(String name) {
    return Variables.of(data).find(name).isPresent() || RunTables.FIXED.contains(name);
  }

  @Override
  public Optional<String> usualY() {
    return Optional.of(
        face.columns().stream()
            .filter(name -> variable(name).figure().isPresent())
            .reduce((earlier, later) -> face.keys().isEmpty() ? later : earlier)
            .orElseGet(() -> Face.leading(data)));
  }

  @Override
  public Optional<String> usualX() {
    List<Cell> cells = Evidence.of(data).cells();
    List<Ladder> ladders = Ladder.among(cells);
    // Where most points lie on no line, bars show them better.
    boolean byLoad =
        2 * ladders.stream().mapToInt(ladder -> ladder.cells().size()).sum() > cells.size()
            && face.rankings().isEmpty();
    return Optional.of(
        byLoad ? ladders.get(0).axis() : face.keys().stream().findFirst().orElse("config"));
  }

  @Override
  public List<Item> points(List<String> columns, String y, List<Message> notes) {
    List<Variable> parting =
        columns.stream().map(this::variable).filter(each -> each.figure().isEmpty()).toList();
    List<Cell> cells =
        Centres.of(data)
            .groups(run -> parting.stream().map(each -> each.of(run)).toList())
            .values()
            .stream()
            .flatMap(List::stream)
            .toList();
    notes.addAll(
        SetAside.sentences(
            cells.stream().flatMap(cell -> cell.setAside(variable(y).gauge()).stream())));
    return cells.stream().<Item>map(Point::new).toList();
  }

  @Override
  public List<Item> values(String column, List<Message> notes) {
    Gauge gauge = variable(column).gauge();
    List<Cell> cells = Evidence.of(data).cells();
    notes.addAll(SetAside.sentences(Centres.setAside(cells, gauge).stream()));
    long lacking = data.runs().stream().filter(run -> gauge.read(run).isEmpty()).count();
    if (lacking > 0) {
      notes.add(Message.of("formula.left.missing").with("count", lacking).with("name", column));
    }
    return Centres.counted(cells, gauge).stream()
        .flatMap(cell -> cell.repeats(gauge).stream().<Item>map(run -> new Single(run, cell)))
        .toList();
  }

  @Override
  public List<Strand> strands(
      List<Item> points,
      List<String> axes,
      List<String> others,
      boolean joined,
      List<Message> notes) {
    return new Strands(
            points.stream().map(Point.class::cast).toList(),
            axes.stream().map(this::variable).toList(),
            others,
            joined)
        .parted(notes);
  }

  @Override
  public Direction direction(String column) {
    return variable(column).gauge().measure().metric().direction();
  }

  @Override
  public Optional<Message> unlike(List<Item> points) {
    List<Settings> workloads =
        points.stream().map(point -> ((Point) point).cell.workload()).toList();
    return Optional.of(TellingSettings.telling(workloads))
        .filter(names -> !names.isEmpty())
        .map(names -> Message.of("plot.front.unlike").with("names", names));
  }

  @Override
  public TableData timed(String column) {
    Rows samples = sampled.computeIfAbsent("samples", name -> Tables.named(name, data));
    Rows gpu = sampled.computeIfAbsent("gpu", name -> Tables.named(name, data));
    if (samples.isEmpty() && gpu.isEmpty()) {
      throw new InputException(Message.of("plot.no_samples"));
    }
    return new TableData(
        gpu.indexOf(column) >= 0 || samples.isEmpty() ? gpu : samples, Optional.of(data));
  }

  @Override
  public List<String> usualSamples() {
    TableData logged = timed(SAMPLED.get(0));
    return Stream.concat(SAMPLED.stream(), METERED.stream()).filter(logged::has).toList();
  }
}
