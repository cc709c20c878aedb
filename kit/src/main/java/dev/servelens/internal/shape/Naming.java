package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.TellingSettings;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the names of configurations, which would be guessed anew whenever runs or settings change.
 */
final class Naming {
  private Naming() {}

  /**
   * The changed study, whose runs and starts keep the names that they had, and whose ratios must
   * still hold.
   */
  static Dataset asIn(Dataset before, Dataset after) {
    return Ratios.intact(before, of(after, namesIn(before.whole())));
  }

  /** By run id and start key. */
  static Map<String, String> namesIn(Dataset data) {
    Map<String, String> names = new HashMap<>();
    for (ServerConfig config : data.configurations()) {
      config.runs().forEach(run -> names.put(run.id(), config.name()));
      config.starts().forEach(start -> names.put(startKey(start), config.name()));
    }
    return names;
  }

  /** A log may hold runs too, whose ids look like its starts' keys. */
  static String startKey(Start start) {
    return "start " + start.key();
  }

  /**
   * The study under the names wanted for its runs and starts. They go into its wishes, as a study
   * file's do, and so are stored with a report.
   */
  static Dataset of(Dataset data, Map<String, String> wanted) {
    Dataset guessing = data.withWishes(data.wishes().withNames(Map.of()));
    Set<String> selected =
        guessing.configurations().stream().map(ServerConfig::name).collect(Collectors.toSet());
    Map<String, Stated> names = new LinkedHashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (List<ServerConfig> alike :
        Performance.grouped(guessing.whole().configurations(), config -> name(config, wanted))) {
      List<String> apart = TellingSettings.of(alike.stream().map(ServerConfig::settings).toList());
      boolean oneSelected =
          alike.stream().filter(config -> selected.contains(config.name())).count() == 1;
      for (int i = 0; i < alike.size(); i++) {
        ServerConfig config = alike.get(i);
        boolean keeps =
            alike.size() == 1
                || (oneSelected ? selected.contains(config.name()) : apart.get(i).isEmpty());
        String name =
            name(config, wanted)
                + (keeps ? "" : " (" + (apart.get(i).isEmpty() ? "…" : apart.get(i)) + ")");
        int use = uses.merge(name, 1, Integer::sum);
        names.put(config.name(), Stated.typed(use == 1 ? name : name + " #" + use));
      }
    }
    names.entrySet().removeIf(each -> each.getKey().equals(each.getValue().text()));
    return data.withWishes(data.wishes().withNames(Collections.unmodifiableMap(names)));
  }

  private static String name(ServerConfig config, Map<String, String> wanted) {
    Stream<String> keys =
        config.runs().isEmpty()
            ? config.starts().stream().map(Naming::startKey)
            : config.runs().stream().map(BenchRun::id);
    String name =
        keys.map(wanted::get)
            .filter(Objects::nonNull)
            .distinct()
            .collect(Collectors.joining(" = "));
    return name.isEmpty() ? config.name() : name;
  }
}
