package dev.servelens.internal.study.gpu;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Which recordings may speak for what. A recording serves the nearest folder above it that holds a
 * run, so that one job's samples are never taken for another job's that ran at the same time.
 */
final class Neighbourhood {
  private final Map<String, Integer> subjectsUnder = new HashMap<>();
  private final Map<String, List<Recording>> byHome = new LinkedHashMap<>();
  private final Map<List<Object>, List<Recording>> byHomeAndStem = new HashMap<>();

  /** {@code subjects} has the file of each run and of each window. */
  Neighbourhood(List<String> subjects, List<Recording> recordings) {
    subjects.forEach(
        file ->
            FileNames.above(file).forEach(folder -> subjectsUnder.merge(folder, 1, Integer::sum)));
    for (Recording recording : recordings) {
      String home =
          FileNames.above(recording.file()).stream()
              .filter(subjectsUnder::containsKey)
              .findFirst()
              .orElse("");
      byHome.computeIfAbsent(home, absent -> new ArrayList<>()).add(recording);
      List<String> stem = FileNames.stemOf(recording.file());
      if (!stem.isEmpty()) {
        byHomeAndStem
            .computeIfAbsent(List.of(home, stem), absent -> new ArrayList<>())
            .add(recording);
      }
    }
  }

  /** Every recording that could be of what this file tells of, the nearest first. */
  List<Recording> near(String file) {
    return FileNames.above(file).stream()
        .flatMap(folder -> byHome.getOrDefault(folder, List.of()).stream())
        .toList();
  }

  /** The nearest recording of a kind. */
  Optional<Recording> first(String file, Predicate<Recording> kind) {
    return FileNames.above(file).stream()
        .flatMap(folder -> byHome.getOrDefault(folder, List.of()).stream())
        .filter(kind)
        .findFirst();
  }

  /** The nearest recordings that overlap the window; of these, those named like the file. */
  List<Recording> during(String file, LoadWindow window) {
    for (String folder : FileNames.above(file)) {
      for (List<Recording> candidates :
          List.of(named(folder, file), byHome.getOrDefault(folder, List.of()))) {
        List<Recording> found =
            candidates.stream().filter(recording -> recording.overlaps(window)).toList();
        if (!found.isEmpty()) {
          return found;
        }
      }
    }
    return List.of();
  }

  /** The recordings that are this file's by their name, or by there being no other run near. */
  List<Recording> own(String file) {
    for (String folder : FileNames.above(file)) {
      List<Recording> found =
          subjectsUnder.getOrDefault(folder, 0) == 1
              ? byHome.getOrDefault(folder, List.of())
              : named(folder, file);
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private List<Recording> named(String folder, String file) {
    return byHomeAndStem.getOrDefault(List.of(folder, FileNames.stemOf(file)), List.of());
  }
}
