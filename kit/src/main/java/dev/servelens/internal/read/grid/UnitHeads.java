package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Engines;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names the columns that only a unit or a neighbour explains. */
final class UnitHeads {
  private static final Pattern WITH_UNIT =
      Pattern.compile("(?<name>[^()]{1,40}?) ?\\((?<unit>[^()]{1,20})\\)");
  private static final Pattern IDLE =
      Pattern.compile(
          "(?i)(?:(?:primary|main|headline|key) )?(?:metric|result|figure|performance|measured)");

  private static final Pattern CENTRE =
      Pattern.compile("(?i)\\b(?:mean|avg|average|median|p50)\\b|平均");
  private static final Pattern MODEL = Pattern.compile("(?i)model|quant\\w*+|gguf|模型|量化.{0,2}|架构");
  private static final Pattern SIZE = Pattern.compile("(?i)(?:file |disk )?size|(?:文件)?大小|体积");

  private UnitHeads() {}

  static GridTable named(GridTable table, Headings headings) {
    return ofModels(
        ofSpreads(byCells(underEngines(table, headings), headings), headings), headings);
  }

  /** After "mean tok/s", a bare "std" or "p95" is that speed's. */
  private static GridTable ofSpreads(GridTable table, Headings headings) {
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    String speed = "";
    for (int i = 0; i < heads.size(); i++) {
      String name = table.names().get(i);
      Matcher centre = CENTRE.matcher(name);
      if (heads.get(i).size() == 1
          && !speed.isEmpty()
          && Headings.statOf(heads.get(i).get(0)).isPresent()
          && headings.meaningOf(name).unit().isEmpty()
          && !headings.meaningOf(name).isMeasured()
          && table.column(i).stream()
              .allMatch(cell -> cell.value().isNumber() || !cell.isAmount())) {
        heads.set(i, List.of(heads.get(i).get(0).holding(name + " " + speed)));
      } else {
        boolean rate =
            headings.meaningOf(name).isTelling()
                && !headings.meaningOf(name).name().endsWith("_ms");
        speed = rate && centre.find() ? centre.replaceFirst("").strip() : "";
      }
    }
    return table.with(heads, table.rows());
  }

  /** In a table of models, a "size" in gigabytes is that of the weights. */
  private static GridTable ofModels(GridTable table, Headings headings) {
    List<String> names = table.names();
    if (!headings.isInProse() || names.stream().noneMatch(MODEL.asMatchPredicate())) {
      return table;
    }
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    for (int i = 1; i < heads.size(); i++) {
      if (SIZE.matcher(names.get(i)).matches()
          && table.column(i).stream().anyMatch(cell -> cell.text().matches(".*\\d ?Gi?B *"))) {
        heads.set(i, List.of(heads.get(i).get(0).holding("model size")));
      }
    }
    return table.with(heads, table.rows());
  }

  /** A column of "41 tok/s" under "Result" is the table's speed, unless another names one. */
  private static GridTable byCells(GridTable table, Headings headings) {
    List<String> names = table.names();
    if (table.heads().stream().flatMap(List::stream).anyMatch(headings::isMetric)) {
      return table;
    }
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    for (int i = 1; i < heads.size(); i++) {
      if (!IDLE.matcher(names.get(i)).matches()) {
        continue;
      }
      Set<String> units =
          table.column(i).stream()
              .filter(cell -> cell.value().isPresent())
              .map(cell -> CellNumber.of(cell.value()).unit())
              .collect(Collectors.toSet());
      if (table.rows().size() > 1
          && units.size() == 1
          && units.stream().allMatch(unit -> headings.meaningOf(unit).isTelling())
          && table.column(0).stream().noneMatch(headings::isName)) {
        heads.set(i, List.of(heads.get(i).get(0).holding(units.iterator().next())));
      }
    }
    return table.with(heads, table.rows());
  }

  /** Beside "vLLM (tok/s)", each other name over that unit is a variant too. */
  private static GridTable underEngines(GridTable table, Headings headings) {
    List<Matcher> parts = table.names().stream().map(WITH_UNIT::matcher).toList();
    Set<String> units =
        parts.stream()
            .filter(
                part ->
                    part.matches()
                        && Engines.isKnown(part.group("name"))
                        && !headings.meaningOf(part.group()).isMeasured()
                        && headings.meaningOf(part.group("unit")).isTelling())
            .map(part -> part.group("unit"))
            .collect(Collectors.toSet());
    List<List<GridCell>> heads = new ArrayList<>(table.heads());
    for (int i = 0; i < heads.size(); i++) {
      Matcher part = parts.get(i);
      if (heads.get(i).size() == 1
          && part.matches()
          && units.contains(part.group("unit"))
          && !headings.meaningOf(part.group()).isMeasured()) {
        GridCell head = heads.get(i).get(0);
        heads.set(i, List.of(head.holding(part.group("name")), head.holding(part.group("unit"))));
      }
    }
    return table.with(heads, table.rows());
  }
}
