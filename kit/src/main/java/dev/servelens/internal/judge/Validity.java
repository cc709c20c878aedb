package dev.servelens.internal.judge;

import dev.servelens.internal.core.Finding;
import dev.servelens.internal.core.Message;
import dev.servelens.internal.core.Run;
import dev.servelens.internal.join.Dataset;
import java.util.List;

/** Looks for the reasons not to believe a study's numbers. */
public final class Validity {
  private Validity() {}

  /** The validity findings, the worst first. The dataset's own findings are not among them. */
  public static List<Finding> of(Dataset data) {
    List<Run> failed =
        data.runs().stream().filter(run -> run.status() == Run.Status.FAILED).toList();
    return failed.isEmpty()
        ? List.of()
        : List.of(
            Finding.of(
                    "failed_run",
                    Finding.Severity.ERROR,
                    Message.of("validity.failed")
                        .with("count", failed.size())
                        .with("run", failed.get(0).id()))
                .advising(Message.of("validity.failed.advice"))
                .about(failed)
                .spoiling(Performance.ALL));
  }
}
