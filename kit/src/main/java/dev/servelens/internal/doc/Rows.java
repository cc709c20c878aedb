package dev.servelens.internal.doc;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable table whose cells are computed when asked for, so that a view of a million samples
 * costs no memory.
 *
 * <pre>{@code
 * Rows.of("runs", title, runs).add(Columns.RUN, Run::id).build();
 * }</pre>
 */
public final class Rows {
  /**
   * Gives a column's cell for an item. Null, NaN and an empty optional are missing; a {@link
   * Figure}, {@link Quantity} or {@link Sourced} also carries origins.
   */
  @FunctionalInterface
  public interface Cell<T> {
    @Nullable Object of(T item);
  }

  private final String name;
  private final Message title;
  private final int size;
  private final List<Column> columns;
  private final List<Cell<Integer>> cells;

  private Rows(
      String name, Message title, int size, List<Column> columns, List<Cell<Integer>> cells) {
    this.name = name;
    this.title = title;
    this.size = size;
    this.columns = List.copyOf(columns);
    this.cells = List.copyOf(cells);
  }

  /** Starts a table with a row per item; the list is not copied and must not change. */
  public static <T> Builder<T> of(String name, Message title, List<T> items) {
    return new Builder<>(name, title, items, new LinkedHashMap<>());
  }

  public String name() {
    return name;
  }

  public Message title() {
    return title;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public List<Column> columns() {
    return columns;
  }

  /** The position of the column with this name, or -1. */
  public int indexOf(String column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equals(column)) {
        return i;
      }
    }
    return -1;
  }

  /** The bare value: no optional, quantity, figure or NaN. Null when missing. */
  public @Nullable Object value(int row, int column) {
    return bare(cells.get(column).of(row));
  }

  /** The value that {@link #value(int, int)} gives for a cell. */
  public static @Nullable Object bare(@Nullable Object given) {
    Object cell = present(given);
    if (cell instanceof Sourced sourced) {
      cell = sourced.value();
    } else if (cell instanceof Quantity quantity) {
      cell = quantity.value();
    } else if (cell instanceof Figure figure) {
      cell = figure.value();
    }
    boolean missing =
        (cell instanceof Double number && number.isNaN())
            || "".equals(cell)
            || (cell instanceof List<?> list && list.isEmpty());
    return missing ? null : cell;
  }

  /** As {@link #value(int, int)}; null too when there is no such column. */
  public @Nullable Object value(int row, String column) {
    int index = indexOf(column);
    return index < 0 ? null : value(row, index);
  }

  /** Where the cell's value was read; empty for a label or a prediction. */
  public List<Origin> origins(int row, int column) {
    Object cell = present(cells.get(column).of(row));
    if (cell instanceof Sourced sourced) {
      return sourced.origins();
    }
    if (cell instanceof Quantity quantity) {
      return quantity.origins();
    }
    return cell instanceof Figure figure ? List.of(figure.origin()) : List.of();
  }

  /** As {@link #origins}, where a measured number with none of its own has that of its row. */
  public List<Origin> places(int row, int column) {
    List<Origin> own = origins(row, column);
    if (own.isEmpty()
        && columns.get(column).type() == Column.Type.NUMBER
        && value(row, column) != null
        && value(row, "file") instanceof String file) {
      return List.of(Origin.of(file, value(row, "line") instanceof Number n ? n.intValue() : 0));
    }
    return own;
  }

  /** Whether the column is missing in every row. */
  public boolean isBlank(int column) {
    return IntStream.range(0, size).allMatch(row -> value(row, column) == null);
  }

  /** Whether the column has one value, or none, throughout. */
  public boolean isConstant(int column) {
    return IntStream.range(1, size)
        .allMatch(row -> Objects.equals(value(row, column), value(0, column)));
  }

  /** These rows, in the order given. */
  public Rows select(int[] rows) {
    int[] chosen = rows.clone();
    List<Cell<Integer>> moved = new ArrayList<>();
    for (Cell<Integer> cell : cells) {
      moved.add(row -> cell.of(chosen[row]));
    }
    return new Rows(name, title, chosen.length, columns, moved);
  }

  public Rows head(int count) {
    return size <= count ? this : new Rows(name, title, count, columns, cells);
  }

  public Rows keep(Predicate<Column> wanted) {
    return withColumns(
        IntStream.range(0, columns.size())
            .boxed()
            .filter(i -> wanted.test(columns.get(i)))
            .toList());
  }

  /** Every column, with those that people are shown in front. */
  public Rows detailsLast() {
    return withColumns(
        IntStream.range(0, columns.size())
            .boxed()
            .sorted(Comparator.comparing(i -> columns.get(i).detail()))
            .toList());
  }

  private Rows withColumns(List<Integer> positions) {
    return new Rows(
        name,
        title,
        size,
        positions.stream().map(columns::get).toList(),
        positions.stream().map(cells::get).toList());
  }

  /** What people are shown: no detail column, and none that is missing throughout. */
  public Rows forPeople() {
    return keep(column -> !column.detail() && (size == 0 || !isBlank(indexOf(column.name()))));
  }

  /** These rows with each column changed, and each cell that is not missing changed when read. */
  Rows rewritten(UnaryOperator<Column> column, UnaryOperator<Object> value) {
    List<Cell<Integer>> changed = new ArrayList<>();
    for (Cell<Integer> cell : cells) {
      changed.add(
          row -> {
            Object old = present(cell.of(row));
            return old == null ? null : value.apply(old);
          });
    }
    return new Rows(name, title, size, columns.stream().map(column).toList(), changed);
  }

  /** These rows with one more column. */
  public Rows with(Column column, Cell<Integer> cell) {
    return new Rows(
        name,
        title,
        size,
        Stream.concat(columns.stream(), Stream.of(column)).toList(),
        Stream.concat(cells.stream(), Stream.of(cell)).toList());
  }

  public Rows named(String other) {
    return new Rows(other, title, size, columns, cells);
  }

  public Rows titled(Message other) {
    return new Rows(name, other, size, columns, cells);
  }

  private static @Nullable Object present(@Nullable Object cell) {
    if (cell instanceof Optional<?> optional) {
      return optional.orElse(null);
    }
    if (cell instanceof OptionalDouble number) {
      return number.isPresent() ? Double.valueOf(number.getAsDouble()) : null;
    }
    return cell;
  }

  /** Adds columns one by one. */
  public static final class Builder<T> {
    private final String name;
    private final Message title;
    private final List<T> items;
    private final Map<String, Filled> columns;

    private record Filled(Column column, Cell<Integer> cell) {}

    private Builder(String name, Message title, List<T> items, Map<String, Filled> columns) {
      this.name = name;
      this.title = title;
      this.items = items;
      this.columns = columns;
    }

    /** A builder of the same table, whose next cells are read from one part of each item. */
    public <U> Builder<U> via(Function<T, U> part) {
      return new Builder<>(name, title, items.stream().map(part).toList(), columns);
    }

    public List<T> items() {
      return items;
    }

    public Builder<T> add(Column column, Cell<T> cell) {
      Filled filled = new Filled(column, row -> cell.of(items.get(row)));
      if (columns.putIfAbsent(column.name(), filled) != null) {
        throw new IllegalArgumentException("table " + name + " has two columns " + column.name());
      }

      return this;
    }

    /** Adds a column that the user named, unless the table has one of that name. */
    public Builder<T> addUnlessTaken(Column column, Cell<T> cell) {
      return columns.containsKey(column.name()) ? this : add(column, cell);
    }

    /** Adds the columns {@code file} and {@code line}. */
    public Builder<T> addOrigin(Function<T, Origin> origin) {
      add(Column.text("file", "vocab.file"), item -> origin.apply(item).file());
      return add(
          Column.integer("line", "vocab.line"),
          item ->
              origin.apply(item).line() > 0 ? Integer.valueOf(origin.apply(item).line()) : null);
    }

    /**
     * Adds a column for each setting that any item has. Trivia are details, and so are flags
     * outside the vocabulary that never vary.
     */
    public Builder<T> addSettings(Function<T, Settings> settings) {
      List<Settings> all = items.stream().map(settings).toList();
      Set<String> varying = new HashSet<>(Settings.varying(all));
      for (String setting : Settings.namesIn(all)) {
        boolean detail =
            !Setting.isTag(setting)
                && (Setting.partOf(setting) == Setting.Part.TRIVIA
                    || !(varying.contains(setting) || Setting.isCanonical(setting)));
        addSetting(Column.setting(setting).asDetail(detail), settings);
      }
      return this;
    }

    /** Adds one setting's column, with the origin of each value. */
    public Builder<T> addSetting(Column column, Function<T, Settings> settings) {
      return add(column, item -> settings.apply(item).entry(column.name()).map(Sourced::of));
    }

    /** A tag's column has the name that the user gave it, unless the table has such a column. */
    private Column shown(Column column) {
      String bare = Setting.bare(column.name());
      return Setting.isTag(column.name()) && !columns.containsKey(bare)
          ? column.named(bare)
          : column;
    }

    public Rows build() {
      List<Column> all = columns.values().stream().map(Filled::column).map(this::shown).toList();
      List<Cell<Integer>> cells = columns.values().stream().map(Filled::cell).toList();
      return new Rows(name, title, items.size(), all, cells);
    }
  }
}
