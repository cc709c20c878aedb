package dev.servelens.internal.check;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Each target's metric against the load, with the limit drawn in. */
final class TargetChart {
  private static final int MOST_LINES = 6;
  private static final int MOST_TARGETS = 4;
  private static final double WIDE_RANGE = 30;

  private TargetChart() {}

  /** Empty unless some configuration was measured at several loads. */
  static Optional<Chart> of(Scorecard scorecard) {
    String load =
        sweeps(scorecard, Setting.CONCURRENCY).isEmpty()
            ? Setting.REQUEST_RATE
            : Setting.CONCURRENCY;
    List<List<Card>> sweeps = sweeps(scorecard, load);
    List<Chart.Facet> facets =
        IntStream.range(0, Math.min(MOST_TARGETS, scorecard.targets().size()))
            .mapToObj(target -> facet(sweeps, target, load))
            .flatMap(Optional::stream)
            .toList();
    return facets.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Chart.Plot(
                Message.of("check.chart.targets"),
                new Chart.Axis(Setting.label(load), Unit.NONE, Chart.Scale.LOG2),
                facets));
  }

  /** Lines along which only this load varies; of too many, those with the most passing cells. */
  private static List<List<Card>> sweeps(Scorecard scorecard, String load) {
    List<Card> loaded =
        scorecard.cards().stream()
            .filter(card -> Double.isFinite(x(card, load)) && x(card, load) > 0)
            .toList();
    return Performance.grouped(
            loaded,
            card ->
                List.of(
                    card.cell().series(),
                    card.cell().load().only(name -> !name.equals(load)).values()))
        .stream()
        .filter(cards -> cards.size() > 1)
        .sorted(Comparator.comparingLong(cards -> -cards.stream().filter(Card::passes).count()))
        .limit(MOST_LINES)
        .toList();
  }

  private static double x(Card card, String load) {
    return card.cell().settings().number(load).orElse(Double.NaN);
  }

  private static Optional<Chart.Facet> facet(List<List<Card>> sweeps, int index, String load) {
    List<Chart.Series> series = new ArrayList<>();
    List<String> varying =
        Settings.varying(sweeps.stream().map(cards -> client(cards, load)).toList());
    for (List<Card> cards : sweeps) {
      List<Chart.Dot> dots =
          cards.stream()
              .flatMap(
                  card ->
                      card
                          .marks()
                          .get(index)
                          .value()
                          .map(value -> Chart.Dot.at(x(card, load), value.value()))
                          .stream())
              .toList();
      Settings apart = client(cards, load).only(varying::contains);
      String name = cards.get(0).cell().config() + (apart.isEmpty() ? "" : ", " + apart);
      if (!dots.isEmpty()) {
        series.add(new Chart.Series(Message.verbatim(name), Chart.Style.LINE_AND_POINTS, dots));
      }
    }
    if (series.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(withLimit(series, sweeps.get(0).get(0).marks().get(index).target()));
  }

  private static Settings client(List<Card> cards, String load) {
    return cards
        .get(0)
        .cell()
        .settings()
        .only(name -> Setting.partOf(name) != Setting.Part.SERVER && !name.equals(load));
  }

  private static Chart.Facet withLimit(List<Chart.Series> lines, Target target) {
    List<Chart.Dot> dots = lines.stream().flatMap(line -> line.dots().stream()).toList();
    DoubleSummaryStatistics x = dots.stream().mapToDouble(Chart.Dot::x).summaryStatistics();
    DoubleSummaryStatistics y = dots.stream().mapToDouble(Chart.Dot::y).summaryStatistics();
    y.accept(target.limit());
    List<Chart.Series> series = new ArrayList<>(lines);
    series.add(
        new Chart.Series(
            Message.of("check.limit"),
            Chart.Style.REFERENCE,
            List.of(
                Chart.Dot.at(x.getMin(), target.limit()),
                Chart.Dot.at(x.getMax(), target.limit()))));
    Chart.Scale scale =
        y.getMin() > 0 && y.getMax() > WIDE_RANGE * y.getMin()
            ? Chart.Scale.LOG10
            : Chart.Scale.LINEAR;
    return new Chart.Facet(
        target.label(),
        new Chart.Axis(Derived.label(target.measure()), target.measure().metric().unit(), scale),
        series);
  }
}
