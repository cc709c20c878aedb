package dev.servelens.internal.progress;

import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.study.stored.StoredUpdate;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Knows the worklog entries of updates that stored only whole entries' fingerprints. Such a
 * fingerprint changes with the way an entry is read, but its place among its neighbours does not.
 */
final class Rereadings {
  private Rereadings() {}

  /** The entries that stand where an update lists a fingerprint that no record has any more. */
  static Set<Fact> among(
      List<Fact> facts, Function<Fact, String> print, List<StoredUpdate> history) {
    Set<String> present = facts.stream().map(print).collect(Collectors.toSet());
    List<List<String>> lists =
        history.stream()
            .map(StoredUpdate::seen)
            .filter(seen -> !Collections.disjoint(present, seen))
            .toList();
    int[] next = new int[lists.size()];
    int oldest = 0;
    Set<Fact> reread = new HashSet<>();
    for (Fact fact : facts) {
      boolean entry = fact instanceof TimelineEntry;
      boolean known = false;
      for (int i = 0; i < lists.size(); i++) {
        int place = lists.get(i).indexOf(print.apply(fact));
        if (place >= 0) {
          known = true;
          next[i] = place + 1;
          oldest = entry ? i : oldest;
        }
      }
      for (int i = oldest; entry && !known && i < lists.size(); i++) {
        if (next[i] < lists.get(i).size() && !present.contains(lists.get(i).get(next[i]))) {
          known = reread.add(fact);
          next[i]++;
        }
      }
    }
    return reread;
  }
}
