package dev.servelens.internal.read.grid;

import static dev.servelens.internal.read.grid.Identities.ROUGHLY;
import static dev.servelens.internal.read.grid.Identities.SAME;

import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Settles which columns hold the load that was offered, and which what was served. */
final class LoadColumns {
  private static final int MOST_GPUS = 8;
  private static final Pattern VERDICT =
      Pattern.compile("(?:test|benchmark|result|data|perf)_(?:ok|success\\w*|succeeded|fail\\w*)");

  private final Sheet sheet;
  private final Identities implied;

  private LoadColumns(Sheet sheet) {
    this.sheet = sheet;
    this.implied = new Identities(sheet);
  }

  /** Needs no latency. */
  static void settleRates(Sheet sheet) {
    LoadColumns loads = new LoadColumns(sheet);
    loads.verdicts();
    loads.leadingRate();
    sheet
        .where(meaning -> meaning.is(Meaning.Kind.OPEN, Meaning.QPS))
        .forEach(loads::offeredOrServed);
    loads.measuredRate();
  }

  /** For when the latencies have their units. */
  static void settleCounts(Sheet sheet) {
    LoadColumns loads = new LoadColumns(sheet);
    loads.unnamedLoad();
    loads.unnamedCount();
  }

  /**
   * Round numbers of requests a second in the first column, with no other load, are the load that
   * was offered.
   */
  private void leadingRate() {
    GridColumn first = sheet.columns().get(0);
    Meaning meaning = first.meaning();
    if ((meaning.is(Metric.REQUESTS_PER_S)
            || meaning.is(Meaning.Kind.OPEN, Meaning.QPS)
            || first.wording().measuresAs(CellHeading.of(meaning.as(Metric.REQUESTS_PER_S))))
        && meaning.stat().equals(Stat.VALUE)
        && !first.isStated()
        && Meaning.canonical(first.header()).isEmpty()
        && first
            .numbers()
            .allMatch(
                rate ->
                    Double.isInfinite(rate) || Math.abs(rate * 20 - Math.rint(rate * 20)) < 1e-9)
        && sheet.size() > 1
        && sheet.columns().size() > 2
        && Double.isNaN(
            sheet.typical(
                Sheet.either(
                    sheet.values(Setting.REQUEST_RATE), sheet.values(Setting.CONCURRENCY))))) {
      first.take(Meaning.of(Meaning.Kind.SETTING, Setting.REQUEST_RATE));
    }
  }

  private void offeredOrServed(GridColumn column) {
    boolean typed =
        IntStream.range(0, sheet.size())
            .allMatch(
                row ->
                    !(Math.abs(Math.IEEEremainder(column.raw(row) * (sheet.size() > 3 ? 20 : 4), 1))
                        > 1e-9));
    boolean restated =
        !typed && Sheet.near(sheet.ratio(column::raw, sheet.values(Metric.REQUESTS_PER_S)), 1.001);
    boolean offered =
        Double.isNaN(sheet.typical(sheet.values(Setting.REQUEST_RATE)))
            && column.meaning().stat().equals(Stat.VALUE)
            && !column
                .header()
                .toLowerCase(Locale.ROOT)
                .matches(".*(?:achieved|actual|measured|observed).*")
            && ((sheet.has(Metric.REQUESTS_PER_S) && !restated)
                || (typed
                    && column.numbers().anyMatch(rate -> rate > 0)
                    && Double.isNaN(sheet.typical(sheet.load()))));
    column.take(
        offered
            ? Meaning.of(Meaning.Kind.SETTING, Setting.REQUEST_RATE)
            : column.meaning().as(Metric.REQUESTS_PER_S));
  }

  /** A "test_ok", or the "success" of many requests, that is never above 1 counts no requests. */
  private void verdicts() {
    boolean uncounted =
        sheet.typical(sheet.values(Setting.NUM_PROMPTS)) > 1 && !sheet.has(Metric.FAILED_REQUESTS);
    for (GridColumn column :
        sheet.where(
            meaning ->
                meaning.is(Metric.COMPLETED_REQUESTS) || meaning.is(Metric.FAILED_REQUESTS))) {
      if (!column.isStated()
          && (VERDICT.matcher(Vocabulary.plain(column.header())).matches()
              || (uncounted && column.header().matches("(?i)success|ok")))
          && column.numbers().allMatch(count -> count <= 1)) {
        column.setAside();
      }
    }
  }

  /** A "request rate" that is the requests over the time to the last digit was measured. */
  private void measuredRate() {
    for (GridColumn column : sheet.where(meaning -> meaning.sets(Setting.REQUEST_RATE))) {
      if (!column.isStated()
          && column.numbers().anyMatch(rate -> rate * 4 % 1 > 0 && rate > 1)
          && Sheet.near(
              sheet.ratio(
                  column::raw,
                  Sheet.either(
                      implied.served(),
                      Sheet.over(sheet.values(Metric.OUTPUT_TPS), sheet.answerLength()))),
              1.002)) {
        column.take(Meaning.of(Meaning.Kind.FIGURE, Metric.REQUESTS_PER_S.name()));
      }
    }
  }

  /**
   * A count of no known name is the concurrency if that many requests were under way, and the
   * offered rate if that many were served.
   */
  private void unnamedLoad() {
    if (sheet.typical(Sheet.either(sheet.load(), sheet.values(Setting.REQUEST_RATE))) > 0) {
      return;
    }
    List<GridColumn> rates =
        sheet.where(
            meaning ->
                (meaning.isTelling() || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT))
                    && meaning.stat().isPlain()
                    && !meaning.name().endsWith("_ms")
                    && !meaning.is(Metric.INPUT_TPS));
    List<IntToDoubleFunction> underWay = new ArrayList<>(List.of(implied.underWay()));
    for (GridColumn all : rates) {
      underWay.add(Sheet.over(all::raw, implied.decoding()));
      rates.forEach(one -> underWay.add(Sheet.over(all::raw, one::raw)));
    }
    for (GridColumn column : sheet.of(Meaning.Kind.SETTING)) {
      if (!column.meaning().name().matches("arg\\.(?:level(?:_\\d)?|n|k|p|threads|load|size)")
          || column.isStated()
          || column.numbers().distinct().count() < 2
          || column.numbers().allMatch(count -> count < 4)) {
        continue;
      }
      IntToDoubleFunction kept = Sheet.over(implied.served(), column::raw);
      if (column.isWhole()
          && (isLadder(column)
              || underWay.stream()
                  .anyMatch(
                      count ->
                          IntStream.range(0, sheet.size())
                                      .filter(
                                          row ->
                                              Sheet.near(
                                                  count.applyAsDouble(row) / column.raw(row),
                                                  ROUGHLY / 2))
                                      .count()
                                  * 4
                              > sheet.size() * 3L))) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.CONCURRENCY));
        return;
      }
      if (IntStream.range(0, sheet.size())
              .filter(row -> Sheet.near(kept.applyAsDouble(row), 1.05))
              .count()
          > 1) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.REQUEST_RATE));
        return;
      }
    }
  }

  /** Beside a load, or as the sum of successes and failures, "n" counts the requests. */
  private void unnamedCount() {
    IntToDoubleFunction completed = sheet.values(Metric.COMPLETED_REQUESTS);
    for (GridColumn column :
        sheet.where(meaning -> meaning.is(Meaning.Kind.SETTING, Setting.arg("n")))) {
      if (Sheet.near(sheet.ratio(column::raw, completed), SAME)
          || sheet.ratio(
                  column::raw, Sheet.either(sheet.load(), sheet.values(Setting.REQUEST_RATE)))
              >= 1) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.NUM_PROMPTS));
      }
    }
  }

  /** Results that are filed under 1 and up, and whose output together grows severalfold. */
  private boolean isLadder(GridColumn column) {
    double top = column.numbers().max().orElse(0);
    // A bare rate also grows with the GPUs, but no machine has so many.
    IntToDoubleFunction output =
        Sheet.either(
            sheet.values(Metric.OUTPUT_TPS),
            sheet.raw(
                meaning -> top > MOST_GPUS && meaning.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE)));
    return column.meaning().name().equals(Keys.LEVEL)
        && sheet.typical(row -> column.raw(row) == top ? output.applyAsDouble(row) : Double.NaN)
            > 2
                * sheet.typical(
                    row -> column.raw(row) == 1 ? output.applyAsDouble(row) : Double.NaN);
  }
}
