package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A heat map for each panel, all on one scale of shades. */
record HeatPlots(Scene scene) {
  private static final int MOST_LEVELS = 60;

  Plotted plotted() {
    Column x = scene.data.column(Plotted.usual(scene.spec.one(Role.X), Role.X));
    Column y = scene.data.column(Plotted.usual(scene.spec.one(Role.Y), Role.Y));
    if (scene.ys.size() > 1) {
      throw new InputException(Message.of("plot.one_y"));
    }
    Column fill = scene.data.column(scene.spec.one(Role.FILL).orElseThrow());
    List<PlotData.Item> all =
        scene.having(
            scene.data.points(
                scene.columns().stream().map(Column::name).toList(), fill.name(), scene.notes),
            List.of(x, y),
            false);
    List<PlotData.Item> points =
        Stream.concat(
                scene
                    .having(
                        all.stream().filter(item -> !item.failed()).toList(), List.of(fill), false)
                    .stream(),
                all.stream().filter(PlotData.Item::failed))
            .toList();
    List<PlotData.Strand> strands =
        scene.data.strands(
            points, List.of(x.name(), y.name()), scene.grouping(), false, scene.notes);
    Message title =
        scene
            .spec
            .texts()
            .getOrDefault(
                Role.TITLE,
                Message.of("model.chart.heatmap")
                    .with("measure", fill.label())
                    .with("x", x.label())
                    .with("y", y.label()));
    Chart.Axis across = axis(Role.X, x, points);
    Chart.Axis up = axis(Role.Y, y, points);
    ToDoubleFunction<PlotData.Item> value =
        item -> item.failed() ? Double.NaN : item.number(fill.name());
    DoubleSummaryStatistics span =
        strands.stream()
            .flatMap(strand -> strand.items().stream())
            .mapToDouble(value)
            .filter(Double::isFinite)
            .summaryStatistics();
    Chart.Axis shade =
        new Chart.Axis(fill.label(), fill.unit()).spanning(span.getMin(), span.getMax());
    List<Chart> charts = new ArrayList<>();
    for (Scene.Layer layer : scene.layers(strands, false)) {
      List<Chart.Tile> tiles =
          layer.items().stream()
              .map(
                  item ->
                      new Chart.Tile(
                          Scene.place(across, x, item),
                          Scene.place(up, y, item),
                          value.applyAsDouble(item),
                          true))
              .toList();
      charts.add(new Chart.Heatmap(Scene.titled(title, layer.panel()), across, up, shade, tiles));
    }
    return new Plotted(
        title, charts, scene.notes, scene.table(title, strands, List.of(fill)).build());
  }

  private Chart.Axis axis(Role role, Column column, List<PlotData.Item> points) {
    int count = Scene.levels(points, column).size();
    if (count > MOST_LEVELS) {
      throw new InputException(
          Message.of("plot.many_colours").with("name", column.name()).with("count", count));
    }
    return scene.axis(role, column, points);
  }
}
