package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A run with those words of its path and label that have yet to be accounted for. */
final class NamedRun {
  private final Settings stated;
  private BenchRun run;
  private List<NameWord> words;
  private @Nullable Object point;

  private NamedRun(BenchRun run, List<NameWord> words) {
    this.stated = run.settings();
    this.run = run;
    this.words = words;
  }

  /** A worklog's labels and headings have had their turn, so it has only its path. */
  static NamedRun of(BenchRun run, Places places) {
    List<NameWord> words = new ArrayList<>(places.words(run));
    if (!run.isNamedInText()) {
      List<String> labels =
          run.settings().entries().entrySet().stream()
              .filter(
                  entry ->
                      Setting.isVariant(entry.getKey()) && entry.getValue().basis() != Basis.PATH)
              .map(entry -> entry.getValue().value().toString())
              .toList();
      (labels.isEmpty() ? List.of(run.label()) : labels)
          .forEach(label -> words.addAll(places.words(label)));
      words.addAll(places.words(run.settings().text(Setting.FRAMEWORK).orElse("")));
    }
    return new NamedRun(run, words);
  }

  /** The keys of the words that some runs of a group have and others of that group lack. */
  static Set<String> splitting(Collection<NamedRun> all, Function<NamedRun, Object> group) {
    Set<String> splitting = new HashSet<>();
    for (List<NamedRun> alike : grouped(all, group)) {
      Map<String, Integer> counts = new HashMap<>();
      alike.forEach(named -> named.keys().forEach(key -> counts.merge(key, 1, Integer::sum)));
      counts.forEach(
          (key, count) -> {
            if (count < alike.size()) {
              splitting.add(key);
            }
          });
    }
    return splitting;
  }

  static Collection<List<NamedRun>> grouped(
      Collection<NamedRun> all, Function<NamedRun, Object> group) {
    return all.stream()
        .collect(Collectors.groupingBy(group, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  BenchRun run() {
    return run;
  }

  Settings settings() {
    return run.settings();
  }

  /** Its settings before its words added any. */
  Settings stated() {
    return stated;
  }

  List<NameWord> words() {
    return words;
  }

  Set<String> keys() {
    return words.stream().map(NameWord::key).collect(Collectors.toSet());
  }

  /** Its workload and load. */
  Object point() {
    if (point == null) {
      point = RunIdentity.of(run).point();
    }
    return point;
  }

  void keep(Predicate<NameWord> wanted) {
    words = words.stream().filter(wanted).toList();
  }

  void reword(List<NameWord> others) {
    words = others;
  }

  /** Gives it a setting that its name spells, unless a better source has. */
  void fill(String setting, @Nullable Object value) {
    if (value != null
        && settings()
            .entry(setting)
            .filter(entry -> entry.basis() != Basis.INFERRED || Setting.isOfServer(setting))
            .isEmpty()) {
      put(setting, value, Basis.PATH);
    }
  }

  void put(String setting, Object value, Basis basis) {
    point = null;
    run = run.withSettings(settings().toBuilder().put(setting, value, basis, run.origin()).build());
  }

  void forget(String setting) {
    if (settings().has(setting)) {
      run = run.withSettings(settings().only(name -> !name.equals(setting)));
    }
  }
}
