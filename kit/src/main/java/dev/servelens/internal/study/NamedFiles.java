package dev.servelens.internal.study;

import dev.servelens.internal.read.worklog.Citation;
import dev.servelens.internal.record.BenchRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the runs of the result files that a worklog names, by the ends of their paths. */
final class NamedFiles {
  private final Map<String, List<BenchRun>> byStem = new HashMap<>();
  private final Map<String, List<String>> namedBy = new HashMap<>();
  private final Map<List<String>, Integer> citers = new HashMap<>();

  NamedFiles(List<Citation> citations, List<BenchRun> runs) {
    for (Citation citation : citations) {
      namedBy.computeIfAbsent(citation.run(), run -> new ArrayList<>()).add(citation.file());
      citers.merge(List.of(citation.origin().file(), citation.file()), 1, Integer::sum);
    }
    for (BenchRun run : runs) {
      if (!citations.isEmpty() && !run.isWritten()) {
        byStem.computeIfAbsent(stem(run.origin().file()), stem -> new ArrayList<>()).add(run);
      }
    }
  }

  /** The runs in the files that the text names for this one. */
  List<BenchRun> runsFor(BenchRun written) {
    return namedBy.getOrDefault(written.id(), List.of()).stream()
        .flatMap(name -> runsIn(name).stream())
        .toList();
  }

  /** Whether the text names a file for this run and no other, and that file holds a single run. */
  boolean isOneToOne(BenchRun written) {
    return runsFor(written).size() == 1
        && namedBy.getOrDefault(written.id(), List.of()).stream()
            .allMatch(
                name ->
                    runsIn(name).isEmpty()
                        || citers.getOrDefault(List.of(written.origin().file(), name), 0) == 1);
  }

  /** The text often gives the path on another machine: the longest common ending decides. */
  private List<BenchRun> runsIn(String name) {
    List<BenchRun> alike = byStem.getOrDefault(stem(name), List.of());
    int best =
        alike.stream().mapToInt(run -> sharedFolders(name, run.origin().file())).max().orElse(0);
    return alike.stream().filter(run -> sharedFolders(name, run.origin().file()) == best).toList();
  }

  private static int sharedFolders(String a, String b) {
    String[] first = a.split("[/\\\\]", -1);
    String[] second = b.split("[/\\\\]", -1);
    int shared = 0;
    while (shared + 2 <= Math.min(first.length, second.length)
        && first[first.length - shared - 2].equals(second[second.length - shared - 2])) {
      shared++;
    }
    return shared;
  }

  private static String stem(String path) {
    String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    return name.replaceFirst("(?:\\.[a-z*]{1,5}){1,2}$", "");
  }
}
