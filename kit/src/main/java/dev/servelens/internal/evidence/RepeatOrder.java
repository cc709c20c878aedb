package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the order of a cell's repeats shows. */
public final class RepeatOrder {
  /** Runs further apart than this met servers that had each cooled down or warmed up alone. */
  private static final double LONGEST_PAUSE_S = 3600;

  /** Kendall's statistic, in standard deviations: chance passes it about once in sixty. */
  private static final double BEYOND_CHANCE = 2.4;

  private static final int MOST_REPEATS = 200;
  private static final Pattern COUNTER = Pattern.compile("(?<!\\d)\\d{1,2}(?!\\d)");

  /** One cell's speeds, in the order of its repeats. */
  private record Sequence(Cell cell, Measure measure, List<Figure> figures) {
    double change() {
      return figures.get(figures.size() - 1).value() / figures.get(0).value() - 1;
    }

    /** The pairs of repeats that rise, less those that fall. */
    double rising() {
      double sum = 0;
      for (int later = 1; later < figures.size(); later++) {
        for (int earlier = 0; earlier < later; earlier++) {
          sum += Math.signum(figures.get(later).value() - figures.get(earlier).value());
        }
      }
      return sum;
    }

    double variance() {
      double n = figures.size();
      return n * (n - 1) * (2 * n + 5) / 18;
    }
  }

  private RepeatOrder() {}

  /**
   * Whether one run followed another at once: by their times, else by their place in one file or a
   * counter in their names.
   */
  static boolean areConsecutive(BenchRun first, BenchRun next) {
    if (first.time().isPresent() && next.time().isPresent()) {
      return next.time().get().seconds() - first.time().get().seconds()
          <= LONGEST_PAUSE_S + first.value(Metric.DURATION_S).orElse(0);
    }
    return uncounted(first).equals(uncounted(next));
  }

  private static String uncounted(BenchRun run) {
    return COUNTER.matcher(run.origin().file()).replaceAll("");
  }

  /** The finding that repeats get steadily slower or faster, in the study as a whole. */
  public static Stream<Doubt> drift(Dataset data) {
    List<Sequence> all =
        Evidence.of(data).cells().stream().flatMap(cell -> sequence(cell).stream()).toList();
    double trend =
        all.stream().mapToDouble(Sequence::rising).sum()
            / Math.sqrt(all.stream().mapToDouble(Sequence::variance).sum());
    Cases cases = new Cases("drifting_repeats", Doubt.Severity.WARNING);
    if (Math.abs(trend) >= BEYOND_CHANCE) {
      double typical = Percentiles.median(all.stream().mapToDouble(Sequence::change).toArray());
      List<Sequence> along = all.stream().filter(each -> each.change() * trend > 0).toList();
      if (typical * Math.signum(trend) > Threshold.REPEAT_DRIFT.in(data.wishes())) {
        along.forEach(
            each ->
                cases.add(
                    each.cell.repeats(),
                    Math.abs(each.change()),
                    Message.of(
                            trend < 0
                                ? "validity.drifting_repeats.slower"
                                : "validity.drifting_repeats.faster")
                        .with("measure", each.measure)
                        .with("change", Math.abs(typical))
                        .with("most", Math.abs(each.change())),
                    each.figures.stream().map(Figure::origin).toList()));
      }
    }
    return cases.finding();
  }

  private static Optional<Sequence> sequence(Cell cell) {
    List<BenchRun> runs = cell.repeats();
    boolean ordered =
        runs.size() > 1
            && runs.size() <= MOST_REPEATS
            && cell.status() == BenchRun.Status.OK
            && IntStream.range(1, runs.size())
                .allMatch(at -> areConsecutive(runs.get(at - 1), runs.get(at)));
    return cell.leading()
        .filter(measure -> ordered && LogSample.admits(cell.values(Gauge.of(measure))))
        .map(measure -> new Sequence(cell, measure, cell.figures(measure)))
        .filter(
            each ->
                each.figures.size() > 1
                    && Math.abs(Math.log1p(each.change())) < Math.log(Contrasts.BEYOND_NOISE));
  }
}
