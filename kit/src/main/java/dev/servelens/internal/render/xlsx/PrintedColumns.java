package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses the columns of a table that can be read on one page's width. */
final class PrintedColumns {
  /** In characters; a wider page would be printed at less than about six points. */
  static final int WIDEST = 225;

  /** What says where a row came from, and not what was measured. */
  private static final Set<String> PROVENANCE =
      Set.of("label", "tool", "linked_by", "file", "line");

  private PrintedColumns() {}

  /**
   * The positions of those that people are shown. While they are too wide it leaves out settings
   * that never vary, then where the rows came from, then the settings that a configuration's name
   * stands for, then the last.
   *
   * @param printed the rows that are printed
   */
  static List<Integer> of(Rows printed, IntUnaryOperator width) {
    List<Column> columns = printed.columns();
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(i -> isShown(columns.get(i)) && !printed.isBlank(i))
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    List<IntPredicate> dispensable =
        List.of(
            i ->
                printed.size() > 1
                    && columns.get(i).type() == Column.Type.SETTING
                    && printed.isConstant(i),
            i -> PROVENANCE.contains(columns.get(i).name()),
            i ->
                columns.get(i).type() == Column.Type.SETTING
                    && Setting.isOfServer(columns.get(i).name())
                    && printed.indexOf("config") >= 0);
    BooleanSupplier tooWide = () -> kept.stream().mapToInt(width::applyAsInt).sum() > WIDEST;
    for (IntPredicate next : dispensable) {
      if (tooWide.getAsBoolean()) {
        kept.removeIf(next::test);
      }
    }
    while (tooWide.getAsBoolean()) {
      kept.remove(kept.size() - 1);
    }
    return kept.isEmpty() ? List.of(0) : kept;
  }

  /** A mark is not printed without the limit that it now follows. */
  private static boolean isShown(Column column) {
    return !column.detail()
        || (column.formula() instanceof Column.Formula.OfLimit
            && column.type() == Column.Type.TEXT);
  }
}
