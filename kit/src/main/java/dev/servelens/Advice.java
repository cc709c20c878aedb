package dev.servelens;

import dev.servelens.internal.advise.AdviceReport;
import dev.servelens.internal.advise.Commands;
import dev.servelens.internal.advise.Recommendation;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import java.util.List;
import tech.tablesaw.api.Table;

/**
 * The best measured and the best predicted settings within limits, and the runs worth making next.
 *
 * <pre>{@code
 * study.advise("ttft_ms_p90<500", "itl_ms_p99<50").forGoal("per-gpu").commands();
 * }</pre>
 */
public final class Advice extends Result {
  static final String THROUGHPUT = "throughput";

  private final Dataset data;
  private final Models models;
  private final List<String> limits;
  private final List<Recommendation> plans;

  private Advice(Dataset data, Models models, List<String> limits, List<Recommendation> plans) {
    super(List.of(data), () -> AdviceReport.document(plans));
    this.data = data;
    this.models = models;
    this.limits = limits;
    this.plans = plans;
  }

  /** Without limits, the study file's targets hold. */
  static Advice of(Dataset data, Models models, String goal, List<String> limits) {
    return new Advice(
        data,
        models,
        limits,
        ServelensException.guard(
            () ->
                AdviceReport.plans(
                    models,
                    RunFields.of(data).spelt(List.of(goal)).get(0),
                    RunFields.of(data).spelt(limits))));
  }

  /** The same limits with another goal: {@code per-gpu}, a metric, a score's name or a formula. */
  public Advice forGoal(String goal) {
    return of(data, models, goal, limits);
  }

  /** A row for the best measured point, the best predicted one, and each next run. */
  @Override
  public Table table() {
    return table("advice");
  }

  /** For each next run, the shell commands that start the server and load it, a line each. */
  public List<String> commands() {
    return plans.stream()
        .flatMap(plan -> plan.next().stream().map(plan::commands))
        .map(Commands::lines)
        .toList();
  }
}
