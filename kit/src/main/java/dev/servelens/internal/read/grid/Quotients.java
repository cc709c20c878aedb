package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names a count or a time by the rate that it gives: whatever they are called, the two whose
 * quotient is a run's throughput are its tokens or requests, and its duration.
 */
final class Quotients {
  private static final double TO_THE_DIGIT = 1.005;
  private static final Pattern TIME =
      ExtraFields.words("time|duration|elapsed|wall|walltime|makespan|latency|s|secs?|seconds");
  private static final Pattern LATENCY = ExtraFields.words("latency");
  private static final Pattern TOKENS = ExtraFields.words("tok(?:en)?s?");
  private static final Pattern REQUESTS =
      ExtraFields.words("req(?:uest)?s?|prompts|samples|completed|success\\w*|ok");

  /** The rate of one phase is also a quotient, but not of the whole run. */
  private static final Pattern PART =
      ExtraFields.words("decode|decoding|eval|prefill|prompt|input|first|model|per|max|target");

  private Quotients() {}

  static void settle(Sheet sheet) {
    sheet.of(Metric.OUTPUT_TPS).forEach(rate -> withPrompt(sheet, rate));
    latency(sheet);
    settle(sheet, Metric.REQUESTS_PER_S, Metric.COMPLETED_REQUESTS, sheet.requests(), REQUESTS);
    settle(
        sheet, Metric.OUTPUT_TPS, Metric.OUTPUT_TOKENS, sheet.values(Metric.OUTPUT_TOKENS), TOKENS);
  }

  private static void settle(
      Sheet sheet, Metric rate, Metric count, IntToDoubleFunction known, Pattern counting) {
    IntToDoubleFunction speed = sheet.values(rate);
    List<GridColumn> counts = sheet.typical(known) > 0 ? List.of() : spare(sheet, counting);
    if (!sheet.has(Metric.DURATION_S)) {
      spare(sheet, TIME).stream()
          .filter(time -> time.named().unit().isEmpty() || isInSeconds(time))
          .filter(
              time ->
                  Stream.concat(Stream.of(known), counts.stream().map(Quotients::numbers))
                      .anyMatch(made -> agree(sheet, made, Sheet.times(speed, time::raw))))
          .findFirst()
          .ifPresent(
              time ->
                  time.take(
                      new Meaning(Meaning.Kind.FIGURE, Metric.DURATION_S.name(), Stat.VALUE, "s")));
    }
    IntToDoubleFunction made = Sheet.times(speed, sheet.values(Metric.DURATION_S));
    counts.stream()
        .filter(column -> column.isWhole() && agree(sheet, column::raw, made))
        .findFirst()
        .ifPresent(column -> column.take(Meaning.of(Meaning.Kind.FIGURE, count.name())));
  }

  /** A rate that is a lone request's prompt and answer over any of its times counts them both. */
  private static void withPrompt(Sheet sheet, GridColumn rate) {
    IntToDoubleFunction prompt = new Identities(sheet).promptLength();
    IntToDoubleFunction answer = sheet.answerLength();
    IntToDoubleFunction both = row -> prompt.applyAsDouble(row) + answer.applyAsDouble(row);
    if (rate.isStated()
        || !LoneRequest.isAlone(sheet)
        || !(sheet.ratio(both, answer) > Identities.SAME)) {
      return;
    }
    for (GridColumn time : sheet.of(Meaning.Kind.FIGURE)) {
      double seconds = WrittenUnit.factor(Metric.DURATION_S, time.named().unit());
      if (Dimension.of(time.named().unit()) == Dimension.TIME
          && Sheet.near(sheet.ratio(row -> rate.raw(row) * time.raw(row) * seconds, both), 1.001)) {
        rate.take(rate.meaning().as(Metric.TOTAL_TPS));
      }
    }
  }

  /** Where a row timed one answer, a time that is its length over its speed is its latency. */
  private static void latency(Sheet sheet) {
    if (sheet.has(Metric.E2E_MS) || !LoneRequest.isAlone(sheet)) {
      return;
    }
    IntToDoubleFunction speed =
        Sheet.either(sheet.values(Metric.OUTPUT_TPS), sheet.values(Metric.USER_OUTPUT_TPS));
    for (GridColumn time : spare(sheet, LATENCY)) {
      double seconds = WrittenUnit.factor(Metric.DURATION_S, time.named().unit());
      IntToDoubleFunction made = Sheet.times(speed, row -> time.raw(row) * seconds);
      if (!time.named().unit().isEmpty() && agree(sheet, sheet.values(Meaning.MEAN_OUTPUT), made)) {
        time.take(time.named().as(Metric.E2E_MS).in(time.named().unit()));
        return;
      }
    }
  }

  private static boolean isInSeconds(GridColumn time) {
    return WrittenUnit.factor(Metric.DURATION_S, time.named().unit()) == 1;
  }

  private static IntToDoubleFunction numbers(GridColumn column) {
    return column::raw;
  }

  private static boolean agree(Sheet sheet, IntToDoubleFunction a, IntToDoubleFunction b) {
    return Sheet.near(sheet.ratio(a, b), TO_THE_DIGIT);
  }

  /** The columns with such a word that are so far of no use. */
  private static List<GridColumn> spare(Sheet sheet, Pattern word) {
    return sheet.of(Meaning.Kind.FIGURE).stream()
        .filter(
            column ->
                column.meaning().is(Metric.E2E_MS)
                    ? column.lacksUnit()
                    : !column.meaning().metric().isCanonical()
                        && (column.named().kind() == Meaning.Kind.UNKNOWN
                            || column.named().is(Metric.E2E_MS)))
        .filter(
            column ->
                !column.isStated()
                    && !column.isWorded()
                    && column.named().stat().equals(Stat.VALUE))
        .filter(
            column -> {
              String name = Vocabulary.plain(column.header());
              return word.matcher(name).find() && !PART.matcher(name).find();
            })
        .toList();
  }
}
