package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Keeps one server from falling into several because its folder's files each tell a part of it. A
 * folder is one server's if another holds files of the same names, none of its runs rivals another,
 * and they contradict each other in nothing.
 */
final class FolderServers {
  private FolderServers() {}

  static List<Fact> complete(List<Fact> facts, Places places) {
    Map<String, List<BenchRun>> folders =
        Facts.of(BenchRun.class, facts).stream()
            .filter(run -> !run.isWritten())
            .collect(Collectors.groupingBy(run -> places.of(run).folder()));
    Map<String, Set<String>> homes = new HashMap<>();
    folders.forEach(
        (folder, runs) ->
            runs.forEach(
                run ->
                    homes
                        .computeIfAbsent(places.of(run).stem(), stem -> new HashSet<>())
                        .add(folder)));
    Map<String, Settings> servers = new HashMap<>();
    for (List<BenchRun> runs : folders.values()) {
      long mirrored =
          runs.stream()
              .filter(run -> homes.getOrDefault(places.of(run).stem(), Set.of()).size() > 1)
              .count();
      if (mirrored * 2 > runs.size() && !areRivals(runs)) {
        server(runs).ifPresent(server -> runs.forEach(run -> servers.put(run.id(), server)));
      }
    }
    return Facts.changing(
        BenchRun.class,
        facts,
        run ->
            run.withSettings(run.settings().with(servers.getOrDefault(run.id(), Settings.EMPTY))));
  }

  private static boolean areRivals(List<BenchRun> runs) {
    List<RunIdentity> identities =
        runs.stream()
            .map(
                run ->
                    RunIdentity.of(
                        run.withSettings(
                            run.settings()
                                .only(
                                    name ->
                                        !name.equals(Setting.HARDWARE)
                                            && !name.equals(Setting.ENGINE)))))
            .distinct()
            .toList();
    return identities.stream().map(each -> List.of(each.point(), each.method())).distinct().count()
        < identities.size();
  }

  /** What differs among them, made one. A name or the user may say it of a single file. */
  private static Optional<Settings> server(List<BenchRun> runs) {
    Settings.Builder server = Settings.builder();
    for (String name :
        Settings.varying(
            runs.stream().map(run -> run.settings().only(Setting.Part.SERVER)).toList())) {
      List<Settings.Entry> said =
          runs.stream().flatMap(run -> run.settings().entry(name).stream()).toList();
      Settings.Entry fullest =
          Collections.max(
              said, Comparator.comparingInt(entry -> entry.value().toString().length()));
      boolean ofOne =
          Setting.isVariant(name)
              || said.stream()
                  .anyMatch(entry -> entry.basis() == Basis.USER || entry.basis() == Basis.PATH);
      if (ofOne
          || !runs.stream()
              .allMatch(run -> run.link() == null && fits(run, name, fullest.value()))) {
        return Optional.empty();
      }
      server.put(name, fullest);
    }
    return Optional.of(server.build());
  }

  private static boolean fits(BenchRun run, String name, Object value) {
    Object own = run.settings().value(name);
    if (own == null || own.equals(value)) {
      return true;
    }
    // A checkpoint's name may add its edition or full precision to a model's, and no quantisation.
    Function<Object, Object> quantised =
        model ->
            NameValues.only(Setting.QUANTIZATION, model.toString())
                .filter(precision -> !NameValues.isFullPrecision(precision.toString()));
    return name.equals(Setting.MODEL)
        ? quantised.apply(own).equals(quantised.apply(value))
            && Likeness.agree(name, own.toString().replaceFirst("(?i)-(?:bf|fp)16$", ""), value)
        : name.equals(Setting.HARDWARE) && Likeness.agree(name, own, value);
  }
}
