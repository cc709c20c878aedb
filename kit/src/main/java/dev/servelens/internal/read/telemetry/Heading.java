package dev.servelens.internal.read.telemetry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a column's name means, whichever tool or script wrote it.
 *
 * @param rank of two columns for one field, the lower is read
 * @param unit in lower case; empty when the name has none
 * @param device the GPU that the name itself points to, as in {@code gpu1_power}; or empty
 */
record Heading(Field field, int rank, String unit, String device) {
  private static final int LONGEST = 80;
  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z]{2})(?=[A-Z])");
  private static final Pattern WORD = Pattern.compile("[a-z]++|\\d++|%|\\p{IsHan}++");
  private static final Set<String> UNITS =
      Set.of(
          "w", "watt", "watts", "mw", "c", "celsius", "b", "bytes", "mib", "mb", "gib", "gb", "%",
          "pct", "percent", "ratio", "j", "joules", "mj", "uj", "s", "sec", "seconds", "ms", "ns");
  private static final Set<String> FILLERS =
      Set.of(
          "gpu", "dcgm", "fi", "dev", "nvidia", "nvml", "smi", "amd", "current", "sensor", "deg");
  private static final Map<String, Heading> KNOWN = known();

  static Optional<Heading> of(String name) {
    if (name.length() > LONGEST) {
      return Optional.empty();
    }
    List<String> words = words(name);
    String device = "";
    int gpu = words.indexOf("gpu");
    if (gpu >= 0 && gpu + 1 < words.size() && Character.isDigit(words.get(gpu + 1).charAt(0))) {
      device = words.remove(gpu + 1);
    }
    String unit = words.stream().filter(UNITS::contains).findFirst().orElse("");
    boolean dcgm = words.contains("dcgm");
    words.removeIf(word -> UNITS.contains(word) || FILLERS.contains(word));
    String rest = String.join(" ", words);
    Heading known = KNOWN.get(standIn(rest, unit, gpu >= 0));
    if (known == null) {
      return Optional.empty();
    }
    String full = unit.isEmpty() ? impliedUnit(known.field, rest, dcgm) : unit;
    boolean fits =
        full.isEmpty() || !known.field.isNumber() || !Double.isNaN(known.field.scale(full));
    // A bare "mem" is as often the memory bus's load.
    boolean vague = full.isEmpty() && (rest.equals("mem") || rest.equals("memory"));
    return fits && !vague
        ? Optional.of(new Heading(known.field, known.rank, full, device))
        : Optional.empty();
  }

  private static List<String> words(String name) {
    String spaced = WORD_START.matcher(name.replace("℃", " c")).replaceAll(" ");
    return new ArrayList<>(
        WORD.matcher(spaced.toLowerCase(Locale.ROOT)).results().map(word -> word.group()).toList());
  }

  /**
   * The vocabulary's name for one that its unit completes, such as {@code GPU%} or {@code GPU_T}.
   */
  private static String standIn(String rest, String unit, boolean ofGpu) {
    boolean share = !Double.isNaN(Field.UTIL.scale(unit));
    if (share && (rest.equals("vram") || rest.equals("vram used") || rest.equals("vram usage"))) {
      return "memory allocated vram";
    }
    if (rest.equals("t") && ofGpu) {
      return "temp";
    }
    if (!rest.isEmpty()) {
      return rest;
    }
    if (!Double.isNaN(Field.POWER.scale(unit))) {
      return "power";
    }
    return !ofGpu ? "" : share ? "util" : unit.isEmpty() ? "id" : "";
  }

  private static String impliedUnit(Field field, String rest, boolean dcgm) {
    return switch (rest) {
      case "gract", "prof gr engine active" -> "ratio";
      case "fb", "fbusd", "fbttl", "fbfre", "fb used", "fb free", "fb total", "fb reserved" ->
          "mib";
      case "totec" -> "mj";
      case "sm", "gputl", "gfx activity" -> "%";
      default -> dcgm && field == Field.ENERGY ? "mj" : "";
    };
  }

  private static Map<String, Heading> known() {
    Map<String, Heading> known = new HashMap<>();
    for (Field field : Field.values()) {
      for (String name : field.names()) {
        known.put(name, new Heading(field, field.names().indexOf(name), "", ""));
      }
    }
    return known;
  }
}
