package dev.servelens.internal.study.gpu;

import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Percentiles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One device's readings that have a date, in the order of their times. */
public final class Series {
  private static final int FEWEST_FOR_RHYTHM = 8;

  private final String device;
  private final List<GpuReading> readings;
  private final long[] times;
  private final double powerRange;
  private @Nullable Series powered;

  private Series(String device, List<GpuReading> sorted) {
    this.device = device;
    this.readings = sorted;
    this.times = sorted.stream().mapToLong(Series::millis).toArray();
    DoubleSummaryStatistics watts =
        sorted.stream()
            .mapToDouble(GpuReading::powerW)
            .filter(Double::isFinite)
            .summaryStatistics();
    this.powerRange = watts.getCount() == 0 ? Double.NaN : watts.getMax() - watts.getMin();
  }

  /** Readings without a date are left out. */
  public static Series of(String device, List<GpuReading> readings) {
    return new Series(
        device,
        readings.stream()
            .filter(Series::isDated)
            .sorted(Comparator.comparingLong(Series::millis))
            .toList());
  }

  public String device() {
    return device;
  }

  public int size() {
    return times.length;
  }

  public long time(int index) {
    return times[index];
  }

  public GpuReading reading(int index) {
    return readings.get(index);
  }

  /** The highest power of the whole recording less the lowest. */
  public double powerRange() {
    return powerRange;
  }

  /** The readings that have a power. */
  public synchronized Series powered() {
    if (powered == null) {
      List<GpuReading> with =
          readings.stream().filter(reading -> !Double.isNaN(reading.powerW())).toList();
      powered = with.size() == size() ? this : new Series(device, with);
    }
    return powered;
  }

  /** The index of the last reading at or before this time; -1 when there is none. */
  public int atOrBefore(long time) {
    return atOrAfter(time + 1) - 1;
  }

  /** The index of the first reading at or after this time; the size when there is none. */
  public int atOrAfter(long time) {
    int low = 0;
    int high = times.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (times[middle] < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public List<GpuReading> inside(LoadWindow window) {
    return readings.subList(atOrAfter(window.start()), atOrBefore(window.end()) + 1);
  }

  /** From the first reading to the last; there must be one. */
  public LoadWindow span() {
    return new LoadWindow(times[0], times[times.length - 1], true);
  }

  /** The readings inside, and the nearest on either side. */
  List<GpuReading> around(LoadWindow window) {
    return readings.subList(
        Math.max(0, atOrAfter(window.start()) - 1), Math.min(size(), atOrBefore(window.end()) + 2));
  }

  Series named(String other) {
    return new Series(other, readings);
  }

  Series followedBy(Series other) {
    return of(device, Stream.concat(readings.stream(), other.readings.stream()).toList());
  }

  boolean isCopyOf(Series other) {
    return device.equals(other.device)
        && Arrays.equals(times, other.times)
        && IntStream.range(0, size())
            .allMatch(i -> Double.compare(reading(i).powerW(), other.reading(i).powerW()) == 0);
  }

  /**
   * Whether readings come in bunches, as those of several GPUs do when no column tells them apart.
   */
  boolean isBunched() {
    if (size() < FEWEST_FOR_RHYTHM) {
      return false;
    }
    double[] gaps =
        IntStream.range(1, size()).mapToDouble(i -> times[i] - times[i - 1]).sorted().toArray();
    return Percentiles.ofSorted(gaps, 40) * 5 < Percentiles.ofSorted(gaps, 90);
  }

  private static boolean isDated(GpuReading reading) {
    return reading.time() != null && reading.time().clock() == Moment.Clock.ABSOLUTE;
  }

  private static long millis(GpuReading reading) {
    return Objects.requireNonNull(reading.time()).millis();
  }
}
