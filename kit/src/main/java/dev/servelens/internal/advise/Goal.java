package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Set;

/**
 * What advice tries to improve: a weighted sum of measures.
 *
 * @param sign +1 where more is better, -1 where less is
 */
public record Goal(
    String name, Message label, Unit unit, List<Score.Term> terms, boolean perGpu, int sign) {
  public static final Goal THROUGHPUT = of(Models.THROUGHPUT);

  private static final Set<String> PER_GPU =
      Set.of("per-gpu", "per_gpu", Derived.OUTPUT_TPS_PER_GPU.name());

  /**
   * Reads {@code throughput}, {@code per-gpu}, a metric, the name of one of the user's scores, or a
   * formula.
   */
  public static Goal parse(String text, Wishes wishes) {
    String name = text.strip();
    if (name.equals("throughput")) {
      return THROUGHPUT;
    }
    if (PER_GPU.contains(name)) {
      Measure measure = Measure.of(Derived.OUTPUT_TPS_PER_GPU);
      return new Goal(
          measure.column(), Derived.label(measure), THROUGHPUT.unit, THROUGHPUT.terms, true, 1);
    }
    return Score.all(wishes).stream()
        .filter(score -> score.name().equals(name))
        .findFirst()
        .map(Goal::of)
        .or(() -> Derived.parse(name).map(Goal::of))
        .orElseGet(
            () ->
                of(
                    Score.parse(
                        name.equals(Score.WEIGHTED_TPS) ? name : "score", Stated.typed(name))));
  }

  /** The quantity that a target limits. */
  static Goal of(Target target) {
    Score score = target.score();
    return score == null ? of(target.measure()) : of(score);
  }

  private static Goal of(Measure measure) {
    int sign = measure.metric().direction() == Direction.LOWER ? -1 : 1;
    return new Goal(
        measure.column(),
        Derived.label(measure),
        measure.metric().unit(),
        List.of(new Score.Term(measure, 1)),
        false,
        sign);
  }

  private static Goal of(Score score) {
    return new Goal(
        score.name(), Message.verbatim(score.name()), Unit.NONE, score.terms(), false, 1);
  }
}
