package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs whose counts of requests show that they did not carry the load that they name. That spoils a
 * run only beside others that did carry it: what all runs share may be the tool's way of counting.
 */
final class CountChecks {
  /** A tool that stops at a time limit, or leaves out its warm-up, falls short by less. */
  private static final double FAR_BELOW = 0.8;

  private CountChecks() {}

  static List<Cases> of(Dataset data) {
    List<BenchRun> clean =
        data.runs().stream().filter(run -> run.status() == BenchRun.Status.OK).toList();
    return Stream.concat(lost(clean), unreached(clean)).toList();
  }

  private static Stream<Cases> lost(List<BenchRun> runs) {
    Cases spoiling = new Cases("lost_requests", Doubt.Severity.WARNING, Performance.ALL);
    Cases shared = new Cases("lost_requests", Doubt.Severity.WARNING);
    for (List<BenchRun> tool : Performance.grouped(runs, BenchRun::tool)) {
      boolean someWhole = tool.stream().anyMatch(run -> completed(run) == sent(run));
      for (BenchRun run : tool) {
        if (completed(run) < FAR_BELOW * sent(run)
            && run.figure(Metric.FAILED_REQUESTS).isEmpty()
            && isOwn(run)) {
          (someWhole ? spoiling : shared)
              .add(
                  run,
                  sent(run) / completed(run),
                  Message.of("validity.lost_requests")
                      .with("completed", completed(run))
                      .with("sent", sent(run)));
        }
      }
    }
    return Stream.of(spoiling, shared);
  }

  /** A script or a note beside the results may tell of another round. */
  private static boolean isOwn(BenchRun run) {
    return run.settings()
        .entry(Setting.NUM_PROMPTS)
        .filter(entry -> entry.basis() == Basis.RESULT || entry.basis() == Basis.USER)
        .isPresent();
  }

  /** Under a finite request rate, a concurrency that never changes is only a cap. */
  private static Stream<Cases> unreached(List<BenchRun> runs) {
    Cases spoiling = new Cases("load_not_reached", Doubt.Severity.WARNING, Performance.ALL);
    Cases shared = new Cases("load_not_reached", Doubt.Severity.WARNING);
    boolean ladder =
        runs.stream()
                .flatMapToDouble(run -> run.settings().number(Setting.CONCURRENCY).stream())
                .distinct()
                .count()
            > 1;
    List<BenchRun> closed =
        runs.stream()
            .filter(
                run -> ladder || !Performance.shownLoad(run.settings()).has(Setting.REQUEST_RATE))
            .toList();
    for (List<BenchRun> load :
        Performance.grouped(
            closed,
            run ->
                run.settings()
                    .only(
                        name ->
                            name.equals(Setting.CONCURRENCY)
                                || Setting.partOf(name) == Setting.Part.WORKLOAD)
                    .values())) {
      double concurrency = load.get(0).settings().number(Setting.CONCURRENCY).orElse(Double.NaN);
      boolean someReached = load.stream().anyMatch(run -> requests(run) >= concurrency);
      for (BenchRun run : load) {
        if (requests(run) < concurrency && Double.isFinite(concurrency)) {
          (someReached ? spoiling : shared)
              .add(
                  run,
                  concurrency / requests(run),
                  Message.of("validity.load_not_reached")
                      .with("sent", requests(run))
                      .with("concurrency", concurrency));
        }
      }
    }
    return Stream.of(spoiling, shared);
  }

  /** The larger of the two counts, since some tools state the prompts of each user. */
  private static double requests(BenchRun run) {
    double sent = isOwn(run) ? sent(run) : Double.NaN;
    return sent > completed(run) || Double.isNaN(completed(run)) ? sent : completed(run);
  }

  private static double completed(BenchRun run) {
    return run.value(Metric.COMPLETED_REQUESTS).orElse(Double.NaN);
  }

  private static double sent(BenchRun run) {
    return run.settings().number(Setting.NUM_PROMPTS).orElse(Double.NaN);
  }
}
