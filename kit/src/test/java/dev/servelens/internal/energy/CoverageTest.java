package dev.servelens.internal.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.study.gpu.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CoverageTest {
  /**
   * A sample each second, but none strictly within the gaps, which are written {@code from..to}.
   */
  private static Series sampled(int seconds, String gaps) {
    TreeSet<Long> times =
        LongStream.rangeClosed(-30, seconds + 30)
            .map(second -> second * 1000)
            .boxed()
            .collect(Collectors.toCollection(TreeSet::new));
    for (String gap : gaps == null ? new String[0] : gaps.split(" ")) {
      long[] ends =
          Arrays.stream(gap.split("\\.\\."))
              .mapToLong(end -> Math.round(Double.parseDouble(end) * 1000))
              .toArray();
      times.subSet(ends[0], ends[1]).clear();
      times.addAll(List.of(ends[0], ends[1]));
    }
    return series(times.stream().mapToDouble(time -> time / 1000.0).toArray(), time -> 100);
  }

  private static Series series(double[] seconds, DoubleUnaryOperator watts) {
    double none = Double.NaN;
    return Series.of(
        "0",
        Arrays.stream(seconds)
            .mapToObj(
                second ->
                    new GpuReading(
                        Origin.NONE,
                        "0",
                        "",
                        Moment.ofUnix(second),
                        watts.applyAsDouble(second),
                        none,
                        none,
                        none,
                        none,
                        none,
                        none))
            .toList());
  }

  private static LoadWindow window(double from, double to) {
    return new LoadWindow(Math.round(from * 1000), Math.round(to * 1000), true);
  }

  @ParameterizedTest(name = "case {0}")
  @CsvSource(
      textBlock =
          """
      1, 3640, , 0, true, true
      2, 3640, 100..103.26 200..203.10, 6.36, false, true
      3, 3640, -20..-16.78, 0, true, true
      4, 60, 10..13.26, 3.26, false, false
      5, 600, 10..13, 0, true, true
      6, 600, 10..13.25, 3.25, false, false
      7, 700, 10..13.5, 3.5, false, true
      8, 3640, 10..20, 10, false, true
      9, 3640, 10..20.5, 10.5, false, false
      10, 3640, 10..13.5 20..23.5 30..33.5 40..43.5 50..53.5, 17.5, false, true
      11, 3640, 10..13.5 20..23.5 30..33.5 40..43.5 50..53.5 60..63.5, 21, false, false
      12, 600, -3..1, 4, false, false
      13, 3640, -11..1, 12, false, false
      14, 600, -4..0, 0, true, true
      15, 3640, 3639..3643, 4, false, true
      """)
  void workedCases(
      int number, int seconds, String gaps, double counted, boolean strict, boolean budget) {
    LoadWindow window = window(0, seconds);
    Coverage coverage = Coverage.of(sampled(seconds, gaps), window, 1).orElseThrow();
    assertThat(coverage.overlong() / 1000.0).isEqualTo(counted);
    assertThat(CoverageRule.STRICT.faults(coverage, window).isEmpty()).isEqualTo(strict);
    assertThat(CoverageRule.BUDGET.faults(coverage, window).isEmpty()).isEqualTo(budget);
  }

  @Test
  void case16IsNotBracketed() {
    Series series = sampled(60, null);
    assertThat(Coverage.of(series, window(-30.001, 60), 1)).isEmpty();
    assertThat(Coverage.of(series, window(0, 90.001), 1)).isEmpty();
    assertThat(Coverage.of(series, window(-30, 90), 1)).isPresent();
  }

  @ParameterizedTest
  @CsvSource({"10..13 20..23 30..32, false", "10..13 20..23 30..33, true"})
  void lossIsMoreThanOneIntervalInTwenty(String gaps, boolean lost) {
    LoadWindow window = window(0, 100);
    for (double interval : new double[] {1, Double.NaN}) {
      Coverage coverage = Coverage.of(sampled(100, gaps), window, interval).orElseThrow();
      assertThat(CoverageRule.STRICT.faults(coverage, window)).isEmpty();
      assertThat(CoverageRule.STRICT_LOSS.faults(coverage, window))
          .isEqualTo(lost ? List.of(PowerFault.SAMPLE_LOSS_EXCEEDED) : List.of());
    }
  }

  @Test
  void theEdgesAreInterpolated() {
    Series ramp = series(new double[] {0, 2, 3, 5}, second -> 100 * second);
    assertThat(PowerCurve.joules(ramp, window(1, 4))).isCloseTo(750, within(1e-9));
    assertThat(PowerCurve.joules(ramp, window(0.5, 1.5))).isCloseTo(100, within(1e-9));
  }

  @Test
  void theP90IsWeightedByTimeOverTheSummedCurve() {
    Series ramp = series(new double[] {0, 0.1, 0.2, 0.3, 10}, second -> 100 * second);
    Series flat = series(new double[] {0, 7, 10}, second -> 50);
    assertThat(PowerCurve.quantile(List.of(ramp, flat), window(0, 10), 0.9))
        .isCloseTo(950, within(1e-6));
  }

  @Test
  void theErrorBoundIsTheRangeTimesTheBlindTime() {
    Series step = series(new double[] {0, 1, 5, 6, 9.5, 10}, second -> second < 5 ? 100 : 300);
    assertThat(DeviceEnergy.of(step, window(0, 10), null).errorJoules()).isEqualTo(200 * 7.5);
    assertThat(DeviceEnergy.of(step, window(0, 1), null).errorJoules()).isEqualTo(200);
  }

  @Test
  void anUnknownRuleIsRefusedWithTheKnownOnes() {
    assertThat(CoverageRule.chosen(Optional.empty())).isEqualTo(CoverageRule.BUDGET);
    assertThat(CoverageRule.chosen(Optional.of(Stated.typed("Strict + loss"))))
        .isEqualTo(CoverageRule.STRICT_LOSS);
    assertThatThrownBy(() -> CoverageRule.chosen(Optional.of(Stated.typed("lax"))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("strict_loss");
  }
}
