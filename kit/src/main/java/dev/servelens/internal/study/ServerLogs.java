package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Glob;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A study's server logs, found by their names and folders. */
final class ServerLogs {
  /** One log and those of its starts that may have served. */
  static final class Log {
    private final Place place;
    private final List<Start> starts = new ArrayList<>();
    private final NavigableMap<Integer, Start> byLine = new TreeMap<>();

    private Log(Place place) {
      this.place = place;
    }

    List<Start> starts() {
      return starts;
    }
  }

  /** The logs of one name, by each folder that they lie anywhere below. */
  private static final class Named {
    private final Map<String, List<Log>> byFolder = new HashMap<>();

    void add(String folder, Log log) {
      byFolder.computeIfAbsent(folder, key -> new ArrayList<>()).add(log);
    }

    List<Log> below(String folder) {
      return byFolder.getOrDefault(folder, List.of());
    }
  }

  private static final Pattern TRAILING_COUNT = Pattern.compile("[-_. ]\\(?\\d{1,2}\\)?$");

  private final Places places;
  private final Map<String, Log> byFile = new LinkedHashMap<>();
  private final Map<List<String>, Named> byTokens = new HashMap<>();
  private final Map<List<String>, Named> byWords = new HashMap<>();
  private final Map<String, List<Log>> byFolder = new HashMap<>();
  private final Map<String, List<Log>> byHome = new HashMap<>();
  private final List<Start> starts = new ArrayList<>();

  ServerLogs(List<Start> all, Places places) {
    this.places = places;
    for (Start start : all) {
      if (mayHaveServed(start)) {
        starts.add(start);
        Log log = byFile.computeIfAbsent(start.origin().file(), file -> index(start));
        log.starts().add(start);
        log.byLine.put(start.origin().line(), start);
      }
    }
  }

  /** A stray line before any start, as a client's own log may hold, is no server. */
  private static boolean mayHaveServed(Start start) {
    boolean seen = start.number() > 0 || start.samples().size() > 0 || !start.requests().isEmpty();
    return seen && !start.written() && start.outcome() != Start.Outcome.FAILED;
  }

  private Log index(Start start) {
    Place place = places.of(start);
    Log log = new Log(place);
    for (String folder : place.foldersUpThrough(any -> true)) {
      byTokens.computeIfAbsent(place.file().tokens(), key -> new Named()).add(folder, log);
      byWords.computeIfAbsent(place.ownName().words(), key -> new Named()).add(folder, log);
    }
    byFolder.computeIfAbsent(place.folder(), key -> new ArrayList<>()).add(log);
    byHome.computeIfAbsent(place.home(), key -> new ArrayList<>()).add(log);
    return log;
  }

  List<Start> starts() {
    return starts;
  }

  /** The last start that stands above the run in its own file. */
  Optional<Start> above(BenchRun run) {
    return Optional.ofNullable(byFile.get(run.origin().file()))
        .map(log -> log.byLine.floorEntry(run.origin().line()))
        .map(Map.Entry::getValue);
  }

  List<Log> matching(Glob glob) {
    return byFile.values().stream().filter(log -> glob.matches(log.place.path())).toList();
  }

  /** The logs that share the run's name stem, with or without its marks and its workload's name. */
  List<Log> namedLike(BenchRun run) {
    Place place = places.of(run);
    Name own = place.ownName();
    List<String> workload = workloadWords(run);
    List<Log> found = nearest(byTokens, place.file().tokens(), run);
    List<List<String>> stems =
        List.of(
            own.words(),
            own.words().stream().filter(word -> !workload.contains(word)).toList(),
            places.name(TRAILING_COUNT.matcher(own.text()).replaceFirst("")).words());
    for (List<String> stem : stems) {
      found = found.isEmpty() ? nearest(byWords, stem, run) : found;
    }
    return found;
  }

  /** The logs named after the run's label, with its workload or without. */
  List<Log> labelledLike(BenchRun run) {
    Name label = places.name(run.label());
    List<String> both = new ArrayList<>(label.words());
    both.addAll(workloadWords(run));
    List<Log> found = label.isGeneric() ? List.of() : nearest(byWords, Name.sorted(both), run);
    found = found.isEmpty() ? nearest(byTokens, label.tokens(), run) : found;
    return found.isEmpty() ? nearest(byWords, label.words(), run) : found;
  }

  /** The logs in the run's folder; failing that, above it through folders of generic names. */
  List<Log> beside(BenchRun run) {
    for (String folder : places.of(run).foldersUpThrough(Name::isGeneric)) {
      List<Log> found = byFolder.getOrDefault(folder, byHome.get(folder));
      if (found != null) {
        return found;
      }
    }
    return List.of();
  }

  private List<String> workloadWords(BenchRun run) {
    List<String> words = new ArrayList<>();
    for (String setting : List.of(Setting.WORKLOAD, Setting.DATASET)) {
      run.settings().text(setting).ifPresent(text -> words.addAll(places.name(text).words()));
    }
    return words;
  }

  /** Of the logs with a key, those closest in the tree that lie in no other round's folder. */
  private List<Log> nearest(Map<List<String>, Named> index, List<String> key, BenchRun run) {
    Named named = index.get(key);
    if (key.isEmpty() || named == null) {
      return List.of();
    }
    Place place = places.of(run);
    Set<String> known = new HashSet<>(places.name(run.label()).tokens());
    known.addAll(workloadWords(run));
    place.segments().forEach(segment -> known.addAll(segment.tokens()));
    for (String folder : place.foldersUpThrough(any -> true)) {
      List<Log> found =
          named.below(folder).stream()
              .filter(
                  log ->
                      log.place.folders().stream()
                          .allMatch(name -> known.containsAll(name.tokens())))
              .toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }
}
