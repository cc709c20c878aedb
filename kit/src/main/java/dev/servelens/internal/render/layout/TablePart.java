package dev.servelens.internal.render.layout;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * As many of a table's columns as fit across a sheet of paper.
 *
 * @param widths each column's, in points and with its padding
 * @param typeSize in points
 */
public record TablePart(List<SetColumn> columns, List<Double> widths, double typeSize) {
  /** On each side of a cell, in points. */
  public static final double PADDING = 3;

  private static final List<Double> TYPE_SIZES = List.of(8.5, 8.0, 7.5, 7.0);
  private static final double INDENT = 5;
  private static final double SIZE_WHEN_PARTED = 7.5;

  /** A table with little in it is widened to this share of the page. */
  private static final double NARROWEST = 0.6;

  /**
   * The whole table in the largest type that fits or, if none does, its parts. Those all open with
   * the row's number and the first column, so that a row can be followed from one to the next.
   */
  public static List<TablePart> of(List<SetColumn> columns) {
    for (double size : TYPE_SIZES) {
      if (least(columns, size) <= Paper.WIDTH) {
        return List.of(spread(columns, size));
      }
    }
    List<SetColumn> keys = List.of(numbers(columns.get(0).cells().size()), columns.get(0));
    List<SetColumn> rest = columns.subList(1, columns.size());
    double room = Paper.WIDTH - least(keys, SIZE_WHEN_PARTED);
    double share = least(rest, SIZE_WHEN_PARTED) / Math.ceil(least(rest, SIZE_WHEN_PARTED) / room);
    List<TablePart> parts = new ArrayList<>();
    for (int from = 0; from < rest.size(); ) {
      int to = from + 1;
      while (to < rest.size()
          && least(rest.subList(from, to), SIZE_WHEN_PARTED) < share
          && least(rest.subList(from, to + 1), SIZE_WHEN_PARTED) <= room) {
        to++;
      }
      List<SetColumn> part = Stream.concat(keys.stream(), rest.subList(from, to).stream()).toList();
      parts.add(spread(part, SIZE_WHEN_PARTED));
      from = to;
    }
    return parts;
  }

  public int size() {
    return columns.get(0).cells().size();
  }

  /** The further room before a column's text, which keeps it from a number set flush right. */
  public double indent(int column) {
    return column > 0 && !columns.get(column).numeric() ? INDENT : 0;
  }

  /** Whether it should be kept on one page. */
  public boolean isShort() {
    return size() <= Block.MOST_ROWS_UNFOLDED;
  }

  public double width() {
    return widths.stream().mapToDouble(Double::doubleValue).sum();
  }

  /** How many lines its headings and its rows take together. */
  int lines() {
    int lines = tallest(column -> column.name() + "\n" + column.unit());
    for (int row = 0; row < size(); row++) {
      int at = row;
      lines += tallest(column -> column.cells().get(at));
    }
    return lines;
  }

  private int tallest(Function<SetColumn, String> text) {
    return IntStream.range(0, columns.size())
        .map(
            i ->
                TextExtent.lines(
                    text.apply(columns.get(i)), (widths.get(i) - indent(i)) / typeSize))
        .max()
        .orElse(1);
  }

  private static SetColumn numbers(int rows) {
    List<String> numbers = IntStream.rangeClosed(1, rows).mapToObj(Integer::toString).toList();
    return new SetColumn("#", "", true, numbers, Collections.nCopies(rows, Tone.NEUTRAL));
  }

  private static double least(List<SetColumn> columns, double size) {
    return columns.stream().mapToDouble(column -> least(column, size)).sum();
  }

  private static double least(SetColumn column, double size) {
    return column.least() * size + 2 * PADDING + (column.numeric() ? 0 : INDENT);
  }

  /** Gives the spare room to the columns that would wrap, and what is then left to all alike. */
  private static TablePart spread(List<SetColumn> columns, double size) {
    double least = least(columns, size);
    double wanted = columns.stream().mapToDouble(each -> (each.most() - each.least()) * size).sum();
    double granted = Math.min(wanted, Math.max(0, Paper.WIDTH - least));
    double aired = Math.max(NARROWEST * Paper.WIDTH, least + granted + size * columns.size());
    double air = Math.max(0, Math.min(Paper.WIDTH, aired) - least - granted) / columns.size();
    double share = wanted > 0 ? granted / wanted : 0;
    List<Double> widths =
        columns.stream()
            .map(each -> least(each, size) + share * (each.most() - each.least()) * size + air)
            .toList();
    return new TablePart(columns, widths, size);
  }
}
