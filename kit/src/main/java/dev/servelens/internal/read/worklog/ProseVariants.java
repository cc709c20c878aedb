package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the runs that would otherwise pass for repeats, or for points of one curve. */
final class ProseVariants {
  private ProseVariants() {}

  /** The runs that the text presents together under one name. */
  private record Series(WorklogSection section, String name) {}

  /** The variant of each run that needs one. */
  static Map<Experiment, String> of(List<Experiment> runs) {
    Map<Map<String, Object>, List<Experiment>> alike = new LinkedHashMap<>();
    for (Experiment run : runs) {
      Settings fixed =
          run.settings.only(
              name ->
                  Setting.partOf(name) == Setting.Part.SERVER
                      || Setting.partOf(name) == Setting.Part.WORKLOAD);
      alike.computeIfAbsent(fixed.values(), values -> new ArrayList<>()).add(run);
    }
    Set<Series> byName = new HashSet<>();
    Set<Series> bySection = new HashSet<>();
    for (List<Experiment> group : alike.values()) {
      if (group.stream().map(run -> run.name).distinct().count() > 1) {
        group.forEach(run -> byName.add(seriesOf(run)));
      }
      Map<List<Object>, Series> seen = new HashMap<>();
      for (Experiment run : group) {
        Series series = seriesOf(run);
        Series other =
            seen.putIfAbsent(
                List.of(run.name, run.settings.only(Setting.Part.LOAD).values()), series);
        if (other != null && !other.equals(series)) {
          bySection.addAll(List.of(other, series));
        }
      }
    }
    Map<Experiment, String> variants = new HashMap<>();
    for (Experiment run : runs) {
      Series series = seriesOf(run);
      if (bySection.contains(series)) {
        variants.put(run, title(series.section()) + (run.name.isEmpty() ? "" : ": " + run.name));
      } else if (byName.contains(series)) {
        variants.put(run, run.name.isEmpty() ? title(series.section()) : run.name);
      }
    }
    return variants;
  }

  private static Series seriesOf(Experiment run) {
    return new Series(run.first.section(), run.name);
  }

  /** "Results" tells no sections apart; the heading above it does. */
  private static String title(WorklogSection section) {
    boolean generic = section.theme != Theme.NONE && section.title.length() < 16;
    return generic && section.parent != null && section.parent.level > 1
        ? section.parent.title + ", " + section.title
        : section.title;
  }
}
