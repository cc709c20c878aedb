package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a sheet's other columns imply for its rates, by row; NaN where they imply nothing. */
record Identities(Sheet sheet) {
  // The factors within which two quantities agree.
  static final double EXACTLY = 1.02;
  static final double SAME = 1.15;
  static final double ROUGHLY = 3;

  static final double FEWEST_TOKENS_AN_ANSWER = 4;

  private static final Pattern ALL_TOKENS =
      Pattern.compile("x\\.(?:total_|num_|n_)?tok(?:en)?s?(?:_total|_count|_processed)?");

  /** Requests a second. */
  IntToDoubleFunction served() {
    return Sheet.either(
        sheet.values(Metric.REQUESTS_PER_S), Sheet.over(sheet.requests(), seconds()));
  }

  /** As {@link #served}, else by Little's law. */
  IntToDoubleFunction roughlyServed() {
    return Sheet.either(served(), Sheet.over(sheet.load(), inSeconds(Metric.E2E_MS)));
  }

  /** How many requests were under way at once. */
  IntToDoubleFunction underWay() {
    return Sheet.either(
        sheet.load(),
        Sheet.times(
            Sheet.either(served(), sheet.values(Setting.REQUEST_RATE)), inSeconds(Metric.E2E_MS)));
  }

  /** Generated tokens a second. */
  IntToDoubleFunction output() {
    return Sheet.either(
        Sheet.over(sheet.values(Metric.OUTPUT_TOKENS), seconds()),
        Sheet.times(served(), sheet.answerLength()));
  }

  /** Prompt tokens a second. */
  IntToDoubleFunction input() {
    return Sheet.either(
        Sheet.over(sheet.values(Metric.INPUT_TOKENS), seconds()),
        Sheet.times(served(), promptLength()));
  }

  IntToDoubleFunction total() {
    IntToDoubleFunction output = output();
    IntToDoubleFunction input = input();
    IntToDoubleFunction prompt = promptLength();
    IntToDoubleFunction answer = sheet.answerLength();
    return Sheet.either(
        row -> output.applyAsDouble(row) + input.applyAsDouble(row),
        Sheet.times(roughlyServed(), row -> prompt.applyAsDouble(row) + answer.applyAsDouble(row)));
  }

  /** Whether at every length of prompt a rate is one request's prompt and answer over its time. */
  boolean isOneRequestsTotal(GridColumn rate) {
    IntToDoubleFunction prompt = promptLength();
    IntToDoubleFunction answer = sheet.answerLength();
    IntToDoubleFunction total = oneRequestsTotal();
    return sheet.ratio(prompt, answer) > ROUGHLY
        && IntStream.range(0, sheet.size()).mapToDouble(prompt).distinct().count() > 1
        && IntStream.range(0, sheet.size())
            .allMatch(row -> Sheet.near(rate.raw(row) / total.applyAsDouble(row), SAME));
  }

  /** One request's prompt and answer over its time. */
  IntToDoubleFunction oneRequestsTotal() {
    IntToDoubleFunction prompt =
        Sheet.either(
            promptLength(), Sheet.over(sheet.values(Metric.INPUT_TOKENS), sheet.requests()));
    IntToDoubleFunction answer = sheet.answerLength();
    return Sheet.over(
        row -> prompt.applyAsDouble(row) + answer.applyAsDouble(row), inSeconds(Metric.E2E_MS));
  }

  /** One prompt's tokens over the wait for the first token. */
  IntToDoubleFunction prefill() {
    return Sheet.over(promptLength(), inSeconds(Metric.TTFT_MS));
  }

  /** One request's tokens a second while it decodes. */
  IntToDoubleFunction decoding() {
    return Sheet.over(row -> 1, Sheet.either(inSeconds(Metric.TPOT_MS), inSeconds(Metric.ITL_MS)));
  }

  /** One request's tokens over its whole time. */
  IntToDoubleFunction oneRequest() {
    return Sheet.over(sheet.answerLength(), inSeconds(Metric.E2E_MS));
  }

  /** The output of all requests if each were always decoding. */
  IntToDoubleFunction allDecoding() {
    return Sheet.times(
        sheet.load(), Sheet.either(sheet.values(Metric.USER_OUTPUT_TPS), decoding()));
  }

  /** The column of tokens that does not say whether it counts the prompts. */
  Optional<GridColumn> unnamedTokens() {
    return sheet
        .where(
            meaning ->
                meaning.kind() == Meaning.Kind.FIGURE
                    && ALL_TOKENS.matcher(meaning.name()).matches())
        .stream()
        .findFirst();
  }

  /** Some tokens as a share of those that all the answers may have. */
  double shareOfAnswers(GridColumn tokens) {
    return sheet.ratio(tokens::raw, Sheet.times(sheet.requests(), sheet.answerLength()));
  }

  /** A run's time, taken as seconds unless its unit is stated or no run lasts so long. */
  IntToDoubleFunction seconds() {
    List<GridColumn> durations = sheet.of(Metric.DURATION_S);
    return Sheet.either(
        sheet.values(Metric.DURATION_S),
        durations.isEmpty() || sheet.typical(durations.get(0)::raw) > TimeUnits.LONGEST_RUN_MS
            ? row -> Double.NaN
            : durations.get(0)::raw);
  }

  IntToDoubleFunction inSeconds(Metric latency) {
    return Sheet.over(sheet.values(latency), row -> RunDraft.SECONDS);
  }

  IntToDoubleFunction promptLength() {
    return Sheet.either(sheet.values(Meaning.MEAN_INPUT), sheet.values(Setting.INPUT_LEN));
  }
}
