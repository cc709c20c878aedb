package dev.servelens.internal.formula;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.fit.FitReport;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The charts of a formula's fit. */
record FormulaCharts(Regression fit) {
  private static final int MOST_CURVES = 18;
  private static final int MOST_TILES = 10;
  private static final int STEPS = 24;

  /**
   * The runs inside the fitted band, along the first amount; empty if that takes too many curves.
   */
  Optional<Chart> curve() {
    Sample sample = fit.sample;
    for (String name : sample.formula.inputs()) {
      List<String> others =
          sample.formula.inputs().stream().filter(other -> !other.equals(name)).toList();
      Collection<List<Sample.Case>> curves =
          Performance.grouped(
              sample.cases, each -> others.stream().map(each.values()::get).toList());
      if (!fit.coding.isLevelled(name)
          && sample.levels(name).size() > 1
          && curves.size() <= MOST_CURVES) {
        Chart.Axis x = axis(name);
        Sketch sketch =
            Sketch.of(
                Message.of("model.chart.curve")
                    .with("measure", sample.target().label())
                    .with("x", x.label()),
                x,
                valueAxis(sample.target().label()));
        curves.forEach(curve -> draw(sketch, name, x, curve, others));
        return Optional.of(sketch.chart());
      }
    }
    return Optional.empty();
  }

  private void draw(
      Sketch sketch, String name, Chart.Axis x, List<Sample.Case> curve, List<String> others) {
    Map<String, Object> anchor = curve.get(0).values();
    List<String> telling =
        others.stream()
            .filter(other -> fit.sample.levels(other).size() > 1)
            .map(other -> other + "=" + Values.text(Objects.requireNonNull(anchor.get(other))))
            .toList();
    Message label =
        telling.isEmpty()
            ? fit.sample.target().label()
            : Message.verbatim(String.join(", ", telling));
    Expression along = new Expression.Named(name);
    List<Chart.Dot> runs =
        curve.stream()
            .map(
                each ->
                    Chart.Dot.at(
                        Coding.number(along, each.values()), fit.sample.formula.back(each.y())))
            .toList();
    DoubleSummaryStatistics span = runs.stream().mapToDouble(Chart.Dot::x).summaryStatistics();
    List<Chart.Dot> band = new ArrayList<>();
    for (int step = 0; step <= STEPS; step++) {
      double share = (double) step / STEPS;
      double at =
          x.scale() == Chart.Scale.LINEAR
              ? span.getMin() + share * (span.getMax() - span.getMin())
              : span.getMin() * Math.pow(span.getMax() / span.getMin(), share);
      Interval predicted = fit.predict(FormulaTables.moved(anchor, name, at));
      band.add(new Chart.Dot(at, predicted.centre(), predicted.low(), predicted.high()));
    }
    sketch.draw(label, Chart.Style.BAND, band).scatter(label, runs);
  }

  /** Predictions over the first two names that vary, with the rest as usual. */
  Optional<Chart> heatmap() {
    Sample sample = fit.sample;
    List<String> names =
        sample.formula.inputs().stream()
            .filter(name -> sample.levels(name).size() > 1)
            .limit(2)
            .toList();
    if (names.size() < 2) {
      return Optional.empty();
    }
    Map<String, Object> usual = sample.usual();
    List<Chart.Tile> tiles = new ArrayList<>();
    for (Object x : spaced(names.get(0))) {
      for (Object y : spaced(names.get(1))) {
        double value =
            fit.predict(
                    FormulaTables.moved(
                        FormulaTables.moved(usual, names.get(0), x), names.get(1), y))
                .centre();
        tiles.add(new Chart.Tile(place(names.get(0), x), place(names.get(1), y), value, false));
      }
    }
    Message title =
        Message.of("model.chart.heatmap")
            .with("measure", sample.target().label())
            .with("x", axis(names.get(0)).label())
            .with("y", axis(names.get(1)).label());
    String held = FormulaTables.held(usual, names);
    return Optional.of(
        new Chart.Heatmap(
            held.isEmpty()
                ? title
                : Message.of("model.chart.holding").with("title", title).with("held", held),
            axis(names.get(0)),
            axis(names.get(1)),
            valueAxis(sample.target().label()),
            tiles));
  }

  private List<Object> spaced(String name) {
    List<Object> levels = fit.sample.levels(name);
    int count = Math.min(MOST_TILES, levels.size());
    return IntStream.range(0, count)
        .mapToObj(i -> levels.get(i * (levels.size() - 1) / (count - 1)))
        .toList();
  }

  /** Each model's held-out predictions against what was measured. */
  Optional<Chart> heldOut(Contest contest) {
    Sketch sketch =
        Sketch.of(
            Message.of("model.chart.held_out").with("measure", fit.sample.target().label()),
            valueAxis(Message.of("model.column.measured")),
            valueAxis(Message.of("model.column.held_out")));
    for (Contest.Entrant each : contest.entrants()) {
      List<Chart.Dot> dots =
          IntStream.range(0, each.measured().length)
              .mapToObj(i -> Chart.Dot.at(each.measured()[i], each.predicted()[i]))
              .toList();
      if (sketch.isEmpty() && !dots.isEmpty()) {
        sketch.diagonal(Message.of("model.chart.exact"), dots);
      }
      sketch.scatter(Message.of("formula.model." + each.model()), dots);
    }
    return sketch.isEmpty() ? Optional.empty() : Optional.of(sketch.chart());
  }

  /** The residuals against the fitted value, and then against each name that varies. */
  List<Chart> residuals() {
    List<Chart> charts =
        new ArrayList<>(
            List.of(
                residuals(
                    valueAxis(Message.of("model.column.fitted")),
                    row -> fit.sample.formula.back(fit.fitted[row]))));
    for (String name : fit.sample.formula.inputs()) {
      List<Object> levels = fit.sample.levels(name);
      if (levels.size() > 1) {
        charts.add(
            residuals(
                axis(name),
                row ->
                    place(
                        levels,
                        Objects.requireNonNull(fit.sample.cases.get(row).values().get(name)))));
      }
    }
    return charts;
  }

  private Chart residuals(Chart.Axis x, IntToDoubleFunction at) {
    Sample sample = fit.sample;
    String read = sample.column(sample.formula.response().names().get(0)).name();
    List<Chart.Dot> dots =
        IntStream.range(0, sample.cases.size())
            .mapToObj(
                row ->
                    Chart.Dot.at(at.applyAsDouble(row), sample.cases.get(row).y() - fit.fitted[row])
                        .from(sample.cases.get(row).item().origins(read)))
            .toList();
    return FitReport.residuals(
        x,
        new Chart.Axis(
            Message.of("formula.residual.of")
                .with("response", sample.formula.response().toString()),
            Unit.NONE),
        dots);
  }

  private double place(String name, Object value) {
    return place(fit.sample.levels(name), value);
  }

  private static double place(List<Object> levels, Object value) {
    return areAmounts(levels) ? ((Number) value).doubleValue() : levels.indexOf(value);
  }

  private static boolean areAmounts(List<Object> levels) {
    return levels.get(levels.size() - 1) instanceof Number;
  }

  /** Logarithmic for a name whose logarithm the formula takes. */
  private Chart.Axis axis(String name) {
    Column column = fit.sample.column(name);
    List<Object> levels = fit.sample.levels(name);
    if (!areAmounts(levels)) {
      return new Chart.Axis(column.label(), Unit.NONE)
          .ofLevels(levels.stream().map(Values::text).toList());
    }
    boolean log =
        fit.sample.formula.terms().stream()
            .flatMap(Set::stream)
            .anyMatch(
                factor ->
                    factor.toString().matches("log(?:2|10)?\\(" + Pattern.quote(name) + "\\)"));
    return new Chart.Axis(
        column.label(), column.unit(), log ? column.logScale() : Chart.Scale.LINEAR);
  }

  private Chart.Axis valueAxis(Message label) {
    return new Chart.Axis(label, fit.sample.target().unit());
  }
}
