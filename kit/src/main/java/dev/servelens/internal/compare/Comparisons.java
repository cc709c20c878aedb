package dev.servelens.internal.compare;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares runs. The sample is the run, never the request.
 *
 * <p>The chance of a false difference is split evenly among the pairs, and within a pair shared
 * among its metrics by {@link Multiplicity}. So a point at which nothing changed is seldom called
 * different, however much changed at the others.
 */
public final class Comparisons {
  /** We promise 5%. The rest is room for noise that is not log-normal, or unlike that borrowed. */
  private static final double FALSE_ALARMS = 0.04;

  private Comparisons() {}

  /** B against A. Noise is borrowed from the whole studies that they were selected from. */
  public static Compared of(Dataset a, Dataset b, Terms terms) {
    List<Pair> pairs = Pairing.of(a.points(), b.points(), terms.across());
    List<Message> warnings = new ArrayList<>();
    if (pairs.isEmpty()) {
      warnings.add(whyNoPairs(a.points(), b.points(), terms));
    }
    List<Dataset> studies = Stream.of(a.whole(), b.whole()).distinct().toList();
    return new Compared(
        judge(pairs, studies, terms),
        unpaired(a.points(), pairs, Pair::a),
        unpaired(b.points(), pairs, Pair::b),
        warnings,
        terms.margin());
  }

  /** Each of some configurations against the baseline. */
  public static Compared withBaseline(
      Dataset data, Configuration baseline, Predicate<Configuration> wanted, Terms terms) {
    List<Point> base = pointsOf(data.whole(), baseline);
    Map<String, List<Point>> byConfig =
        data.points().stream().collect(Collectors.groupingBy(Point::config));
    List<Point> variants = new ArrayList<>();
    List<Pair> pairs = new ArrayList<>();
    for (Configuration config : data.configurations()) {
      if (!config.name().equals(baseline.name()) && wanted.test(config)) {
        List<Point> points = byConfig.getOrDefault(config.name(), List.of());
        variants.addAll(points);
        pairs.addAll(Pairing.of(base, points, terms.across()));
      }
    }
    return new Compared(
        judge(pairs, List.of(data.whole()), terms),
        unpaired(pointsOf(data, baseline), pairs, Pair::a),
        unpaired(variants, pairs, Pair::b),
        pairs.isEmpty() ? List.of(whyNoPairs(base, variants, terms)) : List.of(),
        terms.margin());
  }

  /**
   * The configuration with this name, or the only one that a selection such as {@code tp=2} leaves.
   * Without a wish it is the study's own baseline.
   */
  public static Configuration baseline(Dataset data, Optional<String> wish) {
    List<Configuration> measured =
        data.whole().configurations().stream().filter(config -> !config.runs().isEmpty()).toList();
    List<String> names = measured.stream().map(Configuration::name).toList();
    if (wish.isEmpty()) {
      return data.baseline().orElseThrow(() -> new InputException(Message.of("compare.no_runs")));
    }
    List<String> chosen = List.of(wish.get());
    if (!names.contains(wish.get()) && wish.get().contains("=")) {
      chosen = selected(data, wish.get());
      chosen = chosen.isEmpty() ? selected(data.whole(), wish.get()) : chosen;
    }
    if (chosen.size() > 1) {
      throw new InputException(
          Message.of("compare.many_baselines").with("name", wish.get()).with("names", chosen));
    }
    if (chosen.isEmpty() || !names.contains(chosen.get(0))) {
      throw new InputException(
          Message.of("compare.no_baseline").with("name", wish.get()).with("names", names));
    }
    return measured.get(names.indexOf(chosen.get(0)));
  }

  private static List<String> selected(Dataset data, String selection) {
    return data.where(List.of(selection.split(","))).points().stream()
        .map(Point::config)
        .distinct()
        .toList();
  }

  private static List<Point> pointsOf(Dataset data, Configuration config) {
    return data.points().stream().filter(point -> point.config().equals(config.name())).toList();
  }

  private static List<Judged> judge(List<Pair> pairs, List<Dataset> studies, Terms terms) {
    if (pairs.isEmpty()) {
      return List.of();
    }
    PairJudge judge = new PairJudge(studies, terms, FALSE_ALARMS / pairs.size());
    return pairs.stream().map(judge::judge).toList();
  }

  private static List<Point> unpaired(
      List<Point> points, List<Pair> pairs, Function<Pair, Point> side) {
    Set<String> paired =
        pairs.stream()
            .flatMap(pair -> side.apply(pair).runs().stream())
            .map(Run::id)
            .collect(Collectors.toSet());
    return points.stream().filter(point -> !paired.contains(point.runs().get(0).id())).toList();
  }

  private static Message whyNoPairs(List<Point> a, List<Point> b, Terms terms) {
    if (a.isEmpty() || b.isEmpty()) {
      return Message.of("compare.warn.empty_side").with("side", a.isEmpty() ? "A" : "B");
    }
    List<String> names = Pairing.obstacles(a, b, terms.across());
    List<String> client =
        names.stream().filter(name -> Setting.partOf(name) != Setting.Part.SERVER).toList();
    if (!client.isEmpty()) {
      return Message.of("compare.warn.other_workload")
          .with("names", client)
          .with("flag", "--across " + String.join(",", client));
    }
    return Message.of("compare.warn.no_match");
  }
}
