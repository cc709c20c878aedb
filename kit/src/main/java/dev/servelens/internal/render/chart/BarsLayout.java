package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Lays out bars with their names to the left, or above on a narrow page, and values to the right.
 */
final class BarsLayout {
  private static final int MOST_BARS = 40;
  private static final int MOST_LINES = 3;
  private static final int LONGEST_VALUE = 18;
  private static final int ROOM_FOR_AXIS = 48;

  /** An interval may take the axis to this many times the longest bar, and no further. */
  private static final double MOST_STRETCH = 4;

  private static final double SHARE_FOR_NAMES = 0.42;

  private BarsLayout() {}

  static Layout of(Chart.Bars chart, Words words, int width) {
    List<Chart.Bar> bars = chart.bars().stream().limit(MOST_BARS).toList();
    int cut = chart.bars().size() - bars.size();
    if (bars.isEmpty()) {
      return Layout.EMPTY;
    }
    return new Layout(
        List.of(),
        List.of(draw(chart, bars, words, width)),
        cut == 0 ? Optional.empty() : Optional.of(Message.of("chart.bars_cut").with("n", cut)));
  }

  private static Drawing draw(Chart.Bars chart, List<Chart.Bar> bars, Words words, int width) {
    boolean above = width == Layout.NARROW;
    ChartText.Ink ink = ChartText.Ink.TEXT;
    List<List<String>> names =
        bars.stream()
            .map(
                bar ->
                    ink.wrap(
                        words.heading(bar.label()),
                        above ? width - 16 : width * SHARE_FOR_NAMES,
                        MOST_LINES))
            .toList();
    List<String> values = bars.stream().map(bar -> value(bar.value(), chart.value())).toList();
    int nameHeight = names.stream().mapToInt(List::size).max().orElse(1) * ChartText.LINE;
    int row = above ? nameHeight + 26 : nameHeight + 11;
    int drop = above ? nameHeight / 2 : 0;
    int left = above ? 14 : widest(names.stream().flatMap(List::stream)) + 14;
    int length = width - left - widest(values.stream()) - 14;
    int height = row * bars.size();
    Ruler ruler = Rulers.along(chart.value(), reach(bars, chart.base()), length);

    Drawing.Builder drawing = new Drawing.Builder();
    drawing.add(
        new BarMarks(length, height, drop, ruler, chart.base(), bars), left, Marks.OVERHANG);
    for (int i = 0; i < bars.size(); i++) {
      double middle = Marks.OVERHANG + (i + 0.5) * row + drop;
      if (above) {
        drawing.lines(
            names.get(i),
            left + 3,
            middle - 9 - names.get(i).size() * ChartText.LINE / 2.0,
            ChartText.Anchor.START,
            ink);
      } else {
        drawing.lines(names.get(i), left - 12, middle, ChartText.Anchor.END, ink);
      }
      drawing.add(
          new Spot(
              width / 2.0,
              middle - drop,
              width,
              row,
              tip(bars.get(i), chart.value(), words),
              bars.get(i).origins()));
      drawing.lines(List.of(values.get(i)), width - 1, middle, ChartText.Anchor.END, ink);
    }
    int bottom = height + Marks.OVERHANG + 6;
    return drawing
        .ticksUnder(ruler, left, length, bottom)
        .nameUnder(words.heading(chart.value().label(), chart.value().unit()), left, length, bottom)
        .build(width, height + Marks.OVERHANG + ROOM_FOR_AXIS);
  }

  /** An absurdly long number is given with an exponent, so that it leaves room for the bars. */
  private static String value(double value, Chart.Axis axis) {
    String text = Numbers.inUnit(value, axis.unit());
    return text.length() > LONGEST_VALUE ? Rulers.label(value, axis) : text;
  }

  private static double[] reach(List<Chart.Bar> bars, double base) {
    double limit =
        MOST_STRETCH
            * bars.stream()
                .mapToDouble(bar -> Math.abs(bar.value() - base))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    DoubleUnaryOperator held =
        end -> limit > 0 ? Math.max(base - limit, Math.min(base + limit, end)) : end;
    return bars.stream()
        .flatMapToDouble(
            bar ->
                DoubleStream.of(
                    base,
                    bar.value(),
                    held.applyAsDouble(bar.low()),
                    held.applyAsDouble(bar.high())))
        .toArray();
  }

  private static String tip(Chart.Bar bar, Chart.Axis axis, Words words) {
    Object figure = Spot.figure(bar.value(), bar.low(), bar.high(), axis.unit());
    return words.heading(bar.label())
        + "\n"
        + words.text(Message.of("vocab.verbatim").with("text", figure));
  }

  private static int widest(Stream<String> texts) {
    return (int) Math.ceil(texts.mapToDouble(ChartText.Ink.TEXT::width).max().orElse(0));
  }
}
