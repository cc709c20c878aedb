package dev.servelens.internal.render.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RulersTest {
  private static List<String> labels(Ruler ruler) {
    return ruler.ticks().stream().map(Ruler.Tick::label).toList();
  }

  private static Chart.Axis linear(Unit unit) {
    return new Chart.Axis(Message.verbatim("y"), unit, Chart.Scale.LINEAR);
  }

  @Test
  void doublingsAreEvenlySpaced() {
    Ruler ruler = Rulers.across(Documents.LOAD, new double[] {256, 512, 2048, 1024}, 600);
    assertThat(labels(ruler)).containsExactly("256", "512", "1024", "2048");
    assertThat(ruler.place(2048) - ruler.place(1024))
        .isCloseTo(ruler.place(512) - ruler.place(256), within(1e-9));
  }

  @Test
  void manyValuesGetTicksAtPowersOfTwo() {
    assertThat(
            labels(
                Rulers.across(
                    Documents.LOAD, IntStream.rangeClosed(1, 40).asDoubleStream().toArray(), 600)))
        .containsExactly("1", "2", "4", "8", "16", "32");
  }

  @Test
  void zeroAndAnUnlimitedRateKeepTheirPlaces() {
    Ruler ruler =
        Rulers.across(Documents.LOAD, new double[] {0, 4, 8, Double.POSITIVE_INFINITY}, 600);
    assertThat(labels(ruler)).containsExactly("0", "4", "8", "∞");
    assertThat(DoubleStream.of(0, 4, 8, Double.POSITIVE_INFINITY).map(ruler::place).toArray())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void sharesArePercentagesAndCountsAreWhole() {
    assertThat(labels(Rulers.upward(linear(Unit.SHARE), new double[] {0.1, 0.62}, 120, false)))
        .containsExactly("0%", "20%", "40%", "60%");
    assertThat(labels(Rulers.upward(linear(Unit.COUNT), new double[] {0, 1}, 250, false)))
        .containsExactly("0", "1");
  }

  @Test
  void noiseDoesNotFillTheChart() {
    Ruler ruler = Rulers.upward(Documents.SPEED, new double[] {1000, 1001}, 250, false);
    assertThat(ruler.fraction(1001) - ruler.fraction(1000)).isLessThan(0.02);
  }

  @Test
  void timesAreRoundAndNameTheDayAtMidnight() {
    double[] night = {Documents.NOON + 10 * 3_600_000, Documents.NOON + 14 * 3_600_000};
    assertThat(labels(Rulers.across(Documents.TIME, night, 300)))
        .containsExactly("22:00", "23:00", "03-05", "01:00", "02:00");
  }

  @Test
  void aYearThatNoFileStatedIsNotShown() {
    assertThat(ClockTicks.day(Moment.parse("--04-02T05:32:13Z").orElseThrow().millis()))
        .contains("04-02");
    assertThat(ClockTicks.day(90_000)).isEmpty();
  }
}
