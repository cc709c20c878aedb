package dev.servelens.internal.read.terminal;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;

/** People show a benchmark's command once. These blocks were asked what the one before them was. */
final class AsBefore {
  private static final double OTHER_WORK = 1.05;
  private static final double OTHER_SPEED = 1.3;

  private AsBefore() {}

  /** "Run 2", with no command of its own. */
  static BenchRun repeat(BenchRun run, BenchRun before) {
    return isAlike(run, before) && run.figure(Metric.REQUESTS_PER_S).isPresent()
        ? run.withSettings(before.settings().with(run.settings()))
        : run;
  }

  /**
   * A block that made as many tokens in about the same time has the same requests and load. Its
   * server may be another.
   *
   * @param asked whether it has a command of its own
   */
  static BenchRun ifSameWork(BenchRun run, BenchRun before, boolean asked) {
    if (asked
        || !isAlike(run, before)
        || !isWithin(OTHER_WORK, tokens(run), tokens(before))
        || !isWithin(OTHER_SPEED, seconds(run), seconds(before))) {
      return run;
    }
    Settings.Builder settings = run.settings().toBuilder();
    // A label such as "16 users" states the whole load.
    boolean loaded =
        run.settings()
            .entry(Setting.CONCURRENCY)
            .or(() -> run.settings().entry(Setting.REQUEST_RATE))
            .filter(entry -> entry.basis() == Basis.PROSE)
            .isPresent();
    before
        .settings()
        .only(
            name ->
                Setting.partOf(name) == Setting.Part.WORKLOAD
                    || (!loaded
                        && Setting.isOfLoad(name)
                        && !isPrinted(before, name)
                        && !ToldSettings.isOutdone(run, name, before.settings()))
                    || name.equals(Setting.NUM_PROMPTS))
        .entries()
        .forEach(
            (name, entry) ->
                settings.infer(
                    name, entry.value(), Message.of("join.inferred.same_work"), entry.origin()));
    return run.withSettings(settings.build());
  }

  /** A tool that printed a setting for one block would have for the next, had it been set. */
  private static boolean isPrinted(BenchRun run, String name) {
    return run.settings().entry(name).orElseThrow().origin().line() >= run.origin().line();
  }

  private static boolean isAlike(BenchRun run, BenchRun before) {
    return run.tool().equals(before.tool())
        && !Likeness.contradict(before.settings(), run.settings());
  }

  private static boolean isWithin(double factor, double one, double other) {
    return one < factor * other && other < factor * one;
  }

  private static double tokens(BenchRun run) {
    return run.value(Metric.OUTPUT_TPS).orElse(Double.NaN) * seconds(run);
  }

  private static double seconds(BenchRun run) {
    return run.value(Metric.DURATION_S).orElse(Double.NaN);
  }
}
