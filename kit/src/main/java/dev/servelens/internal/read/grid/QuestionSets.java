package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells which columns describe the questions of a set or their answers, and so part no runs. */
final class QuestionSets {
  private static final int FEWEST = RequestGroups.FEWEST_REQUESTS_A_RUN;
  private static final Pattern ANSWER =
      Pattern.compile(
          "(?:\\w+_)?(?:response|answer|output|completion|generated|pred(?:iction)?|reply)(?:_(?:text|preview))?");
  private static final Pattern SORT =
      Pattern.compile("cat|category|difficulty|topic|domain|subject|prompt_\\w+");

  private QuestionSets() {}

  /** Whether each row holds an answer. In JSON, such texts read as null. */
  static boolean areAnswered(Sheet sheet) {
    return sheet.columns().stream()
        .filter(column -> ANSWER.matcher(Vocabulary.plain(column.header())).matches())
        .anyMatch(
            column -> column.texts().isEmpty() || (!column.isNumeric() && column.levels() > 1));
  }

  /** The column that says which of many questions a row answers. */
  static Optional<GridColumn> columnOf(Sheet sheet) {
    return sheet.columns().stream()
        .filter(
            column ->
                (column.named().kind() == Meaning.Kind.REQUEST_ID || isRestarted(column))
                    ? column.levels() >= FEWEST
                    : isNaming(column) && stems(column) >= FEWEST && areAnswered(sheet))
        .findFirst();
  }

  /** Whether a column is the question's name or its sort, follows from it, or judges the answer. */
  static boolean areDescribedBy(GridColumn column, Sheet sheet) {
    if (column.isStated() || column.levels() < 2) {
      return false;
    }
    Optional<GridColumn> question = columnOf(sheet);
    boolean numbered = question.isPresent() || !sheet.of(Meaning.Kind.REQUEST_ID).isEmpty();
    if (question.equals(Optional.of(column))) {
      return true;
    }
    // A few data sets are workloads of their own, and many are the sources of one set.
    boolean source = column.named().sets(Setting.arg("dataset")) && column.levels() >= FEWEST;
    if (column.named().kind() != Meaning.Kind.UNKNOWN
        && !source
        && !column.header().startsWith(Setting.ARG)) {
      return false;
    }
    String name = Vocabulary.plain(column.header().replace(Setting.ARG, ""));
    return !column.isNumeric()
        && ((numbered
                && SORT.matcher(name).matches()
                && (question.isPresent() || !name.contains("_")))
            || question.filter(asked -> followsFrom(column, asked)).isPresent()
            || ((numbered || areAnswered(sheet)) && isUnplanned(column)));
  }

  /** A running number that begins again under each setting. */
  private static boolean isRestarted(GridColumn column) {
    return column.header().matches("idx|index") && column.levels() * 2 <= column.size();
  }

  private static boolean isNaming(GridColumn column) {
    return !column.isStated()
        && (column.named().sets(Setting.WORKLOAD)
            || column.named().is(Meaning.Kind.IGNORED, "prompt")
            || column.named().is(Meaning.Kind.IGNORED, "question"));
  }

  /** Whether the questions are asked again and again, each always with the same value. */
  private static boolean followsFrom(GridColumn column, GridColumn question) {
    Map<String, String> first = new HashMap<>();
    return question.levels() * 2 <= question.size()
        && IntStream.range(0, column.size())
            .allMatch(
                row -> {
                  String text = column.value(row).text();
                  return first
                      .computeIfAbsent(question.value(row).text(), asked -> text)
                      .equals(text);
                });
  }

  /** A plan gives each of its words to as many requests, or to a block of them. */
  private static boolean isUnplanned(GridColumn column) {
    List<String> texts = column.texts();
    LongSummaryStatistics counts =
        texts.stream()
            .collect(Collectors.groupingBy(text -> text, Collectors.counting()))
            .values()
            .stream()
            .mapToLong(Long::longValue)
            .summaryStatistics();
    long changes =
        IntStream.range(1, texts.size())
            .filter(i -> !texts.get(i).equals(texts.get(i - 1)))
            .count();
    return texts.size() >= 2 * FEWEST
        && counts.getMax() > 2 * counts.getMin()
        && changes >= 2 * counts.getCount()
        && changes * 3 > texts.size();
  }

  /** Names that differ only in a number are steps of a sweep. */
  private static long stems(GridColumn column) {
    return column.texts().stream()
        .distinct()
        .map(text -> text.replaceAll("\\d+", ""))
        .distinct()
        .count();
  }
}
