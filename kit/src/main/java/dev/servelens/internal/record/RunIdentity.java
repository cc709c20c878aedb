package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;

/**
 * Which run is which. Runs of equal identity are repeats; seeds, ids and other trivia play no part.
 *
 * @param configuration the server's settings
 * @param workload the name, dataset, lengths and depth of the requests
 * @param load concurrency and request rate
 * @param method the tool, and its definition of throughput where that is not the usual one
 * @param passage the id of a run from prose, else empty. Prose seldom states every setting, so two
 *     passages that agree on the stated ones are not repeats.
 */
public record RunIdentity(
    Map<String, Object> configuration,
    Map<String, Object> workload,
    Map<String, Object> load,
    List<String> method,
    String passage) {

  public static RunIdentity of(BenchRun run) {
    Settings settings = run.settings();
    String definition =
        run.figure(Metric.OUTPUT_TPS)
            .map(Figure::definition)
            .filter(Figure.PHASE_ONLY::equals)
            .orElse("");
    return new RunIdentity(
        settings.only(Setting.Part.SERVER).values(),
        settings.only(Setting.Part.WORKLOAD).values(),
        settings.only(Setting.Part.LOAD).values(),
        List.of(run.tool(), definition),
        run.kind() == BenchRun.Kind.PROSE ? run.id() : "");
  }

  /** What runs must share to be compared. */
  public List<Map<String, Object>> point() {
    return List.of(workload, load);
  }

  /** What the runs at every load of one curve share, whichever passage tells of them. */
  public RunIdentity curve() {
    return new RunIdentity(configuration, workload, Map.of(), method, "");
  }
}
