package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.sketch.Spread;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Histograms, and the share of values up to each value. */
record SpreadPlots(Scene scene, PlotSpec.Kind kind) {
  private static final int MOST_BINS = 150;

  private record Bin(PlotData.Item first, double from, double to, int count) {}

  Plotted plotted() {
    Column x = scene.x.orElseThrow();
    List<PlotData.Item> values = scene.values(x);
    Function<List<PlotData.Item>, Spread> spread =
        items ->
            new Spread(
                items.stream().mapToDouble(item -> item.number(x.name())).filter(Double::isFinite));
    Chart.Axis across = scene.axis(Role.X, x, values);
    boolean counted = kind == PlotSpec.Kind.HISTOGRAM;
    Message name =
        scene.spec.texts().getOrDefault(Role.Y, Message.of(counted ? "plot.count" : "plot.share"));
    Chart.Axis up = new Chart.Axis(name, counted ? Unit.COUNT : Unit.SHARE);
    Message title = scene.title(counted ? "plot.title.histogram" : "plot.title.ecdf");
    List<Scene.Layer> layers =
        scene.layers(
            scene.having(
                values.stream().filter(item -> Double.isFinite(item.number(x.name()))).toList(),
                List.of(x),
                false));
    double[] edges = spread.apply(values).edges(bins(), across.scale() != Chart.Scale.LINEAR);
    Sketch sketch = new Sketch(title, across);
    List<Bin> bins = new ArrayList<>();
    for (Scene.Layer layer : layers) {
      sketch.panel(layer.panel().orElse(null), up);
      Spread own = spread.apply(layer.items());
      if (counted) {
        int[] counts = own.counts(edges);
        sketch.histogram(layer.colour().orElse(name), edges, counts);
        IntStream.range(0, counts.length)
            .forEach(
                i -> bins.add(new Bin(layer.items().get(0), edges[i], edges[i + 1], counts[i])));
      } else {
        sketch.ecdf(layer.colour().orElse(name), own.values());
      }
      Scene.draw(sketch, scene.limits(List.of(x)), Optional.of(x), Optional.empty());
    }
    Rows table =
        counted
            ? keyed(title, bins, Bin::first)
                .addUnlessTaken(Column.number("from", "model.column.from", x.unit()), Bin::from)
                .addUnlessTaken(Column.number("to", "model.column.to", x.unit()), Bin::to)
                .addUnlessTaken(Column.integer("count", "plot.count"), Bin::count)
                .build()
            : addPercentiles(
                    keyed(title, layers, layer -> layer.items().get(0))
                        .via(layer -> spread.apply(layer.items())),
                    x.unit())
                .build();
    return new Plotted(title, List.of(sketch.chart()), scene.notes, table);
  }

  private int bins() {
    int bins = scene.spec.one(Role.BINS).map(Integer::parseInt).orElse(0);
    if (scene.spec.has(Role.BINS) && (bins < 1 || bins > MOST_BINS)) {
      throw new InputException(Message.of("plot.bins").with("most", MOST_BINS));
    }
    return bins;
  }

  private <T> Rows.Builder<T> keyed(
      Message title, List<T> items, Function<T, PlotData.Item> first) {
    Rows.Builder<T> rows = Rows.of("plot", title, items);
    Stream.concat(scene.facet.stream(), scene.colour.stream())
        .forEach(
            column ->
                rows.addUnlessTaken(
                    column.plain(), item -> first.apply(item).value(column.name())));
    return rows;
  }

  static Rows.Builder<Spread> addPercentiles(Rows.Builder<Spread> rows, Unit unit) {
    rows.addUnlessTaken(Column.integer("count", "plot.count"), Spread::size);
    for (int rank : new int[] {0, 25, 50, 75, 90, 95, 99, 100}) {
      String name = rank == 0 ? "min" : rank == 100 ? "max" : "p" + rank;
      rows.addUnlessTaken(
          Column.number(
              name,
              rank % 100 == 0 ? Message.of("vocab.stat." + name) : Message.verbatim(name),
              unit),
          spread -> spread.percentile(rank));
    }
    return rows;
  }
}
