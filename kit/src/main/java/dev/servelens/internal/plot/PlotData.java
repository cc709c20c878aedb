package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;

/** What a plot draws, and a formula is fitted to: a study's points or a table's rows. */
public interface PlotData {
  /** One point or row, whose columns are asked for by the names that {@link #column} gave. */
  interface Item {
    Optional<Object> value(String name);

    List<Origin> origins(String name);

    default Interval interval(String name) {
      return Interval.UNKNOWN;
    }

    /** For a single run or request, the point that it is of. */
    default Optional<Cell> cell() {
      return Optional.empty();
    }

    /** Whether it lost requests. */
    default boolean failed() {
      return false;
    }

    /** NaN when it is missing; text is refused. */
    default double number(String name) {
      return value(name)
          .map(
              each ->
                  each instanceof Moment time
                      ? (double) time.millis()
                      : Expression.number(name, each))
          .orElse(Double.NaN);
    }
  }

  /**
   * Items that belong together, with at most one at each place.
   *
   * @param name what sets them apart from the others; empty when there are no others
   */
  record Strand(String name, List<Item> items) {}

  /** Refuses a name that is no column, or one with no value. */
  Column column(String name);

  boolean knows(String name);

  /** What a user who names no y most likely wants to see. */
  Optional<String> usualY();

  Optional<String> usualX();

  /** The points, with repeats as one, unless some of these columns part them. */
  List<Item> points(List<String> columns, String y, List<Message> notes);

  /** The single values that count. */
  List<Item> values(String column, List<Message> notes);

  /**
   * Parts or merges points, so that no two are drawn in one place and no line joins unlike ones.
   *
   * @param axes the columns that place a point, x first
   * @param others those of its colour and its panel
   * @param joined whether lines will join them
   */
  List<Strand> strands(
      List<Item> points,
      List<String> axes,
      List<String> others,
      boolean joined,
      List<Message> notes);

  /** Which way a column improves. */
  Direction direction(String column);

  /** Says so if these points should not be ranked together. */
  default Optional<Message> unlike(List<Item> points) {
    return Optional.empty();
  }

  /** The data that has this column over time. */
  TableData timed(String column);

  /** The columns that a timeline shows unless told. */
  List<String> usualSamples();
}
