package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts a dataset's runs and starts into configurations. */
final class Grouping {
  private final Map<Map<String, Object>, String> names;
  private final IdentityHashMap<Settings, String> namesByIdentity = new IdentityHashMap<>();
  private final List<ServerConfig> configurations = new ArrayList<>();

  Grouping(Dataset data, @Nullable Grouping whole) {
    Map<Map<String, Object>, List<BenchRun>> runs = new LinkedHashMap<>();
    Map<Map<String, Object>, List<Start>> starts = new LinkedHashMap<>();
    Map<Map<String, Object>, Settings> servers = new LinkedHashMap<>();
    for (Start start : data.starts()) {
      starts
          .computeIfAbsent(register(start.settings(), servers), key -> new ArrayList<>())
          .add(start);
    }
    for (BenchRun run : data.runs()) {
      runs.computeIfAbsent(register(run.settings(), servers), key -> new ArrayList<>()).add(run);
    }
    List<ServerConfig> unnamed = new ArrayList<>();
    servers.forEach(
        (key, settings) ->
            unnamed.add(
                new ServerConfig(
                    "",
                    settings,
                    runs.getOrDefault(key, List.of()),
                    starts.getOrDefault(key, List.of()))));
    unnamed.sort(Comparator.comparing(ServerConfig::settings, Settings.order(servers.values())));
    names =
        whole != null
            ? whole.names
            : Corrections.named(ConfigurationNames.of(unnamed, data), data.wishes());
    for (ServerConfig each : unnamed) {
      ServerConfig config =
          new ServerConfig(
              names.getOrDefault(each.settings().values(), ""),
              each.settings(),
              each.runs(),
              each.starts());
      configurations.add(config);
      config.runs().forEach(run -> namesByIdentity.put(run.settings(), config.name()));
    }
  }

  List<ServerConfig> configurations() {
    return Collections.unmodifiableList(configurations);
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
}
