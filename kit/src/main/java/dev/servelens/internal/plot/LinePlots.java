package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.sketch.Front;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lines, scatter plots and Pareto fronts, with a panel for each y. */
record LinePlots(Scene scene, PlotSpec.Kind kind) {
  Plotted plotted() {
    Column x = scene.x.orElseThrow();
    boolean front = kind == PlotSpec.Kind.PARETO;
    if (front && scene.ys.size() > 1) {
      throw new InputException(Message.of("plot.one_y"));
    }
    List<PlotData.Item> all =
        scene.data.points(
            scene.columns().stream().map(Column::name).toList(),
            scene.ys.get(0).name(),
            scene.notes);
    List<PlotData.Item> points = scene.having(all, List.of(x), false);
    scene.ys.forEach(y -> scene.having(points, List.of(y), true));
    List<PlotData.Strand> strands =
        kind == PlotSpec.Kind.LINE
            ? scene.data.strands(points, List.of(x.name()), scene.grouping(), true, scene.notes)
            : List.of(new PlotData.Strand("", points));
    Message title = scene.title(front ? "plot.title.front" : "plot.title.against");
    Chart.Axis across = scene.axis(Role.X, x, points);
    List<Scene.Limit> limits =
        scene.limits(Stream.concat(scene.ys.stream(), Stream.of(x)).toList());
    List<Scene.Layer> layers = scene.layers(strands, true);
    Set<PlotData.Item> best = front ? fronts(layers, x) : Set.of();
    Sketch sketch = new Sketch(title, across);
    for (Column y : scene.ys) {
      Chart.Axis up = scene.axis(Role.Y, y, points);
      for (List<Scene.Layer> panel : Performance.grouped(layers, Scene.Layer::panel)) {
        sketch.panel(panel.get(0).panel().orElse(null), up);
        Function<PlotData.Item, Chart.Dot> dot =
            item -> dot(item, Scene.place(across, x, item), y, !front || best.contains(item));
        panel.forEach(layer -> draw(sketch, layer, up, dot));
        sketch.front(
            panel.stream()
                .flatMap(layer -> layer.items().stream())
                .filter(best::contains)
                .map(dot)
                .map(each -> Chart.Dot.at(each.x(), each.y()))
                .toList(),
            Chart.Style.REFERENCE);
        Scene.draw(sketch, limits, Optional.of(x), Optional.of(y));
      }
    }
    Rows.Builder<PlotData.Item> table = scene.table(title, strands, scene.ys);
    if (front) {
      table.addUnlessTaken(Column.bool("on_front", "check.on_front"), best::contains);
    }
    return new Plotted(title, List.of(sketch.chart()), scene.notes, table.build());
  }

  private Chart.Dot dot(PlotData.Item item, double at, Column y, boolean labelled) {
    Interval interval = scene.interval(item, y);
    Message label =
        scene
            .label
            .filter(any -> labelled)
            .map(column -> Message.verbatim(Scene.text(item.value(column.name()))))
            .orElse(null);
    return new Chart.Dot(
        at, item.number(y.name()), interval.low(), interval.high(), item.origins(y.name()), label);
  }

  /** A point that lost requests is a cross beside its line. */
  private void draw(
      Sketch sketch, Scene.Layer layer, Chart.Axis up, Function<PlotData.Item, Chart.Dot> dot) {
    Message name = layer.colour().orElse(up.label());
    boolean byLoad =
        scene.data instanceof StudyData && scene.x.orElseThrow().type() == Column.Type.NUMBER;
    List<Chart.Dot> sound =
        layer.items().stream()
            .filter(item -> !item.failed())
            .map(dot)
            .filter(each -> !Double.isNaN(each.y()))
            .sorted(Comparator.comparingDouble(each -> byLoad ? 0 : each.x()))
            .toList();
    sketch
        .draw(
            name,
            kind == PlotSpec.Kind.LINE ? Chart.Style.LINE_AND_POINTS : Chart.Style.POINTS,
            sound)
        .draw(
            name,
            Chart.Style.FAILED,
            layer.items().stream().filter(PlotData.Item::failed).map(dot).toList());
  }

  /** Each panel has a front of its own. */
  private Set<PlotData.Item> fronts(List<Scene.Layer> layers, Column x) {
    Column y = scene.ys.get(0);
    int across = sign(x, 0);
    int up = sign(y, 1);
    scene.notes.add(Message.of("plot.front").with("x", better(x, across)).with("y", better(y, up)));
    Set<PlotData.Item> best = new HashSet<>();
    for (List<Scene.Layer> panel : Performance.grouped(layers, Scene.Layer::panel)) {
      List<PlotData.Item> rivals =
          panel.stream()
              .flatMap(layer -> layer.items().stream())
              .filter(item -> !item.failed() && item.value(y.name()).isPresent())
              .toList();
      scene.data.unlike(rivals).ifPresent(scene.notes::add);
      best.addAll(
          Front.of(
              rivals, item -> across * item.number(x.name()), item -> up * item.number(y.name())));
    }
    return best;
  }

  /** +1 where more is better: as the user says of this axis, or else as the metric has it. */
  private int sign(Column column, int axis) {
    Direction direction =
        scene.spec.has(Role.BETTER)
            ? Direction.valueOf(scene.spec.all(Role.BETTER).get(axis))
            : scene.data.direction(column.name());
    if (direction == Direction.NEITHER) {
      throw new InputException(Message.of("plot.front.direction").with("name", column.name()));
    }
    return direction == Direction.HIGHER ? 1 : -1;
  }

  private static Message better(Column column, int sign) {
    return Message.of(sign > 0 ? "plot.front.higher" : "plot.front.lower")
        .with("name", column.label());
  }
}
