package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;

/** A run that is one request, as a local engine's command line times it. */
final class TimedAnswer {
  // Below this a prompt's length hardly bears on the speed, and tokenisers count it differently.
  private static final int LONG_PROMPT = 500;

  private TimedAnswer() {}

  /** Adds what follows from the request's own figures. */
  static RunDraft complete(RunDraft run) {
    run.run()
        .settings()
        .infer(Setting.CONCURRENCY, 1, Message.of("timer.one_request"), run.run().origin());
    if (run.value(Metric.INPUT_TOKENS) >= LONG_PROMPT) {
      run.fixed(Setting.INPUT_LEN, Math.round(run.value(Metric.INPUT_TOKENS)));
    }
    return run.derived(
        Metric.OUTPUT_TPS, Stat.VALUE, run.run().value(Metric.USER_OUTPUT_TPS, Stat.MEAN));
  }
}
