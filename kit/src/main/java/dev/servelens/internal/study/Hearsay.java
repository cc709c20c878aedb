package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Spreads what copies said of some runs of a server over the rest. A summary often quotes only the
 * best point of a ladder, which would otherwise become a configuration of its own. Runs that would
 * pass for repeats take the names that their rows give them.
 */
final class Hearsay {
  /** Runs at one load that differ by more than this share may be of different servers. */
  private static final double ALIKE = 0.1;

  private Hearsay() {}

  /** The runs are those that stay, as they were read. */
  static void spread(List<BenchRun> runs, Merger merger, Statements statements) {
    Map<List<Object>, List<BenchRun>> servers = new LinkedHashMap<>();
    if (runs.stream().allMatch(run -> merger.current(run).copies().isEmpty())) {
      return;
    }
    for (BenchRun run : runs) {
      BenchRun.Link link = run.link();
      List<Object> server =
          List.of(
              run.tool(),
              statements.claimed(run).only(Setting.Part.SERVER).values(),
              link == null ? "" : link.key(),
              Averages.namesOf(run, statements.places()));
      servers.computeIfAbsent(server, key -> new ArrayList<>()).add(run);
    }
    for (List<BenchRun> alike : servers.values()) {
      List<Settings> told =
          alike.stream()
              .map(
                  run ->
                      merger
                          .current(run)
                          .settings()
                          .only(name -> Setting.isOfServer(name) && !run.settings().has(name)))
              .toList();
      if (alike.stream().allMatch(run -> merger.current(run).copies().isEmpty())) {
        continue;
      }
      if (alike.stream().map(run -> pointOf(run, statements)).distinct().count() < alike.size()) {
        merger.name(alike);
      }
      if (isOneServer(alike, statements)) {
        Settings agreed = agreed(told);
        List<String> labels =
            alike.stream()
                .map(run -> merger.current(run).label())
                .filter(label -> !label.isEmpty())
                .distinct()
                .toList();
        alike.forEach(run -> merger.supply(run, agreed, labels.size() == 1 ? labels.get(0) : ""));
      }
    }
  }

  private static Settings agreed(List<Settings> told) {
    Settings.Builder all = Settings.builder();
    told.forEach(all::merge);
    Settings first = all.build();
    return first.only(
        name ->
            told.stream()
                .allMatch(
                    each ->
                        !each.has(name) || Objects.equals(each.value(name), first.value(name))));
  }

  private static boolean isOneServer(List<BenchRun> runs, Statements statements) {
    Map<RunIdentity, Figure> first = new HashMap<>();
    for (BenchRun run : runs) {
      Figure figure = run.figures().stream().filter(Likeness::isTiming).findFirst().orElse(null);
      Figure other = figure == null ? null : first.putIfAbsent(pointOf(run, statements), figure);
      if (figure != null
          && other != null
          && Math.abs(figure.value() - other.value()) > ALIKE * other.value()) {
        return false;
      }
    }
    return true;
  }

  private static RunIdentity pointOf(BenchRun run, Statements statements) {
    return RunIdentity.of(run.withSettings(statements.claimed(run)));
  }
}
