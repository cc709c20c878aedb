package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Meaning;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The words in which tables say how a run or a request ended. */
final class Outcomes {
  private static final Pattern FAILED =
      Pattern.compile(
          "(?i)(?<![a-z])(?:fail(?:ed|ure)?|error|err|oom|out of memory|crash(?:ed)?|timeout|timed out|killed|dnf)(?![a-z])|失败|超时|❌");
  private static final Pattern UNTRIED =
      Pattern.compile("(?i)skip(?:ped)?|pending|planned|todo|not[ _]run|跳过|未测");
  private static final Pattern WARMUP =
      Pattern.compile("(?i)(?:.*\\.)?(?:(?:is|was|in|\\w+_is)_?)?warmup");
  private static final Pattern NOTES = Pattern.compile("(?i)(?:note|comment|remark)s?|备注");

  /** "OOM at 64" and "failed twice" are of other runs. */
  private static final Pattern VERDICT =
      Pattern.compile(
          "(?i)(?:fail(?:ed)?|crash(?:ed)?|oom|失败)(?:[.!]|[,;，].*|[:：] ?+(?!\\d|no\\b|none|false).*)?");

  private static final Set<String> NO = Set.of("false", "no", "0");
  private static final int FIRST_HTTP_ERROR = 400;

  private Outcomes() {}

  /** Whether a cell stands in for a figure that a failure left out. */
  static boolean namesFailure(Json cell) {
    return !cell.isNumber() && FAILED.matcher(cell.text()).find();
  }

  static boolean isUntried(String text) {
    return UNTRIED.matcher(text).matches();
  }

  static boolean isFailed(Sheet sheet, int row) {
    return sheet.columns().stream()
            .anyMatch(
                column ->
                    VERDICT.matcher(column.value(row).text()).matches()
                        && NOTES.matcher(column.header()).matches())
        || sheet.of(Meaning.Kind.STATUS).stream()
            .anyMatch(
                column -> {
                  Json cell = column.value(row);
                  String text = cell.text().toLowerCase(Locale.ROOT);
                  if (column.meaning().name().startsWith("error")) {
                    return !text.isEmpty() && !NO.contains(text) && !text.equals("none");
                  }
                  return namesFailure(cell)
                      || cell.number() >= FIRST_HTTP_ERROR
                      || (NO.contains(text) && column.meaning().name().equals("success"));
                });
  }

  static boolean isPartial(Sheet sheet, int row) {
    return says(sheet, row, text -> text.equalsIgnoreCase(BenchRun.Status.PARTIAL.code()));
  }

  /** Whether the row was only planned, was a warm-up, or asked for no answer. */
  static boolean isLeftOut(Sheet sheet, int row) {
    return says(sheet, row, Outcomes::isUntried)
        || sheet.columns().stream()
            .anyMatch(
                column -> {
                  String text = column.value(row).text();
                  return text.equalsIgnoreCase("warmup")
                      || (text.equals("GET") && column.header().equals("method"))
                      || (text.equalsIgnoreCase("true")
                          && WARMUP.matcher(column.header()).matches());
                });
  }

  private static boolean says(Sheet sheet, int row, Predicate<String> test) {
    return sheet.of(Meaning.Kind.STATUS).stream()
        .anyMatch(column -> test.test(column.value(row).text()));
  }
}
