package dev.servelens.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The promised error rates, on seeded studies whose truth is known. */
class SimulationTest {
  private static final int TRIALS = 400;
  private static final List<String> METRICS =
      List.of("output_tps", "ttft_ms", "ttft_ms_p99", "tpot_ms", "itl_ms", "itl_ms_p99");

  private final Random random = new Random(20_260_301);

  /** One side. Each metric has noise of its own, which is the hardest case for many comparisons. */
  private Dataset side(String name, int repeats, double gain, double... noiseAtLoad) {
    List<BenchRun> runs = new ArrayList<>();
    for (int load = 0; load < noiseAtLoad.length; load++) {
      for (int repeat = 0; repeat < repeats; repeat++) {
        runs.add(run(name + runs.size(), "concurrency=" + (1 << load), gain, noiseAtLoad[load]));
      }
    }
    return Fixtures.dataset(runs);
  }

  private BenchRun run(String id, String settings, double gain, double noise) {
    StringBuilder pairs = new StringBuilder(settings);
    for (String metric : METRICS) {
      double truth = metric.equals("output_tps") ? 100 * gain : 100;
      pairs
          .append(' ')
          .append(metric)
          .append('=')
          .append(truth * (1 + noise * random.nextGaussian()));
    }
    return Fixtures.run(id, pairs.toString());
  }

  private static double rate(Supplier<Compared> trial, Predicate<Compared> event) {
    return Stream.generate(trial).limit(TRIALS).filter(event).count() / (double) TRIALS;
  }

  private static boolean raisesAny(Compared compared) {
    return compared.count(Verdict.BETTER) + compared.count(Verdict.WORSE) > 0;
  }

  @ParameterizedTest
  @CsvSource({"3, 0.03", "2, 0.08 0.08 0.08", "3, 0.03 0.03 0.03 0.03", "3, 0.01 0.02 0.04 0.10"})
  void withNoChangeAtMostOneComparisonInTwentyRaisesAnything(int repeats, String noises) {
    double[] noise = Arrays.stream(noises.split(" ")).mapToDouble(Double::parseDouble).toArray();
    Supplier<Compared> trial =
        () ->
            Comparisons.of(
                side("a", repeats, 1, noise), side("b", repeats, 1, noise), Terms.DEFAULTS);
    assertThat(rate(trial, SimulationTest::raisesAny)).isLessThanOrEqualTo(0.05);
  }

  @Test
  void singleRunsOfVariantsThatDoNothingRaiseNoMore() {
    Supplier<Compared> trial =
        () -> {
          Dataset study =
              Fixtures.dataset(
                  IntStream.range(1, 9)
                      .mapToObj(i -> run("v" + i, "block_size=" + i, 1, 0.02))
                      .toList());
          return Comparisons.withBaseline(
              study, study.baseline().orElseThrow(), config -> true, Terms.DEFAULTS);
        };
    assertThat(rate(trial, SimulationTest::raisesAny)).isLessThanOrEqualTo(0.05);
  }

  @ParameterizedTest
  @CsvSource({"1.25, 1, BETTER", "0.75, 1, WORSE", "1.25, 4, BETTER"})
  void aQuarterIsFoundNineTimesInTenWithThreeRepeats(double gain, int loads, Verdict verdict) {
    double[] noise = DoubleStream.generate(() -> 0.03).limit(loads).toArray();
    Supplier<Compared> trial =
        () -> Comparisons.of(side("a", 3, 1, noise), side("b", 3, gain, noise), Terms.DEFAULTS);
    assertThat(
            rate(trial, compared -> compared.pairs().get(0).changes().get(0).verdict() == verdict))
        .isGreaterThanOrEqualTo(0.9);
  }
}
