package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.stream.Stream;

/** Says when a speed was measured on answers that an accuracy test could not even read. */
final class AnswerChecks {
  private static final Metric INVALID = Metric.other("invalid_answers");
  private static final double MOST_INVALID = 0.1;

  private AnswerChecks() {}

  static Stream<Doubt> findings(Dataset data) {
    Cases cases = new Cases("invalid_answers", Doubt.Severity.WARNING);
    for (BenchRun run : data.runs()) {
      double share = run.value(INVALID).orElse(0);
      if (share > MOST_INVALID && share <= 1) {
        cases.add(run, share, Message.of("validity.invalid_answers").with("share", share));
      }
    }
    return cases.finding();
  }
}
