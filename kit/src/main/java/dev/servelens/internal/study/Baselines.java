package dev.servelens.internal.study;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses the configuration that the others are measured against. */
public final class Baselines {
  private static final Pattern NAMED_SO =
      Pattern.compile("(?i)^(baseline|base|default|control|基线|基准|默认)(?![\\p{Alnum}])");

  private Baselines() {}

  /** Whether a name says that it is the baseline. */
  public static boolean isNamedSo(String name) {
    return NAMED_SO.matcher(name).find();
  }

  static Optional<Configuration> choose(Dataset data) {
    List<Configuration> working =
        data.configurations().stream().filter(Configuration::works).toList();
    return data.wishes()
        .baseline()
        .flatMap(wish -> stated(data, wish.text(), working))
        .or(
            () ->
                working.stream()
                    .filter(config -> isNamedSo(config.name()))
                    .max(Comparator.comparingInt(Baselines::linkedRuns)))
        .or(() -> working.stream().filter(config -> !config.runs().isEmpty()).findFirst())
        .or(() -> working.stream().findFirst());
  }

  /** The configuration that a name or a comma-separated selection picks out. */
  public static Optional<Configuration> stated(
      Dataset data, String wish, List<Configuration> candidates) {
    Optional<Configuration> named =
        candidates.stream().filter(config -> config.name().equals(wish)).findFirst();
    if (named.isPresent() || !wish.contains("=")) {
      return named;
    }
    Set<String> chosen =
        data.where(List.of(wish.split(","))).configurations().stream()
            .map(Configuration::name)
            .collect(Collectors.toSet());
    return candidates.stream().filter(config -> chosen.contains(config.name())).findFirst();
  }

  private static int linkedRuns(Configuration config) {
    return (int) config.runs().stream().filter(run -> run.link() != null).count();
  }
}
