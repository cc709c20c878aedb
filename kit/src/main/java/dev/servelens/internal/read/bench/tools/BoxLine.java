package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a printed table's line, be it drawn with bars or with box characters. */
final class BoxLine {
  private static final Pattern BAR = Pattern.compile("[|│┃]");
  private static final Pattern RULE = Pattern.compile("[-:= +|]*+");

  private BoxLine() {}

  /** The cells between the first bar and the last; none if the line is not a row. */
  static Row of(Line line) {
    String text = line.text();
    if (text.indexOf('|') < 0 && text.indexOf('│') < 0 && text.indexOf('┃') < 0) {
      return new Row(line.number(), List.of());
    }
    String[] parts = BAR.split(text, -1);
    List<String> cells = new ArrayList<>();
    for (int i = 1; i < parts.length - 1; i++) {
      cells.add(parts[i].replace("**", "").replace("`", "").replace('\u00a0', ' ').strip());
    }
    return new Row(line.number(), cells);
  }

  /** Whether the row is the rule under a Markdown table's header. */
  static boolean isRule(Row row) {
    return row.cell(0).contains("-")
        && row.cells().stream().allMatch(cell -> RULE.matcher(cell).matches());
  }
}
