package dev.servelens.internal.study;

import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts a dataset's runs and starts into configurations, and its runs into groups of repeats. */
final class Grouping {
  private final Map<Map<String, Object>, String> names;
  private final IdentityHashMap<Settings, String> namesByIdentity = new IdentityHashMap<>();
  private final List<Configuration> configurations = new ArrayList<>();
  private final List<Point> points = new ArrayList<>();

  Grouping(Dataset data, @Nullable Grouping whole) {
    Map<Map<String, Object>, List<Run>> runs = new LinkedHashMap<>();
    Map<Map<String, Object>, List<Start>> starts = new LinkedHashMap<>();
    Map<Map<String, Object>, Settings> servers = new LinkedHashMap<>();
    for (Start start : data.starts()) {
      starts
          .computeIfAbsent(register(start.settings(), servers), key -> new ArrayList<>())
          .add(start);
    }
    for (Run run : data.runs()) {
      runs.computeIfAbsent(register(run.settings(), servers), key -> new ArrayList<>()).add(run);
    }
    List<Configuration> unnamed = new ArrayList<>();
    servers.forEach(
        (key, settings) ->
            unnamed.add(
                new Configuration(
                    "",
                    settings,
                    runs.getOrDefault(key, List.of()),
                    starts.getOrDefault(key, List.of()))));
    unnamed.sort(Comparator.comparing(Configuration::settings, order(servers.values())));
    names = whole != null ? whole.names : ConfigurationNames.of(unnamed, data);
    for (Configuration each : unnamed) {
      Configuration config =
          new Configuration(
              names.getOrDefault(each.settings().values(), ""),
              each.settings(),
              each.runs(),
              each.starts());
      configurations.add(config);
      config.runs().forEach(run -> namesByIdentity.put(run.settings(), config.name()));
      points.addAll(pointsOf(config));
    }
  }

  List<Configuration> configurations() {
    return Collections.unmodifiableList(configurations);
  }

  List<Point> points() {
    return Collections.unmodifiableList(points);
  }

  String nameOf(Settings settings) {
    String known = namesByIdentity.get(settings);
    return known != null
        ? known
        : names.getOrDefault(settings.only(Setting.Part.SERVER).values(), "");
  }

  private static Map<String, Object> register(
      Settings settings, Map<Map<String, Object>, Settings> servers) {
    Settings server = settings.only(Setting.Part.SERVER);
    Map<String, Object> key = server.values();
    servers.putIfAbsent(key, server);
    return key;
  }

  private static List<Point> pointsOf(Configuration config) {
    Map<RunIdentity, List<Run>> repeats = new LinkedHashMap<>();
    for (Run run : config.runs()) {
      repeats.computeIfAbsent(RunIdentity.of(run), key -> new ArrayList<>()).add(run);
    }
    List<Point> points = new ArrayList<>();
    for (List<Run> runs : repeats.values()) {
      if (runs.stream().allMatch(run -> run.time().isPresent())) {
        runs.sort(Comparator.comparing(run -> run.time().orElseThrow()));
      }
      Run first = runs.get(0);
      points.add(
          new Point(
              config.name(),
              first.settings().only(name -> Setting.partOf(name) != Setting.Part.TRIVIA),
              first.tool(),
              runs));
    }
    points.sort(
        Comparator.comparing(Point::tool)
            .thenComparing(Point::workload, order(points.stream().map(Point::workload).toList()))
            .thenComparing(Point::load, order(points.stream().map(Point::load).toList())));
    return points;
  }

  /** Orders settings by each name that varies among them, in the vocabulary's order. */
  private static Comparator<Settings> order(Collection<Settings> all) {
    List<String> varying = Settings.varying(all);
    return (a, b) -> {
      for (String name : varying) {
        int order = Values.compare(a.value(name), b.value(name));
        if (order != 0) {
          return order;
        }
      }
      return 0;
    };
  }
}
