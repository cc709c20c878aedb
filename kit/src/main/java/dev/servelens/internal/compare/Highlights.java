package dev.servelens.internal.compare;

import dev.servelens.internal.compare.CompareTables.Line;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Picks the few verdicts that a reader should see first, and puts them into words and a chart. */
final class Highlights {
  private static final int MOST_BARS = 24;

  /** Users feel the tail of these, and the average of the others. */
  private static final Set<Metric> BY_TAIL = Set.of(Metric.TTFT_MS, Metric.ITL_MS);

  /** With fixed lengths these only restate output throughput. */
  private static final Set<Metric> RESTATING =
      Set.of(Metric.TOTAL_TPS, Metric.REQUESTS_PER_S, Metric.INPUT_TPS);

  private Highlights() {}

  /** One statistic of each metric; a worse one is never left out in favour of another. */
  static List<Change> of(Judged judged) {
    List<Change> chosen = new ArrayList<>();
    for (List<Change> stats :
        Performance.grouped(judged.changes(), change -> change.measure().metric())) {
      Metric metric = stats.get(0).measure().metric();
      Change usual = stats.get(BY_TAIL.contains(metric) ? stats.size() - 1 : 0);
      Change shown =
          Stream.concat(Stream.of(usual), stats.stream())
              .filter(change -> change.verdict() == Verdict.WORSE)
              .findFirst()
              .orElse(usual);
      if (!restates(shown, chosen)) {
        chosen.add(shown);
      }
    }
    return chosen;
  }

  private static boolean restates(Change change, List<Change> chosen) {
    return RESTATING.contains(change.measure().metric())
        && !chosen.isEmpty()
        && chosen.get(0).verdict() == change.verdict()
        && Math.abs(chosen.get(0).change().centre() - change.change().centre()) < 0.01;
  }

  /** How far a change is from none, with a halving as far as a doubling. */
  static double size(Line line) {
    double change = line.change().change().centre();
    return Double.isNaN(change) ? 0 : Math.abs(Math.log1p(change));
  }

  /** The largest change with this verdict, of a pair's leading metric if there is one. */
  static Optional<Line> strongest(List<Judged> pairs, Verdict verdict) {
    return largest(
            CompareTables.lines(pairs, judged -> judged.leading().stream().toList()), verdict)
        .or(() -> largest(CompareTables.lines(pairs, Highlights::of), verdict))
        .or(() -> largest(CompareTables.lines(pairs, Judged::changes), verdict));
  }

  static Optional<Line> largest(List<Line> lines, Verdict verdict) {
    return lines.stream()
        .filter(line -> line.change().verdict() == verdict)
        .max(Comparator.comparingDouble(Highlights::size));
  }

  /** As in "At concurrency 8, fp8 is better than baseline in output throughput: ...". */
  static Message sentence(Line line, Object a, Object b) {
    Change change = line.change();
    Interval interval = change.change();
    Message figures =
        Double.isFinite(interval.low())
            ? Message.of("compare.figures.interval")
                .with("change", interval.centre())
                .with("low", interval.low())
                .with("high", interval.high())
            : Message.of("compare.figures");
    return Message.of(
            change.verdict() == Verdict.BETTER
                ? "compare.headline.better"
                : "compare.headline.worse")
        .with("where", where(line.pair()))
        .with("a", a)
        .with("b", b)
        .with("measure", Derived.label(change.measure()))
        .with("figures", figures.with("a", change.a()).with("b", change.b()));
  }

  static Message where(Pair pair) {
    Settings settings = pair.b().settings();
    return Performance.shownLoad(settings).isEmpty()
        ? Message.verbatim("")
        : Message.of("compare.where").with("load", Performance.describeLoad(settings));
  }

  /** The lines' changes with their intervals; of too many, the largest. */
  static Chart chart(List<Line> all) {
    List<Line> known =
        all.stream().filter(line -> Double.isFinite(line.change().change().centre())).toList();
    double least =
        known.stream()
            .map(Highlights::size)
            .sorted(Comparator.reverseOrder())
            .skip(MOST_BARS - 1)
            .findFirst()
            .orElse(0.0);
    List<Line> lines = known.stream().filter(line -> size(line) >= least).limit(MOST_BARS).toList();
    List<Measure> measures =
        lines.stream().map(line -> line.change().measure()).distinct().toList();
    boolean named = lines.stream().map(line -> line.pair().b().config()).distinct().count() > 1;
    List<String> client = CompareTables.varyingClient(lines.stream().map(Line::pair).toList());
    List<Chart.Bar> bars = new ArrayList<>();
    for (Line line : lines) {
      List<Object> parts = new ArrayList<>(named ? List.of(line.pair().b().config()) : List.of());
      Settings settings = line.pair().b().settings().only(client::contains);
      if (!Performance.shownLoad(settings).isEmpty()) {
        parts.add(Performance.describeLoad(settings));
      }
      if (!settings.only(Setting.Part.WORKLOAD).isEmpty()) {
        parts.add(settings.only(Setting.Part.WORKLOAD));
      }
      if (measures.size() > 1 || parts.isEmpty()) {
        parts.add(Derived.label(line.change().measure()));
      }
      bars.add(bar(Message.of("judge.list").with("items", parts), line.change()));
    }
    Message title =
        measures.size() == 1
            ? Message.of("compare.chart.one").with("measure", Derived.label(measures.get(0)))
            : Message.of("compare.chart");
    return new Chart.Bars(
        title,
        new Chart.Axis(Message.of("compare.change"), Unit.CHANGE, Chart.Scale.LINEAR),
        0,
        bars);
  }

  private static Chart.Bar bar(Message label, Change change) {
    Interval interval = change.change();
    // An interval this wide says only "unknown", and would flatten every other bar.
    boolean drawn = interval.high() - interval.low() < 2 * Math.max(1, Math.abs(interval.centre()));
    return new Chart.Bar(
        label,
        interval.centre(),
        drawn ? interval.low() : Double.NaN,
        drawn ? interval.high() : Double.NaN,
        change.verdict().tone());
  }
}
