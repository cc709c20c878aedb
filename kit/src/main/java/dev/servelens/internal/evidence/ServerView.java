package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the server's own log says about the time in which a run was served. */
public final class ServerView {
  private final Dataset data;
  private final Map<Origin, List<BenchRun>> served = new HashMap<>();

  public ServerView(Dataset data) {
    this.data = data;
    for (BenchRun run : data.runs()) {
      data.startOf(run)
          .ifPresent(
              start -> served.computeIfAbsent(start.origin(), key -> new ArrayList<>()).add(run));
    }
  }

  /** The runs that a start served. */
  public List<BenchRun> runsOf(Start start) {
    return served.getOrDefault(start.origin(), List.of());
  }

  /** Those of a start's sample rows that fall in a run; all of them if it served no other. */
  public int[] during(BenchRun run, Start start, int[] rows) {
    int[] within =
        Arrays.stream(rows).filter(row -> covers(run, start.samples().time(row))).toArray();
    return within.length == 0 && runsOf(start).size() == 1 ? rows : within;
  }

  /** The runs that a start was serving at any of these sample rows, as far as times tell. */
  public List<BenchRun> runsAt(Start start, int[] rows) {
    return runsOf(start).stream().filter(run -> during(run, start, rows).length > 0).toList();
  }

  /** The run's own hit rate, else the median that its server logged. */
  public Optional<Quantity> cacheHitRate(BenchRun run) {
    return Derived.of(run, Measure.of(Metric.CACHE_HIT_RATE))
        .or(() -> logged(run, Samples.Field.CACHE_HIT_RATE));
  }

  /** The run's own figure, else that of its start. */
  public Optional<Quantity> ownOrServers(BenchRun run, Metric metric) {
    return run.figure(metric)
        .or(() -> data.startOf(run).flatMap(start -> start.figure(metric)))
        .map(Figure::quantity);
  }

  /**
   * The median of a share that the server logged during the run. Without times to go by, the log
   * speaks for a run only when it served no other.
   */
  private Optional<Quantity> logged(BenchRun run, Samples.Field field) {
    return data.startOf(run)
        .filter(start -> start.samples().max(field).isPresent())
        .flatMap(
            start ->
                median(start, field, time -> covers(run, time))
                    .or(() -> runsOf(start).size() == 1 ? logged(start, field) : Optional.empty()));
  }

  /** The median of a share over all of a start's lines. */
  public static Optional<Quantity> logged(Start start, Samples.Field field) {
    return median(start, field, time -> true);
  }

  private static boolean covers(BenchRun run, @Nullable Moment time) {
    Moment began = run.began();
    Moment ended = run.ended();
    return time != null
        && began != null
        && ended != null
        && began.compareTo(time) <= 0
        && time.compareTo(ended) <= 0;
  }

  private static Optional<Quantity> median(
      Start start, Samples.Field field, Predicate<@Nullable Moment> wanted) {
    Samples samples = start.samples();
    int[] rows =
        IntStream.range(0, samples.size())
            .filter(
                row -> !Double.isNaN(samples.value(field, row)) && wanted.test(samples.time(row)))
            .toArray();
    if (rows.length == 0) {
      return Optional.empty();
    }
    double median =
        Percentiles.median(
            Arrays.stream(rows).mapToDouble(row -> samples.value(field, row)).toArray());
    Origin place = start.origin().atLine(samples.line(rows[rows.length / 2]));
    return Optional.of(new Quantity(median, Unit.SHARE, List.of(place)));
  }
}
