package dev.servelens.internal.render.html;

import dev.servelens.internal.render.layout.SetColumn;
import java.util.Set;
import java.util.TreeSet;

/**
 * The style rules that keep a page's tables whole. Each column is given the least width that it
 * needs, and a table whose columns together need more than there is turns each row into a card.
 */
final class Reflow {
  /** On both sides of a cell together, in ems, as the style sheet has it. */
  private static final double PADDING = 1;

  /** For a face with wider digits than usual. */
  private static final double ALLOWANCE = 1.06;

  private static final double BADGE = 1;
  private static final int STEP = 2;
  private static final int WIDE = 60;
  private static final int WIDEST = 76;

  private final Set<Integer> columns = new TreeSet<>();
  private final Set<Integer> tables = new TreeSet<>();

  /**
   * The least width of a column, in half ems.
   *
   * @param padded the ems that its widest number takes once the decimal points are lined up
   */
  static int need(SetColumn column, double padded) {
    double text = Math.max(column.least(), padded);
    return (int) Math.ceil(2 * (text * ALLOWANCE + PADDING + (column.hasTones() ? BADGE : 0)));
  }

  /** A wide table is set in smaller type, so that it stays a table on paper and on a laptop. */
  static String boxClass(int need) {
    return need > 2 * WIDEST ? "grid many most" : need > 2 * WIDE ? "grid many" : "grid";
  }

  String columnClass(int need) {
    columns.add(need);
    return "m" + need;
  }

  String tableClass(int need) {
    int ems = STEP * (need / 2 / STEP + 1);
    tables.add(ems);
    return "w" + ems;
  }

  /** The rules for all tables so far. */
  String css() {
    StringBuilder css = new StringBuilder();
    columns.forEach(need -> css.append(".m" + need + "{min-width:" + need / 2.0 + "em}\n"));
    String cards = Html.asset("cards.css");
    tables.forEach(
        ems ->
            css.append("@container (width < " + ems + "em){table.w" + ems + "{" + cards + "}}\n"));
    return css.toString();
  }
}
