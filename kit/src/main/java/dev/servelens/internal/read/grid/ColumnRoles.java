package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Side;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Settles the columns whose cells belie their name, and those whose name is not known. */
final class ColumnRoles {

  private static final int FEWEST_SORTED = 6;
  private static final int LONGEST_ANSWER = 1100;
  private static final int LONGEST_DRAFT = 16;
  private static final int DEEPEST_PIPELINE = 64;

  /** More seconds than this were counted from 1970. */
  private static final double EARLIEST_CLOCK = 1e9;

  private static final List<Metric> GAUGES =
      List.of(Metric.GPU_POWER_W, Metric.GPU_UTIL, Metric.GPU_TEMP_C, Metric.VRAM_GIB);

  /** A word before "rate" that is not one of requests. */
  private static final Pattern OF_A_SHARE =
      Pattern.compile(
          "(?i)^(?!req|arriv|target|offer|load|poisson|send|traffic|input|qps|rps|config)[a-z]{3,}+ rate$");

  private ColumnRoles() {}

  static void settle(Sheet sheet) {
    separateGaps(sheet);
    List<String> headers = sheet.columns().stream().map(GridColumn::header).toList();
    // Sorted names say nothing by their order.
    boolean beforeFigures =
        headers.size() < FEWEST_SORTED || !headers.equals(headers.stream().sorted().toList());
    boolean capped =
        !sheet.where(meaning -> meaning.is(Meaning.Kind.SETTING, "max_concurrency")).isEmpty();
    for (GridColumn column : sheet.columns()) {
      Meaning meaning = column.meaning();
      beforeFigures &=
          !(meaning.isMeasured() || column.isWorded())
              || meaning.is(Metric.COMPLETED_REQUESTS)
              || meaning.is(Metric.FAILED_REQUESTS);
      if (column.isStated()) {
        continue;
      }
      // Beside a stated cap, "concurrency" is what was measured.
      if (meaning.is(Meaning.Kind.SETTING, Setting.CONCURRENCY)
          && (capped || !column.isWhole())
          && !isNames(column)) {
        column.take(meaning.as(Metric.other("mean_concurrency")));
      } else if (meaning.sets(Setting.MAX_NUM_SEQS)
          && meaning.name().contains("running")
          && !beforeFigures) {
        // Among the figures, it is the most that were seen running and not their limit.
        column.setAside();
      } else if (isTurn(column, sheet)) {
        column.take(Meaning.of(Meaning.Kind.REQUEST_ID, meaning.name()));
      } else if (isPromptLength(column, sheet)) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.INPUT_LEN));
      } else if (column.isWorded()) {
        column.setAside();
      } else if (meaning.kind() == Meaning.Kind.UNKNOWN
          && BareNames.meaning(column, sheet).isPresent()) {
        column.take(BareNames.meaning(column, sheet).get());
      } else if (meaning.kind() == Meaning.Kind.UNKNOWN) {
        ExtraColumns.settle(column, sheet, beforeFigures);
        if (isNames(column) && namesNoEngines(column)) {
          column.take(Meaning.of(Meaning.Kind.LABEL, "label"));
        }
      } else {
        checked(column, sheet);
      }
    }
    keepApart(sheet);
    workloads(sheet);
    meansOfRequests(sheet);
  }

  /** Of "ctx" and "context length" with different values, the second is kept by its own name. */
  private static void keepApart(Sheet sheet) {
    Map<String, GridColumn> first = new HashMap<>();
    for (GridColumn column : sheet.of(Meaning.Kind.SETTING)) {
      String setting = Vocabulary.setting(column.meaning().name()).orElse("");
      GridColumn other = first.putIfAbsent(setting, column);
      if (setting.startsWith(Setting.ARG)
          && other != null
          && !other.texts().equals(column.texts())) {
        String own = Setting.arg(Vocabulary.plain(column.header()));
        GridColumn renamed = own.equals(setting) ? other : column;
        renamed.take(
            Meaning.of(Meaning.Kind.SETTING, Setting.arg(Vocabulary.plain(renamed.header()))));
      }
    }
  }

  /**
   * In a table that holds no results nothing is guessed, but that the first column names the rows.
   */
  static void settleNames(Sheet sheet) {
    for (GridColumn column : sheet.columns()) {
      boolean names =
          column.equals(sheet.columns().get(0))
              && !column.isWorded()
              && !column.meaning().isMeasured();
      if (column.meaning().kind() != Meaning.Kind.SETTING) {
        column.take(names ? Meaning.of(Meaning.Kind.LABEL, "label") : Meaning.IGNORED);
      }
    }
  }

  private static void checked(GridColumn column, Sheet sheet) {
    Meaning meaning = column.meaning();
    boolean counts = meaning.is(Metric.COMPLETED_REQUESTS) || meaning.is(Metric.FAILED_REQUESTS);
    boolean time = meaning.kind() == Meaning.Kind.BEGAN || meaning.kind() == Meaning.Kind.ENDED;
    if (counts && !column.texts().isEmpty() && column.numbers().findAny().isEmpty()) {
      column.take(
          Meaning.of(
              Meaning.Kind.STATUS, meaning.is(Metric.FAILED_REQUESTS) ? "error" : "success"));
    } else if (counts
        && !column.texts().isEmpty()
        && column.texts().stream().allMatch(text -> text.endsWith("%") && !text.contains("("))) {
      column.take(
          meaning.as(
              meaning.is(Metric.FAILED_REQUESTS) ? Meaning.ERROR_RATE : Metric.SUCCESS_RATE));
    } else if (meaning.is(Metric.SPEC_ACCEPT_RATE) && isAcceptedLength(column)) {
      column.take(meaning.as(Metric.SPEC_ACCEPT_LENGTH));
    } else if (meaning.is(Metric.SPEC_ACCEPT_LENGTH)
        && column.numbers().anyMatch(tokens -> tokens > 0 && tokens < 1)) {
      // Every step gives a token, so these are only the drafts that were accepted.
      column.setAside();
    } else if (isNames(column) && (meaning.sets(Setting.CONCURRENCY) || namesNoEngines(column))) {
      // Under "Parallel" stands as often a way of splitting the model, and under "Server" a build.
      column.take(Meaning.of(Meaning.Kind.LABEL, "label"));
    } else if (meaning.sets(Setting.REQUEST_RATE) && OF_A_SHARE.matcher(column.header()).find()) {
      column.setAside();
    } else if (meaning.sets(Setting.PP)
        && column.numbers().anyMatch(size -> size > DEEPEST_PIPELINE)) {
      // "pp" is also the prompt that is processed.
      column.take(Meaning.of(Meaning.Kind.SETTING, Setting.INPUT_LEN));
    } else if (GAUGES.stream().anyMatch(meaning::is)
        && column.isNumeric()
        && column.numbers().allMatch(level -> level == 0)) {
      // A script that cannot ask the GPU writes zeros.
      column.take(Meaning.IGNORED);
    } else if (meaning.is(Metric.DURATION_S)
        && column
            .numbers()
            .anyMatch(
                taken ->
                    taken * WrittenUnit.factor(Metric.DURATION_S, meaning.unit())
                        > EARLIEST_CLOCK)) {
      column.setAside();
    } else if (meaning.is(Metric.E2E_MS) && isSum(column, sheet)) {
      column.setAside();
    } else if (meaning.stat().equals(Stat.MAX)
        && (meaning.is(Meaning.MEAN_INPUT) || meaning.is(Meaning.MEAN_OUTPUT))) {
      limit(column, sheet);
    } else if (time && column.isNumeric() && column.numbers().allMatch(number -> number < 1e7)) {
      column.setAside();
    } else if (meaning.is(Metric.DURATION_S)
        && !column.holdsAmounts()
        && column.numbers().findAny().isEmpty()
        && column.texts().stream().anyMatch(Engines::isKnown)) {
      // A "runtime" is also what serves the model.
      column.take(Meaning.of(Meaning.Kind.SETTING, Setting.ENGINE));
    } else if (meaning.is(Metric.DURATION_S)
        && !sheet.has(Metric.E2E_MS)
        && meaning.stat().rank().isPresent()) {
      // Only the times of requests have percentiles.
      sheet
          .where(other -> other.is(Metric.DURATION_S) && !other.stat().equals(Stat.VALUE))
          .forEach(other -> other.take(other.meaning().as(Metric.E2E_MS)));
    } else if (meaning.is(Meaning.Kind.IGNORED, "prompt")
        && !column.texts().isEmpty()
        && column.texts().stream()
            .allMatch(text -> text.matches("[\\w-]{1,24}") && Keys.isWorkload(text))) {
      column.take(Meaning.of(Meaning.Kind.SETTING, Setting.WORKLOAD));
    } else if (meaning.sets(Setting.HARDWARE)
        && column.header().equals("device")
        && column.texts().stream().allMatch(text -> text.matches("cuda(?::\\d+)?|mps|auto"))) {
      // These name a framework's way to any GPU.
      column.take(Meaning.of(Meaning.Kind.SETTING, Setting.arg("device")));
    } else if (meaning.is(Meaning.Kind.SETTING, "server")
        && column.texts().stream().anyMatch(text -> text.contains(":"))) {
      column.take(Meaning.IGNORED);
    } else if (meaning.is(Meaning.Kind.OPEN, Meaning.BATCH)) {
      boolean sequences =
          Double.isNaN(sheet.typical(sheet.values(Setting.CONCURRENCY)))
              && column.numbers().anyMatch(size -> size < 64);
      column.take(
          Meaning.of(Meaning.Kind.SETTING, sequences ? Setting.CONCURRENCY : Meaning.BATCH));
    } else if (meaning.kind() == Meaning.Kind.LABEL
        && column.texts().stream().anyMatch(text -> text.length() > ExtraColumns.LONGEST_NAME)) {
      column.take(Meaning.IGNORED);
    }
  }

  /** Among kernels, "trtllm" is one more. */
  private static boolean namesNoEngines(GridColumn column) {
    return column.meaning().sets(Setting.ENGINE)
        && column.texts().stream()
            .filter(Engines::isKnown)
            .allMatch(text -> Engines.of(text).equals(Engines.TRTLLM))
        && column.texts().stream()
            .anyMatch(text -> Side.of(text).isPresent() || Engines.isKernel(text));
  }

  private static boolean isNames(GridColumn column) {
    return column.levels() > 1 && !column.holdsAmounts() && column.numbers().findAny().isEmpty();
  }

  /** Beside the mean latency, a much greater "total" is that of many requests. */
  private static boolean isSum(GridColumn column, Sheet sheet) {
    return column.meaning().stat().equals(Stat.VALUE)
        && Vocabulary.subject(column.header()).contains("total")
        && sheet.of(Metric.E2E_MS).stream()
            .anyMatch(
                mean ->
                    mean.meaning().stat().equals(Stat.MEAN)
                        && mean.meaning().unit().equals(column.meaning().unit())
                        && sheet.ratio(column::raw, mean::raw) > Identities.SAME);
  }

  /** With no other statistic beside it, the greatest length is the one that was asked for. */
  private static void limit(GridColumn column, Sheet sheet) {
    Metric length = column.meaning().metric();
    String setting = length.equals(Meaning.MEAN_INPUT) ? Setting.INPUT_LEN : Setting.OUTPUT_LEN;
    if (sheet.where(other -> other.is(length) || other.sets(setting)).size() == 1
        && column.numbers().allMatch(ExtraFields::isRound)) {
      column.take(Meaning.of(Meaning.Kind.SETTING, setting));
    }
  }

  /** A bare "acceptance" of a few is tokens a step, and no percentage. */
  private static boolean isAcceptedLength(GridColumn column) {
    List<Double> values =
        column.texts().stream().map(CellNumber::leading).filter(Double::isFinite).toList();
    return column.meaning().unit().isEmpty()
        && column.texts().stream().noneMatch(text -> text.contains("%"))
        && Vocabulary.subject(column.header()).matches("accept(?:ance)?")
        && values.stream().allMatch(tokens -> tokens >= 1 && tokens <= LONGEST_DRAFT)
        && values.stream().anyMatch(tokens -> tokens % 1 > 0);
  }

  /** Beside the gaps between chunks, "inter-token latency" is one value for each request. */
  private static void separateGaps(Sheet sheet) {
    Map<Boolean, List<GridColumn>> byChunk =
        sheet.where(meaning -> meaning.is(Metric.ITL_MS)).stream()
            .collect(
                Collectors.partitioningBy(
                    column -> column.header().toLowerCase(Locale.ROOT).contains("chunk")));
    if (!byChunk.getOrDefault(true, List.of()).isEmpty()) {
      byChunk.getOrDefault(false, List.of()).stream()
          .filter(column -> !column.isStated())
          .forEach(column -> column.take(column.meaning().as(Metric.TPOT_MS)));
    }
  }

  /** Names such as "short" and "long" are those of workloads, whatever heads them. */
  private static void workloads(Sheet sheet) {
    if (sheet.where(meaning -> meaning.sets(Setting.WORKLOAD)).isEmpty()
        && sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()) {
      sheet.columns().stream()
          .filter(
              column ->
                  column.meaning().kind() == Meaning.Kind.LABEL
                      || column.meaning().name().startsWith(Setting.ARG))
          .filter(
              column ->
                  !column.isStated()
                      && column.named().kind() != Meaning.Kind.SETTING
                      && column.levels() > 1)
          .filter(
              column ->
                  column.texts().stream()
                      .allMatch(text -> text.matches("[A-Za-z_-]++") && Keys.isWorkload(text)))
          .findFirst()
          .ifPresent(column -> column.take(Meaning.of(Meaning.Kind.SETTING, Setting.WORKLOAD)));
    }
  }

  /** Beside a TTFT, or with no load, the mean tokens and the mean time are those of one request. */
  private static void meansOfRequests(Sheet sheet) {
    boolean alone = isOfOneRequest(sheet);
    if ((sheet.has(Metric.TTFT_MS) || !(sheet.typical(sheet.load()) > 1))
        && !sheet.has(Metric.E2E_MS)) {
      sheet
          .where(
              meaning ->
                  meaning.is(Metric.DURATION_S)
                      && (meaning.stat().equals(Stat.MEAN) || (alone && meaning.stat().isPlain())))
          .stream()
          .filter(
              column ->
                  !column.isStated()
                      && !column
                          .header()
                          .toLowerCase(Locale.ROOT)
                          .matches(".*(?:wall|duration|elapsed).*"))
          .forEach(column -> column.take(column.meaning().as(Metric.E2E_MS)));
    }
    for (GridColumn column : sheet.columns()) {
      if (sheet.has(Metric.E2E_MS)
          && column.named().kind() == Meaning.Kind.UNKNOWN
          && column.named().stat().equals(Stat.MEAN)
          && Vocabulary.subject(column.header()).equals("tokens")) {
        column.take(column.named().as(Meaning.MEAN_OUTPUT));
      }
    }
  }

  /** Whether nothing counts or sums up requests, and a row's tokens are no more than one answer. */
  private static boolean isOfOneRequest(Sheet sheet) {
    double tokens =
        sheet.typical(
            Sheet.times(
                new Identities(sheet).seconds(),
                sheet.raw(meaning -> meaning.kind() == Meaning.Kind.OPEN && meaning.isTelling())));
    return sheet.of(Metric.TTFT_MS).stream()
            .anyMatch(first -> first.numbers().findAny().isPresent())
        && tokens <= LONGEST_ANSWER
        && !(sheet.typical(
                Sheet.either(
                    sheet.requests(),
                    Sheet.either(sheet.load(), sheet.values(Setting.REQUEST_RATE))))
            > 1)
        && sheet
            .where(
                meaning ->
                    !meaning.stat().equals(Stat.VALUE)
                        || meaning.is(Metric.REQUESTS_PER_S)
                        || meaning.is(Meaning.Kind.OPEN, Meaning.QPS))
            .isEmpty();
  }

  /** Beside the length of the answers and no other, that of the "sequence" is the prompt's. */
  private static boolean isPromptLength(GridColumn column, Sheet sheet) {
    return column.meaning().name().matches("seq(?:uence)?_?len(?:gth)?")
        && column.isNumeric()
        && sheet.typical(sheet.values(Setting.OUTPUT_LEN)) > 0
        && sheet
            .where(
                other ->
                    other.sets(Setting.INPUT_LEN) || other.is(Meaning.Kind.OPEN, Meaning.INPUT))
            .isEmpty();
  }

  /** The turns of one conversation are its requests. */
  private static boolean isTurn(GridColumn column, Sheet sheet) {
    return column.meaning().name().matches("turn(?:_(?:id|idx|index|num|number))?")
        && column.isNumeric()
        && sheet.size() > 1
        && !(sheet.typical(Sheet.either(sheet.load(), sheet.requests())) > 1)
        && sheet.where(meaning -> !meaning.stat().equals(Stat.VALUE)).isEmpty();
  }
}
