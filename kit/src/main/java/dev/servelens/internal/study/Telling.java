package dev.servelens.internal.study;

import dev.servelens.internal.read.worklog.Passage;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Likeness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Records that are judged together: the rows of a table, the runs of a passage, or one record of a
 * tool's output.
 */
record Telling(Passage.Form form, List<BenchRun> runs) {
  private static final Pattern SPARE =
      Pattern.compile("(?i)(?<![a-z])(?:latest|backups?|bak|copy)(?![a-z])|副本|备份");

  private static final Comparator<BenchRun> FULLEST_FIRST =
      Comparator.comparingInt(
              (BenchRun run) ->
                  run.isWritten() ? -run.settings().names().size() : run.link() == null ? 1 : 0)
          .thenComparingInt(run -> -run.figures().stream().mapToInt(Likeness::digits).sum());

  /** What a telling is sorted by, worked out once. */
  private record Standing(Telling telling, boolean spare, int wealth, boolean nameless) {
    static final Comparator<Standing> HIGHEST_FIRST =
        Comparator.comparing((Standing each) -> each.telling.rank())
            .thenComparing(each -> each.telling.form)
            .thenComparing(Standing::spare)
            .thenComparingInt(each -> -each.wealth)
            .thenComparing(Standing::nameless)
            .thenComparing(each -> each.telling.first(), FULLEST_FIRST)
            .thenComparingInt(each -> -each.telling.runs.size())
            .thenComparingInt(
                each -> each.telling.isWritten() ? 0 : each.telling.first().id().length());
  }

  /** Every run of a study in its telling, those that best speak for a run first. */
  static List<Telling> highestFirst(List<BenchRun> runs, List<Passage> passages, Places places) {
    Map<String, Passage> passageOf = new HashMap<>();
    passages.forEach(passage -> passage.runs().forEach(id -> passageOf.put(id, passage)));
    Map<List<Object>, List<BenchRun>> together = new LinkedHashMap<>();
    for (BenchRun run : runs) {
      Passage passage = passageOf.get(run.id());
      Object place =
          passage != null
              ? passage.runs().get(0)
              : Match.rankOf(run) == BenchRun.Kind.SUMMARY ? run.origin().file() : run.id();
      together
          .computeIfAbsent(List.of(Match.rankOf(run), place), key -> new ArrayList<>())
          .add(run);
    }
    List<Standing> standings = new ArrayList<>();
    for (List<BenchRun> rows : together.values()) {
      Passage passage = passageOf.get(rows.get(0).id());
      Telling telling = new Telling(passage == null ? Passage.Form.TABLE : passage.form(), rows);
      standings.add(
          new Standing(
              telling,
              SPARE.matcher(places.path(rows.get(0))).find(),
              telling.wealth(),
              telling.rank() == BenchRun.Kind.SUMMARY && places.of(rows.get(0)).file().isRole()));
    }
    return standings.stream().sorted(Standing.HIGHEST_FIRST).map(Standing::telling).toList();
  }

  /** Whether examples are most of what a folder has, and so are its author's own results. */
  static boolean illustrationsSpeak(List<Telling> all) {
    int margin = 0;
    for (Telling telling : all) {
      if (telling.form == Passage.Form.ILLUSTRATION) {
        margin += telling.runs.size();
      } else if (!telling.isWritten()) {
        return false;
      } else if (telling.form == Passage.Form.TABLE) {
        margin -= telling.runs.size();
      }
    }
    return margin > 0;
  }

  BenchRun first() {
    return runs.get(0);
  }

  BenchRun.Kind rank() {
    return Match.rankOf(first());
  }

  boolean isWritten() {
    return first().isWritten();
  }

  String file() {
    return first().origin().file();
  }

  /**
   * Of documents' tables the one with the most digits speaks; of files, one that a run has to
   * itself. Single requests come last, since what their author made of them needs no deriving.
   */
  private int wealth() {
    return isWritten()
        ? runs.stream().flatMap(Originals::headlines).mapToInt(Likeness::digits).sum()
        : View.isOfRequests(first()) ? -1 : runs.size() == 1 ? 1 : 0;
  }
}
