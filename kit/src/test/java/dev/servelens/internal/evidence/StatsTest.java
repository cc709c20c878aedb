package dev.servelens.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class StatsTest {
  @Test
  void studentMatchesThePrintedTable() {
    assertThat(Student.critical(0.05, 4)).isCloseTo(2.776, within(0.001));
    assertThat(Student.critical(0.01, 10)).isCloseTo(3.169, within(0.001));
    assertThat(Student.probability(-2.776, 4)).isCloseTo(0.05, within(0.0001));
  }

  @Test
  void anIntervalNeedsThreePositiveRepeats() {
    assertThat(Interval.ofRepeats(10.5, new double[] {10, 11})).isEmpty();
    assertThat(Interval.ofRepeats(10, new double[] {0, 10, 11})).isEmpty();
    Interval interval = Interval.ofRepeats(110, new double[] {100, 110, 121}).orElseThrow();
    double half = 4.3027 * Math.log(1.1) / Math.sqrt(3);
    assertThat(interval.centre()).isEqualTo(110);
    assertThat(interval.low()).isCloseTo(110 * Math.exp(-half), within(0.01));
    assertThat(interval.high()).isCloseTo(110 * Math.exp(half), within(0.01));
  }

  @Test
  void theSignTestIsExact() {
    assertThat(SignTest.probability(5, 5)).isEqualTo(1);
    assertThat(SignTest.probability(0, 6)).isCloseTo(2.0 / 64, within(1e-12));
    assertThat(SignTest.probability(9, 1)).isCloseTo(22.0 / 1024, within(1e-12));
  }

  @Test
  void theLevelRisesWithTheNumberOfDiscoveries() {
    assertThat(Multiplicity.level(new double[] {0.3, 0.9, 0.04, 0.5}, 0.04)).isEqualTo(0.01);
    assertThat(Multiplicity.level(new double[] {0.025, 0.9, 0.001, 0.028}, 0.04)).isEqualTo(0.03);
  }

  @Test
  void agreementLeavesOutTheVariantsThatMoved() {
    Majority agreement =
        Majority.among(new double[] {500, 640, 501, 499, 502, 300}, 4).orElseThrow();
    assertThat(agreement.members()).containsExactly(0, 2, 3, 4);
    assertThat(agreement.noise().sd()).isCloseTo(0.0026, within(0.0001));
    assertThat(agreement.noise().freedom()).isEqualTo(2);
  }

  @Test
  void borrowingNeverShrinksTheNoiseThatTheGroupsShow() {
    LogSample noisy = LogSample.of(new double[] {80, 100, 125});
    Difference contrast = Difference.of(noisy, noisy, new Noise(0.002, 20), 0.001).orElseThrow();
    assertThat(contrast.borrowed()).isFalse();
    assertThat(contrast.sd()).isCloseTo(Math.log(1.25), within(1e-9));
  }
}
