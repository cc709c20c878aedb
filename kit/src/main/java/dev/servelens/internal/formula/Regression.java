package dev.servelens.internal.formula;

import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Noise;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Statistic;
import dev.servelens.internal.evidence.Student;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A formula as it was fitted: its terms, its predictions and how far each can be trusted. */
final class Regression {

  /** A misfit that noise would give less often than this is real. */
  private static final double MISFIT = 0.01;

  /** A coefficient; what is not known is NaN. */
  record Coefficient(
      String term,
      double estimate,
      double error,
      double low,
      double high,
      double probability,
      double importance) {
    static Coefficient unknown(String term) {
      return new Coefficient(
          term, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
  }

  final Sample sample;
  final Coding coding;
  final Learner learner;
  final double penalty;
  final double[] fitted;
  final double[] heldOut;
  final List<int[]> points;
  private final Training training;
  private final Learnt learnt;
  private final Collinearity columns;
  private final Noise residual;
  private final List<Message> notes;
  private @Nullable List<Coefficient> coefficients;

  /** An empty penalty is chosen by held-out error. */
  Regression(Sample sample, Learner learner, OptionalDouble asked) {
    this.sample = sample;
    this.learner = learner;
    ModelFormula formula = sample.formula;
    notes = new ArrayList<>(sample.notes);
    coding = new Coding(formula, sample.cases.stream().map(Sample.Case::values).toList());
    double[][] x =
        sample.cases.stream().map(each -> coding.row(each.values())).toArray(double[][]::new);
    double[] y = sample.cases.stream().mapToDouble(Sample.Case::y).toArray();
    points =
        Performance.grouped(
                IntStream.range(0, y.length).boxed().toList(), row -> sample.cases.get(row).point())
            .stream()
            .map(rows -> rows.stream().mapToInt(Integer::intValue).toArray())
            .toList();
    columns = new Collinearity(x, formula.intercept());
    requireEnough(x);
    Training open = new Training(learner, asked, formula.intercept(), x, y, points);
    penalty = open.chosenPenalty();
    training = open.under(penalty);
    learnt = training.fit();
    fitted = Stream.of(x).mapToDouble(learnt::at).toArray();
    heldOut =
        points.size() < Model.FEWEST_SETTINGS
            ? DoubleStream.generate(() -> Double.NaN).limit(y.length).toArray()
            : open.heldOut();
    residual =
        new Noise(
            IntStream.range(0, y.length)
                .mapToDouble(row -> Math.pow(y[row] - fitted[row], 2))
                .sum(),
            (double) y.length - columns.rank());
    addNotes(y);
  }

  /** Least squares cannot tell apart columns that move together, and is not left to pick one. */
  private void requireEnough(double[][] x) {
    List<String> names = coding.names();
    int[] varying =
        IntStream.range(0, names.size()).filter(column -> Learnt.spread(x, column) > 0).toArray();
    if (varying.length == 0) {
      throw new InputException(
          Message.of("formula.nothing_varies").with("names", sample.formula.inputs()));
    }
    int wanted =
        learner == Learner.OLS
            ? varying.length + (sample.formula.intercept() ? 1 : 0)
            : Model.FEWEST_SETTINGS;
    if (sample.distinct() < wanted
        || (learner == Learner.OLS && x.length <= Math.max(wanted, columns.rank()))) {
      Message few =
          Message.of(learner == Learner.OLS ? "formula.few" : "formula.few_points")
              .with("wanted", wanted)
              .with("runs", x.length)
              .with("settings", sample.distinct());
      Stream<Message> widest =
          sample.formula.inputs().stream()
              .filter(name -> coding.isLevelled(name) && sample.levels(name).size() > 2)
              .map(
                  name ->
                      Message.of("formula.few.levels")
                          .with("name", name)
                          .with("count", sample.levels(name).size()));
      throw new InputException(Message.sentences(Stream.concat(Stream.of(few), widest).toList()));
    }
    Set<Integer> independent =
        IntStream.of(columns.independent()).boxed().collect(Collectors.toSet());
    for (int column : varying) {
      if (!independent.contains(column)) {
        Message tied =
            Message.of("formula.collinear")
                .with("term", names.get(column))
                .with(
                    "others", IntStream.of(columns.partners(column)).mapToObj(names::get).toList());
        if (learner == Learner.OLS) {
          throw new InputException(
              Message.sentences(List.of(tied, Message.of("formula.collinear.advice"))));
        }
        notes.add(tied);
      }
    }
  }

  private void addNotes(double[] y) {
    List<String> names = coding.names();
    List<String> constant =
        Stream.concat(
                coding.lone().stream(),
                IntStream.range(0, names.size())
                    .filter(i -> Double.isNaN(learnt.weights()[i]))
                    .mapToObj(names::get))
            .toList();
    if (!constant.isEmpty()) {
      notes.add(Message.of("formula.constant").with("names", constant));
    }
    Noise repeats =
        points.stream()
            .map(
                rows ->
                    Noise.of(IntStream.of(rows).mapToDouble(row -> y[row] - fitted[row]).toArray()))
            .reduce(Noise.NONE, Noise::plus);
    Noise misfit = residual.minus(repeats);
    if (learner == Learner.OLS
        && repeats.variance() > 0
        && misfit.isKnown()
        && misfit.chanceOfExceeding(repeats) < MISFIT) {
      notes.add(
          Message.of("formula.misfit")
              .with("times", Math.sqrt(misfit.variance() / residual.variance())));
    }
    if (Arrays.stream(heldOut).allMatch(Double::isNaN)) {
      notes.add(Message.of("formula.untested"));
    }
  }

  /** What was left out, and what weakens the fit. */
  List<Message> notes() {
    return List.copyOf(notes);
  }

  /** The intercept first. A term that cannot be estimated keeps its row. */
  synchronized List<Coefficient> coefficients() {
    if (coefficients == null) {
      List<String> names = coding.names();
      List<Learnt> resampled = learner.isPenalised() ? training.resampled() : List.of();
      Stream<Coefficient> known =
          IntStream.range(sample.formula.intercept() && !learner.isTrees() ? -1 : 0, names.size())
              .mapToObj(
                  column ->
                      coefficient(column < 0 ? "Intercept" : names.get(column), column, resampled));
      coefficients =
          Stream.concat(known, coding.lone().stream().map(Coefficient::unknown)).toList();
    }
    return coefficients;
  }

  private Coefficient coefficient(String name, int column, List<Learnt> resampled) {
    ToDoubleFunction<Learnt> weight =
        each -> column < 0 ? each.intercept() : each.weights()[column];
    double estimate = weight.applyAsDouble(learnt);
    if (Double.isNaN(estimate) || learner.isTrees()) {
      return new Coefficient(
          name, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, estimate);
    }
    if (learner.isPenalised()) {
      double[] drawn = resampled.stream().mapToDouble(weight).filter(Double::isFinite).toArray();
      Interval interval =
          Interval.holding(
              estimate,
              Percentiles.of(drawn, 100 * Interval.ALPHA / 2),
              Percentiles.of(drawn, 100 - 100 * Interval.ALPHA / 2));
      return new Coefficient(
          name,
          estimate,
          Statistic.STD.of(drawn),
          interval.low(),
          interval.high(),
          Double.NaN,
          Double.NaN);
    }
    double[] unit = new double[learnt.weights().length];
    Arrays.setAll(unit, i -> i == column ? 1 : 0);
    double error = Math.sqrt(residual.variance() * columns.variance(column < 0 ? 1 : 0, unit));
    double half = Student.critical(Interval.ALPHA, residual.freedom()) * error;
    return new Coefficient(
        name,
        estimate,
        error,
        estimate - half,
        estimate + half,
        error > 0 ? Student.probability(estimate / error, residual.freedom()) : Double.NaN,
        Double.NaN);
  }

  /** The target at a point, and where nine of ten new measurements would lie. */
  Interval predict(Map<String, Object> point) {
    double[] row = coding.row(point);
    double centre = learnt.at(row);
    double half;
    if (learner == Learner.OLS) {
      half =
          Student.critical(1 - Model.COVERAGE, residual.freedom())
              * Math.sqrt(residual.variance() * (1 + columns.variance(1, row)));
    } else {
      double[] misses =
          IntStream.range(0, heldOut.length)
              .mapToDouble(i -> Math.abs(heldOut[i] - sample.cases.get(i).y()))
              .filter(Double::isFinite)
              .toArray();
      half = misses.length == 0 ? Double.NaN : Percentiles.of(misses, 100 * Model.COVERAGE);
    }
    ModelFormula formula = sample.formula;
    return new Interval(
        formula.back(centre), formula.back(centre - half), formula.back(centre + half));
  }

  /** The change of the response from one point to another; least squares give it a 95% interval. */
  Interval change(Map<String, Object> from, Map<String, Object> to) {
    double[] a = coding.row(from);
    double[] b = coding.row(to);
    double centre = learnt.at(b) - learnt.at(a);
    double[] step = IntStream.range(0, a.length).mapToDouble(i -> b[i] - a[i]).toArray();
    double half =
        learner == Learner.OLS
            ? Student.critical(Interval.ALPHA, residual.freedom())
                * Math.sqrt(residual.variance() * columns.variance(0, step))
            : Double.NaN;
    return new Interval(centre, centre - half, centre + half);
  }

  /**
   * The share of the response's variation that is fitted: about its mean or, with no intercept,
   * about zero.
   */
  double explained() {
    double[] y = training.y();
    return 1
        - residual.squares()
            / (sample.formula.intercept()
                ? Noise.of(y).squares()
                : Arrays.stream(y).map(value -> value * value).sum());
  }

  /** The residuals' standard deviation, for least squares. */
  double deviation() {
    return learner == Learner.OLS ? residual.sd() : Double.NaN;
  }
}
