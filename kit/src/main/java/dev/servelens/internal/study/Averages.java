package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The rows that an author's summary would hold if it averaged a set of repeats. */
final class Averages {
  /** The mean or the median of some repeats, as a run with the id of the first. */
  record Average(BenchRun run, List<BenchRun> repeats, boolean isMedian) {}

  private Averages() {}

  /**
   * Settings are not final yet, so the start and the names stand in for what they will supply.
   * Names may also be mere ids, a first repeat a warm-up, and a mean one over all loads: it is
   * exact enough to try those too.
   */
  static List<Average> of(List<BenchRun> runs, Statements statements) {
    Map<List<Object>, List<BenchRun>> named = new LinkedHashMap<>();
    Map<List<Object>, List<BenchRun>> wider = new LinkedHashMap<>();
    for (BenchRun run : runs) {
      if (run.status() != BenchRun.Status.FAILED) {
        BenchRun.Link link = run.link();
        Settings settings = statements.claimed(run);
        List<Object> server =
            List.of(RunIdentity.of(run.withSettings(settings)), link == null ? "" : link.key());
        named
            .computeIfAbsent(
                List.of(server, namesOf(run, statements.places())), key -> new ArrayList<>())
            .add(run);
        Object point = RunIdentity.of(run.withSettings(settings.only(Setting::isCanonical)));
        for (List<Object> key :
            List.of(
                server,
                List.of(point, statements.places().of(run).folder()),
                List.of(point, run.origin().file()),
                List.<Object>of(
                    settings.only(Setting.Part.SERVER).values(),
                    namesOf(run, statements.places())))) {
          wider.computeIfAbsent(key, absent -> new ArrayList<>()).add(run);
        }
        for (List<Object> key : pools(run)) {
          wider.computeIfAbsent(key, absent -> new ArrayList<>()).add(run);
        }
      }
    }
    List<Average> averages = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    for (List<BenchRun> group :
        Stream.concat(named.values().stream(), wider.values().stream()).toList()) {
      if (group.size() > 1 && seen.add(group.stream().map(BenchRun::id).toList())) {
        averages.add(pooled(group, false));
      }
    }
    for (List<BenchRun> group : named.values()) {
      if (group.size() > 2) {
        averages.add(pooled(group, true));
        averages.add(pooled(group.subList(1, group.size()), false));
      }
    }
    return averages;
  }

  /** A summary may pool a whole file, or those of its single requests that share one setting. */
  private static List<List<Object>> pools(BenchRun run) {
    List<List<Object>> keys = new ArrayList<>();
    keys.add(List.of(run.origin().file()));
    if (!run.requests().isEmpty()) {
      run.settings()
          .values()
          .forEach((name, value) -> keys.add(List.of(run.origin().file(), name, value)));
    }
    return keys;
  }

  static List<List<String>> namesOf(BenchRun run, Places places) {
    return Stream.concat(places.of(run).segments().stream(), Stream.of(places.name(run.label())))
        .map(Name::words)
        .filter(words -> !words.isEmpty())
        .toList();
  }

  private static Average pooled(List<BenchRun> group, boolean median) {
    List<Figure> figures = new ArrayList<>();
    BenchRun first = group.get(0);
    List<String> varying = Settings.varying(group.stream().map(BenchRun::settings).toList());
    boolean oneFile =
        group.stream().allMatch(run -> run.origin().file().equals(first.origin().file()));
    for (Figure figure : first.figures()) {
      List<BenchRun> having =
          group.stream().filter(run -> run.value(figure.measure()).isPresent()).toList();
      double[] values =
          having.stream().mapToDouble(run -> run.value(figure.measure()).orElseThrow()).toArray();
      double sum = 0;
      double weights = 0;
      for (int i = 0; i < values.length; i++) {
        int weight = oneFile ? Math.max(1, having.get(i).requests().size()) : 1;
        sum += weight * values[i];
        weights += weight;
      }
      figures.add(
          new Figure(
              figure.metric(),
              figure.stat(),
              median ? Percentiles.median(values) : sum / weights,
              figure.origin(),
              figure.rounding(),
              figure.definition(),
              figure.derived()));
    }
    Settings shared = first.settings().only(name -> !varying.contains(name));
    return new Average(first.withFigures(figures).withSettings(shared), group, median);
  }
}
