package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Fitted;
import java.util.List;
import java.util.Optional;

/**
 * The advice for one scope and workload.
 *
 * @param workload the settings that fix the workload, where the scope has several
 * @param ranking of the measured cells within the limits; empty if none is
 * @param bestMeasured the best point within the limits or, if none is, the nearest to them
 * @param bestPredicted the best within the measured ranges; empty without a model
 * @param next the runs that would teach most, the best first
 */
public record Recommendation(
    Fitted fitted,
    Goal goal,
    List<Target> targets,
    List<String> workload,
    Optional<Ranking> ranking,
    Pick bestMeasured,
    Optional<Pick> bestPredicted,
    List<Pick> next) {

  public boolean meetsLimits() {
    return ranking.isPresent();
  }

  public Commands commands(Pick pick) {
    return Commands.of(fitted.sweep(), pick.point(), targets);
  }
}
