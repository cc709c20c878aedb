package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.ColumnReading;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sets aside the columns that nothing settles, and says which lines of the study file would. */
final class UnsettledColumns {
  private static final int MOST_KEYS = 10;
  private static final int LONGEST_DRAFT = 16;

  private final Results out;
  private final List<Doubt> findings = new ArrayList<>();

  UnsettledColumns(Results out) {
    this.out = out;
  }

  /** The entry of {@code servelens.yaml} that says what some columns of a file are. */
  static String rule(String path, List<String> entries) {
    return entries.stream()
        .map(entry -> "{files: " + quoted(path) + ", " + entry + "}")
        .collect(Collectors.joining(", ", "columns: [", "]"));
  }

  /** The part of a {@link #rule} for one column. */
  static String entry(String header, String answer) {
    return "column: " + quoted(header) + ", " + answer;
  }

  /** Names the keys, given with their lines, whose objects were not taken for runs. */
  static void askOfObjects(Map<String, Integer> lines, Results out) {
    if (lines.isEmpty()) {
      return;
    }
    String path = out.source().path();
    List<String> keys = lines.keySet().stream().limit(MOST_KEYS).map(Secrets::mask).toList();
    String rule = rule(path, keys.stream().map(key -> entry(key, "as: label")).toList());
    Message question = Message.of("bench.which_runs").with("keys", keys).with("file", path);
    out.sink()
        .add(
            Doubt.of("ambiguous_run", Doubt.Severity.WARNING, question)
                .advising(Message.of("bench.which_runs.advice").with("rule", rule))
                .at(out.origin(lines.values().iterator().next())));
  }

  /** Says that the rows of all these places, which are of unlike kinds, were taken for runs. */
  static void assumedRuns(Map<String, List<Json>> places, Results out) {
    String path = out.source().path();
    List<String> named =
        places.keySet().stream()
            .filter(place -> !place.isEmpty())
            .limit(MOST_KEYS)
            .map(Secrets::mask)
            .toList();
    String last = named.get(named.size() - 1);
    String rule =
        rule(path, List.of(entry(last.substring(last.lastIndexOf('.') + 1), "as: ignore")));
    Message doubt = Message.of("bench.assumed_runs").with("keys", named).with("file", path);
    out.sink()
        .add(
            Doubt.of("assumed_runs", Doubt.Severity.WARNING, doubt)
                .advising(Message.of("bench.assumed_runs.advice").with("rule", rule))
                .at(out.origin(places.values().iterator().next().get(0).line())));
  }

  /** Leaves each column of the sheet with a meaning and a unit that can be read. */
  void settle(Sheet sheet) {
    List<GridColumn> unitless = new ArrayList<>();
    for (GridColumn column : sheet.columns()) {
      Meaning meaning = column.meaning();
      if (Dimension.of(meaning.unit()) == Dimension.CHARACTERS) {
        column.take(
            Meaning.of(
                Meaning.Kind.FIGURE,
                Metric.other(Vocabulary.plain(column.header() + " " + meaning.unit())).name()));
      } else if (meaning.kind() == Meaning.Kind.OPEN) {
        ask(List.of(column), sheet, "bench.which_rate", "as: output_tps");
      } else if (isAccuracy(column)) {
        column.setAside();
      } else if (mayBeALength(column)) {
        ask(List.of(column), sheet, "bench.which_acceptance", "as: spec_accept_length");
      } else if (meaning.kind() == Meaning.Kind.FIGURE && column.lacksUnit()) {
        withoutUnit(column, unitless);
      } else if (meaning.kind() == Meaning.Kind.FIGURE
          && !meaning.unit().isEmpty()
          && Double.isNaN(WrittenUnit.factor(meaning.metric(), meaning.unit()))) {
        wrongUnit(column, sheet);
      }
    }
    for (Unit unit : List.of(Unit.MS, Unit.GIB)) {
      List<GridColumn> columns =
          unitless.stream().filter(column -> column.meaning().metric().unit() == unit).toList();
      ask(
          columns,
          sheet,
          unit == Unit.MS ? "bench.which_time_unit" : "bench.which_size_unit",
          unit == Unit.MS ? "unit: ms" : "unit: MiB");
    }
  }

  /** Says what the rates were taken for of which only the name spoke. */
  void assumed(Sheet sheet) {
    for (GridColumn rate : Rates.assumed(sheet)) {
      boolean total = rate.meaning().is(Metric.OUTPUT_TPS);
      assumed(
          rate,
          sheet,
          total ? "bench.assumed_total" : "bench.assumed_each",
          "bench.assumed.advice");
    }
    Rates.strange(sheet)
        .forEach(
            rate -> assumed(rate, sheet, "bench.assumed_output", "bench.assumed_output.advice"));
  }

  private void assumed(GridColumn rate, Sheet sheet, String key, String advice) {
    String header = Secrets.mask(rate.header());
    Message doubt = Message.of(key).with("column", header).with("file", out.source().path());
    String rule = rule(out.source().path(), List.of(entry(header, "as: " + rate.meaning().name())));
    findings.add(
        Doubt.of("assumed_column", Doubt.Severity.WARNING, doubt)
            .advising(Message.of(advice).with("rule", rule))
            .at(out.origin(sheet.line(0))));
  }

  /** Raises the findings about the runs that the sheet gave. */
  void report(List<BenchRun> runs) {
    findings.forEach(finding -> out.sink().add(finding.about(runs)));
  }

  /** Records what each figure and setting of a settled sheet was taken to be. */
  void account(Sheet sheet) {
    for (GridColumn column : sheet.columns()) {
      Meaning meaning = column.meaning();
      boolean figure = meaning.kind() == Meaning.Kind.FIGURE;
      if (figure || meaning.kind() == Meaning.Kind.SETTING) {
        String stat = meaning.stat().equals(Stat.VALUE) ? "" : "_" + meaning.stat().name();
        String name =
            figure || Setting.isValid(meaning.name())
                ? meaning.name() + stat
                : Vocabulary.setting(meaning.name()).orElse(Setting.arg(meaning.name()));
        out.sink()
            .add(
                new ColumnReading(
                    out.origin(sheet.line(0)),
                    Secrets.mask(column.header()),
                    name,
                    figure ? meaning.unit() : ""));
      }
    }
  }

  /** A "precision" of 0.67 goes with a recall. */
  private static boolean isAccuracy(GridColumn column) {
    return column.meaning().sets(Setting.QUANTIZATION)
        && !column.isStated()
        && column.isNumeric()
        && column.numbers().allMatch(share -> share <= 1);
  }

  /** A bare "acceptance" of a few may be tokens a step as well as a percentage. */
  private static boolean mayBeALength(GridColumn column) {
    double greatest = column.numbers().max().orElse(0);
    return column.meaning().is(Metric.SPEC_ACCEPT_RATE)
        && column.lacksUnit()
        && !column.isStated()
        && !Vocabulary.plain(column.header()).matches(".*(?:rat[ei]|率).*")
        && greatest > 1
        && greatest <= LONGEST_DRAFT;
  }

  private static void withoutUnit(GridColumn column, List<GridColumn> unitless) {
    Meaning meaning = column.meaning();
    double greatest = column.numbers().max().orElse(0);
    boolean fraction = column.texts().stream().anyMatch(text -> text.contains("/"));
    Unit unit = meaning.metric().unit();
    if (unit == Unit.SHARE && !fraction) {
      column.take(meaning.in(greatest > 1 ? "%" : "share"));
    } else if (unit == Unit.MS || unit == Unit.GIB) {
      unitless.add(column);
    }
  }

  private void wrongUnit(GridColumn column, Sheet sheet) {
    Origin place =
        out.options()
            .ruleFor(out.source().path(), column.header())
            .map(ReadOptions.ColumnRule::origin)
            .orElse(out.origin(sheet.line(0)));
    Message problem =
        Message.of("bench.wrong_unit")
            .with("column", column.header())
            .with("unit", column.meaning().unit())
            .with("metric", column.meaning().name());
    findings.add(
        Doubt.of("column_unit", Doubt.Severity.ERROR, problem)
            .advising(Message.of("bench.wrong_unit.advice"))
            .at(place));
    column.setAside();
  }

  private void ask(List<GridColumn> columns, Sheet sheet, String key, String answer) {
    List<GridColumn> filled =
        columns.stream().filter(column -> column.numbers().findAny().isPresent()).toList();
    if (!filled.isEmpty()) {
      List<String> headers = filled.stream().map(column -> Secrets.mask(column.header())).toList();
      String rule =
          rule(out.source().path(), headers.stream().map(header -> entry(header, answer)).toList());
      Message question =
          Message.of(key)
              .with("columns", headers)
              .with("file", out.source().path())
              .with("example", filled.get(0).numbers().findFirst().orElseThrow());
      findings.add(
          Doubt.of("ambiguous_column", Doubt.Severity.WARNING, question)
              .advising(Message.of(key + ".advice").with("rule", rule))
              .at(out.origin(sheet.line(0))));
    }
    columns.forEach(GridColumn::setAside);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
