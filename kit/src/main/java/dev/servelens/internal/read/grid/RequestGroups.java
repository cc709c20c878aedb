package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells whether a sheet's rows are single requests, and which of them make one run. */
final class RequestGroups {
  static final int FEWEST_REQUESTS_A_RUN = 8;

  private static final Pattern OF_ONE_REQUEST =
      Pattern.compile(
          "^arg\\.(?:\\w+_)?(?:category|type|class|bucket|topic|intent|domain|worker|thread|client|session|conversation|turn|idx|index|i|n|seq|no|arrival|offset)$");

  private static final Pattern NUMBERED_REQUEST =
      Pattern.compile("(?i)(?:req(?:uest)?|prompt|sample|question|query|q)[-_ #]?\\d++");

  private static final Pattern ID =
      Pattern.compile("(?!(?:run|config|exp\\w*|scenario|case|test|model|job)_id)\\w+_id|uuid");

  private static final Pattern SENT = Pattern.compile("(?i)sen[dt]|request");
  private static final Pattern PROMPT =
      Pattern.compile("(?:prompt|question|query|input)(?:_(?:text|preview))?");

  /** One request has many steps, and so their statistics. */
  private static final List<Metric> OF_STEPS =
      List.of(
          Metric.ITL_MS,
          Metric.TPOT_MS,
          Metric.SPEC_ACCEPT_LENGTH,
          Metric.SPEC_ACCEPT_RATE,
          Metric.VRAM_GIB,
          Metric.GPU_UTIL,
          Metric.GPU_POWER_W);

  private RequestGroups() {}

  /**
   * Whether its rows have no statistic, and a request's id or end, or many of the same settings.
   */
  static boolean fits(Sheet sheet) {
    boolean summarised =
        sheet.columns().stream()
            .anyMatch(
                column -> {
                  Meaning meaning = column.meaning();
                  boolean gaps =
                      OF_STEPS.stream().anyMatch(meaning::is)
                          && (!sheet.of(Meaning.Kind.REQUEST_ID).isEmpty() || isTranscript(sheet));
                  return (meaning.isMeasured()
                          && !meaning.stat().equals(Stat.VALUE)
                          && !gaps
                          && !meaning.is(Metric.SCORE))
                      || meaning.is(Metric.REQUESTS_PER_S)
                      || meaning.is(Metric.SUCCESS_RATE)
                      || (meaning.is(Metric.COMPLETED_REQUESTS)
                          && column.numbers().anyMatch(count -> count > 1));
                });
    if (!summarised
        && !sheet.of(Meaning.Kind.FINISH_REASON).isEmpty()
        && !sheet.has(Metric.OUTPUT_TPS)
        && !sheet.has(Metric.TOTAL_TPS)) {
      return true;
    }
    if (summarised
        || sheet.size() < 2
        || !(sheet.has(Metric.TTFT_MS)
            || sheet.has(Metric.E2E_MS)
            || sheet.has(Metric.DURATION_S)
            || (!sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()
                && !sheet.where(Meaning::isTelling).isEmpty()))) {
      return false;
    }
    boolean aggregate =
        sheet.has(Metric.TOTAL_TPS)
            || sheet.of(Metric.OUTPUT_TPS).stream()
                .anyMatch(rate -> !isOwnRate(rate, sheet) && !isOfGroups(rate, sheet));
    // A row that counts its requests and has only their time together is a run.
    boolean counted =
        sheet.typical(sheet.values(Setting.NUM_PROMPTS)) > 1
            && !sheet.has(Metric.TTFT_MS)
            && !sheet.has(Metric.E2E_MS);
    if (!sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()) {
      return true;
    }
    int runs = groups(sheet).size();
    return !aggregate
        && !counted
        && ((arePrompted(sheet)
                || QuestionSets.columnOf(sheet).isPresent()
                || areCalls(sheet)
                || isTranscript(sheet)
                || overlap(sheet))
            ? runs < sheet.size()
            : runs * FEWEST_REQUESTS_A_RUN <= sheet.size());
  }

  /** Whether each row holds a prompt and its answer. In JSON, such texts read as null. */
  private static boolean isTranscript(Sheet sheet) {
    return QuestionSets.areAnswered(sheet)
        && sheet.columns().stream()
            .filter(column -> PROMPT.matcher(Vocabulary.plain(column.header())).matches())
            .anyMatch(column -> column.texts().isEmpty() || sentences(column) > 1);
  }

  private static long sentences(GridColumn column) {
    return column.texts().stream().distinct().filter(ExtraFields::isIdle).count();
  }

  /** Runs follow one another, whereas requests are sent while others are under way. */
  private static boolean overlap(Sheet sheet) {
    IntToDoubleFunction latency = new Identities(sheet).inSeconds(Metric.E2E_MS);
    return sheet.columns().stream()
        .filter(column -> column.named().kind() == Meaning.Kind.BEGAN && !column.isWhole())
        .anyMatch(
            sent ->
                IntStream.range(1, sheet.size())
                            .filter(
                                row -> {
                                  double gap = sent.raw(row) - sent.raw(row - 1);
                                  return gap > 0 && gap < latency.applyAsDouble(row - 1);
                                })
                            .count()
                        * 2
                    >= sheet.size());
  }

  /** Whether each row has an HTTP status or a time of sending, or is called a request. */
  private static boolean areCalls(Sheet sheet) {
    return sheet.columns().stream()
        .anyMatch(
            column ->
                !column.texts().isEmpty()
                    && column.texts().stream()
                        .allMatch(
                            text ->
                                text.equalsIgnoreCase("request")
                                    || (column.named().kind() == Meaning.Kind.BEGAN
                                        && SENT.matcher(column.header()).lookingAt())
                                    || (column.meaning().kind() == Meaning.Kind.STATUS
                                        && text.matches("[245]\\d\\d"))));
  }

  /** Whether a rate is the row's own tokens over its latency, with or without the first token. */
  private static boolean isOwnRate(GridColumn rate, Sheet sheet) {
    return sheet.where(meaning -> meaning.is(Meaning.Kind.OPEN, Meaning.OUTPUT)).stream()
        .anyMatch(
            tokens ->
                Sheet.near(
                    sheet.ratio(
                        rate::raw,
                        Sheet.over(tokens::raw, new Identities(sheet).inSeconds(Metric.E2E_MS))),
                    1.2));
  }

  /** Whether a figure is the whole run's, written again beside each of its requests. */
  static boolean isOfGroups(GridColumn column, Sheet sheet) {
    Collection<List<Integer>> groups = groups(sheet);
    return groups.size() < sheet.size()
        && sheet.has(Metric.E2E_MS)
        && sheet.of(Metric.E2E_MS).get(0).numbers().distinct().count() > groups.size()
        && groups.stream()
            .allMatch(rows -> rows.stream().mapToDouble(column::raw).distinct().count() == 1);
  }

  /** The rows of each run. */
  static Collection<List<Integer>> groups(Sheet sheet) {
    List<GridColumn> keys =
        sheet.columns().stream()
            .filter(
                column ->
                    column.meaning().kind() == Meaning.Kind.SETTING
                        || column.meaning().is(Meaning.Kind.OPEN, Meaning.QPS)
                        || (column.meaning().kind() == Meaning.Kind.LABEL
                            && !column.meaning().name().isEmpty()))
            .filter(column -> !isOwnLength(column, sheet) && !isOfEach(column, sheet))
            .toList();
    Map<List<String>, List<Integer>> groups = new LinkedHashMap<>();
    for (int row = 0; row < sheet.size(); row++) {
      int at = row;
      if (!Outcomes.isLeftOut(sheet, row)) {
        groups
            .computeIfAbsent(
                keys.stream().map(column -> column.value(at).text()).toList(),
                key -> new ArrayList<>())
            .add(row);
      }
    }
    return groups.values();
  }

  /** A length with many values is each request's own, not a setting. */
  static boolean isOwnLength(GridColumn column, Sheet sheet) {
    return column.meaning().kind() == Meaning.Kind.SETTING
        && Vocabulary.setting(column.meaning().name())
            .filter(List.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN, Setting.CONTEXT)::contains)
            .isPresent()
        && (isScattered(column, sheet)
            || (!sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()
                && column.numbers().distinct().count() * FEWEST_REQUESTS_A_RUN / 2 > sheet.size()));
  }

  /**
   * A plan gives each of its numbers to as many requests, or to a block of them. Odd numbers that
   * come in no order, or for a single request, were counted.
   */
  private static boolean isScattered(GridColumn column, Sheet sheet) {
    Collection<Long> counts =
        column
            .numbers()
            .boxed()
            .collect(Collectors.groupingBy(value -> value, Collectors.counting()))
            .values();
    return new HashSet<>(counts).size() > 1
        && !column.numbers().allMatch(ExtraFields::isRound)
        && (Collections.frequency(counts, 1L) * 2 >= counts.size()
            || changes(column, sheet) * 2 > sheet.size())
        && (!sheet.of(Meaning.Kind.REQUEST_ID).isEmpty() || isTranscript(sheet));
  }

  /** A few prompts that are sent one at a time, again and again, are one run. */
  private static boolean isRound(GridColumn column, Sheet sheet) {
    return column.meaning().sets(Setting.arg("repeat"))
        && column.isNumeric()
        && !(sheet.typical(sheet.load()) > 1)
        && sheet.of(Meaning.Kind.REQUEST_ID).stream()
            .anyMatch(id -> id.levels() < FEWEST_REQUESTS_A_RUN);
  }

  /**
   * Whether a column sorts the requests of one run, which come in any order, into kinds or senders.
   */
  private static boolean isMixed(GridColumn column, Sheet sheet) {
    if (column.meaning().kind() != Meaning.Kind.SETTING
        || !OF_ONE_REQUEST.matcher(column.meaning().name()).find()) {
      return false;
    }
    return column.isNumeric() || changes(column, sheet) * FEWEST_REQUESTS_A_RUN / 2 > sheet.size();
  }

  /** A running number or an id tells requests apart, not runs. */
  private static boolean namesEachRow(GridColumn column, Sheet sheet) {
    boolean numbered =
        column.meaning().is(Meaning.Kind.LABEL, "id")
            || ID.matcher(Vocabulary.plain(column.header())).matches()
            || isCounter(column, sheet)
            || (column.meaning().kind() == Meaning.Kind.LABEL
                && !sheet.of(Meaning.Kind.REQUEST_ID).isEmpty());
    int values = column.levels();
    // The same prompts may be sent again under each setting.
    boolean reused =
        values >= FEWEST_REQUESTS_A_RUN
            && (column.named().is(Meaning.Kind.LABEL, "id")
                || (column.named().kind() != Meaning.Kind.SETTING
                    && !sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()
                    && values * FEWEST_REQUESTS_A_RUN / 2 > sheet.size())
                || column.texts().stream().allMatch(NUMBERED_REQUEST.asMatchPredicate()));
    return reused || (numbered && values == sheet.size());
  }

  private static boolean isCounter(GridColumn column, Sheet sheet) {
    return sheet.size() > 2 * FEWEST_REQUESTS_A_RUN
        && (column.meaning().kind() == Meaning.Kind.LABEL
            || column.named().kind() == Meaning.Kind.UNKNOWN)
        && column.raw(sheet.size() - 1) - column.raw(0) == sheet.size() - 1;
  }

  /** Whether a column tells the requests of one run apart, and not the runs. */
  static boolean isOfEach(GridColumn column, Sheet sheet) {
    return QuestionSets.areDescribedBy(column, sheet)
        || isRound(column, sheet)
        || isCounted(column, sheet)
        || namesEachRow(column, sheet)
        || isMixed(column, sheet);
  }

  /**
   * A number of no known name that changes from one new request to the next was counted, not set.
   */
  private static boolean isCounted(GridColumn column, Sheet sheet) {
    return column.meaning().kind() == Meaning.Kind.SETTING
        && column.named().kind() == Meaning.Kind.UNKNOWN
        && (isScattered(column, sheet)
            || (column.numbers().distinct().count() >= FEWEST_REQUESTS_A_RUN
                && changes(column, sheet) * 2 > sheet.size()
                && sheet.of(Meaning.Kind.REQUEST_ID).stream()
                    .anyMatch(id -> id.levels() == sheet.size())));
  }

  private static long changes(GridColumn column, Sheet sheet) {
    return IntStream.range(1, sheet.size())
        .filter(row -> !column.value(row).text().equals(column.value(row - 1).text()))
        .count();
  }

  /** Whether the rows differ in their prompt, or are numbered afresh for each setting. */
  private static boolean arePrompted(Sheet sheet) {
    return sheet.columns().stream()
        .anyMatch(
            column ->
                (column.meaning().is(Meaning.Kind.IGNORED, "prompt")
                        || column.meaning().is(Meaning.Kind.IGNORED, "question"))
                    ? column.levels() > 1
                    : column.header().matches("idx|index|i|req|request|sample")
                        && column.numbers().distinct().count() < sheet.size());
  }
}
