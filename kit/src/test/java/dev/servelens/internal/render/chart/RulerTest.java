package dev.servelens.internal.render.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.Tick;
import org.jfree.chart.ui.RectangleEdge;
import org.junit.jupiter.api.Test;

class RulerTest {
  private static List<String> labels(Ruler ruler, RectangleEdge edge, int length) {
    Graphics2D graphics = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
    List<?> ticks =
        ruler
            .axis()
            .refreshTicks(
                graphics, new AxisState(), new Rectangle2D.Double(0, 0, length, length), edge);
    return ticks.stream().map(tick -> ((Tick) tick).getText()).toList();
  }

  private static List<String> across(Chart.Axis axis, int length, double... values) {
    return labels(Ruler.across(axis, values), RectangleEdge.BOTTOM, length);
  }

  private static List<String> upward(Unit unit, int length, double... values) {
    Chart.Axis axis = new Chart.Axis(Message.verbatim("y"), unit, Chart.Scale.LINEAR);
    return labels(Ruler.upward(axis, values, false), RectangleEdge.LEFT, length);
  }

  /** The share of the axis that lies between two values. */
  private static double apart(Ruler ruler, double from, double to) {
    Rectangle2D unit = new Rectangle2D.Double(0, 0, 1, 1);
    return ruler.axis().valueToJava2D(to, unit, RectangleEdge.BOTTOM)
        - ruler.axis().valueToJava2D(from, unit, RectangleEdge.BOTTOM);
  }

  @Test
  void doublingsAreEvenlySpaced() {
    double[] budgets = {256, 512, 2048, 1024};
    Ruler ruler = Ruler.across(Documents.LOAD, budgets);
    assertThat(across(Documents.LOAD, 600, budgets)).containsExactly("256", "512", "1024", "2048");
    assertThat(apart(ruler, 1024, 2048)).isCloseTo(apart(ruler, 256, 512), within(1e-9));
  }

  @Test
  void manyValuesGetTicksAtPowersOfTwo() {
    assertThat(across(Documents.LOAD, 600, IntStream.rangeClosed(1, 40).asDoubleStream().toArray()))
        .containsExactly("1", "2", "4", "8", "16", "32");
  }

  @Test
  void zeroAndAnUnlimitedRateKeepTheirPlaces() {
    double[] rates = {0, 4, 8, Double.POSITIVE_INFINITY};
    assertThat(across(Documents.LOAD, 600, rates)).containsExactly("0", "4", "8", "∞");
    assertThat(DoubleStream.of(rates).map(Ruler.across(Documents.LOAD, rates)::place).toArray())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void sharesArePercentagesAndCountsAreWhole() {
    assertThat(upward(Unit.SHARE, 120, 0.1, 0.62)).containsExactly("0%", "20%", "40%", "60%");
    assertThat(upward(Unit.COUNT, 250, 0, 1)).containsExactly("0", "1");
  }

  @Test
  void noiseDoesNotFillTheChart() {
    assertThat(apart(Ruler.upward(Documents.SPEED, new double[] {1000, 1001}, false), 1000, 1001))
        .isLessThan(0.02);
  }

  @Test
  void timesAreRoundAndNameTheDayAtMidnight() {
    assertThat(
            across(
                Documents.TIME,
                300,
                Documents.NOON + 10 * 3_600_000,
                Documents.NOON + 14 * 3_600_000))
        .containsExactly("22:00", "23:00", "03-05", "01:00", "02:00");
  }

  @Test
  void aYearThatNoFileStatedIsNotShown() {
    assertThat(ClockAxis.day(Moment.parse("--04-02T05:32:13Z").orElseThrow().millis()))
        .contains("04-02");
    assertThat(ClockAxis.day(90_000)).isEmpty();
  }
}
