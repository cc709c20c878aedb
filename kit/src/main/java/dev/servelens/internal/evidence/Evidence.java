package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a study's runs show. Every table, verdict, fit, advice, chart and report reads it, and
 * nothing else groups, averages, contrasts or ranks runs.
 *
 * <pre>{@code
 * Evidence evidence = Evidence.of(data);
 * evidence.cells().get(0).interval(gauge);        // the one centre and interval
 * evidence.contrasts().of(new Pair(a, b), gauge); // the one change and verdict
 * evidence.fields().get(0).ranking();             // the one best, with its ties
 * }</pre>
 *
 * A selection has cells of its own, but takes noise and doubts from the whole study.
 */
public final class Evidence {
  private final Dataset data;
  private final Spoilers spoilers;
  private final List<Cell> cells;
  private final List<Curve> curves;
  private final List<Field> fields;
  private final Map<String, Integer> precedence = new HashMap<>();

  private Evidence(Dataset data) {
    Threshold.check(data.wishes());
    this.data = data;
    this.spoilers = data.whole().once(Spoilers.class, Spoilers::in);
    this.cells = Cells.of(data, spoilers);
    this.curves =
        Performance.grouped(cells.stream().filter(Evidence::isOfSpeed).toList(), Cell::series)
            .stream()
            .map(Curve::new)
            .toList();
    this.fields =
        Performance.grouped(curves, curve -> curve.first().field()).stream()
            .map(alike -> Field.of(this, alike))
            .sorted(Field.MAIN_FIRST)
            .toList();
    fields.forEach(field -> precedence.put(field.first().field(), precedence.size()));
  }

  public static Evidence of(Dataset data) {
    return data.once(Evidence.class, Evidence::new);
  }

  /** By configuration, workload and load. */
  public List<Cell> cells() {
    return cells;
  }

  /** The cells that measured speed or quality, or failed trying, by configuration and workload. */
  public List<Curve> curves() {
    return curves;
  }

  /** The sets that may be ranked, the main one first. */
  public List<Field> fields() {
    return fields;
  }

  /** The place of a cell's field in {@link #fields}; a cell of none comes last. */
  public int precedence(Cell cell) {
    return precedence.getOrDefault(cell.field(), fields.size());
  }

  /** Of some cells, those of the field that comes first. */
  public List<Cell> main(List<Cell> some) {
    return Performance.grouped(some, Cell::field).stream()
        .min(Comparator.comparingInt(field -> precedence(field.get(0))))
        .orElse(List.of());
  }

  public Contrasts contrasts() {
    return data.whole().once(Contrasts.class, whole -> new Contrasts(List.of(whole)));
  }

  /**
   * Ranks cells of one field or {@link Lineup}; empty when no clean one has a figure for the gauge.
   */
  public Optional<Ranking> ranking(Collection<Cell> rivals, Gauge gauge) {
    return Ranking.of(this, rivals, gauge);
  }

  /** What was found in deciding which runs count. */
  public List<Doubt> findings() {
    return spoilers.findings(data);
  }

  private static boolean isOfSpeed(Cell cell) {
    return cell.status() == BenchRun.Status.FAILED
        || cell.runs().stream()
            .flatMap(run -> run.figures().stream())
            .anyMatch(
                figure ->
                    Performance.ALL.contains(figure.metric())
                        || figure.metric().equals(Metric.SCORE));
  }
}
