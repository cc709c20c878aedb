package dev.servelens.internal.study;

import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.worklog.Passage;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Decides what becomes of the records of a document that restate no one run. Most are the known
 * runs again: averaged, worked over, rounded or out of date. They count as runs only on evidence of
 * measuring something that no better source covers.
 */
final class Remainders {
  private static final int ROWS_OF_AN_EXPERIMENT = 3;

  /** Why a record is no run. */
  enum Reason {
    /** Its figures, or those of the rest of its table, are those of other runs. */
    RETOLD,
    /** A better source covers its subject. */
    OUTRANKED,
    ILLUSTRATION
  }

  private final Originals originals;
  private final Merger merger;
  private final Statements statements;
  private final Writings writings;

  /** The settings of each run with a speed or a latency that a file of results holds. */
  private final List<Settings> stored;

  private final int storedRuns;
  private final Set<String> storingFiles;
  private int tabled;

  /** The originals must hold the runs of every file of results, and of no document yet. */
  Remainders(List<Fact> facts, Originals originals, Merger merger, Statements statements) {
    this.originals = originals;
    this.merger = merger;
    this.statements = statements;
    this.writings = new Writings(facts, this::isEcho);
    this.stored =
        originals.all().stream()
            .filter(run -> isTimed(run) && !Tool.timesInPassing(run.tool()))
            .map(statements::claimed)
            .distinct()
            .toList();
    this.storedRuns = originals.all().size();
    this.storingFiles =
        originals.all().stream().map(run -> run.origin().file()).collect(Collectors.toSet());
  }

  /** Sets aside those of the telling's records that are neither copies nor runs. */
  void judge(Telling telling) {
    List<BenchRun> rest = telling.runs().stream().filter(run -> !merger.isGone(run)).toList();
    if (rest.isEmpty()) {
      return;
    }
    String file = telling.file();
    if (stored.isEmpty()) {
      amongNotes(telling, rest);
    } else if (isMostly(telling, run -> isOfAFile(run) || isEcho(run))) {
      retold(telling, rest);
    } else if (writings.isRendering(file)) {
      rest.forEach(run -> merger.setAside(run, Reason.OUTRANKED));
    } else if (writings.outweigh(storedRuns)
        // Beside the blocks that are pasted into it, a note's table is no poorer a source.
        || (telling.form() == Passage.Form.TABLE
            && storingFiles.equals(Set.of(file))
            && isMostly(telling, Remainders::isTimed))) {
      amongNotes(telling, rest);
    } else if (writings.isOverview(file, this::isOfAFile)
        && isMostly(telling, run -> isOfAFile(run) || !originals.near(run).isEmpty())) {
      retold(telling, rest);
    } else if (!writings.isDiary(file) && isMostly(telling, this::hasNearNamesake)) {
      retold(telling, rest);
    } else if (!isExperiment(telling, rest)
        || (writings.isOverview(file, this::isOfAFile)
            && !rest.stream().allMatch(this::isUncovered))) {
      rest.forEach(run -> merger.setAside(run, Reason.OUTRANKED));
    }
    if (telling.form() == Passage.Form.TABLE) {
      tabled += (int) rest.stream().filter(run -> !merger.isGone(run)).count();
    }
  }

  /** A failure that stands in no record of work is advice to the reader, not an outcome. */
  boolean isLore(Start start) {
    return start.failure() != null
        && start.figures().isEmpty()
        && storedRuns + tabled > 0
        && !writings.isRecordOfWork(start.origin().file())
        && !statements.isNamed(start);
  }

  private static boolean isTimed(BenchRun run) {
    return run.figures().stream().anyMatch(Likeness::isTiming);
  }

  private static boolean isMostly(Telling telling, Predicate<BenchRun> known) {
    return telling.runs().stream().filter(known).count() * 2 >= telling.runs().size();
  }

  /** A row that lies close to just one run, among rows that restate theirs, is a slip or stale. */
  private void retold(Telling telling, List<BenchRun> rest) {
    for (BenchRun run : rest) {
      List<BenchRun> near =
          telling.form() == Passage.Form.TABLE && telling.runs().size() > 1 && !isEcho(run)
              ? originals.near(run)
              : List.of();
      if (near.size() == 1 && !near.get(0).isWritten()) {
        merger.doubt(Match.of(near.get(0), run));
      }
      merger.setAside(run, Reason.RETOLD);
    }
  }

  /** Tables come before text, so each sentence meets every row that it could be about. */
  private void amongNotes(Telling telling, List<BenchRun> rest) {
    List<BenchRun> echoes = rest.stream().filter(this::isEcho).toList();
    if (telling.form() == Passage.Form.TABLE) {
      // A worklog's table often repeats a baseline beside what is new.
      if ((rest.size() - echoes.size()) * 4 <= telling.runs().size() && telling.runs().size() > 1) {
        echoes.forEach(run -> merger.setAside(run, Reason.RETOLD));
      }
      return;
    }
    boolean outranked =
        tabled > 0
            && !writings.isDiary(telling.file())
            && tabled >= writings.inSentences(telling.file());
    for (BenchRun run : rest) {
      boolean rough = telling.form() == Passage.Form.ROUGH;
      boolean elsewhere =
          rough
              && originals.near(run).stream()
                  .anyMatch(other -> tabled > 0 || !other.origin().file().equals(telling.file()));
      if (elsewhere || (tabled > 0 && echoes.contains(run))) {
        merger.setAside(run, Reason.RETOLD);
      } else if (outranked && (rough || Originals.headlines(run).count() < 2)) {
        merger.setAside(run, Reason.OUTRANKED);
      }
    }
  }

  /** Whether it gives several figures of each of several runs, or of one in a dated worklog. */
  private boolean isExperiment(Telling telling, List<BenchRun> rest) {
    long full = rest.stream().filter(run -> Originals.headlines(run).count() > 1).count();
    return telling.form() != Passage.Form.ROUGH
        && full * 2 > rest.size()
        && (writings.isDiary(telling.file())
            || (telling.form() == Passage.Form.TABLE && full >= ROWS_OF_AN_EXPERIMENT));
  }

  /** Whether a setting that it states tells it from every run of the files. */
  private boolean isUncovered(BenchRun run) {
    return stored.stream().allMatch(settings -> Likeness.contradict(run.settings(), settings));
  }

  /** Whether a file's run is called as the record is, and has about its figures. */
  private boolean hasNearNamesake(BenchRun record) {
    List<String> words = statements.places().name(record.label()).words();
    return !words.isEmpty()
        && originals.near(record).stream()
            .anyMatch(
                run -> !run.isWritten() && View.of(run, statements).tokens().containsAll(words));
  }

  private boolean isOfAFile(BenchRun record) {
    return !merger.current(record).isWritten();
  }

  /** Whether at least half its figures are known, be it of several runs. */
  private boolean isEcho(BenchRun record) {
    List<Figure> figures = Originals.headlines(record).toList();
    return !figures.isEmpty()
        && figures.stream().filter(originals::echo).count() * 2 >= figures.size();
  }
}
