package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import java.util.List;

/**
 * One set of effective server settings, with everything that ran on it.
 *
 * @param name unique in the study: the user's folder or variant name where there is one, else the
 *     settings that set it apart
 * @param settings the server settings, without trivia
 * @param starts the starts with these settings, failed ones too
 */
public record ServerConfig(
    String name, Settings settings, List<BenchRun> runs, List<Start> starts) {
  public ServerConfig {
    runs = List.copyOf(runs);
    starts = List.copyOf(starts);
  }

  /** Whether it served: it has a run that did not fail, or a start that became ready. */
  public boolean works() {
    return runs.stream().anyMatch(run -> run.status() != BenchRun.Status.FAILED)
        || starts.stream().anyMatch(start -> start.outcome() == Start.Outcome.READY);
  }
}
