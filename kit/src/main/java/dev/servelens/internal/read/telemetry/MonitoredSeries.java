package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Percentiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One series that a monitor kept of a server.
 *
 * @param server the labels that tell one server from another
 * @param engine the engine's name, or empty
 * @param rank the data-parallel engine, or NaN
 * @param points in the order of time
 */
public record MonitoredSeries(
    Origin origin,
    Signal signal,
    Map<String, String> server,
    String engine,
    double rank,
    List<Point> points)
    implements Fact {
  /** A value, its time since the Unix epoch, and its line. */
  public record Point(long millis, double value, int line) {}

  /** The files that are a monitor's. */
  public static Set<String> filesAmong(List<Fact> facts) {
    return facts.stream()
        .filter(MonitoredSeries.class::isInstance)
        .map(fact -> fact.origin().file())
        .collect(Collectors.toSet());
  }

  /** The usual time between points; 0 for one point. */
  static long stepOf(List<Point> points) {
    return points.size() < 2
        ? 0
        : (long)
            Percentiles.median(
                IntStream.range(1, points.size())
                    .mapToDouble(i -> points.get(i).millis() - points.get(i - 1).millis())
                    .toArray());
  }

  /** Whether both give other values of one thing at one time, and so are of two servers. */
  boolean contradicts(MonitoredSeries other) {
    if (signal != other.signal || Double.compare(rank, other.rank) != 0) {
      return false;
    }
    Map<Long, Double> own = new HashMap<>();
    points.forEach(point -> own.put(point.millis(), point.value()));
    long from = points.get(0).millis();
    long to = points.get(points.size() - 1).millis();
    // Two exports of one server that overlap in time were rounded alike, and agree.
    return other.points.stream()
        .anyMatch(
            point ->
                point.millis() >= from
                    && point.millis() <= to
                    && !Double.valueOf(point.value()).equals(own.get(point.millis())));
  }
}
