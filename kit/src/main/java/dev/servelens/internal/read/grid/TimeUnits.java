package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds whether the latencies that name no unit are seconds or milliseconds. The two differ a
 * thousandfold, so even loose identities rule one out: E ≈ TTFT + (N − 1) TPOT, E ≈ concurrency /
 * request rate, and TPOT ≈ 1 / one request's speed.
 */
final class TimeUnits {
  private static final List<Metric> LATENCIES =
      List.of(Metric.TTFT_MS, Metric.TPOT_MS, Metric.ITL_MS, Metric.E2E_MS);
  private static final double LOOSELY = 25;

  /** A client that sends as fast as it can does not wait so much longer than a request takes. */
  private static final double IDLEST = 500;

  private static final double HOUR_MS = 3.6e6;
  static final double LONGEST_RUN_MS = 24 * HOUR_MS;
  private static final double QUICKEST_FIRST_TOKEN_MS = 3;
  private static final double QUICKEST_TOKEN_MS = 0.5;
  private static final double SLOWEST_TOKEN_MS = 4000;

  private final Sheet sheet;
  private final List<Metric> open;

  private TimeUnits(Sheet sheet) {
    this.sheet = sheet;
    open =
        LATENCIES.stream()
            .filter(metric -> sheet.of(metric).stream().anyMatch(GridColumn::lacksUnit))
            .toList();
  }

  /** A latency that nothing settles is left without a unit. */
  static void settle(Sheet sheet) {
    sheet.where(meaning -> meaning.is(Metric.DURATION_S)).stream()
        .filter(GridColumn::lacksUnit)
        .forEach(column -> duration(sheet, column));
    settleLatencies(sheet);
    sheet.of(Metric.TPOT_MS).stream()
        .filter(column -> includesFirstToken(sheet, column))
        .forEach(GridColumn::setAside);
    sheet.of(Metric.E2E_MS).stream()
        .filter(column -> isOfOneToken(sheet, column))
        .forEach(GridColumn::setAside);
  }

  /** Whether a latency is that of one step of a longer answer. */
  private static boolean isOfOneToken(Sheet sheet, GridColumn latency) {
    IntToDoubleFunction speed =
        Sheet.either(sheet.values(Metric.USER_OUTPUT_TPS), sheet.values(Metric.OUTPUT_TPS));
    double tokens = sheet.ratio(Sheet.times(latency::number, speed), row -> RunDraft.SECONDS);
    double answer = sheet.typical(sheet.answerLength());
    return !latency.isStated()
        && (Double.isNaN(answer)
            ? Sheet.near(tokens, 1.002)
            : answer > Identities.FEWEST_TOKENS_AN_ANSWER && Sheet.near(tokens, 2));
  }

  /**
   * Whether a time per token is the whole latency over the tokens, and clearly not the decoding's.
   */
  private static boolean includesFirstToken(Sheet sheet, GridColumn step) {
    IntToDoubleFunction whole = sheet.values(Metric.E2E_MS);
    IntToDoubleFunction first = sheet.values(Metric.TTFT_MS);
    IntToDoubleFunction tokens = sheet.values(Meaning.MEAN_OUTPUT);
    IntToDoubleFunction decoding =
        row ->
            (whole.applyAsDouble(row) - first.applyAsDouble(row)) / (tokens.applyAsDouble(row) - 1);
    return !step.isStated()
        && sheet.ratio(step::number, decoding) > 1.005
        && IntStream.range(0, sheet.size())
            .mapToDouble(Sheet.over(Sheet.times(step::number, tokens), whole))
            .filter(ratio -> ratio > 0)
            .allMatch(ratio -> Sheet.near(ratio, 1.001));
  }

  /** As {@link #settle}, but the run's duration is left for when the rates are known. */
  static void settleLatencies(Sheet sheet) {
    // Where a time's mean is a request's, so are its other statistics.
    for (GridColumn time :
        sheet.where(meaning -> meaning.is(Metric.DURATION_S) && !meaning.stat().isPlain())) {
      String subject = Vocabulary.subject(time.header());
      if (!time.isStated()
          && sheet.of(Metric.E2E_MS).stream()
              .anyMatch(mean -> Vocabulary.subject(mean.header()).equals(subject))) {
        time.take(time.meaning().as(Metric.E2E_MS));
      }
    }
    TimeUnits units = new TimeUnits(sheet);
    if (!units.open.isEmpty()) {
      units.latencies();
    }
  }

  /** Seconds, unless the rates show that it is milliseconds, or its size nanoseconds. */
  private static void duration(Sheet sheet, GridColumn column) {
    double ratio =
        sheet.ratio(
            column::raw,
            Sheet.either(
                Sheet.over(sheet.values(Metric.OUTPUT_TOKENS), sheet.values(Metric.OUTPUT_TPS)),
                Sheet.over(sheet.requests(), sheet.values(Metric.REQUESTS_PER_S))));
    boolean nanos = sheet.typical(column::raw) > LONGEST_RUN_MS;
    column.take(
        column
            .meaning()
            .in(nanos ? "ns" : Sheet.near(ratio / RunDraft.SECONDS, LOOSELY) ? "ms" : "s"));
  }

  /** A choice is a number with one bit for each open latency, set for seconds. */
  private void latencies() {
    int allSeconds = (1 << open.size()) - 1;
    List<Integer> possible =
        IntStream.rangeClosed(0, allSeconds).filter(this::isPlausible).boxed().toList();
    List<Integer> fitting = possible.stream().filter(this::fitsIdentities).toList();
    List<Integer> left = fitting.isEmpty() ? possible : fitting;
    // One script seldom leaves two different units unnamed.
    List<Integer> uniform =
        left.stream().filter(choice -> choice == 0 || choice == allSeconds).toList();
    List<Integer> chosen =
        uniform.size() == 1
            ? uniform
            : left.stream().filter(choice -> !partsOneScale(choice)).toList();
    for (Metric metric : open) {
      List<Boolean> answers =
          chosen.stream().map(choice -> isSeconds(choice, metric)).distinct().toList();
      if (answers.size() == 1) {
        sheet
            .where(meaning -> meaning.is(metric) && meaning.unit().isEmpty())
            .forEach(column -> column.take(column.meaning().in(answers.get(0) ? "s" : "ms")));
      }
    }
  }

  /** Whether it gives two units to a latency and a TTFT that, as written, is a good part of it. */
  private boolean partsOneScale(int choice) {
    double share = sheet.ratio(millis(0, Metric.TTFT_MS), millis(0, Metric.E2E_MS));
    return open.containsAll(List.of(Metric.TTFT_MS, Metric.E2E_MS))
        && isSeconds(choice, Metric.TTFT_MS) != isSeconds(choice, Metric.E2E_MS)
        && share <= 1
        && share > 1 / LOOSELY;
  }

  private boolean isPlausible(int choice) {
    for (Metric metric : open) {
      boolean perToken = metric.equals(Metric.TPOT_MS) || metric.equals(Metric.ITL_MS);
      IntToDoubleFunction millis = millis(choice, metric);
      double least =
          IntStream.range(0, sheet.size())
              .mapToDouble(millis)
              .filter(each -> each > 0)
              .min()
              .orElse(Double.NaN);
      // Under bursts the median gap between chunks can be almost nothing.
      double floor =
          metric.equals(Metric.ITL_MS)
              ? QUICKEST_TOKEN_MS / 2
              : perToken ? QUICKEST_TOKEN_MS : QUICKEST_FIRST_TOKEN_MS;
      boolean hasty =
          metric.equals(Metric.E2E_MS)
              && sheet.ratio(millis, sheet.answerLength()) < QUICKEST_TOKEN_MS / 4;
      // The quickest of many requests may be quicker than any run's mean, but not instant.
      boolean instant =
          !perToken
              && sheet.of(metric).stream()
                  .filter(column -> column.lacksUnit() && column.meaning().stat().equals(Stat.MIN))
                  .anyMatch(
                      column ->
                          sheet.typical(column::raw)
                                  * (isSeconds(choice, metric) ? RunDraft.SECONDS : 1)
                              < 1);
      if (hasty
          || instant
          || (perToken ? sheet.typical(millis) : least) < floor
          || least > (perToken ? SLOWEST_TOKEN_MS : HOUR_MS / 2)
          || sheet.typical(millis) > HOUR_MS) {
        return false;
      }
    }
    return true;
  }

  private boolean fitsIdentities(int choice) {
    IntToDoubleFunction first = millis(choice, Metric.TTFT_MS);
    IntToDoubleFunction step =
        Sheet.either(millis(choice, Metric.TPOT_MS), millis(choice, Metric.ITL_MS));
    IntToDoubleFunction whole = millis(choice, Metric.E2E_MS);
    IntToDoubleFunction load = sheet.load();
    IntToDoubleFunction tokens = sheet.answerLength();
    IntToDoubleFunction duration =
        Sheet.times(sheet.values(Metric.DURATION_S), row -> RunDraft.SECONDS);
    IntToDoubleFunction speed =
        Sheet.either(
            sheet.values(Metric.USER_OUTPUT_TPS),
            Sheet.over(sheet.values(Metric.OUTPUT_TPS), load));
    IntToDoubleFunction impliedStep = Sheet.over(row -> RunDraft.SECONDS, speed);
    IntToDoubleFunction decoding = Sheet.times(tokens, Sheet.either(step, impliedStep));
    IntToDoubleFunction served =
        Sheet.either(
            Sheet.either(
                sheet.values(Metric.REQUESTS_PER_S),
                Sheet.over(sheet.requests(), sheet.values(Metric.DURATION_S))),
            Sheet.over(sheet.values(Metric.OUTPUT_TPS), tokens));
    IntToDoubleFunction stay = Sheet.times(Sheet.over(load, served), row -> RunDraft.SECONDS);
    return agree(step, impliedStep)
        && agree(millis(choice, Metric.TPOT_MS), millis(choice, Metric.ITL_MS))
        && agree(whole, stay)
        && agree(
            whole,
            Sheet.either(row -> first.applyAsDouble(row) + decoding.applyAsDouble(row), decoding))
        && (sheet.typical(sheet.values(Setting.REQUEST_RATE)) > 0
            || within(Sheet.over(row -> RunDraft.SECONDS, served), whole, IDLEST))
        && within(first, whole, 3)
        && within(first, stay, 5)
        && within(Sheet.either(step, impliedStep), whole, 3)
        && within(Sheet.over(row -> RunDraft.SECONDS, sheet.values(Metric.OUTPUT_TPS)), whole, 2)
        && within(step, first, 10)
        && within(Sheet.either(whole, first), duration, 3)
        && open.stream().allMatch(metric -> agree(millis(choice, metric), sheet.values(metric)));
  }

  /** Each test passes where it cannot be made. */
  private boolean agree(IntToDoubleFunction a, IntToDoubleFunction b) {
    return within(a, b, LOOSELY) && within(b, a, LOOSELY);
  }

  private boolean within(IntToDoubleFunction part, IntToDoubleFunction whole, double slack) {
    return !(sheet.ratio(part, whole) > slack);
  }

  private IntToDoubleFunction millis(int choice, Metric metric) {
    if (!open.contains(metric)) {
      return sheet.values(metric);
    }
    GridColumn column =
        sheet.of(metric).stream().filter(GridColumn::lacksUnit).findFirst().orElseThrow();
    return row -> column.raw(row) * (isSeconds(choice, metric) ? RunDraft.SECONDS : 1);
  }

  private boolean isSeconds(int choice, Metric metric) {
    return (choice >> open.indexOf(metric) & 1) == 1;
  }
}
