package dev.servelens.internal.study;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.RunIdentity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The rows that an author's summary would hold if it averaged a set of repeats. */
final class Averages {
  /** The mean or the median of some repeats, as a run with the id of the first. */
  record Average(Run run, List<Run> repeats) {}

  private Averages() {}

  /** Settings are not final yet, so the start and the names stand in for what they will supply. */
  static List<Average> of(List<Run> runs, Statements statements) {
    Map<List<Object>, List<Run>> repeats = new LinkedHashMap<>();
    for (Run run : runs) {
      if (run.status() != Run.Status.FAILED) {
        Run.Link link = run.link();
        List<Object> key =
            List.of(
                RunIdentity.of(run.withSettings(statements.claimed(run))),
                link == null ? "" : link.key(),
                namesOf(run, statements.places()));
        repeats.computeIfAbsent(key, absent -> new ArrayList<>()).add(run);
      }
    }
    List<Average> averages = new ArrayList<>();
    for (List<Run> group : repeats.values()) {
      if (group.size() > 1) {
        averages.add(pooled(group, values -> Arrays.stream(values).average().orElseThrow()));
        averages.add(pooled(group, Percentiles::median));
      }
    }
    return averages;
  }

  private static List<List<String>> namesOf(Run run, Places places) {
    return Stream.concat(places.of(run).segments().stream(), Stream.of(places.name(run.label())))
        .map(Name::words)
        .filter(words -> !words.isEmpty())
        .toList();
  }

  private static Average pooled(List<Run> group, ToDoubleFunction<double[]> centre) {
    List<Figure> figures = new ArrayList<>();
    for (Figure first : group.get(0).figures()) {
      double[] values =
          group.stream().flatMapToDouble(run -> run.value(first.measure()).stream()).toArray();
      figures.add(
          new Figure(
              first.metric(),
              first.stat(),
              centre.applyAsDouble(values),
              first.origin(),
              first.rounding(),
              first.definition(),
              first.derived()));
    }
    return new Average(group.get(0).withFigures(figures), group);
  }
}
