package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;

/** Reads a settled sheet whose rows are runs. */
final class RunRows {
  private static final Pattern FOOTER =
      Pattern.compile(
          "(?i)(?:total|sum|average|avg|mean|median|min|max|std|stdev|overall|平均值?|合计|总计)[:：]?");
  private static final List<Metric> RATES =
      List.of(Metric.OUTPUT_TPS, Metric.TOTAL_TPS, Metric.REQUESTS_PER_S);

  private final Sheet sheet;
  private final Results out;
  private final List<GridColumn> figures;
  private final Map<GridColumn, Times.Order> clocks = new LinkedHashMap<>();
  private final IntToDoubleFunction errorRate;

  RunRows(Sheet sheet, Results out) {
    this.sheet = sheet;
    this.out = out;
    // Of two columns for one figure, that which the study file names counts.
    figures =
        sheet.of(Meaning.Kind.FIGURE).stream()
            .sorted(Comparator.comparing(column -> !column.isStated()))
            .toList();
    errorRate = sheet.values(Meaning.ERROR_RATE);
    for (GridColumn column :
        sheet.where(
            meaning ->
                meaning.kind() == Meaning.Kind.BEGAN || meaning.kind() == Meaning.Kind.ENDED)) {
      Times.Order order = Times.orderOf(column.texts());
      clocks.put(column, order);
      column.texts().stream()
          .filter(text -> order == Times.Order.UNSETTLED && Times.isAmbiguous(text))
          .findFirst()
          .ifPresent(
              text ->
                  out.sink()
                      .add(
                          Finding.of(
                                  "ambiguous_date",
                                  Finding.Severity.WARNING,
                                  Message.of("bench.which_date")
                                      .with("column", column.header())
                                      .with("date", text))
                              .advising(Message.of("bench.which_date.advice"))
                              .at(out.origin(sheet.line(0)))));
    }
  }

  void read() {
    for (int row = 0; row < sheet.size(); row++) {
      int at = row;
      boolean measured = figures.stream().anyMatch(column -> !Double.isNaN(column.raw(at)));
      boolean failed =
          Outcomes.isFailed(sheet, row)
              || (!measured
                  && figures.stream().anyMatch(column -> Outcomes.namesFailure(column.value(at))));
      if (FOOTER.matcher(sheet.columns().get(0).value(row).text()).matches()
          || Outcomes.isLeftOut(sheet, row)) {
        continue;
      }
      if (measured || failed) {
        add(row, failed);
      } else {
        out.sink().unread(1);
      }
    }
  }

  /** A run with the settings and the label of a row. */
  static RunDraft begin(Sheet sheet, int row, Results out) {
    RunDraft run = out.begin(Tool.CUSTOM, sheet.line(row));
    for (GridColumn column : sheet.of(Meaning.Kind.SETTING)) {
      run.named(column.meaning().name(), column.value(row));
    }
    run.run()
        .kind(Run.Kind.SUMMARY)
        .label(
            sheet.of(Meaning.Kind.LABEL).stream()
                .filter(column -> !column.meaning().name().isEmpty())
                .map(column -> column.value(row).text())
                .filter(label -> !label.matches("\\d*"))
                .findFirst()
                .orElse(""));
    return run;
  }

  /** What a row is called, in each column that names it. */
  static List<String> labels(Sheet sheet, int row) {
    return sheet.of(Meaning.Kind.LABEL).stream()
        .filter(column -> column.value(row).isPresent())
        .map(
            column ->
                (column.meaning().name().isEmpty() ? column.header() + "=" : "")
                    + column.value(row).text())
        .distinct()
        .toList();
  }

  private void add(int row, boolean failed) {
    RunDraft run = begin(sheet, row, out);
    figures.forEach(column -> figure(run, column, row));
    clocks.forEach(
        (column, order) -> {
          String text = column.value(row).text();
          if (!text.isEmpty() && Times.hasClock(text)) {
            Times.parse(text, out.options().zone(), order)
                .ifPresent(
                    column.meaning().kind() == Meaning.Kind.BEGAN
                        ? run.run()::began
                        : run.run()::ended);
          }
        });
    Settings settings = run.run().settings().build();
    double sent = settings.number(Setting.NUM_PROMPTS).orElse(Double.NaN);
    // Over several repetitions the counts may be of different things.
    if (sheet.columns().stream()
        .noneMatch(column -> column.header().toLowerCase(Locale.ROOT).startsWith("rep"))) {
      run.failedOutOf(sent);
    }
    Lengths.infer(run, mean(run, Meaning.MEAN_INPUT), mean(run, Meaning.MEAN_OUTPUT));
    Lengths.infer(run);
    run.derived(
        Metric.OUTPUT_TPS,
        Stat.VALUE,
        sheet.has(Metric.OUTPUT_TPS)
            ? Double.NaN
            : run.value(Metric.OUTPUT_TOKENS) / run.value(Metric.DURATION_S));
    boolean idle =
        RATES.stream().anyMatch(rate -> run.value(rate) == 0)
            && RATES.stream().noneMatch(rate -> run.value(rate) > 0);
    boolean served = run.value(Metric.COMPLETED_REQUESTS) > 0;
    if (idle || (failed && !served)) {
      run.run().status(Run.Status.FAILED);
    } else if (failed || Outcomes.isPartial(sheet, row) || errorRate.applyAsDouble(row) > 0) {
      run.run().status(Run.Status.PARTIAL);
    } else if (run.value(Metric.COMPLETED_REQUESTS) == 0
        && !(run.value(Metric.FAILED_REQUESTS) > 0)
        && RATES.stream().anyMatch(rate -> run.value(rate) > 0)) {
      // A test of a fixed time may stop while every answer is still streaming.
      run.run().status(Run.Status.OK);
    }
    out.name(out.add(run), String.join(" ", labels(sheet, row)));
  }

  private void figure(RunDraft run, GridColumn column, int row) {
    Metric metric = column.meaning().metric();
    Stat stat = column.meaning().stat();
    GridCell cell = column.cell(row);
    if (cell.outOf().isNumber()
        && (metric.equals(Metric.SUCCESS_RATE) || metric.equals(Metric.COMPLETED_REQUESTS))) {
      run.value(Metric.COMPLETED_REQUESTS, cell.number())
          .failedOutOf(cell.outOf().number())
          .derived(Metric.SUCCESS_RATE, Stat.VALUE, cell.number().number() / cell.outOf().number())
          .positive(Setting.NUM_PROMPTS, cell.outOf());
      return;
    }
    double factor = WrittenUnit.factor(metric, column.unit(row));
    boolean unreadable =
        cell.number().isNumber()
            ? Double.isNaN(factor) || cell.outOf().isNumber()
            : column.value(row).isPresent() && !Outcomes.namesFailure(column.value(row));
    if (unreadable && metric.isCanonical()) {
      out.sink()
          .damaged(
              out.origin(column.value(row).line()),
              Message.of("bench.not_a_number").with("column", column.header()));
    }
    // Zero stands for "not measured" where nothing can be zero.
    boolean absent =
        column.raw(row) == 0
            && !stat.equals(Stat.STD)
            && (metric.unit() == Unit.MS || metric.equals(Metric.SPEC_ACCEPT_LENGTH));
    if (!unreadable && !absent) {
      if (stat.equals(Stat.VALUE) && !cell.spread().isNumber()) {
        run.figure(Measure.of(metric), cell.number(), factor);
      } else {
        run.figure(metric, stat.isPlain() ? Stat.MEAN : stat, cell.number(), factor)
            .figure(metric, Stat.STD, stat.isPlain() ? cell.spread() : Json.MISSING, factor);
      }
    }
  }

  private static double mean(RunDraft run, Metric metric) {
    double mean = run.run().value(metric, Stat.MEAN);
    return Double.isNaN(mean) ? run.value(metric) : mean;
  }
}
