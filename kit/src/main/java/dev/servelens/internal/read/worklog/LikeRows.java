package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import java.util.List;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
/** Where all of a document's tables give one request's speed, so do its sentences that name no load. */
final class LikeRows {
  private LikeRows() {}

  static List<BenchRun> of(List<BenchRun> runs) {
    List<Figure> tabled =
        runs.stream()
            .filter(run -> run.kind() != BenchRun.Kind.PROSE)
            .flatMap(run -> run.figure(Metric.OUTPUT_TPS).stream())
            .toList();
    return tabled.isEmpty() || !tabled.stream().allMatch(figure -> figure.definition().equals(Figure.PHASE_ONLY))
        ? runs
        : runs.stream().map(LikeRows::single).toList();
  }

  private static BenchRun single(BenchRun run) {
    Figure speed = run.figure(Metric.OUTPUT_TPS).orElse(null);
    if (speed == null
        || run.kind() != BenchRun.Kind.PROSE
        || run.settings().number(Setting.CONCURRENCY).orElse(1) > 1
        || run.settings().has(Setting.REQUEST_RATE)) {
      return run;
    }
    return run.withFigures(
        run.figures().stream().map(figure -> figure.equals(speed) ? speed.definedAs(Figure.PHASE_ONLY) : figure).toList());
  }
}
