package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;

/** What advice tries to improve. */
public record Goal(Gauge gauge) {
  public static final Goal THROUGHPUT = new Goal(Gauge.of(Performance.OUTPUT));

  private static final Goal PER_GPU = new Goal(Gauge.of(Derived.OUTPUT_TPS_PER_GPU));

  /**
   * Reads {@code throughput}, {@code per-gpu}, a metric, the name of one of the user's scores, or a
   * formula.
   */
  public static Goal parse(String text, Wishes wishes) {
    String name = text.strip();
    return switch (name) {
      case "throughput" -> THROUGHPUT;
      case "per-gpu", "per_gpu" -> PER_GPU;
      default ->
          new Goal(
              Score.named(name, wishes)
                  .orElseGet(() -> Score.parse("score", Stated.typed(name), wishes)));
    };
  }

  public String name() {
    return gauge.measure().column();
  }

  Message label() {
    return gauge instanceof Score ? Message.verbatim(name()) : gauge.label();
  }

  Unit unit() {
    return gauge.measure().metric().unit();
  }

  /** Whether its terms are to be divided by the number of GPUs. */
  boolean perGpu() {
    return equals(PER_GPU);
  }

  /** The weighted measures whose models predict it. */
  List<Score.Term> terms() {
    return gauge instanceof Score score
        ? score.terms()
        : List.of(new Score.Term(perGpu() ? THROUGHPUT.gauge : gauge, 1));
  }
}
