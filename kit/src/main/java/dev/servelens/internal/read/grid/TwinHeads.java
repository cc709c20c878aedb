package dev.servelens.internal.read.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells apart the columns of a table of results that are all headed "t/s" or the like. */
public final class TwinHeads {
  private static final Pattern SPEED = Pattern.compile("(?i)(?:tok(?:ens?)?|t)/s");
  private static final Pattern RATIO = Pattern.compile("(?i)speed.?up");
  private static final double SAME_WITHIN = 0.01;

  private TwinHeads() {}

  /** Two whose ratio is the table's speed-up are "before" and "after"; others get their places. */
  public static Row named(Row header, List<Row> rows) {
    int[] twins = where(header, SPEED);
    if (twins.length < 2) {
      return header;
    }
    List<String> names = new ArrayList<>(header.cells());
    boolean change = isChange(header, rows);
    for (int i = 0; i < twins.length; i++) {
      String name = change ? (i == 0 ? "before" : "after") : "column " + (i + 1);
      names.set(twins[i], header.cell(twins[i]) + " (" + name + ")");
    }
    return new Row(header.line(), names, header.columns());
  }

  /** Whether there are two such columns, and most rows' speed-up is the second over the first. */
  public static boolean isChange(Row header, List<Row> rows) {
    int[] twins = where(header, SPEED);
    int[] ratio = where(header, RATIO);
    return twins.length == 2
        && ratio.length == 1
        && rows.stream()
                    .mapToDouble(
                        row ->
                            number(row, twins[1]) / number(row, twins[0]) / number(row, ratio[0]))
                    .filter(share -> Math.abs(share - 1) < SAME_WITHIN)
                    .count()
                * 2
            > rows.size();
  }

  private static int[] where(Row header, Pattern name) {
    return IntStream.range(0, header.cells().size())
        .filter(at -> name.matcher(header.cell(at)).matches())
        .toArray();
  }

  private static double number(Row row, int at) {
    return CellNumber.leading(row.cell(at));
  }
}
