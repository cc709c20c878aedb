package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells whether each row of a sheet of runs timed one request, and what follows from that. */
final class LoneRequest {
  private static final double LONGEST_ANSWER = 8192;
  private static final Pattern ANSWER =
      Pattern.compile("(?:n_|num_)?(?:decoded?_)?tok(?:en)?s(?:_count)?");

  private LoneRequest() {}

  /**
   * Whether the run's time is one request's: its wait for the first token, and one answer at the
   * speed of decoding.
   */
  static boolean fillsTheRun(Sheet sheet) {
    Identities implied = new Identities(sheet);
    IntToDoubleFunction whole = sheet.values(Metric.DURATION_S);
    IntToDoubleFunction first =
        Sheet.either(
            implied.inSeconds(Metric.TTFT_MS),
            Sheet.over(implied.promptLength(), sheet.values(Metric.INPUT_TPS)));
    IntToDoubleFunction answer = answer(sheet);
    IntToDoubleFunction decoded =
        Sheet.times(
            row -> whole.applyAsDouble(row) - Sheet.either(first, none -> 0).applyAsDouble(row),
            Sheet.either(implied.decoding(), sheet.values(Metric.USER_OUTPUT_TPS)));
    double tokens = sheet.typical(answer);
    return isAlone(sheet)
        && !sheet.has(Metric.E2E_MS)
        && Stream.of(Metric.TTFT_MS, Metric.INPUT_TPS)
            .flatMap(metric -> sheet.of(metric).stream())
            .anyMatch(wait -> wait.named().stat().equals(Stat.VALUE))
        && tokens <= LONGEST_ANSWER
        && Sheet.near(sheet.ratio(decoded, answer), Identities.EXACTLY + 5 / tokens);
  }

  /** Whether a rate is the answer over the whole time of its request. */
  static boolean isAnswerOverTime(Sheet sheet, GridColumn rate) {
    Identities implied = new Identities(sheet);
    IntToDoubleFunction time = Sheet.either(implied.inSeconds(Metric.E2E_MS), implied.seconds());
    return isAlone(sheet)
        && Sheet.near(sheet.ratio(Sheet.times(rate::raw, time), answer(sheet)), 1.005);
  }

  static boolean isAlone(Sheet sheet) {
    return Stream.of(sheet.load(), sheet.requests())
            .flatMapToDouble(count -> IntStream.range(0, sheet.size()).mapToDouble(count))
            .noneMatch(count -> count > 1)
        && Double.isNaN(sheet.typical(sheet.values(Setting.REQUEST_RATE)));
  }

  private static IntToDoubleFunction answer(Sheet sheet) {
    return sheet.columns().stream()
        .filter(
            column ->
                column.named().is(Meaning.Kind.OPEN, Meaning.OUTPUT)
                    || ANSWER.matcher(Vocabulary.plain(column.header())).matches())
        .findFirst()
        .<IntToDoubleFunction>map(column -> column::raw)
        .orElse(row -> Double.NaN);
  }
}
