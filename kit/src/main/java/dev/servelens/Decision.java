package dev.servelens;

import dev.servelens.internal.decision.DecisionTable;
import dev.servelens.internal.report.ReportContent;
import dev.servelens.internal.study.Dataset;
import java.util.List;
import tech.tablesaw.api.Table;

/**
 * The decision page by itself: the recommendation for each lane, what it costs, and what could
 * overturn it. What the author pinned through the {@link StudyReader} or the study file comes
 * first.
 *
 * <pre>{@code
 * Servelens.reader().production("b512-np32").read("runs").decision().table();
 * }</pre>
 */
public final class Decision extends Result {
  Decision(Dataset data) {
    super(List.of(data), () -> ReportContent.decision(data));
  }

  /**
   * A row for each lane and figure: the baseline's {@code a}, the candidate's {@code b}, and the
   * verdict.
   */
  @Override
  public Table table() {
    return table(DecisionTable.NAME);
  }
}
