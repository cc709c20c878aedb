package dev.servelens.internal.read.grid;

import static dev.servelens.internal.read.grid.Identities.EXACTLY;
import static dev.servelens.internal.read.grid.Identities.FEWEST_TOKENS_AN_ANSWER;
import static dev.servelens.internal.read.grid.Identities.ROUGHLY;
import static dev.servelens.internal.read.grid.Identities.SAME;

import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Settles the rates whose name allows several meanings, by their values. */
final class Rates {
  private static final double MOST_REQUESTS_A_CLIENT = 20;

  private static final Pattern OF_ALL =
      Pattern.compile("agg|overall|system|total|throughput|thr?u?put|吞吐|总");

  private final Sheet sheet;
  private final Identities implied;

  private Rates(Sheet sheet) {
    this.sheet = sheet;
    this.implied = new Identities(sheet);
  }

  /** A column that nothing settles stays {@link Meaning.Kind#OPEN}. */
  static void settle(Sheet sheet) {
    Rates rates = new Rates(sheet);
    sheet.of(Metric.OUTPUT_TPS).forEach(rates::belied);
    rates.each(Meaning.THROUGHPUT, rates::requestsOrTokens);
    rates.each(Meaning.TOKEN_RATE, rates::oneOrAll);
    rates.each(Meaning.DECODE_RATE, rates::oneOrAll);
    sheet.of(Metric.TOTAL_TPS).forEach(rates::totalOrOutput);
    sheet.of(Metric.OUTPUT_TPS).stream().filter(rates::isSumOfSpeeds).forEach(GridColumn::setAside);
    sheet.of(Metric.TOTAL_TPS).stream().filter(rates::isMeanOfTotals).forEach(GridColumn::setAside);
    rates.slowTails();
    Stream.of(Metric.OUTPUT_TPS, Metric.TOTAL_TPS, Metric.INPUT_TPS, Metric.REQUESTS_PER_S)
        .forEach(rates::overRepeats);
  }

  /**
   * The rates that were taken for one request's or for all requests' by their name alone: several
   * were under way, and neither another figure nor another load bears the reading out.
   */
  static List<GridColumn> assumed(Sheet sheet) {
    Rates rates = new Rates(sheet);
    return sheet.columns().stream().filter(rates::isAssumed).toList();
  }

  /** The rates under a strange word, where nothing else shows that answers were being timed. */
  static List<GridColumn> strange(Sheet sheet) {
    boolean serving =
        sheet.typical(sheet.load()) > 0
            || Stream.of(
                    Metric.TTFT_MS, Metric.TPOT_MS, Metric.ITL_MS, Metric.E2E_MS, Metric.INPUT_TPS)
                .anyMatch(sheet::has)
            || !sheet.columns().stream().allMatch(Rates::isBare);
    return sheet.of(Metric.OUTPUT_TPS).stream()
        .filter(rate -> !serving && rate.named().kind() == Meaning.Kind.UNKNOWN && !rate.isWorded())
        .limit(1)
        .toList();
  }

  private boolean isAssumed(GridColumn column) {
    boolean total = column.meaning().is(Metric.OUTPUT_TPS);
    IntToDoubleFunction load = sheet.values(Setting.CONCURRENCY);
    IntToDoubleFunction busy = row -> load.applyAsDouble(row) >= 2 ? column.raw(row) : Double.NaN;
    return (total || column.meaning().is(Metric.USER_OUTPUT_TPS))
        && column.named().kind() == Meaning.Kind.OPEN
        && column.meaning().stat().isPlain()
        && !sheet.has(total ? Metric.USER_OUTPUT_TPS : Metric.OUTPUT_TPS)
        && !OF_ALL.matcher(Vocabulary.plain(column.header())).find()
        && sheet.typical(busy) > 0
        && Double.isNaN(growth(column::raw, load))
        && Stream.of(
                implied.output(),
                implied.served(),
                implied.decoding(),
                implied.oneRequest(),
                Sheet.over(sheet.answerLength(), implied.seconds()),
                rawOf(implied.unnamedTokens()))
            .allMatch(evidence -> Double.isNaN(sheet.ratio(busy, evidence)));
  }

  /** In a table of the prefill that tells nothing of answers, a bare rate is the prompts'. */
  static void ofPrefill(Sheet sheet) {
    if (sheet.columns().stream()
        .filter(column -> !column.meaning().name().startsWith(Setting.ARG))
        .noneMatch(column -> column.meaning().is(Metric.INPUT_TPS) || !isBare(column))) {
      sheet
          .where(
              meaning ->
                  meaning.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE)
                      || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT))
          .forEach(column -> column.take(column.meaning().as(Metric.INPUT_TPS)));
    }
  }

  /** Whether a name says nothing of the answers. */
  static boolean isBare(GridColumn column) {
    return !column.named().is(Meaning.Kind.OPEN, Meaning.DECODE_RATE)
        && !Vocabulary.plain(column.header())
            .matches("(?:.*_)?(?:out|gen|decod|completion|tg|tpot).*");
  }

  private void each(String question, Consumer<GridColumn> settling) {
    for (GridColumn column : sheet.columns()) {
      // Settling a statistic settles its mean too.
      if (column.meaning().is(Meaning.Kind.OPEN, question)) {
        settling.accept(column);
      }
    }
  }

  private void requestsOrTokens(GridColumn column) {
    double perRequest = sheet.ratio(column::raw, implied.roughlyServed());
    List<GridColumn> tokenRates =
        sheet.where(
            meaning ->
                meaning.is(Metric.OUTPUT_TPS) || meaning.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE));
    IntToDoubleFunction counted =
        Sheet.either(sheet.values(Metric.OUTPUT_TOKENS), rawOf(implied.unnamedTokens()));
    double perToken =
        sheet.ratio(
            column::raw,
            Sheet.either(
                Sheet.either(
                    Sheet.over(counted, implied.seconds()), rawOf(tokenRates.stream().findFirst())),
                Sheet.either(
                    implied.allDecoding(),
                    Sheet.either(
                        implied.oneRequest(),
                        Sheet.over(
                            Sheet.over(counted, sheet.requests()),
                            implied.inSeconds(Metric.E2E_MS))))));
    // No more requests end than are offered, or than can get their first token.
    IntToDoubleFunction most =
        Sheet.either(
            sheet.values(Setting.REQUEST_RATE),
            Sheet.over(sheet.load(), implied.inSeconds(Metric.TTFT_MS)));
    boolean tooMany =
        Double.isNaN(perRequest)
            && (sheet.ratio(column::raw, most) > ROUGHLY
                || sheet.ratio(column::raw, sheet.load()) > MOST_REQUESTS_A_CLIENT);
    Dimension unit = Dimension.of(column.unit(0));
    boolean summed =
        column.header().equalsIgnoreCase("aggregate")
            && sheet.ratio(column::raw, sheet.values(Metric.USER_OUTPUT_TPS)) > 1 / SAME;
    if (unit == Dimension.SPEED
        || summed
        || perRequest > 2 * FEWEST_TOKENS_AN_ANSWER
        || Sheet.near(perToken, ROUGHLY)
        || (tooMany && tokenRates.isEmpty() && unit != Dimension.REQUEST_RATE)) {
      column.take(new Meaning(Meaning.Kind.OPEN, Meaning.TOKEN_RATE, column.meaning().stat(), ""));
    } else if (unit == Dimension.REQUEST_RATE
        || Sheet.near(perRequest, 2)
        || Sheet.near(sheet.ratio(column::raw, sheet.values(Setting.REQUEST_RATE)), ROUGHLY / 2)
        || (!tokenRates.isEmpty() && perToken < 1 / FEWEST_TOKENS_AN_ANSWER)) {
      column.take(column.meaning().as(Metric.REQUESTS_PER_S));
    }
  }

  private static IntToDoubleFunction rawOf(Optional<GridColumn> column) {
    return column.isEmpty() ? row -> Double.NaN : column.get()::raw;
  }

  /**
   * A column that is called the output of all requests may be one request's, or count the prompts
   * too.
   */
  private void belied(GridColumn column) {
    if (column.isStated()) {
      return;
    }
    boolean belowTotal =
        column.meaning().stat().equals(Stat.MEAN)
            && sheet.of(Metric.OUTPUT_TPS).stream()
                .anyMatch(
                    total ->
                        sheet.ratio(total::number, column::number) > ROUGHLY / 2
                            && total.meaning().stat().equals(Stat.VALUE));
    double ofOutput = sheet.ratio(column::number, implied.output());
    boolean aggregate =
        Vocabulary.plain(column.header()).matches(".*(?:agg|overall|system|total).*");
    if (belowTotal
        || (!aggregate && !Sheet.near(ofOutput, ROUGHLY / 2) && isWholeRequests(column))) {
      column.take(column.meaning().as(Metric.USER_OUTPUT_TPS));
    } else if (!(ofOutput <= EXACTLY)
        && Sheet.near(sheet.ratio(column::number, implied.total()), 1.005)) {
      column.take(column.meaning().as(Metric.TOTAL_TPS));
    }
  }

  /**
   * Whether, with several under way, a total is only one request's prompt and answer over its time.
   */
  private boolean isMeanOfTotals(GridColumn column) {
    IntToDoubleFunction load = sheet.load();
    return !column.isStated()
        && column.meaning().stat().equals(Stat.MEAN)
        && Sheet.near(
            sheet.ratio(
                row -> load.applyAsDouble(row) >= 4 ? column.raw(row) : Double.NaN,
                implied.oneRequestsTotal()),
            ROUGHLY / 2);
  }

  /** Some scripts add up the speeds of all requests, though few of them ran at once. */
  private boolean isSumOfSpeeds(GridColumn column) {
    return !column.isStated()
        && sheet.ratio(column::raw, implied.output()) > ROUGHLY / 2
        && Sheet.near(
            sheet.ratio(
                column::raw, Sheet.times(sheet.requests(), sheet.values(Metric.USER_OUTPUT_TPS))),
            EXACTLY);
  }

  /** Whether, with several requests under way, a rate is one answer over its time. */
  private boolean isWholeRequests(GridColumn column) {
    IntToDoubleFunction underWay = implied.underWay();
    IntToDoubleFunction busy =
        row -> underWay.applyAsDouble(row) >= 2 ? column.raw(row) : Double.NaN;
    // An answer may be shorter than it was allowed to be.
    boolean measured = sheet.has(Meaning.MEAN_OUTPUT) || sheet.has(Metric.OUTPUT_TOKENS);
    return Sheet.near(sheet.ratio(busy, implied.oneRequest()), measured ? SAME : EXACTLY);
  }

  private void oneOrAll(GridColumn column) {
    Meaning meaning = column.meaning();
    double ofOutput = sheet.ratio(column::raw, implied.output());
    boolean decode = meaning.name().equals(Meaning.DECODE_RATE);
    boolean taken = sheet.has(Metric.OUTPUT_TPS);
    boolean bare = isBare(column);
    boolean mostlyPrompt =
        sheet.ratio(implied.total(), Sheet.times(implied.roughlyServed(), sheet.answerLength()))
            > ROUGHLY;
    Optional<GridColumn> counted =
        implied
            .unnamedTokens()
            .filter(
                tokens ->
                    Sheet.near(
                        sheet.ratio(column::raw, Sheet.over(tokens::raw, implied.seconds())),
                        EXACTLY));
    Metric metric;
    if (!meaning.stat().isPlain() && (!meaning.stat().equals(Stat.P50) || hasSibling(column))) {
      metric =
          meaning.stat().equals(Stat.MAX)
                  && sheet.where(other -> other.stat().equals(Stat.MIN)).isEmpty()
              ? Metric.other("peak_output_tps")
              : sibling(column, decode);
    } else if (!decode
        && !Sheet.near(ofOutput, 1.005)
        && Sheet.near(sheet.ratio(column::raw, implied.total()), 1.005)) {
      metric = Metric.TOTAL_TPS;
    } else if (!taken && !decode && Sheet.near(ofOutput, SAME)) {
      metric = Metric.OUTPUT_TPS;
    } else if (!decode
        && (Sheet.near(
                sheet.ratio(column::raw, implied.total()), bare && mostlyPrompt ? SAME : EXACTLY)
            || counted
                .filter(tokens -> implied.shareOfAnswers(tokens) > SAME || ofOutput > SAME)
                .isPresent())) {
      metric = Metric.TOTAL_TPS;
    } else if (bare && implied.isOneRequestsTotal(column)) {
      metric = Metric.TOTAL_TPS;
    } else if (bare
        && (Sheet.near(sheet.ratio(column::raw, implied.input()), EXACTLY)
            || Sheet.near(sheet.ratio(column::raw, implied.prefill()), EXACTLY))) {
      metric = Metric.INPUT_TPS;
    } else if (!taken && counted.isPresent()) {
      metric = Metric.OUTPUT_TPS;
    } else if ((ofOutput < 1 / ROUGHLY && isFarBelowOutput(column))
        || isDecodingBesideWhole(column)) {
      metric = Metric.USER_OUTPUT_TPS;
    } else if (taken) {
      // With several under way, one request's speed is well below the total.
      IntToDoubleFunction load = sheet.load();
      IntToDoubleFunction busy = row -> load.applyAsDouble(row) >= 4 ? column.raw(row) : Double.NaN;
      IntToDoubleFunction all = sheet.values(Metric.OUTPUT_TPS);
      boolean total =
          sheet.ratio(busy, all) > 1 / SAME
              && !Sheet.near(sheet.ratio(busy, implied.decoding()), SAME)
              && growth(column::raw, sheet.load()) > SAME;
      boolean again =
          !decode
              && meaning.kind() == Meaning.Kind.OPEN
              && sheet.typical(load) != 1
              && Sheet.near(sheet.ratio(column::raw, all), 1.001);
      metric =
          total || again || (sheet.ratio(column::raw, all) > ROUGHLY / 2 && !decode)
              ? Metric.other(Vocabulary.plain(column.header()))
              : Metric.USER_OUTPUT_TPS;
    } else if (!decode && isWholeRequests(column) && mayCountTheBatch()) {
      return;
    } else if (isWholeRequests(column) || isShareOfTotal(column) || isOneRequests(column, decode)) {
      metric = Metric.USER_OUTPUT_TPS;
    } else if (bare && isBeyondOutput(column, ofOutput)) {
      return;
    } else {
      metric = Metric.OUTPUT_TPS;
    }
    column.take(meaning.as(metric));
  }

  /** Whether a rate is one over the TPOT, and a lower one beside it also covers the prefill. */
  private boolean isDecodingBesideWhole(GridColumn column) {
    return Sheet.near(sheet.ratio(column::raw, implied.decoding()), EXACTLY)
        && sheet
            .where(
                meaning ->
                    (meaning.is(Meaning.Kind.OPEN, Meaning.TOKEN_RATE)
                            || meaning.is(Meaning.Kind.OPEN, Meaning.THROUGHPUT))
                        && meaning.stat().isPlain())
            .stream()
            .anyMatch(other -> sheet.ratio(column::raw, other::raw) > SAME);
  }

  /** In a lone row, a bare count of tokens may be one answer's or those of the whole batch. */
  private boolean mayCountTheBatch() {
    return sheet.size() == 1
        && Double.isNaN(sheet.typical(sheet.values(Setting.OUTPUT_LEN)))
        && sheet.of(Meaning.MEAN_OUTPUT).stream()
            .anyMatch(
                tokens ->
                    tokens.named().kind() == Meaning.Kind.OPEN
                        && tokens.named().stat().equals(Stat.VALUE));
  }

  /** Whether the "total" beside a rate is that rate for each of the clients. */
  private boolean isShareOfTotal(GridColumn column) {
    IntToDoubleFunction load = sheet.load();
    double ratio =
        sheet.ratio(
            sheet.raw(meaning -> meaning.is(Metric.TOTAL_TPS)),
            row ->
                load.applyAsDouble(row) >= 4
                    ? load.applyAsDouble(row) * column.raw(row)
                    : Double.NaN);
    return ratio > 0.6
        && ratio < 1.01
        && (!column.meaning().stat().equals(Stat.VALUE)
            || (isBare(column) && sheet.columns().stream().noneMatch(Rates::isOfPrompts)));
  }

  /** Where only the limit of an answer's length is known, a low rate may come of short answers. */
  private boolean isFarBelowOutput(GridColumn column) {
    return sheet.has(Metric.OUTPUT_TOKENS)
        || sheet.has(Meaning.MEAN_OUTPUT)
        || sheet.ratio(column::raw, implied.served()) < FEWEST_TOKENS_AN_ANSWER
        || (Double.isNaN(sheet.typical(implied.decoding()))
            && Double.isNaN(growth(column::raw, sheet.load()))
            && Sheet.near(
                sheet.ratio(Sheet.times(column::raw, implied.underWay()), implied.output()),
                ROUGHLY / 2));
  }

  /** More than the answers could give, unless the time or the count is that of one client. */
  private boolean isBeyondOutput(GridColumn column, double ofOutput) {
    IntToDoubleFunction most = Sheet.over(sheet.load(), implied.inSeconds(Metric.TPOT_MS));
    IntToDoubleFunction offered =
        Sheet.times(sheet.values(Setting.REQUEST_RATE), sheet.answerLength());
    return sheet.ratio(column::raw, most) > ROUGHLY / 2
        || sheet.ratio(column::raw, offered) > ROUGHLY
        || (ofOutput > 2
            && !Sheet.near(
                sheet.ratio(column::raw, Sheet.times(implied.output(), sheet.load())), ROUGHLY / 2)
            && !sheet.has(Metric.TPOT_MS));
  }

  /** A median with no mean beside it is the figure of the run, taken over its repeats. */
  private void overRepeats(Metric rate) {
    for (GridColumn column : sheet.of(rate).stream().limit(1).toList()) {
      if (column.meaning().stat().equals(Stat.P50) && !column.isStated()) {
        column.take(
            new Meaning(Meaning.Kind.FIGURE, rate.name(), Stat.VALUE, column.meaning().unit()));
      }
    }
  }

  private boolean hasSibling(GridColumn column) {
    String subject = Vocabulary.subject(column.header());
    return sheet.columns().stream()
        .anyMatch(
            other ->
                !other.equals(column)
                    && other.named().isMeasured()
                    && !other.named().stat().equals(Stat.STD)
                    && Vocabulary.subject(other.header()).equals(subject));
  }

  /**
   * A spread or a percentile goes with the mean of the same name; alone, a percentile is over
   * requests.
   */
  private Metric sibling(GridColumn column, boolean decode) {
    String subject = Vocabulary.subject(column.header());
    for (GridColumn other : sheet.columns()) {
      boolean rate =
          (other.meaning().isTelling() || other.named().isTelling())
              && !other.meaning().is(Metric.TTFT_MS);
      if (rate
          && other.meaning().stat().isPlain()
          && Vocabulary.subject(other.header()).equals(subject)) {
        if (other.meaning().kind() == Meaning.Kind.OPEN) {
          oneOrAll(other);
        }
        return other.meaning().kind() == Meaning.Kind.FIGURE
            ? other.meaning().metric()
            : Metric.other(subject);
      }
    }
    return sheet.has(Metric.OUTPUT_TPS) || isOneRequests(column, decode)
        ? Metric.USER_OUTPUT_TPS
        : Metric.OUTPUT_TPS;
  }

  /** One request slows as the load grows, while all together speed up. */
  private boolean isOneRequests(GridColumn column, boolean decode) {
    IntToDoubleFunction load = sheet.values(Setting.CONCURRENCY);
    IntToDoubleFunction underWay = implied.underWay();
    int several =
        IntStream.range(0, sheet.size()).anyMatch(row -> underWay.applyAsDouble(row) >= 4) ? 4 : 2;
    IntToDoubleFunction busy =
        row -> underWay.applyAsDouble(row) >= several ? column.raw(row) : Double.NaN;
    double steps = sheet.ratio(busy, implied.decoding());
    double growth = growth(column::raw, Sheet.either(load, sheet.values(Setting.REQUEST_RATE)));
    if (!Double.isNaN(steps)) {
      // Where more clients than one get no more served, one request's speed is the total.
      boolean serial =
          !decode
              && IntStream.range(0, sheet.size()).anyMatch(row -> load.applyAsDouble(row) == 1)
              && Sheet.near(growth(implied.served(), load), ROUGHLY / 2)
              && Sheet.near(growth, SAME);
      return !serial && Sheet.near(steps, SAME);
    }

    boolean hinted = decode || !column.meaning().stat().equals(Stat.VALUE);
    if (Double.isNaN(growth)) {
      return (decode || !column.meaning().stat().isPlain())
          && !(growth(column::raw, sheet.values(Setting.arg(Meaning.BATCH))) > ROUGHLY / 2);
    }
    // A server with one slot has a flat total, so a bare name needs a clear fall.
    boolean fromIdle =
        IntStream.range(0, sheet.size()).anyMatch(row -> load.applyAsDouble(row) == 1);
    return growth < (hinted ? 1.05 : fromIdle ? 0.85 : 0.7);
  }

  /** Some scripts call the slow tail of a speed its p95; by rank it is the p5. */
  private void slowTails() {
    List<GridColumn> speeds = sheet.of(Metric.USER_OUTPUT_TPS);
    Optional<GridColumn> median =
        speeds.stream().filter(column -> column.meaning().stat().equals(Stat.P50)).findFirst();
    for (GridColumn column : speeds) {
      double rank = column.meaning().stat().rank().orElse(0);
      if (rank > 50
          && !column.isStated()
          && median.isPresent()
          && sheet.ratio(column::raw, median.get()::raw) < 1) {
        column.take(
            new Meaning(
                Meaning.Kind.FIGURE,
                column.meaning().name(),
                Stat.mirrored(rank),
                column.meaning().unit()));
      }
    }
  }

  /**
   * How the rate changes from the least load to the greatest, among rows that are otherwise alike.
   */
  private double growth(IntToDoubleFunction rate, IntToDoubleFunction load) {
    List<GridColumn> others =
        sheet.where(
            meaning ->
                meaning.kind() == Meaning.Kind.SETTING
                    && Vocabulary.setting(meaning.name())
                        .filter(
                            name ->
                                Setting.partOf(name) == Setting.Part.LOAD
                                    || name.equals(Setting.NUM_PROMPTS))
                        .isEmpty());
    for (List<GridColumn> keys : List.of(others, List.<GridColumn>of())) {
      Map<List<String>, List<Integer>> series =
          IntStream.range(0, sheet.size())
              .filter(
                  row ->
                      load.applyAsDouble(row) > 0
                          && rate.applyAsDouble(row) > 0
                          && Double.isFinite(rate.applyAsDouble(row)))
              .boxed()
              .sorted(Comparator.comparingDouble(load::applyAsDouble))
              .collect(
                  Collectors.groupingBy(
                      row -> keys.stream().map(key -> key.value(row).text()).toList()));
      double[] growths =
          series.values().stream()
              .filter(
                  rows ->
                      load.applyAsDouble(rows.get(rows.size() - 1))
                          >= 2 * load.applyAsDouble(rows.get(0)))
              .mapToDouble(
                  rows ->
                      rate.applyAsDouble(rows.get(rows.size() - 1))
                          / rate.applyAsDouble(rows.get(0)))
              .toArray();
      if (growths.length > 0) {
        return Percentiles.median(growths);
      }
    }
    return Double.NaN;
  }

  /** People also call the output of all requests together the total. */
  private void totalOrOutput(GridColumn column) {
    IntToDoubleFunction output =
        Sheet.either(
            Sheet.either(implied.output(), Sheet.times(sheet.load(), implied.oneRequest())),
            Sheet.times(sheet.load(), sheet.values(Metric.USER_OUTPUT_TPS)));
    // The answers of one batch all come within its latency.
    IntToDoubleFunction ofBatch =
        Sheet.over(sheet.values(Metric.OUTPUT_TOKENS), implied.inSeconds(Metric.E2E_MS));
    double ratio = sheet.ratio(column::raw, Sheet.either(output, ofBatch));
    // Beside one user's speed, and with no word of prompts, the total is that of all users.
    boolean ofUsers =
        sheet.has(Metric.USER_OUTPUT_TPS)
            && (sheet.typical(sheet.load()) > 0
                || sheet.of(Metric.USER_OUTPUT_TPS).stream()
                    .anyMatch(speed -> !speed.named().is(Meaning.Kind.OPEN, Meaning.DECODE_RATE)))
            && sheet.columns().stream().noneMatch(Rates::isOfPrompts)
            && Meaning.canonical(column.header()).isEmpty();
    if (!column.isStated()
        && !sheet.has(Metric.OUTPUT_TPS)
        && (ratio > 0.6 || ofUsers || LoneRequest.isAnswerOverTime(sheet, column))
        && !(ratio >= 1.01)
        && !Sheet.near(sheet.ratio(column::raw, implied.total()), 1.002)) {
      column.take(column.meaning().as(Metric.OUTPUT_TPS));
    }
  }

  private static boolean isOfPrompts(GridColumn column) {
    Meaning meaning = column.meaning();
    return meaning.is(Metric.INPUT_TOKENS)
        || meaning.is(Metric.INPUT_TPS)
        || meaning.is(Meaning.MEAN_INPUT)
        || meaning.sets(Setting.INPUT_LEN);
  }
}
