package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.grid.TwinHeads;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of llama-bench, llama-batched-bench, llama-benchy and tool-eval-bench. */
final class RateTables implements Printer {
  private static final Pattern BUILD =
      Pattern.compile(
          "build: (?:[0-9a-f]{6,12} \\((?<after>\\d{1,6})\\)|(?<before>\\d{1,6}) \\([0-9a-f]{6,12}\\))");
  private static final Pattern DEVICE =
      Pattern.compile("(?:Device 0: |ggml_vulkan: 0 = )(?<name>[^,(|]{2,80}+)");
  private static final Pattern MODEL =
      Pattern.compile(
          "(?:^[-* ]{0,4}+Model\\W{1,5}+(?:https://huggingface\\.co/)?|tensors from |-bench .{0,400}?(?:-m|--model) |Benchmark — )(?<name>[^\\s`*$]{2,300}+)");
  private static final Pattern PAIR = Pattern.compile("(?<name>\\w{1,30}+) = (?<value>-?\\d{1,9})");
  private static final Pattern REPETITIONS =
      Pattern.compile(" (?:-r|--repetitions) (?<name>\\d{1,4})\\b");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("^(\\d++),(\\d++)$");
  private static final Pattern FIRST_HEADING = Pattern.compile("(?:model|PP) *+\\|");
  private static final Pattern TICK = Pattern.compile("(?i)x|y|yes|on|[✓✔✅]\ufe0f?");
  private static final int BUILD_LINE_WITHIN = 3;

  private static final String REPEATED = "repetitions";

  private final Printout out;
  // What the lines above a table say, under the keys of the tools' JSON.
  private final Map<String, Json> above = new LinkedHashMap<>();
  private final List<Row> rows = new ArrayList<>();
  private Map<String, Json> context = new LinkedHashMap<>();
  private @Nullable Shape shape;
  private Row header = new Row(0, List.of());
  private Row previous = header;

  // The tool prints its build below a table, but a script that sorts its lines may put each above.
  private Json looseBuild = Json.MISSING;
  private boolean buildsLead;

  RateTables(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row drawn) {
    Row row = shape != null || line.text().contains("t/s") ? cellsOf(line, drawn) : drawn;
    if (row.cells().size() < 3 || line.text().startsWith("ggml_")) {
      note(line);
    } else if (BoxLine.isRule(row)) {
      if (previous.line() != header.line()) {
        rows.remove(previous);
        finish();
      }
    } else if (line.text().contains("t/s")) {
      open(row);
    } else if (shape != null && row.cells().size() == header.cells().size()) {
      rows.add(rows.isEmpty() ? row : asAbove(row, rows.get(rows.size() - 1)));
    } else if (shape != null
        && previous.line() == line.number() - 1
        && line.text().startsWith("|")
        && !line.text().stripTrailing().endsWith("|")) {
      out.results()
          .sink()
          .damaged(out.results().origin(line.number()), Message.of("bench.row_cut_off"));
    }
    previous = row.cells().isEmpty() ? previous : row;
  }

  @Override
  public void finish() {
    Shape reader = shape;
    int first = header.line();
    // People go on under the same header after a few words, which then speak of the rows below.
    for (int from = 0; reader != null && (from == 0 || from < rows.size()); ) {
      int to = Math.min(from + 1, rows.size());
      while (to < rows.size() && rows.get(to).line() == rows.get(to - 1).line() + 1) {
        to++;
      }
      List<Row> part = rows.subList(from, to);
      out.covering(
          from == 0 ? first : part.get(0).line(),
          part.isEmpty() ? first : part.get(part.size() - 1).line(),
          results -> read(reader, part, results));
      from = Math.max(to, 1);
    }
    shape = null;
    rows.clear();
  }

  /** People who tidy a table leave its settings blank where they repeat, but not below a tick. */
  private Row asAbove(Row row, Row above) {
    List<String> cells = new ArrayList<>(row.cells());
    for (int at = 0; at < cells.size() / 2 && cells.get(at).isEmpty(); at++) {
      cells.set(at, above.cell(at));
    }
    int test = testColumn();
    for (int at = 0; at < cells.size() && at <= test; at++) {
      if (cells.get(at).isEmpty() && !TICK.matcher(above.cell(at)).matches()) {
        cells.set(at, above.cell(at));
      }
    }
    return cells.equals(row.cells()) ? row : new Row(row.line(), cells);
  }

  private int testColumn() {
    return header.cells().stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList()
        .indexOf("test");
  }

  /** Batched runs print three decimals and never group digits, so 5,798 is no thousands. */
  private void read(Shape reader, List<Row> part, Results results) {
    reader.announce(results);
    Row names = TwinHeads.named(header, rows);
    for (Row row : part) {
      List<String> cells =
          !(reader instanceof LlamaBatched)
              ? row.cells()
              : row.cells().stream()
                  .map(cell -> DECIMAL_COMMA.matcher(cell).replaceFirst("$1.$2"))
                  .toList();
      Map<String, Json> fields = new LinkedHashMap<>(context);
      fields.putAll(new Row(row.line(), cells).under(names).fields());
      reader.read(Json.object(row.line(), fields), results);
    }
    reader.finish(results);
  }

  /** A table that is copied from a page or a spreadsheet has tabs, or no outer bars. */
  private Row cellsOf(Line line, Row drawn) {
    String text = line.text().strip().replace('\t', '|');
    if (!line.text().isEmpty() && "|│┃".indexOf(line.text().charAt(0)) >= 0) {
      // A header and its rule may have been run together.
      int rule = text.contains("t/s") ? drawn.cells().indexOf("") : -1;
      return rule > 2 && drawn.cell(rule + 1).contains("--")
          ? new Row(drawn.line(), drawn.cells().subList(0, rule))
          : drawn;
    }
    // A selection often begins after the header's first bar.
    if (text.endsWith("|") && text.contains("t/s") && FIRST_HEADING.matcher(text).lookingAt()) {
      return BoxLine.of(new Line(line.number(), "|" + text));
    }
    return text.endsWith("|") || text.indexOf('|') < 0
        ? drawn
        : BoxLine.of(new Line(line.number(), "|" + text + "|"));
  }

  private void open(Row row) {
    finish();
    Json names = row.under(TwinHeads.named(row, List.of()));
    header = row;
    shape =
        Stream.of(
                new BenchyRows(),
                new LlamaBench(),
                new LlamaBatched(),
                new ToolEvalSpeed(),
                new LlamaComparison())
            .filter(each -> each.recognises(names))
            .findFirst()
            .orElse(null);
    context = new LinkedHashMap<>(above);
    buildsLead = looseBuild.isNumber() && row.line() <= looseBuild.line() + BUILD_LINE_WITHIN;
    if (buildsLead) {
      context.put("build_number", looseBuild);
    }
    // The sizes of a batched run hold for its own table only.
    above.keySet().retainAll(List.of("gpu_info", "model_filename", REPEATED));
  }

  private void note(Line line) {
    String text = line.text();
    if (text.contains("llama-bench ")) {
      above.remove(REPEATED);
      buildsLead = false;
      found(line, REPETITIONS, REPEATED);
    }
    if (text.contains("build: ")) {
      Matcher build = BUILD.matcher(text);
      if (build.find()) {
        above(line, build, "before", "build_number");
        // Amid other words it is a label, and speaks of the table below.
        if (text.substring(0, build.start()).chars().anyMatch(Character::isLetter)) {
          above(line, build, "after", "build_number");
        } else if (build.group("after") != null) {
          Json number = Records.group(line.number(), build, "after");
          if (!buildsLead && header.line() > 0 && line.number() <= lastLine() + BUILD_LINE_WITHIN) {
            context.put("build_number", number);
          } else {
            looseBuild = number;
          }
        }
      }
    } else if (text.contains("n_kv_max = ")) {
      Matcher pair = PAIR.matcher(text);
      while (pair.find()) {
        above(line, pair, "value", pair.group("name"));
      }
    } else if (text.contains("Device 0: ") || text.contains("vulkan: 0 = ")) {
      found(line, DEVICE, "gpu_info");
    } else if (text.contains("Model")
        || text.contains("tensors from ")
        || text.contains("-bench ")
        || text.contains("Benchmark — ")) {
      found(line, MODEL, "model_filename");
    }
  }

  private void found(Line line, Pattern pattern, String key) {
    Matcher match = pattern.matcher(line.text());
    if (match.find()) {
      above(line, match, "name", key);
    }
  }

  private void above(Line line, Matcher match, String group, String key) {
    if (match.group(group) != null) {
      above.put(key, Records.group(line.number(), match, group));
    }
  }

  private int lastLine() {
    return rows.isEmpty() ? header.line() : rows.get(rows.size() - 1).line();
  }
}
