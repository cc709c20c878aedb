package dev.servelens.internal.tables;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One configuration's points on one workload, by one tool and one definition of throughput.
 *
 * @param points from the lowest load to the highest
 */
public record Curve(List<Point> points) {
  public static final Measure OUTPUT = Measure.of(Metric.OUTPUT_TPS);

  /** The curves of the points that measured speed or failed trying. */
  public static List<Curve> all(Dataset data) {
    return Performance.grouped(
            data.points().stream().filter(Curve::isOfSpeed).toList(),
            point -> List.of(Performance.series(point), isPhaseOnly(point)))
        .stream()
        .map(Curve::new)
        .toList();
  }

  private static boolean isOfSpeed(Point point) {
    return point.status() == Run.Status.FAILED
        || point.runs().stream()
            .flatMap(run -> run.figures().stream())
            .anyMatch(
                figure ->
                    Performance.ALL.contains(figure.metric())
                        || figure.metric().equals(Metric.SCORE));
  }

  private static boolean isPhaseOnly(Point point) {
    return definitionOf(point).equals(Figure.PHASE_ONLY);
  }

  static String definitionOf(Point point) {
    return point.figures(OUTPUT).stream().map(Figure::definition).findFirst().orElse("");
  }

  public Point first() {
    return points.get(0);
  }

  public String config() {
    return first().config();
  }

  /** The settings that hold at every load. */
  Settings settings() {
    return first().settings().only(name -> Setting.partOf(name) != Setting.Part.LOAD);
  }

  /** Equal for curves that may be ranked against each other. */
  public List<Object> field() {
    return List.of(Performance.field(first()), isPhaseOnly(first()));
  }

  public List<Run> runs() {
    return points.stream().flatMap(point -> point.runs().stream()).toList();
  }

  /** The point with the highest median. One whose repeats all lost requests never wins. */
  public Optional<Point> best(Function<Point, Optional<Quantity>> value) {
    return points.stream()
        .filter(point -> point.status() == Run.Status.OK)
        .flatMap(
            point -> value.apply(point).map(median -> Map.entry(point, median.value())).stream())
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  public Optional<Point> best(Measure measure) {
    return best(point -> Derived.median(point, measure));
  }

  public Optional<Quantity> peak(Measure measure) {
    return best(measure).flatMap(point -> Derived.median(point, measure));
  }

  /** The lowest stated load that has a clean output throughput. */
  Optional<Point> lowest() {
    return points.stream()
        .filter(point -> point.status() == Run.Status.OK && !point.load().isEmpty())
        .filter(point -> Derived.median(point, OUTPUT).isPresent())
        .findFirst();
  }

  /** The interval of a point's repeats, from three on. */
  public static Optional<Interval> interval(Point point, Measure measure) {
    return Interval.ofRepeats(
        Derived.counted(point).stream()
            .flatMap(run -> Derived.of(run, measure).stream())
            .mapToDouble(Quantity::value)
            .toArray());
  }
}
