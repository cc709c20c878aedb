package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.sketch.Spread;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Bars and boxes. They lie on their sides, where names have room; each panel is a chart. */
record BarPlots(Scene scene, PlotSpec.Kind kind) {
  private record Boxed(Column y, PlotData.Item first, Spread spread) {}

  Plotted plotted() {
    Message title =
        scene.title(
            scene.x.isEmpty()
                ? "plot.title.boxes"
                : kind == PlotSpec.Kind.BOX ? "plot.title.boxes_by" : "plot.title.by");
    List<Chart> charts = new ArrayList<>();
    return new Plotted(
        title,
        charts,
        scene.notes,
        kind == PlotSpec.Kind.BAR ? bars(title, charts) : boxes(title, charts));
  }

  private Rows bars(Message title, List<Chart> charts) {
    Column x = scene.x.orElseThrow();
    List<PlotData.Item> points =
        scene.data.points(
            scene.columns().stream().map(Column::name).toList(),
            scene.ys.get(0).name(),
            scene.notes);
    List<PlotData.Strand> strands =
        scene.data.strands(points, List.of(x.name()), scene.grouping(), false, scene.notes);
    List<Scene.Layer> layers = scene.layers(strands, true);
    for (Column y : scene.ys) {
      scene.having(points, List.of(y), false);
      charts.addAll(
          charts(
              title,
              y,
              layers,
              (layer, items) -> {
                PlotData.Item item = items.get(0);
                Interval interval = scene.interval(item, y);
                Message label =
                    item.failed()
                        ? Message.list(List.of(label(layer, item), BenchRun.Status.PARTIAL))
                        : label(layer, item);
                return new Chart.Bar(
                    label,
                    item.number(y.name()),
                    interval.low(),
                    interval.high(),
                    item.failed() ? Tone.BAD : Tone.NEUTRAL,
                    item.origins(y.name()),
                    layer.colour().orElse(null),
                    null);
              }));
    }
    return scene.table(title, strands, scene.ys).build();
  }

  private Rows boxes(Message title, List<Chart> charts) {
    List<Boxed> boxes = new ArrayList<>();
    for (Column y : scene.ys) {
      List<PlotData.Item> values = scene.values(y);
      charts.addAll(
          charts(
              title,
              y,
              scene.layers(values),
              (layer, items) -> {
                Spread spread =
                    new Spread(items.stream().mapToDouble(item -> item.number(y.name())));
                boxes.add(new Boxed(y, items.get(0), spread));
                return spread.box(
                    Message.of("plot.counted")
                        .with("name", label(layer, items.get(0)))
                        .with("count", spread.size()),
                    layer.colour().orElse(null));
              }));
    }
    scene.notes.add(Message.of("plot.boxes"));
    Rows.Builder<Boxed> rows = Rows.of("plot", title, boxes);
    Stream.of(scene.facet, scene.x, scene.colour)
        .flatMap(Optional::stream)
        .forEach(
            column -> rows.addUnlessTaken(column.plain(), box -> box.first.value(column.name())));
    rows.addUnlessTaken(Column.text("metric", "table.metric"), box -> box.y.name());
    return SpreadPlots.addPercentiles(
            rows.via(Boxed::spread), scene.ys.size() == 1 ? scene.ys.get(0).unit() : Unit.NONE)
        .build();
  }

  private Message label(Scene.Layer layer, PlotData.Item item) {
    List<Message> parts =
        Stream.concat(
                scene.x.map(x -> Scene.level(x, item.value(x.name()))).stream(),
                layer.colour().stream())
            .distinct()
            .toList();
    return parts.isEmpty() ? Message.of("plot.all") : Message.list(parts);
  }

  /** The charts of one y share their scale. Too many bars for one chart go on in the next. */
  private List<Chart> charts(
      Message title,
      Column y,
      List<Scene.Layer> layers,
      BiFunction<Scene.Layer, List<PlotData.Item>, Chart.Bar> make) {
    List<PlotData.Item> all =
        layers.stream()
            .flatMap(layer -> layer.items().stream())
            .filter(item -> item.value(y.name()).isPresent())
            .toList();
    List<Optional<Object>> levels =
        scene.x.map(x -> Scene.levels(all, x)).orElse(List.of(Optional.empty()));
    Map<Optional<Message>, List<Chart.Bar>> panels = new LinkedHashMap<>();
    layers.forEach(layer -> panels.putIfAbsent(layer.panel(), new ArrayList<>()));
    List<Map<Optional<Object>, List<PlotData.Item>>> placed =
        layers.stream()
            .map(
                layer ->
                    layer.items().stream()
                        .filter(item -> item.value(y.name()).isPresent())
                        .collect(
                            Collectors.groupingBy(
                                item -> scene.x.flatMap(x -> item.value(x.name())))))
            .toList();
    for (Optional<Object> level : levels) {
      for (int i = 0; i < layers.size(); i++) {
        List<PlotData.Item> items = placed.get(i).get(level);
        if (items != null) {
          Objects.requireNonNull(panels.get(layers.get(i).panel()))
              .add(make.apply(layers.get(i), items));
        }
      }
    }
    DoubleSummaryStatistics span =
        panels.values().stream()
            .flatMap(List::stream)
            .flatMapToDouble(Chart.Bar::extent)
            .filter(Double::isFinite)
            .summaryStatistics();
    Chart.Axis own = scene.axis(Role.Y, y, all);
    Chart.Axis axis =
        panels.size() == 1 && all.size() <= Chart.Bars.MOST
            ? own
            : own.spanning(span.getMin(), span.getMax());
    List<Chart.Guide> guides =
        scene.limits(scene.ys).stream()
            .filter(limit -> limit.column().equals(y.name()))
            .map(limit -> new Chart.Guide(limit.name(), limit.value()))
            .toList();
    double base = kind == PlotSpec.Kind.BOX ? Double.NaN : y.unit() == Unit.TIMES ? 1 : 0;
    List<Chart> charts = new ArrayList<>();
    panels.forEach(
        (panel, bars) -> {
          for (int from = 0; from < bars.size(); from += Chart.Bars.MOST) {
            charts.add(
                new Chart.Bars(
                    Scene.titled(title, panel),
                    axis,
                    base,
                    bars.subList(from, Math.min(bars.size(), from + Chart.Bars.MOST)),
                    guides));
          }
        });
    return charts;
  }
}
