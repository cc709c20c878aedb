package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.vocabulary.GpuHeading;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value a line: {@code nvidia-smi -q}, {@code rocm-smi --show...} and {@code amd-smi metric}. */
final class ListForm implements Screen.Form {
  private static final Pattern ROCM =
      Pattern.compile("GPU\\[(?<index>\\d{1,3})]\\s*+: (?<key>[^:]++):\\s*+(?<value>.*+)");
  private static final Pattern OPENING =
      Pattern.compile("GPU (?<bus>[0-9A-Fa-f]{4,8}:[0-9A-Fa-f:.]{7})|GPU: (?<index>\\d{1,3})");
  private static final Pattern BANNER =
      Pattern.compile("=++NVSMI LOG=++|(?:Driver Version|CUDA Version|Attached GPUs)\\s++:.*+");

  /** Keys that mean something only in their section, and what they then stand for. */
  private static final Map<String, String> IN_SECTION =
      Map.of(
          "FB Memory Usage/Used",
          "memory.used",
          "FB Memory Usage/Total",
          "memory.total",
          "Utilization/Gpu",
          "utilization.gpu",
          "Utilization/GPU",
          "utilization.gpu");

  private static final Set<String> KEYS =
      Set.of(
          "Product Name",
          "GPU Current Temp",
          "Power Draw",
          "Average Power Draw",
          "Instantaneous Power Draw",
          "TIMESTAMP",
          "MARKET_NAME",
          "SOCKET_POWER",
          "CURRENT_SOCKET_POWER",
          "AVERAGE_SOCKET_POWER",
          "GFX_ACTIVITY",
          "EDGE",
          "HOTSPOT",
          "USED_VRAM",
          "TOTAL_VRAM",
          "TOTAL_ENERGY_CONSUMPTION");
  private static final Set<String> OTHER_SECTIONS =
      Set.of("LIMIT", "Module Power Readings", "GPU Memory Power Readings");

  private record Device(String format, int line, Map<String, String> cells) {}

  private final Screen screen;
  private final Map<String, Device> open = new LinkedHashMap<>();
  private @Nullable Device current;
  private String section = "";

  ListForm(Screen screen) {
    this.screen = screen;
  }

  @Override
  public boolean accept(int line, String text) {
    Matcher rocm = ROCM.matcher(text);
    Matcher opening = OPENING.matcher(text);
    if (rocm.matches()) {
      takeRocm(line, rocm);
    } else if (opening.matches()) {
      String bus = opening.group("bus");
      end();
      current =
          device(
              bus != null ? "nvidia-smi-query" : "amd-smi",
              line,
              bus != null ? bus : opening.group("index"));
    } else if (current != null && Character.isWhitespace(text.charAt(0))) {
      takeIndented(current.cells(), text);
    } else {
      return BANNER.matcher(text).matches();
    }
    return true;
  }

  @Override
  public void end() {
    open.values().forEach(device -> screen.add(device.format(), device.line(), device.cells()));
    open.clear();
    current = null;
  }

  /**
   * rocm-smi goes through the GPUs once for each value, so a key that comes again opens a new poll.
   */
  private void takeRocm(int line, Matcher rocm) {
    String key = rocm.group("key").strip();
    Device known = open.get(rocm.group("index"));
    if (GpuHeading.of(key).isEmpty()) {
      return;
    }
    if (known != null && known.cells().containsKey(key)) {
      end();
    }
    device("rocm-smi", line, rocm.group("index")).cells().put(key, rocm.group("value"));
  }

  private void takeIndented(Map<String, String> cells, String text) {
    String[] pair = text.split(":", 2);
    String key = pair[0].strip();
    String value = pair.length > 1 ? pair[1].strip() : "";
    if (value.isEmpty()) {
      section = key;
    } else if (IN_SECTION.containsKey(section + "/" + key)) {
      cells.putIfAbsent(IN_SECTION.get(section + "/" + key), value);
    } else if (KEYS.contains(key) && !OTHER_SECTIONS.contains(section)) {
      cells.putIfAbsent(key, value);
    }
  }

  private Device device(String format, int line, String id) {
    return open.computeIfAbsent(
        id,
        absent -> {
          Map<String, String> cells = new LinkedHashMap<>();
          cells.put("index", id);
          cells.put("time", screen.stampFor(id));
          section = "";
          return new Device(format, line, cells);
        });
  }
}
