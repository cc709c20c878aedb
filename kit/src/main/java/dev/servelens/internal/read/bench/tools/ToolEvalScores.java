package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** One trial of tool-eval-bench, in which each scenario earns 0, 1 or 2 points. */
public final class ToolEvalScores implements Shape {
  private static final int POINTS_FOR_A_PASS = 2;

  @Override
  public boolean recognises(Json record) {
    return record.get("scores").or(record).has("final_score", "total_points", "max_points");
  }

  @Override
  public void read(Json record, Results out) {
    Json scores = record.get("scores").or(record);
    Map<String, Json> points = new LinkedHashMap<>();
    scores
        .get("scenario_results")
        .items()
        .forEach(result -> points.put(result.get("scenario_id").text(), result.get("points")));
    Json about = record.get("config").or(record);
    Json machine = record.get("metadata");
    out.add(
        trial(record.line(), scores, points, out)
            .setting(Setting.MODEL, about.get("model"))
            .engine(machine.get("engine_name").or(about.get("backend")))
            .setting(Setting.ENGINE_VERSION, machine.get("engine_version"))
            .positive(Setting.MAX_MODEL_LEN, machine.get("max_model_len"))
            .ended(record.first("created_at", "timestamp")));
  }

  /** A run with the totals that are stated and each scenario's points. */
  public static RunDraft trial(int line, Json totals, Map<String, Json> points, Results out) {
    RunDraft run =
        out.begin(Tool.TOOL_EVAL, line)
            .value(Metric.SCORE, totals.get("final_score"))
            .value(Metric.SCORE_POINTS, totals.get("total_points"))
            .value(Metric.SCORE_MAX_POINTS, totals.get("max_points"));
    points.forEach((id, earned) -> run.value(Metric.scenario(Secrets.mask(id)), earned));
    return run;
  }

  /** Works out the totals that are not stated, from the points of every scenario. */
  public static void addUp(RunDraft run, Collection<Json> points) {
    double earned = points.stream().mapToDouble(Json::number).sum();
    double most = (double) POINTS_FOR_A_PASS * points.size();
    run.derived(Metric.SCORE_POINTS, Stat.VALUE, earned)
        .derived(Metric.SCORE_MAX_POINTS, Stat.VALUE, most)
        .derived(Metric.SCORE, Stat.VALUE, Math.rint(100 * earned / most));
  }
}
