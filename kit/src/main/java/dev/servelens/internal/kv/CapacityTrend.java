package dev.servelens.internal.kv;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * Capacity against one setting, among pools that agree in everything else that moves it: model,
 * version, context length, count rule and the other memory settings.
 *
 * @param held the settings that they share
 * @param pools at least two values of the setting, in ascending order
 * @param slope tokens of capacity per unit of the setting, by least squares
 * @param worstResidual the largest relative distance of a pool from that line; NaN for two values
 */
public record CapacityTrend(
    String setting, Settings held, List<Pool> pools, double slope, double worstResidual) {
  /** The settings that capacity is set against. */
  public static final List<String> AXES =
      List.of(Setting.MAX_NUM_BATCHED_TOKENS, Setting.GPU_MEMORY_UTILIZATION);

  private static final Set<String> WITHOUT_EFFECT =
      Set.of(Setting.NUM_SCHEDULER_STEPS, Setting.GPUS);
  private static final Pattern FLAG_WITH_EFFECT =
      Pattern.compile(
          "cache|kv|mem|eager|offload|context_parallel|dcp|lora|mm_|spec|draft|dtype|backend|mamba|swa|blocks|ctx");

  /** Every trend in the pools, those against the token budget first. */
  public static List<CapacityTrend> in(List<Pool> pools) {
    List<CapacityTrend> trends = new ArrayList<>();
    for (String axis : AXES) {
      Map<List<Object>, List<Pool>> groups = new LinkedHashMap<>();
      for (Pool pool : pools) {
        if (pool.tokens() > 0 && pool.settings().number(axis).isPresent()) {
          List<Object> key = List.of(held(pool, axis).values(), Optional.ofNullable(pool.rule()));
          groups.computeIfAbsent(key, absent -> new ArrayList<>()).add(pool);
        }
      }
      groups.values().forEach(group -> fit(axis, group).ifPresent(trends::add));
    }
    return trends;
  }

  public Pool first() {
    return pools.get(0);
  }

  public Pool last() {
    return pools.get(pools.size() - 1);
  }

  public double valueAt(Pool pool) {
    return valueAt(pool, setting);
  }

  /** The fractional change from the lowest value of the setting to the highest. */
  public double change() {
    return last().tokens() / first().tokens() - 1;
  }

  public boolean isFlat() {
    return pools.stream().allMatch(pool -> pool.tokens() == first().tokens());
  }

  /** A natural step of the setting: 1,024 tokens, or one hundredth of the card. */
  public double step() {
    return setting.equals(Setting.GPU_MEMORY_UTILIZATION) ? 0.01 : 1024;
  }

  private static Optional<CapacityTrend> fit(String axis, List<Pool> group) {
    List<Pool> sorted =
        group.stream().sorted(Comparator.comparingDouble(pool -> valueAt(pool, axis))).toList();
    long values = sorted.stream().mapToDouble(pool -> valueAt(pool, axis)).distinct().count();
    if (values < 2) {
      return Optional.empty();
    }
    SimpleRegression line = new SimpleRegression();
    sorted.forEach(pool -> line.addData(valueAt(pool, axis), pool.tokens()));
    double worst =
        sorted.stream()
            .mapToDouble(pool -> Math.abs(line.predict(valueAt(pool, axis)) / pool.tokens() - 1))
            .max()
            .orElseThrow();
    return Optional.of(
        new CapacityTrend(
            axis,
            held(sorted.get(0), axis),
            sorted,
            line.getSlope(),
            values > 2 ? worst : Double.NaN));
  }

  private static double valueAt(Pool pool, String setting) {
    return pool.settings().number(setting).orElseThrow();
  }

  private static Settings held(Pool pool, String axis) {
    return pool.settings()
        .only(
            name ->
                Setting.isCanonical(name)
                    ? !name.equals(axis) && !WITHOUT_EFFECT.contains(name)
                    : FLAG_WITH_EFFECT.matcher(name).find());
  }
}
