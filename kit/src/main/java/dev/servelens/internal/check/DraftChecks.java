package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cases;
import dev.servelens.internal.evidence.ServerView;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Speculative decoding whose drafts are mostly thrown away. */
final class DraftChecks {
  private DraftChecks() {}

  static Stream<Doubt> findings(Dataset data, ServerView server) {
    Cases cases = new Cases("low_draft_acceptance", Doubt.Severity.INFO);
    double least = Threshold.DRAFT_ACCEPTANCE.in(data.wishes());
    BiConsumer<Quantity, List<BenchRun>> check =
        (rate, runs) -> {
          if (rate.value() < least) {
            cases.add(
                runs,
                -rate.value(),
                Message.of("validity.low_draft_acceptance")
                    .with("rate", rate)
                    .with("least", least)
                    .with("place", rate.origins()),
                rate.origins());
          }
        };
    for (BenchRun run : data.runs()) {
      run.figure(Metric.SPEC_ACCEPT_RATE)
          .ifPresent(rate -> check.accept(rate.quantity(), List.of(run)));
    }
    for (Start start : data.starts()) {
      ServerView.logged(start, Samples.Field.SPEC_ACCEPT_RATE)
          .ifPresent(rate -> check.accept(rate, server.runsOf(start)));
    }
    Validity.looseFigures(data, Metric.SPEC_ACCEPT_RATE)
        .forEach(rate -> check.accept(rate.quantity(), List.of()));
    return cases.finding();
  }
}
