package dev.servelens.internal.vocabulary;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a column of GPU samples means, whichever tool or script wrote it.
 *
 * @param rank of two columns for one field, the lower is read
 * @param unit in lower case; empty when the name has none
 * @param device the GPU that the name itself points to, as in {@code gpu1_power}; or empty
 */
public record GpuHeading(GpuQuantity field, int rank, String unit, String device) {
  private static final int LONGEST = 80;
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[a-z]{2})(?=[A-Z])|[^\\p{L}\\d%℃]");
  private static final Set<Dimension> MEASURED_IN =
      EnumSet.of(
          Dimension.TIME,
          Dimension.WATTS,
          Dimension.PERCENT,
          Dimension.BYTES,
          Dimension.CELSIUS,
          Dimension.JOULES);
  private static final Map<Metric, GpuQuantity> OF_METRIC =
      Map.of(
          Metric.GPU_POWER_W,
          GpuQuantity.POWER,
          Metric.GPU_UTIL,
          GpuQuantity.UTIL,
          Metric.VRAM_GIB,
          GpuQuantity.VRAM,
          Metric.GPU_TEMP_C,
          GpuQuantity.TEMP);

  public static Optional<GpuHeading> of(String name) {
    if (name.length() > LONGEST) {
      return Optional.empty();
    }
    Spellings spellings = Spellings.in(Spellings.Place.GPU);
    List<String> words = Spellings.words(WORD_START.matcher(name).replaceAll(" "));
    int gpu = words.indexOf("gpu");
    boolean numbered =
        gpu >= 0 && gpu + 1 < words.size() && Character.isDigit(words.get(gpu + 1).charAt(0));
    String device = numbered ? words.remove(gpu + 1) : "";
    String unit = "";
    List<String> rest = new ArrayList<>();
    for (int at = 0; at < words.size(); ) {
      Spellings.Match match =
          spellings.longest(words, at, senses -> isUnit(senses) || senses.containsKey(Sense.NOISE));
      String phrase = String.join(" ", words.subList(at, match.end()));
      unit = unit.isEmpty() && isUnit(match.senses()) ? phrase : unit;
      if (match.senses().isEmpty()) {
        rest.add(phrase);
      }
      at = match.end();
    }
    String known = standIn(String.join(" ", rest), unit, gpu >= 0);
    Map<Sense, String> senses = spellings.of(known);
    GpuQuantity field = gaugeIn(senses);
    if (field == null) {
      return Optional.empty();
    }
    if (unit.isEmpty()) {
      unit =
          senses.getOrDefault(
              Sense.IMPLIES, field == GpuQuantity.ENERGY && words.contains("dcgm") ? "mj" : "");
    }
    // DCGM's GPU_UTIL_RATIO is a whole percentage.
    if (words.contains("dcgm") && known.equals("util")) {
      unit = "%";
    }
    boolean fits = unit.isEmpty() || !field.isNumber() || !Double.isNaN(field.scale(unit));
    // A bare "mem" is as often the memory bus's load.
    boolean vague = unit.isEmpty() && (known.equals("mem") || known.equals("memory"));
    return fits && !vague
        ? Optional.of(new GpuHeading(field, spellings.rank(known), unit, device))
        : Optional.empty();
  }

  /** A column of minutes would pass for one of seconds. */
  private static boolean isUnit(Map<Sense, String> senses) {
    WrittenUnit unit = WrittenUnit.in(senses);
    return unit != null && MEASURED_IN.contains(unit.dimension()) && unit.factor() <= 1000;
  }

  private static @Nullable GpuQuantity gaugeIn(Map<Sense, String> senses) {
    String own = senses.get(Sense.GAUGE);
    List<Metric> metrics = Sense.metricsIn(senses);
    return own != null
        ? GpuQuantity.valueOf(own.toUpperCase(Locale.ROOT))
        : metrics.isEmpty() ? null : OF_METRIC.get(metrics.get(0));
  }

  /**
   * The vocabulary's name for one that its unit completes, such as {@code GPU%} or {@code GPU_T}.
   */
  private static String standIn(String rest, String unit, boolean ofGpu) {
    boolean share = !Double.isNaN(GpuQuantity.UTIL.scale(unit));
    if (share && (rest.equals("vram") || rest.equals("vram used") || rest.equals("vram usage"))) {
      return "memory allocated vram";
    }
    if (rest.equals("t") && ofGpu) {
      return "temp";
    }
    if (!rest.isEmpty()) {
      return rest;
    }
    if (!Double.isNaN(GpuQuantity.POWER.scale(unit))) {
      return "power";
    }
    return !ofGpu ? "" : share ? "util" : unit.isEmpty() ? "id" : "";
  }
}
