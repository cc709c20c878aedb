package dev.servelens.internal.fit;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.fit.model.Prediction;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The pictures of one fit that has a model. */
final class FitCharts {
  private static final int MOST_CURVES = 6;
  private static final int MOST_TILES = 10;
  private static final int BAND_STEPS = 16;

  private final Fitted fit;
  private final Sweep sweep;
  private final Model model;

  /** The amounts that vary: server settings that matter, then loads, then the rest. */
  private final List<Axis> amounts;

  FitCharts(Fitted fit) {
    this.fit = fit;
    sweep = fit.sweep();
    model = fit.model();
    amounts =
        fit.influences().stream()
            .filter(each -> each.factor().isNumeric())
            .sorted(Comparator.comparingInt(FitCharts::interest))
            .map(Influence::factor)
            .filter(factor -> finite(factor).size() > 1)
            .toList();
  }

  /** Measured points inside the fitted band, against the amount of most interest. */
  Optional<Chart> curve() {
    return amounts.stream().findFirst().map(this::curve);
  }

  /**
   * The token budget by concurrency or, where they do not both vary, the two amounts of most
   * interest.
   */
  Optional<Chart> heatmap() {
    if (amounts.size() < 2) {
      return Optional.empty();
    }
    List<Axis> usual =
        Stream.of(Setting.MAX_NUM_BATCHED_TOKENS, Setting.CONCURRENCY)
            .flatMap(name -> sweep.factor(name).stream())
            .filter(amounts::contains)
            .toList();
    List<Axis> axes = usual.size() == 2 ? usual : amounts.subList(0, 2);
    List<String> others =
        sweep.factors().stream().filter(factor -> !axes.contains(factor)).map(Axis::name).toList();
    Inputs anchor = fullest(others);
    List<Chart.Tile> tiles = new ArrayList<>();
    for (Number x : spaced(finite(axes.get(0)), MOST_TILES)) {
      for (Number y : spaced(finite(axes.get(1)), MOST_TILES)) {
        tiles.add(tile(x, y, sweep.moved(sweep.moved(anchor, axes.get(0), x), axes.get(1), y)));
      }
    }
    Message title =
        Message.of("model.chart.heatmap")
            .with("measure", fit.measure())
            .with("x", fit.label(axes.get(0)))
            .with("y", fit.label(axes.get(1)));
    return Optional.of(
        new Chart.Heatmap(
            holding(title, anchor, others),
            axis(axes.get(0)),
            axis(axes.get(1)),
            valueAxis(fit.measure(), Chart.Scale.LINEAR),
            tiles));
  }

  /** Each setting's prediction when it was held out, against what was measured. */
  Chart heldOut() {
    List<Chart.Dot> dots =
        fit.residuals().stream()
            .filter(each -> Double.isFinite(each.heldOut()))
            .map(each -> Chart.Dot.at(each.observation().value(), each.heldOut()))
            .toList();
    double low = dots.stream().mapToDouble(Chart.Dot::x).min().orElseThrow();
    double high = dots.stream().mapToDouble(Chart.Dot::x).max().orElseThrow();
    Chart.Scale scale = high > 30 * low ? Chart.Scale.LOG10 : Chart.Scale.LINEAR;
    return Sketch.of(
            Message.of("model.chart.held_out").with("measure", fit.measure()),
            valueAxis(Message.of("model.column.measured"), scale),
            valueAxis(Message.of("model.column.held_out"), scale))
        .diagonal(Message.of("model.chart.exact"), dots)
        .scatter(model.chosen().method().label(), dots)
        .chart();
  }

  /** Each setting's held-out error against what was predicted. */
  Chart residuals() {
    List<Chart.Dot> dots =
        fit.residuals().stream()
            .filter(each -> Double.isFinite(each.heldOut()))
            .map(
                each ->
                    Chart.Dot.at(each.heldOut(), each.heldOut() / each.observation().value() - 1)
                        .from(each.observation().quantity().origins()))
            .toList();
    return FitReport.residuals(
        valueAxis(Message.of("model.column.held_out"), Chart.Scale.LINEAR),
        new Chart.Axis(Message.of("model.column.error"), Unit.CHANGE),
        dots);
  }

  private static int interest(Influence influence) {
    Axis factor = influence.factor();
    if (factor.part() == Setting.Part.SERVER && influence.size() > 0 && factor.known().size() > 2) {
      return 0;
    }
    return factor.part() == Setting.Part.LOAD && !influence.effects().isEmpty() ? 1 : 2;
  }

  private Chart curve(Axis factor) {
    List<Slice> slices =
        spaced(
            factor.part() == Setting.Part.LOAD ? longest(factor) : Slice.perLoad(sweep, factor),
            MOST_CURVES);
    List<Inputs> anchors =
        slices.isEmpty()
            ? List.of(sweep.best().inputs())
            : slices.stream().map(Slice::anchor).toList();
    Predicate<String> isShared =
        name -> anchors.stream().map(anchor -> anchor.get(name)).distinct().count() == 1;
    Map<Boolean, List<String>> shared =
        factor.besides(sweep.varying()).stream().collect(Collectors.partitioningBy(isShared));
    List<Chart.Series> series = new ArrayList<>();
    for (Slice slice : slices) {
      List<Message> own = Levels.of(slice.anchor(), shared.getOrDefault(false, List.of()));
      Message name = own.isEmpty() ? fit.measure() : Message.list(own);
      series.add(new Chart.Series(name, Chart.Style.BAND, band(factor, slice.anchor())));
      series.add(new Chart.Series(name, Chart.Style.POINTS, dots(factor, slice.observations())));
    }
    if (slices.isEmpty()) {
      series.add(
          new Chart.Series(
              Message.of("model.column.fitted"), Chart.Style.BAND, band(factor, anchors.get(0))));
      series.add(
          new Chart.Series(
              Message.of("model.chart.all_points"),
              Chart.Style.POINTS,
              dots(factor, sweep.observations())));
    }
    List<Chart.Dot> failed =
        fit.feasible().bounds().stream()
            .filter(bound -> bound.causes().equals(List.of(factor.name())))
            .map(
                bound ->
                    Chart.Dot.at(bound.failed().positive(factor.name(), Double.NaN), Double.NaN))
            .filter(dot -> Double.isFinite(dot.x()))
            .toList();
    if (!failed.isEmpty()) {
      series.add(new Chart.Series(BenchRun.Status.FAILED.label(), Chart.Style.FAILED, failed));
    }
    Message title =
        Message.of("model.chart.curve").with("measure", fit.measure()).with("x", fit.label(factor));
    return Sketch.of(
            holding(title, anchors.get(0), shared.getOrDefault(true, List.of())),
            axis(factor),
            valueAxis(fit.measure(), Chart.Scale.LINEAR))
        .draw(series)
        .chart();
  }

  /** The slices with at least half as many levels as the longest, in the sweep's order. */
  private List<Slice> longest(Axis factor) {
    List<Slice> all = Slice.of(sweep, factor);
    int most = all.stream().mapToInt(slice -> slice.observations().size()).max().orElse(0);
    return all.stream().filter(slice -> 2 * slice.observations().size() > most).toList();
  }

  private List<Chart.Dot> band(Axis factor, Inputs anchor) {
    List<Number> levels = finite(factor);
    double low = levels.get(0).doubleValue();
    double high = levels.get(levels.size() - 1).doubleValue();
    DoubleStream between =
        IntStream.range(1, BAND_STEPS)
            .mapToDouble(step -> (double) step / BAND_STEPS)
            .map(share -> low > 0 ? low * Math.pow(high / low, share) : low + (high - low) * share);
    boolean whole = levels.stream().allMatch(Long.class::isInstance);
    DoubleStream measured = spaced(levels, BAND_STEPS).stream().mapToDouble(Number::doubleValue);
    DoubleStream all = DoubleStream.concat(measured, between.map(x -> whole ? Math.rint(x) : x));
    List<Chart.Dot> dots = new ArrayList<>();
    for (double x : all.sorted().distinct().toArray()) {
      Prediction prediction = model.predict(sweep.moved(anchor, factor, Levels.number(x)));
      dots.add(new Chart.Dot(x, prediction.value(), prediction.low(), prediction.high()));
    }
    return dots;
  }

  private static List<Chart.Dot> dots(Axis factor, List<Observation> observations) {
    List<Chart.Dot> dots = new ArrayList<>();
    for (Observation observation : observations) {
      if (observation.inputs().get(factor.name()) instanceof Number x
          && Double.isFinite(x.doubleValue())) {
        dots.add(Chart.Dot.at(x.doubleValue(), observation.value()));
      }
    }
    return dots;
  }

  /**
   * A point at those values of the named settings that were measured most; the best point's, of
   * equals.
   */
  private Inputs fullest(List<String> names) {
    Map<List<Object>, Long> counts =
        sweep.observations().stream()
            .collect(
                Collectors.groupingBy(each -> each.inputs().select(names), Collectors.counting()));
    return Collections.max(
            sweep.observations(),
            Comparator.comparingLong(
                    (Observation each) -> counts.getOrDefault(each.inputs().select(names), 0L))
                .thenComparingDouble(each -> sweep.sign() * each.value()))
        .inputs();
  }

  private Chart.Tile tile(Number x, Number y, Inputs point) {
    Optional<Observation> measured = sweep.at(point);
    double value =
        measured.isPresent()
            ? measured.get().value()
            : fit.feasible().excludes(point) ? Double.NaN : model.predict(point).value();
    return new Chart.Tile(x.doubleValue(), y.doubleValue(), value, measured.isPresent());
  }

  private static Message holding(Message title, Inputs anchor, List<String> names) {
    List<Message> held = Levels.of(anchor, names);
    return held.isEmpty()
        ? title
        : Message.of("model.chart.holding").with("title", title).with("held", held);
  }

  private Chart.Axis axis(Axis factor) {
    List<Number> levels = finite(factor);
    double low = levels.get(0).doubleValue();
    return new Chart.Axis(
        fit.label(factor),
        Unit.NONE,
        low > 0 && levels.get(levels.size() - 1).doubleValue() >= 4 * low
            ? Chart.Scale.LOG2
            : Chart.Scale.LINEAR);
  }

  private Chart.Axis valueAxis(Message label, Chart.Scale scale) {
    return new Chart.Axis(label, sweep.measure().metric().unit(), scale);
  }

  private static List<Number> finite(Axis factor) {
    return factor.known().stream()
        .map(Number.class::cast)
        .filter(level -> Double.isFinite(level.doubleValue()))
        .toList();
  }

  /** At most this many, evenly spaced, with the first and the last. */
  private static <T> List<T> spaced(List<T> items, int most) {
    return items.size() <= most
        ? items
        : IntStream.range(0, most)
            .mapToObj(i -> items.get(Math.round(i * (items.size() - 1f) / (most - 1))))
            .toList();
  }
}
