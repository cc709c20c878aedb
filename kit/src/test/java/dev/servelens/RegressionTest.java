package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.testing.Fixtures;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.Row;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class RegressionTest {
  /** Longley's figures (1967), in the order of NIST's Statistical Reference Datasets. */
  private static final Table LONGLEY =
      Table.create(
          "longley",
          DoubleColumn.create(
              "y", 60323, 61122, 60171, 61187, 63221, 63639, 64989, 63761, 66019, 67857, 68169,
              66513, 68655, 69564, 69331, 70551),
          DoubleColumn.create(
              "x1", 83, 88.5, 88.2, 89.5, 96.2, 98.1, 99, 100, 101.2, 104.6, 108.4, 110.8, 112.6,
              114.2, 115.7, 116.9),
          DoubleColumn.create(
              "x2", 234289, 259426, 258054, 284599, 328975, 346999, 365385, 363112, 397469, 419180,
              442769, 444546, 482704, 502601, 518173, 554894),
          DoubleColumn.create(
              "x3", 2356, 2325, 3682, 3351, 2099, 1932, 1870, 3578, 2904, 2822, 2936, 4681, 3813,
              3931, 4806, 4007),
          DoubleColumn.create(
              "x4", 1590, 1456, 1616, 1650, 3099, 3594, 3547, 3350, 3048, 2857, 2798, 2637, 2552,
              2514, 2572, 2827),
          DoubleColumn.create(
              "x5", 107608, 108632, 109773, 110929, 112075, 113270, 115094, 116219, 117388, 118734,
              120445, 121950, 123366, 125368, 127852, 130081),
          DoubleColumn.create("x6", IntStream.rangeClosed(1947, 1962).asDoubleStream()));

  private static final String ALL = "y ~ x1 + x2 + x3 + x4 + x5 + x6";

  /** y is 3 + 2a exactly, b is twice a, and c never varies. */
  private static final Table LINE =
      Table.create(
          "line",
          DoubleColumn.create("a", IntStream.rangeClosed(1, 40).asDoubleStream()),
          DoubleColumn.create("b", IntStream.rangeClosed(1, 40).mapToDouble(a -> 2 * a)),
          DoubleColumn.create("c", IntStream.rangeClosed(1, 40).mapToDouble(a -> 7)),
          DoubleColumn.create("idle", IntStream.rangeClosed(1, 40).mapToDouble(a -> a * 7 % 5)),
          StringColumn.create(
              "side", IntStream.rangeClosed(1, 40).mapToObj(a -> a % 2 == 0 ? "even" : "odd")),
          DoubleColumn.create("y", IntStream.rangeClosed(1, 40).mapToDouble(a -> 3 + 2 * a)));

  @ParameterizedTest
  @CsvSource({
    "0, -3482258.63459582, 890420.383607373",
    "1, 15.0618722713733, 84.9149257747669",
    "2, -0.0358191792925910, 0.0334910077722432",
    "3, -2.02022980381683, 0.488399681651699",
    "4, -1.03322686717359, 0.214274163161675",
    "5, -0.0511041056535807, 0.226073200069370",
    "6, 1829.15146461355, 455.478499142212"
  })
  void givesNistsCertifiedValues(int term, double estimate, double error) {
    Row row = Fit.of(LONGLEY, ALL).terms().row(term);

    assertThat(row.getNumber("estimate")).isCloseTo(estimate, withinPercentage(1e-6));
    assertThat(row.getNumber("std_error")).isCloseTo(error, withinPercentage(1e-5));
  }

  @Test
  void givesNistsResidualFigures() {
    Row row = Fit.of(LONGLEY, ALL).summary().row(0);

    assertThat(row.getNumber("residual_sd")).isCloseTo(304.854073561965, withinPercentage(1e-6));
    assertThat(row.getNumber("r_squared")).isCloseTo(0.995479004577296, within(1e-10));
  }

  @Test
  void ridgeIsScikitLearnsOnStandardisedTerms() {
    Fit fit =
        Servelens.read(Fixtures.H200)
            .fit(
                "log(output_tps) ~ log(max_num_batched_tokens) + log(concurrency) + log(max_num_seqs)")
            .using("ridge", 5);

    assertThat(
            fit.terms().doubleColumn("estimate").inRange(1, 4).asList().stream()
                .mapToDouble(each -> each)
                .toArray())
        .containsExactly(new double[] {0.18799273, 0.29310153, 0.02333125}, within(1e-8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "y ~ a * idle; Intercept a idle a:idle",
        "y ~ a * idle - a:idle - 1; a idle",
        "y ~ (a + idle + side)^2 - a:side - idle:side; Intercept a idle side[odd] a:idle",
        "y ~ a + C(idle); Intercept a C(idle)[1] C(idle)[2] C(idle)[3] C(idle)[4]"
      })
  void expandsTerms(String formula, String terms) {
    assertThat(Fit.of(LINE, formula).terms().stringColumn("term").asList())
        .containsExactlyInAnyOrder(terms.split(" "));
  }

  @Test
  void anExactLawIsFoundAndAPointBeyondTheDataIsMarked() {
    Fit fit = Fit.of(LINE, "y ~ a + c");
    Table predicted = fit.predict("a=10.5", "a=100");

    assertThat(fit.estimate("a").value()).isCloseTo(2, within(1e-10));
    assertThat(predicted.doubleColumn("predicted").asDoubleArray())
        .containsExactly(new double[] {24, 203}, within(1e-8));
    assertThat(predicted.booleanColumn("extrapolated").asList()).containsExactly(false, true);
    assertThat(fit.warnings(Language.ENGLISH)).anyMatch(text -> text.contains("same in every run"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ridge", "lasso", "forest", "boosting"})
  void everyMethodLearnsALineTheSameWayEachTime(String method) {
    Supplier<Double> predicted =
        () ->
            Fit.of(LINE, "y ~ a + idle")
                .using(method)
                .predict("a=20, idle=0")
                .doubleColumn("predicted")
                .get(0);

    assertThat(predicted.get())
        .isCloseTo(43, withinPercentage(8))
        .isCloseTo(predicted.get(), within(1e-9));
  }

  @Test
  void heldOutErrorIsNotFlatteredByRepeats() {
    Random random = new Random(7);
    double[] levels = random.doubles(30, 50, 150).toArray();
    Table noise =
        Table.create(
            "noise",
            DoubleColumn.create("a", IntStream.range(0, 150).mapToDouble(i -> i % 30)),
            DoubleColumn.create("y", IntStream.range(0, 150).mapToDouble(i -> levels[i % 30])));

    assertThat(Fit.of(noise, "y ~ a").using("forest").summary().row(0).getNumber("held_out_error"))
        .isGreaterThan(0.15);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "y ~ a + b; follows exactly from",
        "y ~ C(a); too few points",
        "y ~ c; Nothing can be fitted",
        "y ~ aa; Did you mean",
        "y ~ a +; ends too early",
        "y ~ cube(a); There is no function",
        "y ~ a / b; inside I(",
        "y ~ log(side); holds text"
      })
  void refusesInPlainWords(String formula, String words) {
    assertThatThrownBy(() -> Fit.of(LINE, formula).terms())
        .isInstanceOf(ServelensException.class)
        .hasMessageContaining(words);
  }

  @Test
  void aPredictionIgnoresNothingThatItIsGiven() {
    assertThatThrownBy(() -> Fit.of(LINE, "y ~ a").predict("a=1, idle=3"))
        .hasMessageContaining("does not use");
    assertThatThrownBy(() -> Fit.of(LINE, "y ~ a + side").predict("a=1, side=top"))
        .hasMessageContaining("The levels are");
  }

  @Test
  void anyFormulaIsFittedOrRefusedAndNeverCrashes() {
    String[] parts =
        "a b c idle side log( C( I( max( ( ) + - * : ^ / , ~ ` 0 1 2 1e999 .".split(" ");
    Random random = new Random(1);
    int fitted = 0;
    for (int i = 0; i < 3000; i++) {
      String formula =
          random
              .ints(1 + random.nextInt(7), 0, parts.length)
              .mapToObj(part -> parts[part])
              .collect(Collectors.joining(" ", "y ~ ", ""));
      try {
        fitted += Math.min(1, Fit.of(LINE, formula).terms().rowCount());
      } catch (ServelensException refusal) {
        assertThat(refusal.getMessage(Language.CHINESE)).as(formula).containsPattern("\\p{IsHan}");
      }
    }
    assertThat(fitted).isGreaterThan(50);
    assertThatThrownBy(() -> Fit.of(LINE, "y ~ " + "(".repeat(100_000)))
        .isInstanceOf(ServelensException.class);
  }
}
