package dev.servelens.internal.explain;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The settings that may be wrong, as the study file's rules would state them. */
record GuessedSettings(Understanding account) {
  private static final int MOST_PATTERNS = 6;

  /**
   * The settings of some files.
   *
   * @param glob empty for one setting of every file
   */
  record Line(String glob, Settings settings) {}

  private record Held(String path, String name, Settings.Entry entry) {}

  /** Of at most so many values, those of the vocabulary first. No two rules have one pattern. */
  List<Line> rules(int most) {
    Dataset data = account.data();
    Collection<List<BenchRun>> files = Performance.grouped(data.runs(), account::path);
    Globs globs =
        new Globs(
            Stream.concat(data.runs().stream(), data.starts().stream())
                .map(account::path)
                .distinct()
                .toList());
    List<Held> held =
        files.stream()
            .flatMap(this::sharedBy)
            .sorted(
                Comparator.comparing(Held::name, Setting.ORDER)
                    .thenComparing(each -> each.entry().value(), Values::compare))
            .toList();
    List<Line> rules = new ArrayList<>();
    Map<String, Settings.Builder> byGlob = new LinkedHashMap<>();
    Performance.grouped(held, each -> List.of(each.name(), each.entry().value())).stream()
        .limit(most)
        .forEach(
            alike -> {
              Held first = alike.get(0);
              if (alike.size() == files.size()) {
                rules.add(
                    new Line("", Settings.builder().put(first.name(), first.entry()).build()));
              } else {
                globs
                    .exactly(alike.stream().map(Held::path).toList(), MOST_PATTERNS)
                    .forEach(
                        glob ->
                            byGlob
                                .computeIfAbsent(glob, key -> Settings.builder())
                                .put(first.name(), first.entry()));
              }
            });
    byGlob.forEach((glob, settings) -> rules.add(new Line(glob, settings.build())));
    return rules;
  }

  /** A rule speaks for a whole file, so it cannot state what varies among the file's runs. */
  private Stream<Held> sharedBy(List<BenchRun> runs) {
    List<String> varying = Settings.varying(runs.stream().map(BenchRun::settings).toList());
    return runs.get(0).settings().entries().entrySet().stream()
        .filter(
            each ->
                !varying.contains(each.getKey()) && isGuess(each.getKey(), each.getValue().basis()))
        .map(each -> new Held(account.path(runs.get(0)), each.getKey(), each.getValue()));
  }

  /** A client often names the engine or the model by another name than the server's. */
  private static boolean isGuess(String name, Basis basis) {
    return switch (basis) {
      case USER, LOG -> false;
      case RESULT -> Performance.OF_SYSTEM.contains(name);
      default -> Setting.partOf(name) != Setting.Part.TRIVIA;
    };
  }
}
