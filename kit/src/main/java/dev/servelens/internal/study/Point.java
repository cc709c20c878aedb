package dev.servelens.internal.study;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The repeats of one configuration, workload and load, measured by one tool.
 *
 * @param config the configuration's name
 * @param settings the server, workload and load settings that the runs share
 * @param runs in the order of their time where known, else of their ids
 */
public record Point(String config, Settings settings, String tool, List<Run> runs) {
  public Point {
    runs = List.copyOf(runs);
  }

  public Settings workload() {
    return settings.only(Setting.Part.WORKLOAD);
  }

  public Settings load() {
    return settings.only(Setting.Part.LOAD);
  }

  /** The repeats in which every request succeeded; only these are ranked. */
  public List<Run> clean() {
    return runs.stream().filter(run -> run.status() == Run.Status.OK).toList();
  }

  /** The figures of the clean repeats or, when there is no clean one, of the partly failed ones. */
  public List<Figure> figures(Measure measure) {
    List<Run> clean = clean();
    return (clean.isEmpty() ? runs : clean)
        .stream().flatMap(run -> run.figure(measure).stream()).toList();
  }

  public double[] values(Measure measure) {
    return figures(measure).stream().mapToDouble(Figure::value).toArray();
  }

  /** The median of {@link #figures}, with their origins. */
  public Optional<Quantity> median(Measure measure) {
    List<Figure> figures = figures(measure);
    if (figures.isEmpty()) {
      return Optional.empty();
    }
    double median = Percentiles.median(figures.stream().mapToDouble(Figure::value).toArray());
    return Optional.of(
        new Quantity(
            median, measure.metric().unit(), figures.stream().map(Figure::origin).toList()));
  }

  public Optional<Quantity> median(Metric metric) {
    return median(Measure.of(metric));
  }

  /** Ok when any repeat is clean, failed when all failed, and otherwise partial. */
  public Run.Status status() {
    return runs.stream().map(Run::status).min(Comparator.naturalOrder()).orElse(Run.Status.FAILED);
  }
}
