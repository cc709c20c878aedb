package dev.servelens.internal.fit.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.fit.Fitted;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Simulation;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
  private static final Fitted QUIET =
      Simulation.throughput(Simulation.grid(0.005, new Random(1), ""));

  private static Prediction predict(String settings) {
    return QUIET.model().predict(Simulation.point(QUIET, settings));
  }

  @Test
  void predictsASimulatedServerBetweenItsMeasuredSettings() {
    for (int concurrency : new int[] {2, 8, 32}) {
      for (int budget : new int[] {256, 1024}) {
        Prediction prediction =
            predict("concurrency=" + concurrency + " max_num_batched_tokens=" + budget);
        assertThat(prediction.value())
            .isCloseTo(Simulation.truth(concurrency, budget).outputTps(), withinPercentage(6));
        assertThat(prediction.extrapolated()).isFalse();
      }
    }
  }

  @Test
  void followsTheServerBeyondTheRangeAndSaysSo() {
    Prediction beyond = predict("concurrency=256 max_num_batched_tokens=2048");

    assertThat(beyond.value())
        .isCloseTo(Simulation.truth(256, 2048).outputTps(), withinPercentage(12));
    assertThat(beyond.outside()).containsExactly("concurrency");
    assertThat(beyond.deviation())
        .isGreaterThan(predict("concurrency=64 max_num_batched_tokens=2048").deviation());
  }

  @Test
  void aSettingThatNeverVariedIsAnExtrapolationWithAWideInterval() {
    Prediction prediction = predict("concurrency=16 max_num_batched_tokens=512 tp=4");

    assertThat(prediction.outside()).containsExactly("tp");
    assertThat(prediction.high() / prediction.low()).isGreaterThan(1.8);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.02, 0.08})
  void ninetyPercentIntervalsHoldAboutNineInTenNewRuns(double noise) {
    Random random = new Random(2);
    int held = 0;
    double width = 0;
    int studies = 20;
    int tests = 15;
    for (int study = 0; study < studies; study++) {
      Fitted fitted =
          Simulation.throughput(Stream.generate(() -> scattered(noise, random)).limit(24).toList());
      for (int test = 0; test < tests; test++) {
        BenchRun fresh = scattered(noise, random);
        Prediction prediction = fitted.smoothModel().predict(new Inputs(fresh.settings().values()));
        double measured = fresh.value(Metric.OUTPUT_TPS).orElseThrow();
        held += prediction.low() <= measured && measured <= prediction.high() ? 1 : 0;
        width += prediction.deviation();
      }
    }
    assertThat(held / (double) (studies * tests)).isBetween(0.85, 0.97);
    assertThat(width / (studies * tests)).isBetween(noise, 2 * noise);
  }

  @Test
  void oneSlowRunDoesNotDragTheCurve() {
    List<BenchRun> runs = new ArrayList<>(Simulation.grid(0.005, new Random(3), ""));
    double truth = Simulation.truth(8, 512).outputTps();
    runs.add(
        Fixtures.run(
            "slow",
            "engine=vllm model=acme/small input_len=600 output_len=60 concurrency=8 num_prompts=32 max_num_batched_tokens=512 output_tps="
                + 0.7 * truth));
    Fitted fitted = Simulation.throughput(runs);

    assertThat(
            fitted
                .model()
                .predict(Simulation.point(fitted, "concurrency=8 max_num_batched_tokens=1024"))
                .value())
        .isCloseTo(Simulation.truth(8, 1024).outputTps(), withinPercentage(6));
  }

  @Test
  void theRegressionRecoversKnownExponentsAndWinsWhereItIsTheTruth() {
    Random random = new Random(4);
    List<BenchRun> runs = new ArrayList<>();
    for (int concurrency = 1; concurrency <= 32; concurrency *= 2) {
      for (int depth = 100; depth <= 100_000; depth *= 10) {
        for (boolean cached : List.of(false, true)) {
          double value =
              40
                  * Math.pow(concurrency, 1.3)
                  * Math.pow(depth, 0.25)
                  * (cached ? 1.5 : 1)
                  * Math.exp(0.01 * random.nextGaussian());
          runs.add(
              Fixtures.run(
                  "r" + runs.size(),
                  "concurrency="
                      + concurrency
                      + " depth="
                      + depth
                      + " prefix_caching="
                      + cached
                      + " output_tps="
                      + value));
        }
      }
    }
    Model model = Simulation.throughput(runs).model();
    Map<String, Term> terms =
        model.terms().stream().collect(Collectors.toMap(Term::name, term -> term));

    Map.of(
            "log(effective_batch)",
            1.3,
            "log(depth)",
            0.25,
            "prefix_caching=true",
            Math.log(1.5),
            "log(effective_batch):log(depth)",
            0.0)
        .forEach(
            (name, truth) -> {
              assertThat(truth).as(name).isBetween(terms.get(name).low(), terms.get(name).high());
              assertThat(terms.get(name).high() - terms.get(name).low()).as(name).isLessThan(0.02);
            });
    assertThat(model.chosen().method()).isEqualTo(Method.LOG_LINEAR);
    assertThat(model.trials()).extracting(Trial::method).containsExactly(Method.values());
  }

  @Test
  void theScalabilityLawRecoversACurveThatTurnsBack() {
    List<BenchRun> runs =
        IntStream.of(1, 2, 4, 8, 16, 32, 64, 128, 256)
            .mapToObj(n -> Fixtures.run("n" + n, "concurrency=" + n + " output_tps=" + law(n)))
            .toList();
    Fitted fitted = Simulation.throughput(runs);
    Usl usl = new Usl(fitted.sweep().observations());

    assertThat(Math.exp(usl.log(Simulation.point(fitted, "concurrency=200"))))
        .isCloseTo(law(200), withinPercentage(2));
  }

  @Test
  void repeatsAreHeldOutTogether() {
    Random random = new Random(5);
    List<BenchRun> runs = new ArrayList<>();
    for (int concurrency = 1; concurrency <= 20; concurrency++) {
      String pairs =
          "concurrency="
              + concurrency
              + " output_tps="
              + 100 * Math.exp(0.5 * random.nextGaussian());
      IntStream.range(0, 5).forEach(repeat -> runs.add(Fixtures.run("r" + runs.size(), pairs)));
    }

    // Pure noise with exact repeats: a method that saw a repeat of its test point would not err.
    assertThat(Simulation.throughput(runs).model().trials())
        .allSatisfy(trial -> assertThat(trial.error(50)).isGreaterThan(0.15));
  }

  @Test
  void theSameRunsGiveTheSameErrors() {
    Model again = Simulation.throughput(Simulation.grid(0.005, new Random(1), "")).model();

    assertThat(again.trials().stream().map(Trial::meanError))
        .containsExactlyElementsOf(QUIET.model().trials().stream().map(Trial::meanError).toList());
  }

  @Test
  void choleskySolvesAndInverts() {
    Cholesky factor = new Cholesky(new double[][] {{4}, {2, 10}, {-2, 5, 6}});

    assertThat(factor.solve(new double[] {2, 37, 26}))
        .containsExactly(new double[] {1, 2, 3}, within(1e-12));
    assertThat(factor.inverse()[2])
        .containsExactly(new double[] {5 / 6.0, -2 / 3.0, 1}, within(1e-12));
  }

  private static double law(int n) {
    return 50.0 * n / (1 + 0.03 * (n - 1) + 4e-4 * n * (n - 1));
  }

  private static BenchRun scattered(double noise, Random random) {
    return Simulation.run(
        (int) Math.pow(2, 6 * random.nextDouble()),
        (int) (128 * Math.pow(2, 4 * random.nextDouble())),
        noise,
        random,
        "");
  }
}
