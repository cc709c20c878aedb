package dev.servelens.internal.read.bench;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps runs that differ only in the name their file gives them from passing for repeats. */
final class LabelVariants {
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)(?<![a-z])(?:run|trial|rep(?:eat|etition)?|round|iter(?:ation)?|attempt|seed|r)[-_ =#]{0,2}\\d{1,6}(?![\\da-z])|第.{1,3}[次轮]|^#?\\d{1,19}$");
  private static final Pattern EDGES = Pattern.compile("^[-_ .,:/]++|[-_ .,:/]{1,8}$");

  private LabelVariants() {}

  /**
   * Gives each named run its name as {@link Setting#VARIANT}, if two with the same settings have
   * different names. A repeat's number and the run's own load are no part of the name.
   *
   * @param names by run id
   */
  static List<Run> mark(List<Run> runs, Map<String, String> names) {
    Map<List<Object>, String> nameBySettings = new HashMap<>();
    Map<String, String> variants = new HashMap<>();
    Set<String> tools = new HashSet<>();
    for (Run run : runs) {
      if (names.containsKey(run.id())) {
        String name = stem(names.get(run.id()), run);
        variants.put(run.id(), name);
        Settings telling =
            run.settings().only(setting -> Setting.partOf(setting) != Setting.Part.TRIVIA);
        String other = nameBySettings.putIfAbsent(List.of(run.tool(), telling.values()), name);
        if (other != null && !other.equals(name)) {
          tools.add(run.tool());
        }
      }
    }
    return runs.stream()
        .map(
            run ->
                tools.contains(run.tool())
                    ? run.withSettings(
                        run.settings().toBuilder()
                            .putIfAbsent(
                                Setting.VARIANT, variants.get(run.id()), Basis.RESULT, run.origin())
                            .build())
                    : run)
        .toList();
  }

  private static String stem(String name, Run run) {
    String stem = COUNTER.matcher(name).replaceAll("");
    Optional<String> load = run.settings().text(Setting.CONCURRENCY);
    if (load.isPresent()) {
      stem =
          stem.replaceAll(
              "(?i)(?<![a-z])(?:c|conc|concurrency)[-_ =]{0,3}"
                  + Pattern.quote(load.get())
                  + "(?!\\d)",
              "");
    }
    return EDGES.matcher(stem).replaceAll("");
  }
}
