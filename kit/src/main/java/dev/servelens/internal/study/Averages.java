package dev.servelens.internal.study;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The rows that an author's summary would hold if it averaged a set of repeats. */
final class Averages {
  private Averages() {}

  /** For each set of repeats its mean and its median, as runs with the id of the first repeat. */
  static List<Run> of(List<Run> runs, Statements statements) {
    Map<List<Object>, List<Run>> repeats = new LinkedHashMap<>();
    for (Run run : runs) {
      if (run.kind() == Run.Kind.RESULT && run.status() != Run.Status.FAILED) {
        Run.Link link = run.link();
        Settings settings = statements.spelt(run).with(run.settings());
        List<Object> key =
            List.of(
                settings.only(name -> Setting.partOf(name) != Setting.Part.TRIVIA).values(),
                link == null ? "" : link.key(),
                statements.places().of(run).ownName().words());
        repeats.computeIfAbsent(key, absent -> new ArrayList<>()).add(run);
      }
    }
    List<Run> averages = new ArrayList<>();
    for (List<Run> group : repeats.values()) {
      if (group.size() > 1) {
        averages.add(pooled(group, values -> Arrays.stream(values).average().orElseThrow()));
        averages.add(pooled(group, Percentiles::median));
      }
    }
    return averages;
  }

  private static Run pooled(List<Run> group, ToDoubleFunction<double[]> centre) {
    List<Figure> figures = new ArrayList<>();
    for (Figure first : group.get(0).figures()) {
      double[] values =
          group.stream().flatMapToDouble(run -> run.value(first.measure()).stream()).toArray();
      figures.add(
          Figure.of(first.metric(), first.stat(), centre.applyAsDouble(values), first.origin())
              .roundedTo(first.rounding()));
    }
    return group.get(0).withFigures(figures);
  }
}
