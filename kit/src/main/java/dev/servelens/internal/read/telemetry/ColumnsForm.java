package dev.servelens.internal.read.telemetry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Columns split by blanks: {@code nvidia-smi dmon}, {@code dcgmi dmon}, {@code amd-smi monitor}.
 */
final class ColumnsForm implements Screen.Form {
  private static final String DMON = "nvidia-smi-dmon";
  private static final String DCGMI = "dcgmi-dmon";
  private static final String AMD = "amd-smi";
  private static final Pattern BLANKS = Pattern.compile("[\\s,]++");
  private static final Pattern DMON_HEADER =
      Pattern.compile("#\\s*+(?:Date[\\s,]++)?(?:Time[\\s,]++)?gpu[\\s,].*+");
  private static final Pattern DCGMI_HEADER = Pattern.compile("#\\s*+Entity\\s.*+");
  private static final Pattern AMD_HEADER =
      Pattern.compile(
          "(?:TIMESTAMP\\s++)?GPU\\s++(?:XCP\\s++)?(?:POWER|GPU_T|GFX|MEM[%_]|VRAM_).*+");
  private static final Pattern UNITS_LINE =
      Pattern.compile("#\\s*+(?:Idx|YYYYMMDD|HH:MM:SS)\\b.*+|I[Dd](?:\\s.*+)?");
  private static final Pattern NUMBERS = Pattern.compile("\\d[-\\d\\s:.,]++");
  private static final Pattern LOOSE_UNIT =
      Pattern.compile("(?<=\\d|N/A) (?=(?:W|°C|C|MHz|%|[MG]B|Mb/s)(?:\\s|$))");
  private static final Pattern USED_OF_TOTAL =
      Pattern.compile("/\\s{0,6}+(?<total>[\\d.]{1,12}+) (?<unit>[MG]B)");
  private static final String USAGE = "(VRAM|GTT)_USAGE";

  private final Screen screen;
  private final Map<Integer, String> beforeHeader = new LinkedHashMap<>();
  private String format = "";
  private List<String> names = List.of();
  private boolean inOpening = true;

  ColumnsForm(Screen screen) {
    this.screen = screen;
  }

  @Override
  public boolean accept(int line, String printed) {
    String text = printed.strip();
    if (takeHeader(text) || (!format.isEmpty() && UNITS_LINE.matcher(text).matches())) {
      return true;
    }
    if (inOpening && NUMBERS.matcher(text).matches()) {
      beforeHeader.put(line, text);
      return true;
    }
    inOpening = false;
    return !format.isEmpty() && takeRow(line, text);
  }

  static boolean hasAmdHeader(String text) {
    return text.contains("GPU ")
        && text.lines().anyMatch(line -> AMD_HEADER.matcher(line.strip()).matches());
  }

  private boolean takeHeader(String text) {
    String found =
        DMON_HEADER.matcher(text).matches()
            ? DMON
            : DCGMI_HEADER.matcher(text).matches()
                ? DCGMI
                : AMD_HEADER.matcher(text).matches() ? AMD : "";
    if (found.isEmpty()) {
      return false;
    }
    names =
        List.of(BLANKS.split(text.replace("#", "").replaceAll(USAGE, "$1_USED $1_TOTAL").strip()));
    // The rows of pmon are processes.
    format = names.contains("pid") ? "" : found;
    // dmon repeats its header, so the tail of its output opens with rows.
    if (format.equals(DMON)) {
      beforeHeader.forEach(this::takeRow);
    }
    beforeHeader.clear();
    inOpening = false;
    return true;
  }

  private boolean takeRow(int line, String text) {
    if (format.equals(DCGMI) && (text.startsWith("GPU-I") || text.startsWith("GPU-CI"))) {
      return true;
    }
    String row =
        format.equals(DCGMI) && text.startsWith("GPU ")
            ? text.substring("GPU ".length()).strip()
            : text;
    boolean shaped =
        format.equals(DMON) ? NUMBERS.matcher(row).matches() : Character.isDigit(row.charAt(0));
    if (!shaped) {
      return false;
    }
    String[] cells = BLANKS.split(format.equals(AMD) ? glued(row) : row);
    // Memory that cannot be read is one N/A under two names.
    boolean lacksMemory =
        format.equals(AMD) && row.endsWith("N/A") && names.get(names.size() - 1).endsWith("_TOTAL");
    if (cells.length != names.size() && !(lacksMemory && cells.length == names.size() - 1)) {
      screen.unread();
      return true;
    }
    Map<String, String> named = new LinkedHashMap<>();
    for (int i = 0; i < cells.length; i++) {
      named.putIfAbsent(names.get(i), cells[i]);
    }
    if (!named.containsKey("Time") && !named.containsKey("TIMESTAMP")) {
      named.remove("Date");
      named.put("timestamp", screen.stampFor(cells[names.indexOf("Date") + 1]));
    }
    screen.add(format, line, named);
    return true;
  }

  /** Makes one cell of each number and its unit, and two of {@code 3.0/191.7 GB}. */
  private static String glued(String row) {
    return LOOSE_UNIT
        .matcher(USED_OF_TOTAL.matcher(row).replaceAll("${unit} ${total}${unit}"))
        .replaceAll("");
  }
}
