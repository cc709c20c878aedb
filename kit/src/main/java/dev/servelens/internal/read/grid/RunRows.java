package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a settled sheet whose rows are runs. */
final class RunRows {
  /** As a spreadsheet's accounting formats save a negative number. */
  private static final Pattern LEDGER_NEGATIVE =
      Pattern.compile("\\([\\d.,]++ ?[\\p{L}/%]*+\\)|[\\d.,]++-");

  private static final List<Metric> RATES =
      List.of(Metric.OUTPUT_TPS, Metric.TOTAL_TPS, Metric.REQUESTS_PER_S);

  private static final List<Metric> SPEEDS =
      List.of(Metric.OUTPUT_TPS, Metric.TOTAL_TPS, Metric.USER_OUTPUT_TPS);

  private final Sheet sheet;
  private final RowCells cells;
  private final Results out;
  private final List<GridColumn> figures;
  private final Map<GridColumn, Times.Order> clocks = new LinkedHashMap<>();
  private final IntToDoubleFunction errorRate;
  private final IntToDoubleFunction served;
  private final IntToDoubleFunction answerLength;
  private final boolean single;
  private final boolean oneRequest;

  /** The tokens of a lone request that was timed and given no rate. */
  private final @Nullable GridColumn answer;

  RunRows(Sheet sheet, RowCells cells, Results out) {
    this.sheet = sheet;
    this.cells = cells;
    this.out = out;
    // Of two columns for one figure, that which the study file names counts; one request's speed is
    // that of its decoding.
    figures =
        sheet.of(Meaning.Kind.FIGURE).stream()
            .sorted(
                Comparator.comparing((GridColumn column) -> !column.isStated())
                    .thenComparing(
                        column ->
                            !(column.meaning().is(Metric.USER_OUTPUT_TPS)
                                && column.named().is(Meaning.Kind.OPEN, Meaning.DECODE_RATE))))
            .toList();
    errorRate = sheet.values(Meaning.ERROR_RATE);
    served = sheet.values(Metric.COMPLETED_REQUESTS);
    answerLength = sheet.values(Setting.OUTPUT_LEN);
    single = isOfOneStream(sheet);
    oneRequest = LoneRequest.fillsTheRun(sheet);
    boolean lone =
        !(sheet.typical(Sheet.either(sheet.requests(), sheet.load())) > 1)
            && !sheet.has(Metric.OUTPUT_TPS)
            && !sheet.has(Metric.USER_OUTPUT_TPS);
    answer =
        sheet.columns().stream()
            .filter(
                column ->
                    lone
                        && column.named().is(Meaning.Kind.OPEN, Meaning.OUTPUT)
                        && column.named().stat().equals(Stat.VALUE))
            .findFirst()
            .orElse(null);
    for (GridColumn column :
        sheet.where(
            meaning ->
                meaning.kind() == Meaning.Kind.BEGAN || meaning.kind() == Meaning.Kind.ENDED)) {
      clocks.put(column, Times.orderOf(column.texts()));
    }
  }

  /** Adds the runs, and returns them by row. */
  Map<Integer, BenchRun> read() {
    clocks.forEach(this::checkDates);
    Map<Integer, BenchRun> runs = new LinkedHashMap<>();
    IntStream.range(0, sheet.size()).forEach(row -> read(row).ifPresent(run -> runs.put(row, run)));
    return runs;
  }

  private void checkDates(GridColumn column, Times.Order order) {
    Optional<String> date =
        column.texts().stream()
            .filter(text -> order == Times.Order.UNSETTLED && Times.isAmbiguous(text))
            .findFirst();
    if (date.isPresent()) {
      Message doubt =
          Message.of("bench.which_date").with("column", column.header()).with("date", date.get());
      Doubt finding = Doubt.of("ambiguous_date", Doubt.Severity.WARNING, doubt);
      out.sink()
          .add(
              finding
                  .advising(Message.of("bench.which_date.advice"))
                  .at(out.origin(sheet.line(0))));
    }
  }

  /** Nobody aims at 83.47: beside a draft model, the "target" is the model that it drafts for. */
  private boolean isTargetModel(int row, CellHeading lead) {
    return isOfAScript()
        && cells.role(lead) == Role.TARGET
        && figures.stream()
            .filter(column -> column.meaning().isTelling() && column.value(row).isNumber())
            .anyMatch(
                column -> !ExtraFields.isTyped(column.value(row)) && column.raw(row) % 0.25 > 0);
  }

  /** Adds a row's run, unless it is no run or says nothing. */
  private Optional<BenchRun> read(int row) {
    CellHeading lead = cells.lead(row);
    if (cells.isAside(row, lead)
        || (cells.role(lead) != Role.RESULT && !isTargetModel(row, lead))
        || Outcomes.isLeftOut(sheet, row)) {
      return Optional.empty();
    }
    List<Claim> claims = new ArrayList<>();
    List<GridColumn> sampled =
        figures.stream().filter(column -> column.value(row).isArray()).toList();
    figures.stream()
        .filter(column -> !sampled.contains(column))
        .forEach(column -> claims.addAll(claims(column, row, lead)));
    boolean measured =
        (!claims.isEmpty()
                || !sampled.isEmpty()
                || figures.stream().anyMatch(column -> column.raw(row) == 0))
            && !isOfStrangers(row);
    boolean failed =
        Outcomes.isFailed(sheet, row)
            || (!measured
                && figures.stream().anyMatch(column -> Outcomes.namesFailure(column.value(row))));
    if (!measured && !failed) {
      out.sink().unread(1);
      return Optional.empty();
    }
    RunDraft run = begin(row);
    for (Claim claim : claims) {
      if (claim.stated().isEmpty()
          || !Likeness.contradict(claim.stated(), run.run().settings().build())) {
        state(run, claim.stated(), row);
        put(run, claim, row);
      }
    }
    for (GridColumn column : sampled) {
      double factor = WrittenUnit.factor(column.meaning().metric(), column.unit(row));
      RequestLog.describe(
          run,
          column.meaning().metric(),
          Arrays.stream(column.value(row).numbers()).map(each -> each * factor));
    }
    return Optional.of(add(run, row, failed));
  }

  /** Whether an object, which need not be like the others, has only numbers of no known name. */
  private boolean isOfStrangers(int row) {
    return out.medium() == Results.Medium.JSON
        && figures.stream()
            .filter(column -> column.value(row).isPresent())
            .noneMatch(
                column ->
                    column.isStated()
                        || column.isWorded()
                        || column.meaning().isMeasured()
                        || column.named().kind() != Meaning.Kind.UNKNOWN);
  }

  /** A run with the settings and the label of a row. */
  RunDraft begin(int row) {
    RunDraft run = out.begin(Tool.CUSTOM, sheet.line(row));
    // A setting's own name outranks its other spellings. A "server" may be a machine or a provider,
    // so it is the engine only where nothing else is.
    sheet.of(Meaning.Kind.SETTING).stream()
        .sorted(
            Comparator.comparing(
                    (GridColumn column) -> !Setting.isCanonical(column.meaning().name()))
                .thenComparing(column -> column.meaning().name().equals("server")))
        .forEach(column -> run.named(column.meaning().name(), column.value(row)));
    state(run, sheet.stated().with(cells.lead(row).stated()), row);
    run.run()
        .kind(BenchRun.Kind.SUMMARY)
        .label(
            sheet.of(Meaning.Kind.LABEL).stream()
                .filter(
                    column ->
                        !column.meaning().name().isEmpty()
                            && (!sheet.table().turned() || cells.isName(column, row)))
                .map(column -> column.value(row).text())
                .filter(label -> !label.matches("\\d*"))
                .findFirst()
                .orElse(sheet.name()));
    return run;
  }

  /** What a row is called: by its title and variant, and in each column that names it. */
  String name(int row) {
    String own =
        sheet.of(Meaning.Kind.LABEL).stream()
            .filter(column -> cells.isName(column, row))
            .map(
                column ->
                    (column.meaning().name().isEmpty() ? column.header() + "=" : "")
                        + column.value(row).text())
            .distinct()
            .collect(Collectors.joining(" "));
    return own.isEmpty() || sheet.name().isEmpty()
        ? sheet.name() + own
        : sheet.name() + " / " + own;
  }

  /** The results in a cell; none where it gives a range, or the values of several runs. */
  private List<Claim> claims(GridColumn column, int row, CellHeading lead) {
    Optional<List<Figure>> plain = cells.plain(column, row, lead);
    boolean known = column.isWorded() || column.meaning().metric().isCanonical();
    if (known && (plain.isEmpty() || column.isWorded()) && column.value(row).isScalar()) {
      boolean negative =
          out.medium() != Results.Medium.TEXT
              && LEDGER_NEGATIVE.matcher(column.value(row).text()).matches();
      List<Claim> said =
          cells.sentence(column, row, lead, List.of()).claims().stream()
              .filter(claim -> claim.isMeasured() && !negative)
              .toList();
      if (!said.isEmpty()
          && said.stream()
              .allMatch(claim -> claim.role() == Role.RESULT && claim.stance() == Claim.Stance.OWN)
          && said.stream().map(claim -> claim.figure().measure()).distinct().count()
              == said.size()) {
        // "951 (peak)" marks the best row, and is that row's value all the same.
        return said.size() == 1
                && !column.isWorded()
                && said.get(0).figure().stat().equals(Stat.MAX)
                && column.meaning().stat().isPlain()
            ? List.of(Claim.of(as(said.get(0).figure(), column.meaning().stat())))
            : said;
      }
      if (!column.isWorded()
          && column.value(row).text().chars().anyMatch(Character::isDigit)
          && !Outcomes.namesFailure(column.value(row))
          && out.medium() != Results.Medium.TEXT) {
        out.sink()
            .damaged(
                out.origin(column.value(row).line()),
                Message.of("bench.not_a_number").with("column", column.header()));
      }
    }
    return plain.orElse(List.of()).stream()
        .map(figure -> isOfPrefill(column, row) ? figure.refiledAs(Metric.INPUT_TPS) : figure)
        .filter(figure -> figure.value() >= 0 || (isOfAScript() && !column.holdsDifferences()))
        .map(Claim::of)
        .toList();
  }

  /** In a row that any column calls the prefill, a bare rate is the prompts'. */
  private boolean isOfPrefill(GridColumn rate, int row) {
    return SPEEDS.stream().anyMatch(rate.meaning()::is)
        && !rate.isStated()
        && rate.named().kind() == Meaning.Kind.OPEN
        && Rates.isBare(rate)
        && sheet.columns().stream()
            .anyMatch(column -> column.value(row).text().equalsIgnoreCase("prefill"));
  }

  private boolean isOfAScript() {
    return out.medium() != Results.Medium.TEXT;
  }

  /** A token rate of zero where answers of several tokens were served cannot be a measurement. */
  private boolean isStandstill(Figure figure, int row) {
    return figure.value() == 0
        && SPEEDS.contains(figure.metric())
        && (figure.stat().isPlain() || figure.stat().equals(Stat.P50))
        && isOfAScript()
        && served.applyAsDouble(row) > 0
        && !(answerLength.applyAsDouble(row) <= 1);
  }

  private void put(RunDraft run, Claim claim, int row) {
    Figure figure =
        as(claim.figure(), RunDraft.statOf(claim.figure().metric(), claim.figure().stat()));
    if (isStandstill(figure, row)) {
      // Beside a speed that was measured, the zero only stands for one that was not.
      if (SPEEDS.stream().noneMatch(speed -> sheet.values(speed).applyAsDouble(row) > 0)) {
        run.standstill(figure);
      }
    } else if (figure.value() < 0) {
      run.figure(figure);
    } else {
      run.run().figure(figure);
    }
    if (figure.metric().equals(Metric.SCORE_POINTS)) {
      run.run()
          .figure(Figure.of(Metric.SCORE_MAX_POINTS, Stat.VALUE, claim.whole(), figure.origin()));
    }
  }

  private static Figure as(Figure figure, Stat stat) {
    return Figure.of(figure.metric(), stat, figure.value(), figure.origin())
        .roundedTo(figure.rounding())
        .definedAs(figure.definition());
  }

  private void state(RunDraft run, Settings settings, int row) {
    settings
        .values()
        .forEach(
            (name, value) ->
                run.run()
                    .settings()
                    .putIfAbsent(name, value, Basis.RESULT, out.origin(sheet.line(row))));
  }

  private BenchRun add(RunDraft run, int row, boolean failed) {
    for (GridColumn column : figures) {
      Json sent = column.cell(row).outOf();
      if (sent.isNumber()
          && (column.meaning().is(Metric.SUCCESS_RATE)
              || column.meaning().is(Metric.COMPLETED_REQUESTS))) {
        run.failedOutOf(sent.number())
            .derived(Metric.SUCCESS_RATE, Stat.VALUE, column.raw(row) / sent.number())
            .positive(Setting.NUM_PROMPTS, sent);
      }
    }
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
    if (oneRequest) {
      run.derived(Metric.E2E_MS, Stat.MEAN, run.value(Metric.DURATION_S) * RunDraft.SECONDS);
    }
    if (answer != null) {
      run.derived(Metric.OUTPUT_TPS, Stat.VALUE, answer.raw(row) / run.value(Metric.DURATION_S));
    }
    if (single && sheet.has(Metric.OUTPUT_TPS)) {
      run.derived(Metric.USER_OUTPUT_TPS, Stat.MEAN, mean(run, Metric.OUTPUT_TPS));
    } else if (single) {
      double speed = mean(run, Metric.USER_OUTPUT_TPS);
      run.run()
          .figure(
              Figure.of(Metric.OUTPUT_TPS, Stat.VALUE, speed, run.run().origin())
                  .definedAs(Figure.PHASE_ONLY)
                  .asDerived());
    }
    boolean idle =
        RATES.stream().anyMatch(rate -> run.value(rate) == 0)
            && RATES.stream().noneMatch(rate -> run.value(rate) > 0);
    if (idle || (failed && !(run.value(Metric.COMPLETED_REQUESTS) > 0))) {
      run.run().status(BenchRun.Status.FAILED);
    } else if (failed || Outcomes.isPartial(sheet, row) || errorRate.applyAsDouble(row) > 0) {
      run.run().status(BenchRun.Status.PARTIAL);
    } else if (run.value(Metric.COMPLETED_REQUESTS) == 0
        && !(run.value(Metric.FAILED_REQUESTS) > 0)
        && RATES.stream().anyMatch(rate -> run.value(rate) > 0)) {
      // A test of a fixed time may stop while every answer is still streaming.
      run.run().status(BenchRun.Status.OK);
    }
    BenchRun added = out.add(run);
    out.name(added, name(row));
    return added;
  }

  private static double mean(RunDraft run, Metric metric) {
    double mean = run.run().value(metric, Stat.MEAN);
    return Double.isNaN(mean) ? run.value(metric) : mean;
  }

  /** Where requests went one at a time, the speed of one is all the output, as in llama-bench. */
  private static boolean isOfOneStream(Sheet sheet) {
    IntToDoubleFunction load = Sheet.either(sheet.load(), sheet.values(Setting.REQUEST_RATE));
    if (sheet.has(Metric.OUTPUT_TPS)) {
      GridColumn rate = sheet.of(Metric.OUTPUT_TPS).get(0);
      return Double.isNaN(sheet.typical(load))
          && !sheet.has(Metric.USER_OUTPUT_TPS)
          && rate.named().kind() == Meaning.Kind.OPEN
          && (rate.named().stat().equals(Stat.MEAN)
              || Sheet.near(
                  sheet.ratio(rate::raw, new Identities(sheet).oneRequest()), Identities.SAME));
    }
    boolean stated =
        IntStream.range(0, sheet.size()).mapToDouble(sheet.load()).allMatch(users -> users == 1);
    // With no load, only a profile of the two phases is taken to be of one stream.
    boolean profile =
        Double.isNaN(sheet.typical(load))
            && Double.isNaN(sheet.typical(sheet.requests()))
            && (sheet.has(Metric.INPUT_TPS)
                || sheet.of(Metric.USER_OUTPUT_TPS).stream()
                    .anyMatch(
                        column -> Vocabulary.plain(column.header()).matches("(?:tg|eval_rate).*")));
    return stated || profile;
  }
}
