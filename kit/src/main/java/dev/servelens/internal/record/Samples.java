package dev.servelens.internal.record;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A start's periodic statistics lines in primitive columns, one row a printed line. */
public final class Samples {
  public static final Samples EMPTY = new Builder().build(Moment.Clock.ELAPSED);

  /** The time of a line that has none. */
  public static final long NO_TIME = Long.MIN_VALUE;

  /** A column. Shares are 0..1, and what a line does not print is NaN. */
  public enum Field {
    OUTPUT_TPS,
    INPUT_TPS,
    RUNNING,
    WAITING,
    KV_USAGE,
    CACHE_HIT_RATE,
    /** The data-parallel engine that printed the line. */
    ENGINE,
    SPEC_ACCEPT_RATE,
    SPEC_ACCEPT_LENGTH
  }

  private final int size;
  private final int[] lines;
  private final long[] times;
  private final Map<Field, double[]> columns;
  private final Moment.Clock clock;

  private Samples(
      int size, int[] lines, long[] times, Map<Field, double[]> columns, Moment.Clock clock) {
    this.size = size;
    this.lines = lines;
    this.times = times;
    this.columns = columns;
    this.clock = clock;
  }

  public int size() {
    return size;
  }

  public int line(int row) {
    return lines[row];
  }

  public @Nullable Moment time(int row) {
    return times[row] == NO_TIME ? null : new Moment(times[row], clock);
  }

  /** The value, or NaN. */
  public double value(Field field, int row) {
    double[] column = columns.get(field);
    return column == null ? Double.NaN : column[row];
  }

  public OptionalDouble max(Field field) {
    double greatest = Double.NEGATIVE_INFINITY;
    for (double value : columns.getOrDefault(field, new double[0])) {
      greatest = value > greatest ? value : greatest;
    }
    return Double.isInfinite(greatest) ? OptionalDouble.empty() : OptionalDouble.of(greatest);
  }

  /** These samples with a real year; see {@link Moment#inYear}. */
  public Samples inYear(int year) {
    if (clock != Moment.Clock.NO_YEAR) {
      return this;
    }
    long[] dated =
        Arrays.stream(times)
            .map(time -> time == NO_TIME ? time : new Moment(time, clock).inYear(year).millis())
            .toArray();
    return new Samples(size, lines, dated, columns, Moment.Clock.ABSOLUTE);
  }

  /** Appends rows; a column that is never set takes no memory. */
  public static final class Builder {
    private final Map<Field, double[]> columns = new EnumMap<>(Field.class);
    private int[] lines = new int[8];
    private long[] times = new long[8];
    private int size;

    /** Opens the next row. */
    public Builder add(int line, long millis) {
      if (size == lines.length) {
        lines = Arrays.copyOf(lines, size * 2);
        times = Arrays.copyOf(times, size * 2);
        columns.replaceAll((field, column) -> padded(column));
      }
      lines[size] = line;
      times[size++] = millis;
      return this;
    }

    /** Sets a value of the last row. */
    public Builder set(Field field, double value) {
      if (!Double.isNaN(value)) {
        double[] column = columns.get(field);
        if (column == null) {
          column = padded(new double[0]);
          columns.put(field, column);
        }
        column[size - 1] = value;
      }
      return this;
    }

    public int size() {
      return size;
    }

    public Samples build(Moment.Clock clock) {
      Map<Field, double[]> trimmed = new EnumMap<>(Field.class);
      columns.forEach((field, column) -> trimmed.put(field, Arrays.copyOf(column, size)));
      return new Samples(
          size, Arrays.copyOf(lines, size), Arrays.copyOf(times, size), trimmed, clock);
    }

    private double[] padded(double[] column) {
      double[] longer = Arrays.copyOf(column, lines.length);
      Arrays.fill(longer, column.length, longer.length, Double.NaN);
      return longer;
    }
  }
}
