package dev.servelens.internal.study;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Start;
import java.util.Comparator;
import java.util.List;

/**
 * Merges the records of one run; the most direct and complete one stays. A row that averages
 * repeats is no further repeat either.
 */
public final class Copies {
  private static final Comparator<Run> MOST_DIRECT_FIRST =
      Comparator.comparing(Run::kind)
          .thenComparing(run -> run.link() == null)
          .thenComparingInt(run -> -run.figures().size())
          .thenComparingInt(run -> run.id().length());

  private final Likeness likeness;
  private final Merger merger = new Merger();

  private Copies(Likeness likeness) {
    this.likeness = likeness;
  }

  public static List<Fact> merge(List<Fact> facts, Statements statements) {
    List<Run> runs = Facts.of(Run.class, facts).stream().sorted(MOST_DIRECT_FIRST).toList();
    if (runs.stream().map(run -> run.origin().file()).distinct().count() < 2) {
      return facts;
    }
    Copies copies = new Copies(new Likeness(Facts.of(Start.class, facts), statements));
    copies.mergeCopies(runs);
    List<Run> left = copies.merger.kept();
    if (left.stream().anyMatch(run -> run.kind() != Run.Kind.RESULT)) {
      copies.dropAverages(left, Averages.of(left, statements));
    }
    return copies.merger.rewritten(facts);
  }

  private void mergeCopies(List<Run> runs) {
    FigureIndex index = new FigureIndex(runs);
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      // Where a rounded row fits several repeats, it goes to one that its file has not yet claimed.
      index.near(run).headSet(i).stream()
          .flatMap(position -> merger.kept(runs.get(position).id()).stream())
          .filter(candidate -> likeness.isCopy(candidate, run))
          .min(Comparator.comparing(candidate -> isStoredIn(candidate, run.origin().file())))
          .ifPresentOrElse(original -> merger.absorb(original.id(), run), () -> merger.keep(run));
    }
  }

  private static boolean isStoredIn(Run run, String file) {
    return run.copies().stream().anyMatch(copy -> copy.file().equals(file));
  }

  private void dropAverages(List<Run> runs, List<Run> averages) {
    FigureIndex index = new FigureIndex(averages);
    for (Run row : runs) {
      if (row.kind() != Run.Kind.RESULT) {
        index.near(row).stream()
            .map(averages::get)
            .filter(average -> likeness.isCopy(average, row))
            .findFirst()
            .ifPresent(average -> merger.list(average.id(), row));
      }
    }
  }
}
