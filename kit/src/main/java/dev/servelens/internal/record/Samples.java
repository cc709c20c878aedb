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
  @SuppressWarnings("EnumOrdinal") // A map's look-up would show, at millions of values.
  public static final class Builder {
    private final double[][] columns = new double[Field.values().length][0];
    private int[] lines = new int[8];
    private long[] times = new long[8];
    private int size;

    /** Opens the next row. */
    public Builder add(int line, long millis) {
      if (size == lines.length) {
        grow();
      }
      lines[size] = line;
      times[size] = millis;
      for (double[] column : columns) {
        if (column.length > 0) {
          column[size] = Double.NaN;
        }
      }
      size++;
      return this;
    }

    /** Sets a value of the last row. */
    public Builder set(Field field, double value) {
      if (!Double.isNaN(value)) {
        if (columns[field.ordinal()].length == 0) {
          columns[field.ordinal()] = missingSoFar();
        }
        columns[field.ordinal()][size - 1] = value;
      }
      return this;
    }

    public int size() {
      return size;
    }

    public Samples build(Moment.Clock clock) {
      Map<Field, double[]> trimmed = new EnumMap<>(Field.class);
      for (int i = 0; i < columns.length; i++) {
        if (columns[i].length > 0) {
          trimmed.put(Field.values()[i], Arrays.copyOf(columns[i], size));
        }
      }
      return new Samples(
          size, Arrays.copyOf(lines, size), Arrays.copyOf(times, size), trimmed, clock);
    }

    private void grow() {
      lines = Arrays.copyOf(lines, size * 2);
      times = Arrays.copyOf(times, size * 2);
      for (int i = 0; i < columns.length; i++) {
        columns[i] = columns[i].length == 0 ? columns[i] : Arrays.copyOf(columns[i], size * 2);
      }
    }

    private double[] missingSoFar() {
      double[] column = new double[lines.length];
      Arrays.fill(column, 0, size, Double.NaN);
      return column;
    }
  }
}
