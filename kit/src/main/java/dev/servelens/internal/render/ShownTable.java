package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A table as a page shows it: cut to a length, with the columns that never vary moved into the
 * caption.
 */
public final class ShownTable {
  private static final int FEWEST_COLUMNS = 3;
  private static final int MOST_ITEMS = 6;
  private static final int LONGEST_SPAN = 600;
  private static final int WIDEST_SINGLE_ROW = 6;

  private final Rows all;
  private final Rows body;
  private final Rows constants;

  private ShownTable(Rows all, Rows body, Rows constants) {
    this.all = all;
    this.body = body;
    this.constants = constants;
  }

  /** A column counts as constant only if it is so in the rows that are cut off too. */
  public static ShownTable of(Rows rows, int mostRows) {
    Rows people = rows.forPeople();
    Set<String> moved = constantNames(people);
    return new ShownTable(
        rows,
        people.keep(column -> !moved.contains(column.name())).head(mostRows),
        people.keep(column -> moved.contains(column.name())));
  }

  /** Every row, with no column moved, for output that has no caption. */
  public static ShownTable whole(Rows rows) {
    return new ShownTable(rows, rows.forPeople(), rows.keep(column -> false));
  }

  private static Set<String> constantNames(Rows rows) {
    Set<String> names = new HashSet<>();
    List<Column> columns = rows.columns();
    for (int i = columns.size() - 1; i >= 0 && rows.size() > 1; i--) {
      if (columns.size() - names.size() > FEWEST_COLUMNS && rows.isConstant(i)) {
        names.add(columns.get(i).name());
      }
    }
    return names;
  }

  public Message title() {
    return all.title();
  }

  public List<Column> columns() {
    return body.columns();
  }

  public int size() {
    return body.size();
  }

  /** Whether it is one wide row, which reads better as a list of names and values. */
  public boolean isRecord() {
    return all.size() == 1 && columns().size() > WIDEST_SINGLE_ROW;
  }

  /** Whether the column holds numbers, which are set flush right. */
  public boolean isNumeric(int column) {
    return switch (columns().get(column).type()) {
      case NUMBER, INTEGER -> true;
      case SETTING ->
          IntStream.range(0, size())
              .mapToObj(row -> body.value(row, column))
              .allMatch(value -> value == null || value instanceof Number);
      default -> false;
    };
  }

  /** A cell's text; empty when the value is missing. */
  public List<Span> cell(Words words, int row, int column) {
    Object value = body.value(row, column);
    if (value == null) {
      return List.of();
    }
    if (value instanceof Number || value instanceof Boolean) {
      Span.Kind kind = value instanceof Number ? Span.Kind.FIGURE : Span.Kind.TEXT;
      return List.of(new Span(words.cell(body, row, column), kind, List.of()));
    }
    List<Span> spans = new ArrayList<>();
    for (Span span : words.spans(sentence(value))) {
      spans.add(
          new Span(Printable.clipped(span.text(), LONGEST_SPAN), span.kind(), span.origins()));
    }
    return spans;
  }

  public Tone tone(int row, int column) {
    return body.value(row, column) instanceof Coded coded ? coded.tone() : Tone.NEUTRAL;
  }

  /** Where a cell was read; a measured number with no origin of its own has that of its row. */
  public List<Origin> origins(int row, int column) {
    return all.places(row, all.indexOf(columns().get(column).name()));
  }

  /** The sentence that states the constant columns, if there are any. */
  public Optional<Message> sameThroughout(Words words) {
    List<Message> values = new ArrayList<>();
    for (int i = 0; i < constants.columns().size(); i++) {
      values.add(
          Message.of("page.constant")
              .with("name", constants.columns().get(i).label())
              .with("value", constant(words, i)));
    }
    return values.isEmpty()
        ? Optional.empty()
        : Optional.of(Message.of("page.same_throughout").with("values", values));
  }

  /** What the reader must know about rows that are not shown. */
  public Optional<Message> note() {
    if (all.isEmpty()) {
      return Optional.of(Message.of("page.no_rows"));
    }
    return size() == all.size()
        ? Optional.empty()
        : Optional.of(
            Message.of("page.rows_cut")
                .with("shown", size())
                .with("total", all.size())
                .with("command", "--format csv"));
  }

  private Object constant(Words words, int index) {
    Column column = constants.columns().get(index);
    Object value = Objects.requireNonNull(constants.value(0, index));
    if (value instanceof Number number && column.type() == Column.Type.NUMBER) {
      List<Origin> origins =
          IntStream.range(0, size())
              .boxed()
              .flatMap(row -> constants.origins(row, index).stream())
              .distinct()
              .toList();
      return new Quantity(number.doubleValue(), column.unit(), origins);
    }
    if (!(value instanceof Number || value instanceof Boolean)) {
      return sentence(value);
    }
    String text = words.cell(column, value);
    return column.unit().hasSymbol()
        ? Message.of("page.with_unit").with("value", text).with("unit", column.unit())
        : text;
  }

  private static Message sentence(Object value) {
    if (value instanceof List<?> items && items.size() > MOST_ITEMS) {
      return Message.of("page.more_items")
          .with("items", items.subList(0, MOST_ITEMS - 1))
          .with("n", items.size() - MOST_ITEMS + 1);
    }
    return Message.of("vocab.verbatim").with("text", value);
  }
}
