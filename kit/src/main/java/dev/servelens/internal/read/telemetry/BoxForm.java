package dev.servelens.internal.read.telemetry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The default screens of {@code nvidia-smi}, {@code ixsmi}, {@code amd-smi} and {@code rocm-smi}.
 */
final class BoxForm implements Screen.Form {
  private static final Pattern DEVICE =
      Pattern.compile(
          "\\|\\s++(?<index>\\d{1,3})\\s++(?<name>[A-Za-z][^|]{0,60}+)\\|\\s*+[0-9A-Fa-f]{4,8}:.*+");
  private static final Pattern MODE = Pattern.compile(" (?:On|Off|TCC|WDDM|MCDM)$");
  private static final Pattern VALUES =
      Pattern.compile(
          "\\|\\s*+\\S++\\s++(?<temp>\\S++)\\s++(?:\\S++\\s++)?(?<power>\\S++) /[^|]*+\\|"
              + "\\s*+(?:(?<used>\\d++MiB) /\\s*+(?<total>\\d++MiB))?[^|]*+\\|\\s*+(?<util>\\S++).*+");
  private static final Pattern AMD_DEVICE =
      Pattern.compile(
          "\\|\\s*+[0-9a-f]{4}:\\S++\\s++(?<name>[^|]{1,60}+)\\|\\s*+(?:N/A|\\S++ %)\\s++(?<temp>N/A|\\S++ \\S{0,2}?C)"
              + "\\s++\\S++\\s++(?<power>N/A|[\\d.]++).*+");
  private static final Pattern AMD_VALUES =
      Pattern.compile(
          "\\|\\s*+(?<index>\\d{1,3})\\s[^|]*+\\|\\s*+(?<util>N/A|\\S++ %)\\s[^|]{0,60}?"
              + "(?:(?<used>\\d++)/(?<total>\\d++) (?<unit>[MG]B)\\s*+)?\\|");
  private static final Pattern CONCISE =
      Pattern.compile(
          "(?<index>\\d{1,3})\\s.{0,60}?(?<=\\s)(?<temp>[\\d.]{3,6}+.{0,2}?[cC]|N/A)\\s++(?<power>[\\d.]++W|N/A)\\s"
              + ".{0,200}\\s(?<vram>\\d++%|N/A)\\s++(?<util>\\d++%|N/A)");
  private static final Pattern CONCISE_FRAME =
      Pattern.compile("===.*+|(?:Device|GPU)\\s.{0,200}PwrCap.*+|\\s++\\(DID,.*+");

  private final Screen screen;
  private String format = "";
  private String index = "";
  private String name = "";
  private String above = "";

  BoxForm(Screen screen) {
    this.screen = screen;
  }

  @Override
  public boolean accept(int line, String text) {
    String bare = text.strip();
    if (text.contains("ROCm System Management") || text.contains("Concise Info")) {
      format = "rocm-smi";
      return true;
    }
    if (bare.startsWith("|") || bare.startsWith("+-") || bare.startsWith("+=")) {
      takeBoxed(line, bare);
      return !format.isEmpty() || bare.startsWith("+");
    }
    return format.equals("rocm-smi")
        && (takeConcise(line, bare) || CONCISE_FRAME.matcher(text).matches());
  }

  private void takeBoxed(int line, String text) {
    Matcher device = DEVICE.matcher(text);
    Matcher values = VALUES.matcher(text);
    if (text.contains("NVIDIA-SMI") || text.contains("IX-ML")) {
      format = text.contains("IX-ML") ? "ixsmi" : "nvidia-smi";
    } else if (text.contains("AMD-SMI") || text.contains("GFX-Uti")) {
      format = "amd-smi";
    } else if (format.equals("amd-smi")) {
      takeAmd(line, text);
    } else if (!format.isEmpty() && device.matches()) {
      index = device.group("index");
      name = MODE.matcher(device.group("name").strip()).replaceFirst("").strip();
      return;
    } else if (!index.isEmpty() && values.matches()) {
      Map<String, String> cells = cells(index, values);
      cells.put("name", name);
      cells.put("memory.used", Objects.requireNonNullElse(values.group("used"), ""));
      cells.put("memory.total", Objects.requireNonNullElse(values.group("total"), ""));
      screen.add(format, line, cells);
    }
    index = "";
  }

  /** The upper of a device's two lines has its sensors, and the lower its number and load. */
  private void takeAmd(int line, String text) {
    Matcher upper = AMD_DEVICE.matcher(above);
    Matcher lower = AMD_VALUES.matcher(text);
    above = text;
    if (upper.matches() && lower.matches()) {
      Map<String, String> cells = new LinkedHashMap<>();
      cells.put("timestamp", screen.stampFor(lower.group("index")));
      List.of("name", "temp", "power").forEach(group -> cells.put(group, upper.group(group)));
      List.of("index", "util").forEach(group -> cells.put(group, lower.group(group)));
      if (lower.group("unit") != null) {
        cells.put("memory.used", lower.group("used") + lower.group("unit"));
        cells.put("memory.total", lower.group("total") + lower.group("unit"));
      }
      screen.add(format, line, cells);
    }
  }

  private boolean takeConcise(int line, String text) {
    Matcher row = CONCISE.matcher(text);
    if (!row.matches()) {
      return false;
    }
    Map<String, String> cells = cells(row.group("index"), row);
    cells.put("vram%", row.group("vram"));
    screen.add(format, line, cells);
    return true;
  }

  private Map<String, String> cells(String device, Matcher values) {
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("timestamp", screen.stampFor(device));
    cells.put("index", device);
    for (String group : List.of("temp", "power", "util")) {
      cells.put(group, values.group(group));
    }
    return cells;
  }
}
