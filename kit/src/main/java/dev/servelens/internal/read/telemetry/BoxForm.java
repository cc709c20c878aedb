package dev.servelens.internal.read.telemetry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The default screens of {@code nvidia-smi}, {@code ixsmi} and {@code rocm-smi}. */
final class BoxForm implements Screen.Form {
  private static final Pattern DEVICE =
      Pattern.compile(
          "\\|\\s++(?<index>\\d{1,3})\\s++(?<name>[A-Za-z][^|]{0,60}+)\\|\\s*+[0-9A-Fa-f]{4,8}:.*+");
  private static final Pattern MODE = Pattern.compile(" (?:On|Off|TCC|WDDM|MCDM)$");
  private static final Pattern VALUES =
      Pattern.compile(
          "\\|\\s*+\\S++\\s++(?<temp>\\S++)\\s++(?:\\S++\\s++)?(?<power>\\S++) /[^|]*+\\|"
              + "\\s*+(?:(?<used>\\d++MiB) /\\s*+(?<total>\\d++MiB))?[^|]*+\\|\\s*+(?<util>\\S++).*+");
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
