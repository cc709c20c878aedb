package dev.servelens;

import dev.servelens.internal.check.CheckDocument;
import dev.servelens.internal.check.Scorecard;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.tables.Findings;
import java.util.List;
import tech.tablesaw.api.Table;

/**
 * Whether a study can be trusted and meets its targets.
 *
 * <pre>{@code
 * var check = study.check("ttft_ms_p90<500", "user_output_tps>=20");
 * check.isGo();
 * check.limits(); // each configuration's highest load within the targets
 * }</pre>
 */
public final class Check extends Result {
  private final Dataset data;
  private final List<Doubt> findings;
  private final Scorecard scorecard;

  private Check(Dataset data, List<Doubt> findings, Scorecard scorecard) {
    super(List.of(data), () -> CheckDocument.of(data, scorecard, findings));
    this.data = data;
    this.findings = findings;
    this.scorecard = scorecard;
  }

  /** Targets given here replace those of the study file. */
  static Check of(Dataset data, List<String> targets) {
    return of(data, targets, List.of(), false);
  }

  private static Check of(
      Dataset study, List<String> targets, List<String> scores, boolean anyPoint) {
    return ServelensException.guard(
        () -> {
          Dataset data =
              study.withWishes(
                  Scorecard.wishes(RunFields.of(study).spelt(targets), scores)
                      .over(study.wishes()));
          return judged(data, Findings.of(data), anyPoint);
        });
  }

  private static Check judged(Dataset data, List<Doubt> findings, boolean anyPoint) {
    return new Check(data, findings, Scorecard.of(data, findings, anyPoint));
  }

  /** The same check, which is a GO if any one configuration and load meets every target. */
  public Check anyPoint() {
    return judged(data, findings, true);
  }

  /** The same check with a weighted score, such as {@code 2 * output_tps + 0.5 * input_tps}. */
  public Check score(String name, String formula) {
    return of(data, List.of(), List.of(name + "=" + formula), scorecard.anyPoint());
  }

  /** The same check with other targets, which may name its scores. */
  public Check targets(String... targets) {
    return of(data, List.of(targets), List.of(), scorecard.anyPoint());
  }

  /** Whether every point meets every target or, without targets, no error was found. */
  public boolean isGo() {
    return scorecard.isGo();
  }

  /** GO or NO-GO and why, in one sentence; {@link Language#BOTH} gives English. */
  public String decision(Language language) {
    return language.say(CheckDocument.decision(scorecard));
  }

  /** A row per point and target: pass, fail or no data. */
  public Table scorecard() {
    return table("scorecard");
  }

  /** A row per configuration and workload: its highest load within the targets. */
  public Table limits() {
    return table("limits");
  }

  /** For points with per-request data, the requests a second that each met the targets. */
  public Table goodput() {
    return table("goodput");
  }

  /** Per-user speed against throughput per GPU, with the points that nothing beats in both. */
  public Table pareto() {
    return table("pareto");
  }

  /** A row per point with each weighted score and its terms. */
  public Table scores() {
    return table("scores");
  }
}
