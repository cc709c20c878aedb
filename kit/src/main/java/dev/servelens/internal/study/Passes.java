package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes {@code run1/} and {@code run2/} for different servers after all, where each holds a ladder
 * and one is far faster than the other at every load. Chance does not do that.
 */
final class Passes {
  private static final int FEWEST_LOADS = 3;
  private static final double OTHER_SPEED = 1.2;

  private Passes() {}

  static List<Fact> tellApart(List<Fact> facts, Places places) {
    Map<Object, List<BenchRun>> curves = new HashMap<>();
    for (BenchRun run : Facts.of(BenchRun.class, facts)) {
      boolean byUser =
          run.settings()
              .entry(Setting.VARIANT)
              .filter(entry -> entry.basis() == Basis.USER)
              .isPresent();
      if (!run.isWritten() && run.link() == null && !byUser) {
        curves.computeIfAbsent(RunIdentity.of(run).curve(), key -> new ArrayList<>()).add(run);
      }
    }
    Map<String, String> names = new HashMap<>();
    for (List<BenchRun> curve : curves.values()) {
      Stream.<Function<BenchRun, String>>of(run -> places.of(run).folder(), places::path)
          .filter(pass -> differ(curve.stream().collect(Collectors.groupingBy(pass)).values()))
          .findFirst()
          .ifPresent(pass -> name(curve, pass, names));
    }
    return Facts.changing(
        BenchRun.class,
        facts,
        run -> names.containsKey(run.id()) ? called(run, names.get(run.id())) : run);
  }

  private static boolean differ(Collection<List<BenchRun>> passes) {
    List<Map<Object, Double>> ladders =
        passes.stream()
            .map(Passes::speeds)
            .filter(speeds -> speeds.size() >= FEWEST_LOADS)
            .toList();
    Map<Object, Double> longest =
        ladders.stream().max(Comparator.comparingInt(Map::size)).orElse(Map.of());
    return ladders.stream()
        .anyMatch(ladder -> isFaster(ladder, longest) || isFaster(longest, ladder));
  }

  private static boolean isFaster(Map<Object, Double> one, Map<Object, Double> other) {
    double[] ratios =
        one.entrySet().stream()
            .filter(point -> other.containsKey(point.getKey()))
            .mapToDouble(point -> point.getValue() / other.getOrDefault(point.getKey(), Double.NaN))
            .sorted()
            .toArray();
    return ratios.length >= FEWEST_LOADS
        && ratios[0] > 1
        && ratios[(ratios.length - 1) / 2] > OTHER_SPEED;
  }

  private static Map<Object, Double> speeds(List<BenchRun> pass) {
    Map<Object, Double> speeds = new HashMap<>();
    pass.forEach(
        run ->
            run.value(Metric.OUTPUT_TPS)
                .ifPresent(speed -> speeds.merge(RunIdentity.of(run).load(), speed, Math::max)));
    return speeds;
  }

  /** By the last part of their paths, if that is enough. */
  private static void name(
      List<BenchRun> curve, Function<BenchRun, String> pass, Map<String, String> names) {
    UnaryOperator<String> last =
        path -> Name.stem(path.substring(Place.folderOf(path).length()).replace("/", ""));
    List<String> paths = curve.stream().map(pass).distinct().toList();
    boolean enough = paths.stream().map(last).distinct().count() == paths.size();
    curve.forEach(
        run -> names.put(run.id(), enough ? last.apply(pass.apply(run)) : pass.apply(run)));
  }

  private static BenchRun called(BenchRun run, String name) {
    return name.isEmpty()
        ? run
        : run.withSettings(
            run.settings().toBuilder()
                .infer(Setting.PASS, name, Message.of("join.inferred.pass"), run.origin())
                .build());
  }
}
