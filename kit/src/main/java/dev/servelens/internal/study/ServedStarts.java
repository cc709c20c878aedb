package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a start in the configuration of its runs when they learn more of their server. */
final class ServedStarts {
  private ServedStarts() {}

  /** A start that served nothing follows the others that had its settings. */
  static List<Fact> follow(List<Fact> facts) {
    Map<String, List<Settings>> byStart = new HashMap<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      BenchRun.Link link = run.link();
      if (link != null) {
        byStart
            .computeIfAbsent(link.key(), key -> new ArrayList<>())
            .add(run.settings().only(Setting.Part.SERVER));
      }
    }
    Map<Object, List<Settings>> byServer = new HashMap<>();
    for (Start start : Facts.of(Start.class, facts)) {
      byServer
          .computeIfAbsent(serverOf(start), key -> new ArrayList<>())
          .addAll(byStart.getOrDefault(start.key(), List.of()));
    }
    return Facts.changing(
        Start.class,
        facts,
        start -> {
          List<Settings> served =
              byStart.getOrDefault(start.key(), byServer.getOrDefault(serverOf(start), List.of()));
          return start.withSettings(Settings.shared(served).with(start.settings()));
        });
  }

  private static Object serverOf(Start start) {
    return start.settings().only(Setting.Part.SERVER).values();
  }
}
