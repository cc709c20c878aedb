package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps a ladder whole when a table or a note describes only some of its runs. What a table says,
 * or a note says of most, holds for all; what a note says of a few is dropped.
 */
final class Borrowed {
  private Borrowed() {}

  static List<Fact> even(List<Fact> facts, Places places) {
    List<BenchRun> runs = Facts.of(BenchRun.class, facts);
    if (runs.stream().allMatch(run -> borrowed(run).isEmpty())) {
      return facts;
    }
    Map<Object, List<BenchRun>> ladders = new HashMap<>();
    for (BenchRun run : runs) {
      if (!run.isWritten() && run.link() == null) {
        Set<String> borrowed = borrowed(run).names();
        Object own =
            run.settings().only(name -> isOfLadder(name) && !borrowed.contains(name)).values();
        Place place = places.of(run);
        ladders
            .computeIfAbsent(
                List.of(own, place.segments().stream().map(Name::words).toList()),
                key -> new ArrayList<>())
            .add(run);
      }
    }
    Map<String, Settings> evened = new HashMap<>();
    ladders.values().forEach(ladder -> even(ladder, evened));
    return Facts.changing(
        BenchRun.class,
        facts,
        run -> run.withSettings(evened.getOrDefault(run.id(), run.settings())));
  }

  private static void even(List<BenchRun> ladder, Map<String, Settings> evened) {
    for (String name : Settings.varying(ladder.stream().map(Borrowed::borrowed).toList())) {
      Map<Boolean, List<BenchRun>> holding =
          ladder.stream().collect(Collectors.partitioningBy(run -> run.settings().has(name)));
      List<BenchRun> holders = holding.getOrDefault(true, List.of());
      List<Settings.Entry> entries =
          holders.stream().flatMap(run -> run.settings().entry(name).stream()).toList();
      Set<Object> loads =
          holders.stream().map(run -> RunIdentity.of(run).load()).collect(Collectors.toSet());
      boolean compared =
          holding.getOrDefault(false, List.of()).stream()
              .anyMatch(run -> loads.contains(RunIdentity.of(run).load()));
      if (entries.stream().map(Settings.Entry::value).distinct().count() == 1
          && !(compared && loads.size() == 1 && ladder.size() == 2)) {
        boolean believed =
            entries.get(0).basis() != Basis.PROSE || holders.size() * 2 >= ladder.size();
        for (BenchRun run : ladder) {
          Settings.Builder settings = evened.getOrDefault(run.id(), run.settings()).toBuilder();
          evened.put(
              run.id(),
              (believed
                      ? settings.put(name, run.settings().entry(name).orElse(entries.get(0)))
                      : settings.remove(name))
                  .build());
        }
      }
    }
  }

  private static Settings borrowed(BenchRun run) {
    return run.settings()
        .only(
            name ->
                isOfLadder(name)
                    && run.settings()
                        .entry(name)
                        .filter(
                            entry ->
                                entry.basis() != Basis.USER
                                    && !entry.origin().file().equals(run.origin().file()))
                        .isPresent());
  }

  private static boolean isOfLadder(String name) {
    return Setting.isOfServer(name) || Setting.partOf(name) == Setting.Part.WORKLOAD;
  }
}
