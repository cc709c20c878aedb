package dev.servelens.internal.read.telemetry;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Names the columns of {@code nvidia-smi --format=csv,noheader} from their units. Where two columns
 * could be the same thing, neither is named.
 */
final class Headless {
  private static final Pattern WATTS = Pattern.compile("\\d{1,4}\\.\\d\\d W");
  private static final Pattern PERCENT = Pattern.compile("\\d{1,3} %");
  private static final Pattern MIB = Pattern.compile("\\d{1,7} MiB");
  private static final Pattern STAMP = Pattern.compile("\\d{4}/\\d\\d/\\d\\d [\\d:.]{8,12}");
  private static final Pattern INDEX = Pattern.compile("\\d|1[0-5]");
  private static final Pattern UUID = Pattern.compile("GPU-[0-9a-f-]{36}");
  private static final Pattern PRODUCT = Pattern.compile("(?:NVIDIA|Tesla|GeForce|Quadro) .{1,60}");

  private final List<List<String>> rows;
  private final String[] names;

  private Headless(List<List<String>> rows) {
    this.rows = rows;
    this.names = new String[rows.get(0).size()];
    Arrays.fill(names, "");
  }

  static Optional<RowLayout> layoutOf(List<List<String>> sampled) {
    if (sampled.isEmpty()) {
      return Optional.empty();
    }
    // The last row may be cut off.
    List<List<String>> rows = sampled.subList(0, Math.max(1, sampled.size() - 1));
    if (rows.stream().anyMatch(row -> row.size() != rows.get(0).size())) {
      return Optional.empty();
    }
    return Optional.of(new Headless(rows).layout()).filter(RowLayout::hasReadings);
  }

  private RowLayout layout() {
    nameOnly(columns(STAMP), "timestamp");
    nameOnly(columns(UUID), "uuid");
    nameOnly(columns(PRODUCT), "name");
    nameOnly(columns(INDEX).stream().filter(column -> column < 3).toList(), "index");
    List<Integer> watts = columns(WATTS);
    nameOnly(watts.stream().filter(column -> !isConstant(column)).toList(), "power.draw");
    nameOnly(columns(PERCENT), "utilization.gpu");
    List<Integer> memory = columns(MIB);
    nameOnly(memory, "memory.used");
    if (memory.size() == 2 && isConstant(memory.get(1)) && !isConstant(memory.get(0))) {
      names[memory.get(0)] = "memory.used";
      names[memory.get(1)] = "memory.total";
    }
    return new RowLayout(List.of(names));
  }

  private void nameOnly(List<Integer> candidates, String name) {
    if (candidates.size() == 1) {
      names[candidates.get(0)] = name;
    }
  }

  private List<Integer> columns(Pattern shape) {
    return IntStream.range(0, names.length).filter(column -> holds(column, shape)).boxed().toList();
  }

  private boolean holds(int column, Pattern shape) {
    List<String> cells =
        rows.stream().map(row -> row.get(column)).filter(cell -> !cell.startsWith("[")).toList();
    return !cells.isEmpty() && cells.stream().allMatch(cell -> shape.matcher(cell).matches());
  }

  private boolean isConstant(int column) {
    return rows.stream().map(row -> row.get(column)).distinct().count() == 1;
  }
}
