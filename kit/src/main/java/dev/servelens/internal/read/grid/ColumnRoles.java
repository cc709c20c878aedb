package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Settles the columns whose cells belie their name, and those whose name is not known. */
final class ColumnRoles {
  private static final Pattern LOOKS_MEASURED =
      Pattern.compile(
          "(?:^|_)(?:time|latency|tps|rps|qps|throughput|tokens|ttft|tpot|itl|seconds|count|peak|speedup|errors?|goodput|score|accuracy|cost|used|usage|rtfx)(?:_|$)");
  private static final Pattern PRIVATE_OR_IDLE =
      Pattern.compile(
          "(?:^|_)(?:text|content|answer|response|question|query|preview|snippet|message|messages|reason|error|notes?|command|cmd|hash|sha|log|file|path|dir|url|stdout|stderr)$");
  private static final int LONGEST_VALUE = 60;
  private static final int MOST_WORDS = 5;

  private ColumnRoles() {}

  static void settle(Sheet sheet) {
    separateGaps(sheet);
    boolean beforeFigures = true;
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
      if (meaning.is(Meaning.Kind.SETTING, Setting.CONCURRENCY) && (capped || !column.isWhole())) {
        column.take(meaning.as(Metric.other("mean_concurrency")));
      } else if (column.isWorded()) {
        column.setAside();
      } else if (meaning.kind() == Meaning.Kind.UNKNOWN) {
        unknown(column, sheet, beforeFigures);
      } else {
        checked(column, sheet);
      }
    }
    keepApart(sheet);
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
    } else if (time && column.isNumeric() && column.numbers().allMatch(number -> number < 1e7)) {
      column.setAside();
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
        && column.texts().stream().anyMatch(text -> text.length() > 2 * LONGEST_VALUE)) {
      column.take(Meaning.IGNORED);
    }
  }

  /** People put what they set to the left of what they measured. */
  private static void unknown(GridColumn column, Sheet sheet, boolean beforeFigures) {
    Meaning meaning = column.meaning();
    List<String> texts = column.texts();
    boolean repeated = sheet.size() == 1 || new HashSet<>(texts).size() < texts.size();
    if (beforeFigures && namesRows(column, sheet, repeated)) {
      column.take(Meaning.of(Meaning.Kind.LABEL, "label"));
    } else if (texts.isEmpty() || meaning.name().isEmpty()) {
      column.take(Meaning.IGNORED);
    } else if (Secrets.isSecretName(meaning.name())
        || meaning.name().endsWith("hash")
        || Setting.partOf(Setting.arg(meaning.name())) == Setting.Part.TRIVIA) {
      column.take(Meaning.IGNORED);
    } else if (column.isNumeric()) {
      boolean set =
          beforeFigures
              && meaning.stat().equals(Stat.VALUE)
              && !LOOKS_MEASURED.matcher(meaning.name()).find()
              && (column.isWhole()
                  || texts.stream().allMatch(text -> text.length() <= "0.95".length()));
      if (set) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.arg(meaning.name())));
      } else {
        column.setAside();
      }
    } else if (PRIVATE_OR_IDLE.matcher(meaning.name()).find()
        || texts.stream().anyMatch(ColumnRoles::isProse)) {
      column.take(Meaning.IGNORED);
    } else if (meaning.name().equals("backend")
        && texts.stream().allMatch(Engines::isKnown)
        && sheet.columns().stream().noneMatch(other -> other.header().equals("tokenizer_id"))) {
      column.take(Meaning.of(Meaning.Kind.SETTING, Setting.ENGINE));
    } else if (beforeFigures && repeated) {
      column.take(Meaning.of(Meaning.Kind.SETTING, Setting.arg(meaning.name())));
    } else {
      column.take(
          beforeFigures || (repeated && column.numbers().findAny().isEmpty())
              ? Meaning.of(Meaning.Kind.LABEL, "")
              : Meaning.IGNORED);
    }
  }

  /** The rows' names stand under a blank corner, or come first and all differ. */
  private static boolean namesRows(GridColumn column, Sheet sheet, boolean repeated) {
    String name = column.meaning().name();
    boolean first = column.equals(sheet.columns().get(0));
    boolean written =
        first
            && !repeated
            && sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()
            && !PRIVATE_OR_IDLE.matcher(name).find()
            && !Secrets.isSecretName(name)
            && !column.texts().stream().allMatch(Engines::isKnown);
    return (first && sheet.table().turned())
        || (!column.isNumeric()
            && (name.isEmpty() || written)
            && column.texts().stream().allMatch(text -> text.length() <= 2 * LONGEST_VALUE));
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

  private static boolean isProse(String text) {
    return text.length() > LONGEST_VALUE
        || text.split(" ").length > MOST_WORDS
        || text.chars().filter(Character::isIdeographic).count() > 2 * MOST_WORDS;
  }
}
