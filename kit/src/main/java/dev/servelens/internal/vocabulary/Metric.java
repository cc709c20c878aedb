package dev.servelens.internal.vocabulary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A measured quantity. The set is open: beside the constants there are {@code x.<name>} and {@code
 * scenario_points:<id>}, and those that a user derives under any name.
 *
 * @param basis the metrics that a derived one rests on
 * @param title what a user calls it
 */
public record Metric(
    String name, Unit unit, Direction direction, List<Metric> basis, @Nullable Message title)
    implements Comparable<Metric> {
  private static final String SCENARIO = "scenario_points:";
  private static final String OTHER = "x.";
  private static final List<Metric> CANONICAL = new ArrayList<>();
  private static final Map<String, Integer> POSITION = new HashMap<>();

  /** Generated tokens per second, all requests together. */
  public static final Metric OUTPUT_TPS = higher("output_tps", Unit.TOKENS_PER_S);

  /** One request's decode speed, its first token left out. */
  public static final Metric USER_OUTPUT_TPS = higher("user_output_tps", Unit.TOKENS_PER_S);

  public static final Metric INPUT_TPS = higher("input_tps", Unit.TOKENS_PER_S);
  public static final Metric TOTAL_TPS = higher("total_tps", Unit.TOKENS_PER_S);
  public static final Metric REQUESTS_PER_S = higher("requests_per_s", Unit.REQUESTS_PER_S);
  public static final Metric TTFT_MS = lower("ttft_ms", Unit.MS);

  /** (E - TTFT) / (N - 1), one value per request. */
  public static final Metric TPOT_MS = lower("tpot_ms", Unit.MS);

  /** The gap between streamed chunks, pooled over requests. */
  public static final Metric ITL_MS = lower("itl_ms", Unit.MS);

  public static final Metric E2E_MS = lower("e2e_ms", Unit.MS);
  public static final Metric DURATION_S = neutral("duration_s", Unit.SECONDS);
  public static final Metric COMPLETED_REQUESTS = neutral("completed_requests", Unit.COUNT);
  public static final Metric FAILED_REQUESTS = lower("failed_requests", Unit.COUNT);
  public static final Metric INPUT_TOKENS = neutral("input_tokens", Unit.TOKENS);
  public static final Metric OUTPUT_TOKENS = neutral("output_tokens", Unit.TOKENS);
  public static final Metric CACHED_TOKENS = neutral("cached_tokens", Unit.TOKENS);
  public static final Metric SUCCESS_RATE = higher("success_rate", Unit.SHARE);
  public static final Metric CACHE_HIT_RATE = neutral("cache_hit_rate", Unit.SHARE);
  public static final Metric SPEC_ACCEPT_RATE = higher("spec_accept_rate", Unit.SHARE);
  public static final Metric SPEC_ACCEPT_LENGTH = higher("spec_accept_length", Unit.NONE);

  /** Per engine. */
  public static final Metric KV_CAPACITY_TOKENS = higher("kv_capacity_tokens", Unit.TOKENS);

  /** Per rank. */
  public static final Metric KV_CACHE_GIB = neutral("kv_cache_gib", Unit.GIB);

  /** Per rank. */
  public static final Metric WEIGHTS_GIB = neutral("weights_gib", Unit.GIB);

  public static final Metric VRAM_GIB = neutral("vram_gib", Unit.GIB);
  public static final Metric GPU_UTIL = neutral("gpu_util", Unit.SHARE);
  public static final Metric GPU_POWER_W = neutral("gpu_power_w", Unit.WATTS);
  public static final Metric GPU_TEMP_C = neutral("gpu_temp_c", Unit.CELSIUS);
  public static final Metric SCORE = higher("score", Unit.NONE);
  public static final Metric SCORE_POINTS = higher("score_points", Unit.NONE);
  public static final Metric SCORE_MAX_POINTS = neutral("score_max_points", Unit.NONE);

  public Metric(String name, Unit unit, Direction direction) {
    this(name, unit, direction, List.of(), null);
  }

  private static Metric higher(String name, Unit unit) {
    return define(new Metric(name, unit, Direction.HIGHER));
  }

  private static Metric lower(String name, Unit unit) {
    return define(new Metric(name, unit, Direction.LOWER));
  }

  private static Metric neutral(String name, Unit unit) {
    return define(new Metric(name, unit, Direction.NEITHER));
  }

  private static Metric define(Metric metric) {
    POSITION.put(metric.name, CANONICAL.size());
    CANONICAL.add(metric);
    return metric;
  }

  public static List<Metric> canonical() {
    return Collections.unmodifiableList(CANONICAL);
  }

  /** A quantity outside the vocabulary, named {@code x.<name>}; put its unit in the name. */
  public static Metric other(String name) {
    return new Metric(OTHER + name, Unit.NONE, Direction.NEITHER);
  }

  public static Metric scenario(String id) {
    return new Metric(SCENARIO + id, Unit.NONE, Direction.HIGHER);
  }

  /** The metric with exactly this name. */
  public static Optional<Metric> parse(String name) {
    Integer position = POSITION.get(name);
    if (position != null) {
      return Optional.of(CANONICAL.get(position));
    }
    if (name.startsWith(SCENARIO)) {
      return Optional.of(scenario(name.substring(SCENARIO.length())));
    }
    return name.startsWith(OTHER)
        ? Optional.of(other(name.substring(OTHER.length())))
        : Optional.empty();
  }

  /** The metric with this name or, if there is none, one of the user's own. */
  public static Metric named(String name) {
    return parse(name).orElse(new Metric(name, Unit.NONE, Direction.NEITHER));
  }

  public boolean isCanonical() {
    return POSITION.containsKey(name);
  }

  public Optional<String> scenarioId() {
    return name.startsWith(SCENARIO)
        ? Optional.of(name.substring(SCENARIO.length()))
        : Optional.empty();
  }

  /** The name for people, without the unit. */
  public Message label() {
    return title != null
        ? title
        : isCanonical() ? Message.of("vocab.metric." + name) : Message.verbatim(name);
  }

  public Metric improving(Direction way) {
    return new Metric(name, unit, way, basis, title);
  }

  public Metric titled(Message other) {
    return new Metric(name, unit, direction, basis, other);
  }

  /** The vocabulary's order, then other metrics by name. */
  @Override
  public int compareTo(Metric other) {
    int order =
        Integer.compare(
            POSITION.getOrDefault(name, Integer.MAX_VALUE),
            POSITION.getOrDefault(other.name, Integer.MAX_VALUE));
    return order != 0 ? order : name.compareTo(other.name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metric metric && name.equals(metric.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
