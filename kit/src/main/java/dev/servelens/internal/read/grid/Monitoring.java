package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a monitor's samples, which are moments, from the rows of runs or of requests. */
final class Monitoring {
  private static final int FEWEST_SAMPLES = 10;
  private static final double LONGEST_STEP_S = 61;
  private static final double EVENLY = 1.1;
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:t|ts|time|timestamp|elapsed|second|sec|tick|window|offset)(?:_(?:s|secs?|seconds|rel|offset|start|end|unix|utc))*");
  private static final Pattern GAUGE =
      Pattern.compile(
          "(?:^|_)(?:running|waiting|in_?flight|active|pending|queued?|usage|cumulative)(?:_|$)");

  private static final Pattern TALLY =
      Pattern.compile("(?:completed|requests)_cumulative|cumulative_(?:completed|requests)");

  private Monitoring() {}

  /**
   * Whether a clock ticks down the rows, which have no time or number of their own, and whose
   * settings do not follow it.
   */
  static boolean isSampled(Sheet sheet) {
    if (isTally(sheet)) {
      return true;
    }
    if (sheet.size() < FEWEST_SAMPLES || !sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()) {
      return false;
    }
    boolean gauged =
        sheet.columns().stream()
            .anyMatch(column -> GAUGE.matcher(Vocabulary.plain(column.header())).find());
    for (GridColumn clock : sheet.columns()) {
      if (clock.named().kind() == Meaning.Kind.ENDED
          || CLOCK.matcher(Vocabulary.plain(clock.header())).matches()) {
        double[] times =
            IntStream.range(0, sheet.size())
                .mapToDouble(row -> secondsOf(clock.value(row)))
                .toArray();
        IntToDoubleFunction step = row -> row == 0 ? Double.NaN : times[row] - times[row - 1];
        double usual = sheet.typical(step);
        long even =
            IntStream.range(1, sheet.size())
                .filter(row -> Sheet.near(step.applyAsDouble(row) / usual, EVENLY))
                .count();
        if (usual <= LONGEST_STEP_S
            && even * 4 >= sheet.size() * 3L
            && !isOfTimedWork(sheet, clock, gauged)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether some names tell of a server's queue, as its own statistics do. */
  static boolean areGauges(Collection<String> names) {
    return Stream.of("running", "waiting")
        .allMatch(word -> names.stream().anyMatch(name -> name.contains(word)));
  }

  static boolean namesTally(String name) {
    return TALLY.matcher(Vocabulary.plain(name)).matches();
  }

  /** A running total shows that rows are moments, though no column tells the time. */
  private static boolean isTally(Sheet sheet) {
    return sheet.size() > 1
        && sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()
        && sheet.columns().stream()
            .noneMatch(
                column ->
                    column.named().sets(Setting.CONCURRENCY)
                        || column.named().sets(Setting.REQUEST_RATE))
        && sheet.columns().stream()
            .anyMatch(
                column ->
                    namesTally(column.header())
                        && column.isNumeric()
                        && IntStream.range(1, sheet.size())
                            .allMatch(
                                row ->
                                    column.value(row).number() >= column.value(row - 1).number()));
  }

  /** Repeats and requests also follow each other evenly. */
  private static boolean isOfTimedWork(Sheet sheet, GridColumn clock, boolean gauged) {
    boolean timed =
        sheet.columns().stream()
            .anyMatch(
                column ->
                    !column.equals(clock)
                        && (column.meaning().is(Metric.DURATION_S)
                            || (!gauged
                                && column.meaning().stat().equals(Stat.VALUE)
                                && (column.meaning().is(Metric.E2E_MS)
                                    || column.meaning().is(Metric.TTFT_MS)))));
    long points =
        IntStream.range(0, sheet.size())
            .mapToObj(
                row ->
                    sheet.columns().stream()
                        .filter(
                            column ->
                                column.named().kind() == Meaning.Kind.SETTING
                                    || column.named().kind() == Meaning.Kind.LABEL)
                        .map(column -> column.value(row).text())
                        .toList())
            .distinct()
            .count();
    return timed || (!gauged && points * FEWEST_SAMPLES > sheet.size());
  }

  private static double secondsOf(Json time) {
    return Times.parse(time.text(), ZoneOffset.UTC).map(Moment::seconds).orElse(time.number());
  }
}
