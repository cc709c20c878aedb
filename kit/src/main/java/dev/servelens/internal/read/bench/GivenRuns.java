package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.grid.Times;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.RunBuilder;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The runs of rows that a user's code gave. Where a column has a metric's exact name nothing is
 * guessed, and a row is a run; any other table is read as it would be from a file.
 */
public final class GivenRuns {
  /** These say which run a row is. */
  private static final Set<String> OF_RUN =
      Set.of(
          "run", "config", "label", "tool", "time", "status", "kind", "began", "ended", "file",
          "line");

  /** These tell of records that do not come with the table. */
  private static final Set<String> OF_SOURCES =
      Set.of(
          "runs",
          "copies",
          "inferred",
          "server_file",
          "start",
          "linked_by",
          "set_aside",
          "definition");

  private final Source source;
  private final ReadOptions options;
  private final List<Map<String, Object>> rows;
  private final List<String> header;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, Measure> measures = new LinkedHashMap<>();
  private final Set<String> ids = new HashSet<>();

  private GivenRuns(Source source, ReadOptions options, List<Map<String, Object>> rows) {
    this.source = source;
    this.options = options;
    this.rows = rows;
    header = header(rows);
  }

  private static List<String> header(List<Map<String, Object>> rows) {
    return rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
  }

  /** Whether each row is taken as one run. */
  public static boolean isExact(List<Map<String, Object>> rows) {
    List<String> header = header(rows);
    return header.stream().anyMatch(name -> Measure.parse(name).isPresent()) || isOurs(header);
  }

  private static boolean isOurs(List<String> header) {
    return header.contains("runs")
        ? header.contains("repeats") || header.contains("config")
        : header.containsAll(List.of("run", "config"));
  }

  /**
   * A blank value is missing.
   *
   * @param sink takes the notes and findings, but not the runs
   * @param tool that of a row which names none
   */
  public static List<BenchRun> of(
      Source source, ReadOptions options, Sink sink, String tool, List<Map<String, Object>> rows) {
    GivenRuns given = new GivenRuns(source, options, rows);
    return isExact(rows) ? given.exact(tool) : given.interpreted(sink);
  }

  private List<BenchRun> interpreted(Sink sink) {
    List<String> names = header.stream().filter(name -> !name.equals("line")).toList();
    List<Row> cells = new ArrayList<>(List.of(new Row(0, names)));
    for (int row = 0; row < rows.size(); row++) {
      int at = row;
      cells.add(new Row(line(row), names.stream().map(name -> text(at, name)).toList()));
    }
    Results out = new Results(source, options, sink, Results.Medium.CSV);
    Shapes.read(Grid.of(cells, List.of(), Notation.POINT), out);
    return out.namedRuns();
  }

  private List<BenchRun> exact(String tool) {
    if (header.containsAll(List.of("finish_reason", "run"))
        || header.containsAll(List.of("running", "waiting"))) {
      throw new InputException(source.origin(0), Message.of("shape.given.not_runs"));
    }
    header.stream()
        .filter(name -> !OF_RUN.contains(name) && !OF_SOURCES.contains(name))
        .forEach(this::classify);
    Map<String, String> configs = new HashMap<>();
    List<BenchRun> runs = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      runs.add(run(row, tool));
      configs.put(runs.get(row).id(), text(row, "config"));
    }
    return Variants.apart(runs, configs);
  }

  /**
   * Beside our own columns, numbers are metrics and text is a tag. Elsewhere text is a setting, and
   * so are whole numbers that recur, lest the rows that they tell apart pass for repeats.
   */
  private void classify(String name) {
    List<Object> values =
        rows.stream()
            .map(row -> Values.normalise(row.getOrDefault(name, "")))
            .filter(Objects::nonNull)
            .toList();
    boolean numeric = values.stream().allMatch(Number.class::isInstance);
    boolean levels =
        !isOurs(header)
            && values.stream().distinct().count() * 2 <= values.size()
            && values.stream().allMatch(value -> value instanceof Long || hasFewDigits(value));
    Optional<Measure> measure = Measure.parse(name);
    Optional<String> setting =
        Optional.of(name)
            .filter(Setting::isValid)
            .or(() -> Vocabulary.setting(name).filter(any -> !isOurs(header)));
    if (measure.isPresent()) {
      measures.put(name, measure.get());
    } else if (setting.isPresent()
        && (setting.get().equals(name) || !header.contains(setting.get()))) {
      settings.put(name, setting.get());
    } else if (numeric && !levels) {
      measures.put(name, Measure.of(Metric.named(name)));
    } else {
      settings.put(
          name,
          isOurs(header) || name.equals(Setting.bare(Setting.STUDY))
              ? Setting.TAG + name
              : Setting.arg(name));
    }
  }

  private static boolean hasFewDigits(Object value) {
    return Values.text(value).matches("\\d?\\.\\d{1,2}");
  }

  private BenchRun run(int row, String otherwise) {
    Origin origin =
        text(row, "file").isEmpty()
            ? source.origin(line(row))
            : Origin.of(text(row, "file"), header.contains("line") ? line(row) : 0);
    boolean named = text(row, "run").contains("#") && ids.add(text(row, "run"));
    String tool = text(row, "tool").isEmpty() ? otherwise : text(row, "tool");
    RunBuilder run =
        BenchRun.builder(named ? text(row, "run") : source.runId(row + 1), origin, tool)
            .label(text(row, "label"));
    settings.forEach(
        (name, setting) ->
            run.setting(
                setting,
                Setting.isValid(name)
                    ? text(row, name)
                    : Vocabulary.value(setting, text(row, name))));
    measures.forEach(
        (name, measure) -> {
          Object value = Values.normalise(text(row, name));
          if (value instanceof Number number) {
            Stat stat = RunDraft.statOf(measure.metric(), measure.stat());
            run.figure(
                Figure.of(measure.metric(), stat, number.doubleValue(), origin)
                    .definedAs(
                        Tool.named(tool).orElse(Tool.CUSTOM).definitionOf(measure.metric(), stat)));
          } else if (value != null) {
            throw new InputException(
                origin,
                Message.of("shape.not_number")
                    .with("name", name)
                    .with("value", Secrets.mask(text(row, name))));
          }
        });
    if (!text(row, "status").isEmpty()) {
      run.status(
          Coded.parse(BenchRun.Status.class, text(row, "status").toLowerCase(Locale.ROOT))
              .orElseThrow(
                  () ->
                      new InputException(
                          origin,
                          Message.of("shape.given.status").with("value", text(row, "status")))));
    }
    Stream.of(BenchRun.Kind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(text(row, "kind")))
        .forEach(run::kind);
    time(row, "began").ifPresent(run::began);
    time(row, "ended")
        .or(() -> time(row, "time").filter(any -> text(row, "began").isEmpty()))
        .ifPresent(run::ended);
    return run.build();
  }

  private Optional<Moment> time(int row, String name) {
    return Moment.parse(text(row, name)).or(() -> Times.parse(text(row, name), options.zone()));
  }

  private int line(int row) {
    return Values.normalise(text(row, "line")) instanceof Long line ? line.intValue() : row + 1;
  }

  private String text(int row, String name) {
    return Values.text(rows.get(row).getOrDefault(name, "")).strip();
  }
}
