package dev.servelens.internal.study;

import dev.servelens.internal.read.bench.Companion;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Folds the several files that some tools write for one benchmark into the runs that they hold. */
final class Companions {
  private Companions() {}

  static List<Fact> fold(List<Fact> facts, Places places) {
    Map<String, Companion.Relation> relations = new HashMap<>();
    Facts.of(Companion.class, facts).forEach(each -> relations.put(each.run(), each.relation()));
    if (relations.isEmpty()) {
      return facts;
    }
    Map<List<String>, List<BenchRun>> mains = new HashMap<>();
    List<BenchRun> companions = new ArrayList<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      (relations.containsKey(run.id())
              ? companions
              : mains.computeIfAbsent(keyOf(run, places), key -> new ArrayList<>()))
          .add(run);
    }
    Merger merger = new Merger(Facts.of(BenchRun.class, facts));
    for (BenchRun companion : companions) {
      List<BenchRun> beside = mains.getOrDefault(keyOf(companion, places), List.of());
      // AISBench writes a pair of files for each dataset into one folder.
      String stem = places.of(companion).stem();
      List<BenchRun> namesakes =
          beside.stream().filter(run -> places.of(run).stem().equals(stem)).toList();
      beside = namesakes.size() == 1 ? namesakes : beside;
      if (relations.get(companion.id()) == Companion.Relation.POOLS && !beside.isEmpty()) {
        merger.list(beside.get(0), companion);
      } else if (beside.size() == 1) {
        merger.absorb(beside.get(0), companion);
      }
    }
    return merger.rewritten(facts);
  }

  private static List<String> keyOf(BenchRun run, Places places) {
    return List.of(Place.folderOf(places.path(run)), run.tool());
  }
}
