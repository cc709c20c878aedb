package dev.servelens.internal.progress;

import dev.servelens.internal.compare.Judged;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Wishes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The standing configuration with its new runs. They replace the old ones at a load that changed,
 * and join them at one that did not.
 *
 * @param open the runs of a large change that is not yet proved, which would spoil either
 */
record Remeasured(Standing standing, Optional<Attempt> attempt, List<BenchRun> open) {
  /** An undecided change within this many standard deviations is taken for one more repeat. */
  private static final double LIKE_A_REPEAT = 2;

  /** {@code all} is the same configuration with every record that the ledger has of it. */
  static Remeasured of(
      Standing before, ServerConfig all, Ledger ledger, Wishes wishes, Terms terms) {
    List<BenchRun> fresh =
        all.runs().stream()
            .filter(run -> ledger.isFresh(run) && !before.runs().contains(run))
            .toList();
    List<BenchRun> runs = new ArrayList<>(before.runs());
    // Any other run of it has been replaced, unless it is the only kind at its load.
    Set<Object> points = runs.stream().map(Performance::point).collect(Collectors.toSet());
    all.runs().stream()
        .filter(run -> !ledger.isFresh(run) && !points.contains(Performance.point(run)))
        .forEach(runs::add);
    List<BenchRun> open = new ArrayList<>();
    Optional<Attempt> attempt = Optional.empty();
    if (!fresh.isEmpty()) {
      List<Fact> earlier = Stream.<Fact>concat(all.starts().stream(), runs.stream()).toList();
      Set<BenchRun> old = new HashSet<>(all.runs());
      fresh.forEach(old::remove);
      Dataset now =
          ledger.dataset(
              ledger.facts().stream()
                  .filter(fact -> !(fact instanceof BenchRun run && old.contains(run)))
                  .toList(),
              wishes);
      attempt =
          Optional.of(
              new Weighing(now, terms, ledger::isFresh)
                  .again(before.name(), ledger.dataset(earlier, wishes)));
      for (Judged judged : attempt.get().pairs()) {
        if (judged.changes().stream().anyMatch(change -> change.verdict().isDifferent())) {
          runs.removeAll(judged.pair().a().runs());
        } else if (judged.leading().filter(change -> isLarge(change, terms)).isPresent()) {
          open.addAll(judged.pair().b().runs());
        }
      }
      fresh.stream().filter(run -> !open.contains(run)).forEach(runs::add);
    }
    return new Remeasured(
        new Standing(before.lane(), before.name(), runs, all.starts()), attempt, open);
  }

  private static boolean isLarge(Contrast change, Terms terms) {
    double usual = Double.isNaN(change.noise()) ? 0 : LIKE_A_REPEAT * change.noise();
    return Math.abs(change.change().centre()) > Math.max(terms.margin(), usual);
  }
}
