package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The scores of tool-eval-bench: its console, its run report and its summary of several trials. */
final class ToolEvalConsole implements Printer {
  static final String REPORT = "Tool-Call Benchmark";
  static final String SUMMARY = "Cross-Trial Summary";

  private static final Pattern TITLE =
      Pattern.compile("(?:" + REPORT + "|" + SUMMARY + ") [—–-] (?<model>[^\\s│]{1,200})");
  private static final Pattern SCENARIO =
      Pattern.compile(
          "(?:\\[\\d{1,3}/(?<planned>\\d{1,3})] )?(?<id>TC-\\d{1,3})\\b.{0,400}?(?i:pass|partial|fail)\\W{1,12}(?<points>[012])/2");
  private static final Pattern TOTAL =
      Pattern.compile(
          "\\W{0,12}+(?<name>(?:Final )?Score|(?:Total )?Points)\\W{1,12}+(?<figures>\\d.{0,200}+)");
  private static final Pattern OUT_OF =
      Pattern.compile(
          "(?<value>[\\d.]{1,8}+)\\**+(?: ?± ?(?<spread>[\\d.]{1,8}+))?(?: ?/ ?(?<most>\\d{1,4}))?");
  private static final Pattern NEXT_TRIAL =
      Pattern.compile("\\W{0,80}+Trial \\d{1,3}/\\d{1,3}\\W{0,80}+");
  private static final Pattern DATE = Pattern.compile("- \\*\\*Date\\*\\*: `(?<date>[^`]{1,40})`");
  private static final Map<String, String> MARKS = Map.of("✅", "2", "⚠", "1", "❌", "0");
  private static final int LONGEST_GAP = 80;

  private final Printout out;
  private final List<Trial> trials = new ArrayList<>();
  private final Map<String, Json> about = new HashMap<>();
  private final List<Figure> overTrials = new ArrayList<>();
  private int first;
  private int last;
  private int planned;
  private boolean summary;

  private record Trial(int line, Map<String, Json> totals, Map<String, Json> points) {}

  ToolEvalConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    String text = line.text();
    if (text.contains(REPORT) || text.contains(SUMMARY)) {
      title(line);
    } else if (first > 0 && line.number() > last + LONGEST_GAP) {
      finish();
    } else if ((text.contains("TC-") && scenario(line, row))
        || (first > 0 && (total(line, row) || context(line, row)))) {
      first = first > 0 ? first : line.number();
      last = line.number();
    }
  }

  @Override
  public void finish() {
    // Scenarios quoted without their title or a count are a writer's excerpt, not a trial.
    if (about.containsKey("title") || planned > 0) {
      out.covering(first, last, results -> trials.forEach(trial -> add(trial, results)));
      Settings model =
          Settings.builder()
              .put(
                  Setting.MODEL,
                  about.getOrDefault("title", Json.MISSING).text(),
                  Basis.RESULT,
                  out.results().origin(first))
              .build();
      overTrials.forEach(
          figure -> out.results().sink().add(new Measurement(figure, Role.RESULT, model, null)));
    }
    trials.clear();
    about.clear();
    overTrials.clear();
    first = 0;
    planned = 0;
    summary = false;
  }

  private void title(Line line) {
    finish();
    Matcher title = TITLE.matcher(line.text());
    about.put("title", title.find() ? Records.group(line.number(), title, "model") : Json.MISSING);
    summary = line.text().contains(SUMMARY);
    first = line.number();
    last = first;
  }

  private boolean scenario(Line line, Row row) {
    if (summary) {
      int column = 1;
      for (;
          row.cell(0).startsWith("TC-")
              && !row.cell(column).isEmpty()
              && MARKS.containsKey(row.cell(column).substring(0, 1));
          column++) {
        trial(column - 1, line)
            .points()
            .putIfAbsent(
                row.cell(0),
                Records.printed(
                    line.number(), MARKS.getOrDefault(row.cell(column).substring(0, 1), "")));
      }
      return column > 1;
    }
    Matcher result = SCENARIO.matcher(line.text());
    if (!result.find()) {
      return false;
    }
    planned = result.group("planned") == null ? planned : Integer.parseInt(result.group("planned"));
    current(line)
        .points()
        .putIfAbsent(result.group("id"), Records.group(line.number(), result, "points"));
    return true;
  }

  private boolean total(Line line, Row row) {
    Matcher total = TOTAL.matcher(line.text());
    if (!total.matches()) {
      return false;
    }
    boolean score = total.group("name").endsWith("Score");
    List<String> cells =
        summary && !row.cells().isEmpty()
            ? row.cells().subList(1, row.cells().size())
            : List.of(total.group("figures"));
    for (int i = 0; i < cells.size(); i++) {
      Matcher cell = OUT_OF.matcher(cells.get(i));
      if (!cell.lookingAt()) {
        continue;
      }
      if (cell.group("spread") != null) {
        overTrials(score ? Metric.SCORE : Metric.SCORE_POINTS, cell, line);
      } else if (summary || trials.size() <= 1) {
        // After several trials the console does not say whose total it prints.
        Map<String, Json> totals = trial(i, line).totals();
        totals.putIfAbsent(
            score ? "final_score" : "total_points", Records.group(line.number(), cell, "value"));
        if (!score) {
          totals.putIfAbsent("max_points", Records.group(line.number(), cell, "most"));
        }
      }
    }
    return true;
  }

  private void overTrials(Metric metric, Matcher cell, Line line) {
    for (Stat stat : List.of(Stat.MEAN, Stat.STD)) {
      Json value = Records.group(line.number(), cell, stat.equals(Stat.MEAN) ? "value" : "spread");
      if (value.isNumber()) {
        overTrials.add(
            Figure.of(metric, stat, value.number(), out.results().origin(line.number()))
                .roundedTo(Figure.roundingOf(value.text())));
      }
    }
  }

  private boolean context(Line line, Row row) {
    if (NEXT_TRIAL.matcher(line.text()).matches()) {
      if (!current(line).points().isEmpty()) {
        trial(trials.size(), line);
      }
      return true;
    }
    Matcher date = DATE.matcher(line.text());
    if (date.matches()) {
      return about.putIfAbsent("Date", Records.group(line.number(), date, "date")) == null;
    }
    return row.cells().size() == 2
        && List.of(
                "Backend",
                "Engine",
                "Model (API)",
                "Max Model Length",
                "Quantization",
                "Thinking",
                "Temperature")
            .contains(row.cell(0))
        && about.putIfAbsent(row.cell(0), Records.printed(line.number(), row.cell(1))) == null;
  }

  private Trial current(Line line) {
    return trial(Math.max(0, trials.size() - 1), line);
  }

  private Trial trial(int index, Line line) {
    while (trials.size() <= index) {
      trials.add(new Trial(line.number(), new HashMap<>(), new LinkedHashMap<>()));
    }
    return trials.get(index);
  }

  private void add(Trial trial, Results results) {
    if (trial.points().isEmpty() && trial.totals().isEmpty()) {
      return;
    }
    Json known = Json.object(first, about);
    RunDraft run =
        ToolEvalScores.trial(
                trial.line(), Json.object(first, trial.totals()), trial.points(), results)
            .setting(Setting.MODEL, known.first("Model (API)", "title"))
            .engine(known.first("Engine", "Backend"))
            .positive(Setting.MAX_MODEL_LEN, known.get("Max Model Length"))
            .setting(Setting.QUANTIZATION, known.get("Quantization"))
            .setting("arg.thinking", known.get("Thinking"))
            .setting("arg.temperature", known.get("Temperature"))
            .ended(known.get("Date"));
    String[] engine = known.get("Engine").text().split(" ", 2);
    run.fixed(Setting.ENGINE_VERSION, engine.length > 1 ? engine[1] : "");
    if (trial.points().size() < planned) {
      run.run().status(BenchRun.Status.PARTIAL);
    } else if (planned > 0
        || (!summary
            && trials.size() > 1
            && trial.points().size() == trials.get(0).points().size())) {
      ToolEvalScores.addUp(run, trial.points().values());
    }
    run.run().kind(summary ? BenchRun.Kind.SUMMARY : BenchRun.Kind.RESULT);
    results.add(run);
  }
}
