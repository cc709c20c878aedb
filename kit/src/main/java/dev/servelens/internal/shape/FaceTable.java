package dev.servelens.internal.shape;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Centre;
import dev.servelens.internal.evidence.Centres;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the table of a {@link Face}. */
public final class FaceTable {
  public static final String NAME = "summary";

  private final Dataset data;
  private final Face face;
  private final Centres centres;
  private final List<List<Cell>> groups;
  private final List<Variable> keys;
  private final List<Variable> figures;

  private FaceTable(Dataset data, Face face) {
    this.data = data;
    this.face = face;
    centres = Centres.of(data);
    Variables variables = Variables.of(data);
    List<Variable> columns = face.columns().stream().map(variables::required).toList();
    List<String> named =
        face.keys().isEmpty() ? Points.keys(Evidence.of(data).cells()) : face.keys();
    keys =
        Stream.concat(
                named.stream().map(variables::required),
                columns.stream().filter(each -> each.figure().isEmpty()))
            .distinct()
            .toList();
    figures = columns.stream().filter(each -> !keys.contains(each)).distinct().toList();
    Map<String, Integer> places = new HashMap<>();
    (face.rankings().isEmpty() ? Columns.ids(data.runs()) : face.rankings().keySet())
        .forEach(id -> places.put(id, places.size()));
    groups =
        face.grouped() || !face.rankings().isEmpty()
            ? Summaries.groups(
                    data, face.grouped() ? List.of(variables.required("run")) : List.of())
                .stream()
                .sorted(
                    Comparator.comparingInt(
                        group -> places.getOrDefault(group.get(0).ids().get(0), 0)))
                .toList()
            : Summaries.groups(data, List.of());
  }

  public static Rows of(Dataset data, Face face) {
    FaceTable table = new FaceTable(data, face);
    return face.across().isPresent() ? table.pivot() : table.rows();
  }

  /** The table, and under it the remarks on how it was made. */
  public static Document document(Dataset data, Face face) {
    Rows rows = of(data, face);
    Stream<Block> notes = Remarks.withCautions(data).stream().map(Block.Note::new);
    return new Document(
        rows.title(),
        Stream.concat(Stream.of(new Block.Tabular(rows)), notes).toList(),
        List.of(),
        List.of(rows));
  }

  private static List<BenchRun> runs(List<Cell> group) {
    return group.stream().flatMap(cell -> cell.runs().stream()).toList();
  }

  private Message title() {
    List<Message> by = keys.stream().map(key -> key.column().label()).toList();
    return figures.isEmpty()
        ? Message.of("shape.title.points")
        : Message.of("shape.title")
            .with("figures", figures.stream().map(each -> each.column().label()).toList())
            .with("keys", by);
  }

  private static void addKeys(Rows.Builder<List<Cell>> rows, List<Variable> keys) {
    for (Variable key : keys) {
      rows.add(
          key.column(),
          group ->
              key.shared(runs(group)).isPresent()
                  ? key.cell().of(runs(group).get(0))
                  : runs(group).stream().flatMap(run -> key.of(run).stream()).distinct().toList());
    }
  }

  private Rows rows() {
    Rows.Builder<List<Cell>> rows = Rows.of(NAME, title(), groups);
    addKeys(rows, keys);
    List<Function<List<Cell>, Optional<Centre>>> all = new ArrayList<>();
    for (Variable figure : figures) {
      IdentityHashMap<List<Cell>, Optional<Centre>> known = new IdentityHashMap<>();
      groups.forEach(
          group -> known.put(group, centres.of(group, figure.gauge(), Statistic.MEDIAN)));
      all.add(group -> known.getOrDefault(group, Optional.empty()));
      addFigure(rows.via(all.get(all.size() - 1)), figure.column());
    }
    if (!face.rankings().isEmpty()) {
      Function<List<Cell>, Optional<Ranking>> won =
          group -> Optional.ofNullable(face.rankings().get(group.get(0).ids().get(0)));
      rows.addUnlessTaken(
              Column.text("place", "evidence.place"),
              group -> won.apply(group).flatMap(ranking -> ranking.place(ranking.best().config())))
          .addUnlessTaken(
              Column.text("tied_with", "shape.tied_with"),
              group ->
                  won.apply(group)
                      .map(ranking -> ranking.ties().stream().map(Cell::config).toList()));
    }
    Function<List<Cell>, Optional<Centre>> first =
        group -> all.stream().flatMap(each -> each.apply(group).stream()).findFirst();
    boolean clean = groups.stream().allMatch(group -> group.get(0).status() == BenchRun.Status.OK);
    boolean single =
        groups.stream()
            .flatMap(group -> first.apply(group).stream())
            .allMatch(centre -> centre.points() == 1);
    rows.addUnlessTaken(
            Column.integer("repeats", single ? "load.repeats" : "vocab.runs"),
            group ->
                first
                    .apply(group)
                    .map(Centre::repeats)
                    .orElse(figures.isEmpty() ? group.get(0).repeats().size() : 0))
        .addUnlessTaken(
            Column.integer("points", "shape.points").asDetail(single),
            group -> first.apply(group).map(Centre::points))
        .addUnlessTaken(Columns.STATUS.asDetail(clean), group -> group.get(0).status());
    Columns.addSetAside(
        rows,
        group ->
            figures.stream()
                .flatMap(figure -> Centres.setAside(group, figure.gauge()).stream())
                .distinct());
    return rows.addUnlessTaken(
            Columns.RUNS,
            group -> runs(group).stream().flatMap(run -> centres.behind(run).stream()).toList())
        .build();
  }

  /** A figure's column, those of its interval, and for a ratio that of its verdict. */
  private void addFigure(Rows.Builder<Optional<Centre>> rows, Column column) {
    String name = column.name();
    UnaryOperator<Message> own =
        label -> figures.size() == 1 ? label : Message.list(List.of(column.label(), label));
    rows.addUnlessTaken(column, centre -> centre.map(Centre::value))
        .addUnlessTaken(
            Column.number(name + "_low", own.apply(Message.of("load.low")), column.unit()),
            centre -> centre.map(Centre::low))
        .addUnlessTaken(
            Column.number(name + "_high", own.apply(Message.of("load.high")), column.unit()),
            centre -> centre.map(Centre::high).filter(Double::isFinite));
    if (column.unit() == Unit.TIMES) {
      rows.addUnlessTaken(
          Column.text(name + "_verdict", "compare.verdict"),
          centre -> centre.flatMap(Centre::verdict));
    }
  }

  private Rows pivot() {
    Variable across = Variables.of(data).required(face.across().orElseThrow());
    Variable figure = figures.get(0);
    List<Variable> down = keys.stream().filter(key -> !key.equals(across)).toList();
    List<List<List<Cell>>> lines =
        List.copyOf(
            Performance.grouped(
                groups, group -> down.stream().map(key -> key.shared(runs(group))).toList()));
    Rows.Builder<List<List<Cell>>> rows = Rows.of(NAME, title(), lines);
    addKeys(rows.via(line -> line.get(0)), down);
    for (List<Cell> alike : Summaries.groups(data, List.of(across))) {
      Optional<Object> level = across.shared(runs(alike));
      String name = Condition.texts(level.orElse("?")).collect(Collectors.joining());
      boolean bare = level.filter(String.class::isInstance).isPresent();
      Message label =
          bare
              ? Message.verbatim(name)
              : Message.of("opening.condition")
                  .with("name", across.column().label())
                  .with("value", name);
      rows.addUnlessTaken(
          Column.number(
              down.stream().anyMatch(key -> key.name().equals(name)) ? name + "_" : name,
              label,
              figure.column().unit()),
          line ->
              line.stream()
                  .filter(group -> across.shared(runs(group)).equals(level))
                  .findFirst()
                  .flatMap(group -> centres.of(group, figure.gauge(), Statistic.MEDIAN))
                  .map(Centre::value));
    }
    return rows.build();
  }
}
