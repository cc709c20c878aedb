package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Samples over time, with a panel for each y. Each start of a server, engine and device has a line
 * of its own, and times that cannot be compared get charts of their own.
 */
final class TimePlots {
  /** Rows that differ in one of these were not sampled from one source. */
  private static final List<String> SOURCES = List.of("file", "start", "dp_rank", "device");

  private final PlotData data;
  private final PlotSpec spec;
  private final List<String> names;
  private final List<Message> notes = new ArrayList<>();
  private final Map<Chart.Axis, Sketch> sketches = new LinkedHashMap<>();

  TimePlots(PlotData data, PlotSpec asked) {
    this.data = data;
    names = asked.all(Role.Y).isEmpty() ? data.usualSamples() : asked.all(Role.Y);
    Plotted.usual(names.stream().findFirst(), Role.Y);
    spec = asked.with(Role.Y, names);
  }

  Plotted plotted() {
    List<Column> ys = names.stream().map(name -> data.timed(name).column(name)).toList();
    Message title =
        spec.texts()
            .getOrDefault(
                Role.TITLE,
                Message.of("plot.title.time").with("y", ys.stream().map(Column::label).toList()));
    ys.forEach(y -> draw(data.timed(y.name()), y, ys, title));
    return new Plotted(
        title,
        sketches.values().stream().map(Sketch::chart).toList(),
        notes,
        data.timed(names.get(0)).rows());
  }

  private void draw(TableData table, Column y, List<Column> ys, Message title) {
    Scene scene = new Scene(table, spec.with(Role.Y, List.of(y.name())));
    String time = scene.x.map(Column::name).orElse("time");
    if (!table.has(time) && !table.has("line")) {
      table.column(time);
    }
    Rows rows = table.rows();
    List<String> sources = SOURCES.stream().filter(table::has).toList();
    List<String> keys = Stream.concat(scene.grouping().stream(), sources.stream()).toList();
    Map<List<Optional<Object>>, IntStream.Builder> lines = new LinkedHashMap<>();
    int[] columns = keys.stream().mapToInt(rows::indexOf).toArray();
    int value = rows.indexOf(y.name());
    for (int row = 0; row < rows.size(); row++) {
      int at = row;
      if (rows.value(row, value) != null) {
        lines
            .computeIfAbsent(
                Arrays.stream(columns)
                    .mapToObj(column -> Optional.ofNullable(rows.value(at, column)))
                    .toList(),
                key -> IntStream.builder())
            .add(row);
      }
    }
    List<String> telling =
        sources.stream().filter(name -> !rows.isConstant(rows.indexOf(name))).toList();
    Chart.Axis up =
        new Chart.Axis(
            spec.texts().getOrDefault(Role.Y, y.label()),
            y.unit(),
            spec.has(Role.LOG_Y) ? Chart.Scale.LOG10 : Chart.Scale.LINEAR);
    Comparator<int[]> order = Comparator.comparingInt(any -> 0);
    for (int column : columns) {
      order = order.thenComparing(line -> rows.value(line[0], column), Values::compare);
    }
    for (int[] all :
        lines.values().stream().map(line -> line.build().toArray()).sorted(order).toList()) {
      Message name =
          scene
              .colour
              .map(column -> level(rows, all[0], column))
              .orElseGet(() -> telling.isEmpty() ? y.label() : source(table, all[0], telling));
      boolean timed = Arrays.stream(all).anyMatch(row -> rows.value(row, time) != null);
      String place = timed ? time : "line";
      int index = rows.indexOf(place);
      IntToDoubleFunction x = row -> position(place, rows.value(row, index));
      int[] own =
          Arrays.stream(all)
              .filter(row -> rows.value(row, index) != null)
              .boxed()
              .sorted(Comparator.comparingDouble(x::applyAsDouble))
              .mapToInt(Integer::intValue)
              .toArray();
      if (own.length < all.length) {
        notes.add(
            Message.of("plot.missing").with("count", all.length - own.length).with("name", place));
      }
      if (own.length > 0) {
        Sketch sketch =
            sketches.computeIfAbsent(
                axis(rows.columns().get(index), rows.value(own[0], index)),
                axis -> new Sketch(title, axis));
        sketch
            .panel(scene.facet.map(column -> level(rows, all[0], column)).orElse(null), up)
            .samples(
                name,
                0,
                own.length,
                i -> x.applyAsDouble(own[i]),
                i -> position(y.name(), rows.value(own[i], value)));
        Scene.draw(sketch, scene.limits(ys), Optional.empty(), Optional.of(y));
      }
    }
  }

  private static Message level(Rows rows, int row, Column column) {
    return Scene.level(column, Optional.ofNullable(rows.value(row, column.name())));
  }

  /** A file goes by its folder and name. */
  private static Message source(TableData table, int row, List<String> telling) {
    return Message.list(
        telling.stream()
            .map(
                name ->
                    name.equals("file")
                        ? Message.verbatim(
                            String.valueOf(table.rows().value(row, name))
                                .replaceFirst(".*/(?=[^/]*/[^/]*$)", ""))
                        : level(
                            table.rows(),
                            row,
                            table.rows().columns().get(table.rows().indexOf(name))))
            .toList());
  }

  private static double position(String name, @Nullable Object value) {
    Object known =
        value instanceof String text
            ? Moment.parse(text).map(Object.class::cast).orElse(text)
            : value;
    return known == null
        ? Double.NaN
        : known instanceof Moment time && time.clock() != Moment.Clock.ELAPSED
            ? (double) time.millis()
            : Expression.number(name, known);
  }

  /** Equal for positions that may share an axis. */
  private Chart.Axis axis(Column column, @Nullable Object first) {
    Optional<Moment.Clock> clock =
        Optional.ofNullable(first)
            .flatMap(
                value ->
                    value instanceof Moment time
                        ? Optional.of(time)
                        : Moment.parse(value.toString()))
            .map(Moment::clock);
    Chart.Axis axis =
        clock
            .map(
                known ->
                    switch (known) {
                      case ABSOLUTE -> Chart.Axis.TIME;
                      case NO_YEAR ->
                          new Chart.Axis(Message.of("plot.no_year"), Unit.NONE, Chart.Scale.TIME);
                      case ELAPSED ->
                          new Chart.Axis(Message.of("report.servers.elapsed"), Unit.SECONDS);
                    })
            .orElse(new Chart.Axis(column.label(), column.unit()));
    return new Chart.Axis(
        spec.texts().getOrDefault(Role.X, axis.label()), axis.unit(), axis.scale());
  }
}
