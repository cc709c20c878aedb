package dev.servelens.internal.study;

import dev.servelens.internal.vocabulary.Side;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the configuration that the others are measured against. */
public final class Baselines {
  private static final Pattern NAMED_SO =
      Pattern.compile(
          "(?i)^(baseline|base|default|control|stock|vanilla|基线|基准|默认)(?![\\p{Alnum}])");

  private static final Pattern AMONG_WORDS =
      Pattern.compile("(?i)(?<![\\p{Alnum}])(?:baseline|prod|production)(?![\\p{Alnum}])|基线");

  /** What else a reader takes for the starting point, the surest first. */
  private static final List<Pattern> HINTS =
      Stream.of(
              "baseline|default|stock|vanilla|control",
              "base|before|orig(?:inal)?|unoptimi[sz]ed|untuned|unpatched|naive|reference|upstream|plain|standard",
              "off|none|no|non|without|disabled|old|main|master|no(?:spec|cache|mtp|lora|quant)")
          .map(words -> Pattern.compile("(?i)(?<![\\p{Alnum}])(?:" + words + ")(?![\\p{Alnum}])"))
          .toList();

  /** Beyond this many, neighbours are not counted. */
  private static final int MOST_COMPARED = 100;

  private Baselines() {}

  /** Whether a name says that it is the baseline. */
  public static boolean isNamedSo(String name) {
    return NAMED_SO.matcher(name).find();
  }

  /** Whether its name, or the worklog that tells of it, calls it a baseline. */
  public static boolean isCalledSo(Dataset data, ServerConfig config) {
    return isNamedSo(config.name())
        || AMONG_WORDS.matcher(config.name()).find()
        || isQuotedSo(data, config);
  }

  private static boolean isQuotedSo(Dataset data, ServerConfig config) {
    return config.runs().stream()
        .filter(BenchRun::isWritten)
        .map(BenchRun::origin)
        .anyMatch(
            run -> data.once(Marked.class, Marked::in).lines.contains(run.atLine(run.line())));
  }

  /** The lines whose runs a worklog calls baselines. */
  private record Marked(Set<Origin> lines) {
    static Marked in(Dataset data) {
      return new Marked(
          data.whole().facts(Quote.class).stream()
              .filter(quote -> quote.kind() == Quote.Kind.BASELINE)
              .map(quote -> quote.origin().atLine(quote.origin().line()))
              .collect(Collectors.toSet()));
    }
  }

  static Optional<ServerConfig> choose(Dataset data) {
    List<ServerConfig> working =
        data.configurations().stream().filter(ServerConfig::works).toList();
    return data.wishes()
        .reference()
        .flatMap(wish -> stated(data, wish.text(), working))
        .or(
            () ->
                working.stream()
                    .filter(config -> isQuotedSo(data, config))
                    .min(
                        Comparator.comparing(
                                (ServerConfig config) -> !AMONG_WORDS.matcher(config.name()).find())
                            .thenComparingInt(config -> config.runs().get(0).origin().line())))
        .or(() -> likeliest(working));
  }

  /** Whether the user, the name or the settings mark it as the starting point of these others. */
  public static boolean isEvident(Dataset data, ServerConfig config) {
    List<ServerConfig> all = data.configurations();
    return data.wishes().reference().flatMap(wish -> stated(data, wish.text(), all)).isPresent()
        || isCalledSo(data, config) || sideOf(config).equals(Optional.of(Side.BEFORE))
        || HINTS.stream().anyMatch(hint -> hint.matcher(config.name()).find())
        || (isFullPrecision(config).orElse(false)
            && all.stream().anyMatch(other -> !isFullPrecision(other).orElse(true)))
        || (all.size() <= MOST_COMPARED && waysVaried(config, all) > 2);
  }

  /** A baseline that is named so outranks a mere "before". */
  private static Optional<Side> sideOf(ServerConfig config) {
    return isNamedSo(config.name())
        ? Optional.of(Side.BEFORE)
        : Side.of(config.name()).or(() -> config.settings().text(Setting.VARIANT).flatMap(Side::of));
  }

  private static Optional<Boolean> isFullPrecision(ServerConfig config) {
    return config.settings().text(Setting.QUANTIZATION).map(NameValues::isFullPrecision);
  }

  /** Of equals, the first. */
  private static Optional<ServerConfig> likeliest(List<ServerConfig> working) {
    List<ServerConfig> left =
        best(working, config -> sideOf(config).map(side -> side == Side.BEFORE ? 1 : -1).orElse(0));
    left = best(left, config -> isNamedSo(config.name()) ? 1 + linkedRuns(config) : 0);
    left = best(left, config -> config.runs().isEmpty() ? 0 : 1);
    for (Pattern hint : HINTS) {
      left = best(left, config -> hint.matcher(config.name()).find() ? 1 : 0);
    }
    left = best(left, config -> isQuantised(config.settings()) ? 0 : 1);
    if (left.size() > 1 && working.size() <= MOST_COMPARED) {
      int usual =
          working.stream()
              .mapToInt(config -> waysVaried(config, working))
              .sorted()
              .toArray()[(working.size() - 1) / 2];
      left = best(left, config -> isHub(config, working, usual) ? waysVaried(config, working) : 0);
    }
    return left.stream().findFirst();
  }

  private static List<ServerConfig> best(
      List<ServerConfig> configs, ToIntFunction<ServerConfig> merit) {
    int[] merits = configs.stream().mapToInt(merit).toArray();
    int most = IntStream.of(merits).max().orElse(0);
    return IntStream.range(0, merits.length)
        .filter(i -> merits[i] == most)
        .mapToObj(configs::get)
        .toList();
  }

  /**
   * In a grid every configuration has neighbours, so one must stand well out, or have all as its
   * own.
   */
  private static boolean isHub(ServerConfig config, List<ServerConfig> all, int usualWays) {
    return waysVaried(config, all) > usualWays + 1
        || all.stream()
            .allMatch(
                other ->
                    Settings.varying(List.of(config.settings(), other.settings())).size() <= 1);
  }

  private static boolean isQuantised(Settings settings) {
    return Stream.of(Setting.QUANTIZATION, Setting.KV_CACHE_DTYPE)
        .flatMap(name -> settings.text(name).stream())
        .anyMatch(value -> !value.equals("auto") && !NameValues.isFullPrecision(value));
  }

  /** In how many different settings some other configuration departs from it alone. */
  private static int waysVaried(ServerConfig config, List<ServerConfig> all) {
    return (int)
        all.stream()
            .map(other -> Settings.varying(List.of(config.settings(), other.settings())))
            .filter(differing -> differing.size() == 1)
            .distinct()
            .count();
  }

  /** The configuration that a name or a comma-separated selection picks out. */
  public static Optional<ServerConfig> stated(
      Dataset data, String wish, List<ServerConfig> candidates) {
    Optional<ServerConfig> named =
        candidates.stream().filter(config -> config.name().equals(wish)).findFirst();
    if (named.isPresent() || !wish.contains("=")) {
      return named;
    }
    return selected(data, wish, candidates).stream().findFirst();
  }

  /** Those that comma-separated conditions pick out, or a glob on their names. */
  public static List<ServerConfig> selected(
      Dataset data, String selection, List<ServerConfig> candidates) {
    boolean conditions = selection.chars().anyMatch(sign -> "=<>~".indexOf(sign) >= 0);
    Set<String> chosen =
        data
            .where(conditions ? List.of(selection.split(",")) : List.of("config=" + selection))
            .configurations()
            .stream()
            .map(ServerConfig::name)
            .collect(Collectors.toSet());
    return candidates.stream().filter(config -> chosen.contains(config.name())).toList();
  }

  private static int linkedRuns(ServerConfig config) {
    return (int) config.runs().stream().filter(run -> run.link() != null).count();
  }
}
