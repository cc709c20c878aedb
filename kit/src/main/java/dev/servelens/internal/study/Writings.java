package dev.servelens.internal.study;

import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What kind of document each file of prose is, going by all that it tells of. */
final class Writings {
  private static final Pattern OF_WORK =
      Pattern.compile(
          "(?i)(?:note|log|journal|diary|finding|experiment|result|report|update|日志|记录|笔记|报告)[^/\\\\]*+$");

  private final Map<String, List<BenchRun>> records = new HashMap<>();
  private final Set<String> diaries = new HashSet<>();
  private final Map<String, Integer> sentences = new HashMap<>();
  private final Set<String> quoting = new HashSet<>();
  private final Set<String> storedStems = new HashSet<>();
  private long fresh;

  /** {@code quoted} tells whether a record has the figures of the files of results. */
  Writings(List<Fact> facts, Predicate<BenchRun> quoted) {
    Map<String, LocalDate> firstDates = new HashMap<>();
    for (TimelineEntry entry : Facts.of(TimelineEntry.class, facts)) {
      LocalDate date = entry.date();
      String file = entry.origin().file();
      if (date != null && !date.equals(firstDates.computeIfAbsent(file, key -> date))) {
        diaries.add(file);
      }
    }
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      if (run.isWritten()) {
        records.computeIfAbsent(run.origin().file(), file -> new ArrayList<>()).add(run);
        sentences.merge(
            run.origin().file(), run.kind() == BenchRun.Kind.PROSE ? 1 : 0, Integer::sum);
      } else if (run.origin().file().matches(".*\\.(?:jsonl?|csv)")) {
        storedStems.add(stemOf(run.origin().file()));
      }
    }
    Set<String> withResults =
        Facts.of(BenchRun.class, facts).stream()
            .filter(run -> run.kind() == BenchRun.Kind.RESULT)
            .map(run -> Place.folderOf(run.origin().file()))
            .collect(Collectors.toSet());
    records.forEach(
        (file, all) -> {
          Map<Boolean, List<BenchRun>> byQuoted =
              all.stream().collect(Collectors.partitioningBy(quoted));
          List<BenchRun> own = byQuoted.getOrDefault(false, List.of());
          // What a client printed is all about the run that it also saved.
          boolean printed =
              withResults.contains(Place.folderOf(file)) && file.matches(".*\\.(?:log|out)");
          if ((all.size() - own.size()) * 4 > all.size() || printed || isRendering(file)) {
            quoting.add(file);
          } else {
            fresh +=
                own.stream()
                    .filter(run -> run.kind() != BenchRun.Kind.PROSE || isDiary(file))
                    .count();
          }
        });
  }

  /**
   * Whether a file of results has its name, and so a script wrote both. A person may also write a
   * {@code results.md}.
   */
  boolean isRendering(String file) {
    return storedStems.contains(stemOf(file))
        && !Name.of(file.substring(Place.folderOf(file).length())).isRole();
  }

  private static String stemOf(String file) {
    return file.substring(0, file.lastIndexOf('.') + 1);
  }

  /** Whether it has entries of several days. */
  boolean isDiary(String file) {
    return diaries.contains(file);
  }

  /** Whether its dates or its name say that it tells what was done. */
  boolean isRecordOfWork(String file) {
    return isDiary(file) || OF_WORK.matcher(file).find();
  }

  /** A folder's front page sums up its results, and so does a document that quotes them. */
  boolean isOverview(String file, Predicate<BenchRun> copied) {
    List<BenchRun> all = records.getOrDefault(file, List.of());
    return quoting.contains(file)
        || all.stream().filter(copied).count() * 2 > all.size()
        || Place.folderOf(file).length() <= file.toLowerCase(Locale.ROOT).lastIndexOf("readme");
  }

  /** How many runs it tells of outside its tables. */
  int inSentences(String file) {
    return sentences.getOrDefault(file, 0);
  }

  /** Whether the documents tell of so many other runs that these files are only their annex. */
  boolean outweigh(int storedRuns) {
    return fresh > 2L * storedRuns;
  }
}
