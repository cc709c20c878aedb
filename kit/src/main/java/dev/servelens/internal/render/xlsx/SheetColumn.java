package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One column of a table as a sheet shows it, fitted to a sample of its cells. */
final class SheetColumn {
  private static final int SAMPLED_ROWS = 200;
  private static final int NARROWEST = 9;
  private static final int WIDEST = 60;
  private static final int USUAL_FOR_HEADING = 14;
  private static final int WIDEST_FOR_HEADING = 26;
  private static final int ROOM_FOR_FILTER = 4;
  private static final double SMALLEST_FIXED = 0.01;

  private final Rows rows;
  private final int index;
  private final Column column;
  private final Wording wording;
  private final Map<Coded, Entry> labels = new HashMap<>();
  private final List<Object> sample = new ArrayList<>();
  private final Look numbers;

  SheetColumn(Rows rows, int index, Wording wording) {
    this.rows = rows;
    this.index = index;
    this.column = rows.columns().get(index);
    this.wording = wording;
    int count = Math.min(rows.size(), SAMPLED_ROWS);
    for (long i = 0; i < count; i++) {
      Optional.ofNullable(rows.value((int) (i * (rows.size() - 1) / Math.max(1, count - 1)), index))
          .ifPresent(sample::add);
    }
    double smallest =
        sample.stream()
            .mapToDouble(value -> value instanceof Number n ? Math.abs(n.doubleValue()) : 0)
            .filter(size -> size != Math.rint(size))
            .min()
            .orElse(0);
    numbers = column.type() == Column.Type.NUMBER ? Look.of(column.unit(), smallest) : Look.EXACT;
  }

  Entry heading() {
    Message label =
        column.type() == Column.Type.TIME
            ? Message.of("book.utc").with("name", column.label())
            : column.label();
    boolean numeric = !sample.isEmpty() && sample.stream().allMatch(Number.class::isInstance);
    return Entry.text(
        wording.lines(words -> words.heading(label, column.unit())),
        numeric ? Look.RIGHT_HEADER : Look.HEADER);
  }

  /** In characters. */
  int width() {
    int cells =
        sample.stream()
            .distinct()
            .mapToInt(value -> entryOf(value).width() + (value instanceof Number ? 2 : 3))
            .max()
            .orElse(0);
    int own = heading().width();
    int heading =
        Math.min(
            own + ROOM_FOR_FILTER,
            Math.max(USUAL_FOR_HEADING, Math.min(WIDEST_FOR_HEADING, own / 2 + ROOM_FOR_FILTER)));
    // A mark may come to say any outcome.
    int marks =
        column.formula() instanceof Column.Formula.PassMark
            ? entryOf(Target.Outcome.NO_DATA).width() + 2
            : 0;
    return Math.max(Math.max(NARROWEST, marks), Math.min(WIDEST, Math.max(cells, heading)));
  }

  /** Null for a missing value, which stays an empty cell. */
  @Nullable Entry entry(int row) {
    Object value = rows.value(row, index);
    return value == null ? null : entryOf(value);
  }

  private Entry entryOf(Object value) {
    if (value instanceof String text) {
      return Entry.text(text, Look.TEXT);
    } else if (value instanceof Number number) {
      return Entry.number(number, look(number.doubleValue()));
    } else if (value instanceof Moment moment) {
      return Entry.time(moment);
    } else if (value instanceof Boolean) {
      return new Entry(value, Look.EXACT);
    } else if (value instanceof Coded coded) {
      return labels.computeIfAbsent(
          coded,
          key ->
              Entry.text(
                  wording.inline(words -> words.text(key.label())),
                  Look.of(key.tone(), Look.TEXT)));
    }
    if (value instanceof List<?> items && items.stream().allMatch(String.class::isInstance)) {
      return Entry.text(
          items.stream().map(String::valueOf).collect(Collectors.joining("; ")), Look.UNWRAPPED);
    }
    Entry text = Entry.text(wording.compact(words -> words.cell(column, value)), Look.TEXT);
    return value instanceof Message && text.width() > WIDEST
        ? new Entry(text.value(), Look.WRAPPED)
        : text;
  }

  /** The column's format, unless it would show this number as a rounder one or as zero. */
  private Look look(double value) {
    double size = Math.abs(value);
    if (column.type() != Column.Type.NUMBER) {
      return column.type() == Column.Type.INTEGER && column.unit().hasSymbol()
          ? Look.WHOLE
          : Look.EXACT;
    } else if (size >= 10 || size == Math.rint(size)) {
      return numbers;
    }
    Look own = Look.of(column.unit(), size);
    if (own == Look.THREE_DECIMALS && size < SMALLEST_FIXED) {
      return Look.TINY;
    }
    return own.compareTo(numbers) > 0 ? own : numbers;
  }
}
