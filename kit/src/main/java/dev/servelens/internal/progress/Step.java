package dev.servelens.internal.progress;

import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import java.util.List;

/**
 * What one update has to tell.
 *
 * @param rounds a lane each, the one that gives the update its trend first
 * @param view the configurations that it speaks of, with the worklog's new words
 * @param page its decision page
 * @param open the runs that the next update is to judge again
 */
public record Step(
    List<Round> rounds,
    List<Measure> measures,
    Dataset view,
    DecisionPage page,
    List<BenchRun> open) {

  public Trend trend() {
    return rounds.isEmpty() ? Trend.BASELINE : rounds.get(0).trend();
  }

  public List<Attempt> attempts() {
    return rounds.stream().flatMap(round -> round.attempts().stream()).toList();
  }

  /** What stands now, lane by lane. */
  public List<Standing> standing() {
    return rounds.stream().map(Round::after).toList();
  }
}
