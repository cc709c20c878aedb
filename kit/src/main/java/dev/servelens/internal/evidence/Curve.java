package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Optional;

/**
 * One configuration's cells in one {@link Field}.
 *
 * @param cells from the lowest load to the highest
 */
public record Curve(List<Cell> cells) {
  public Cell first() {
    return cells.get(0);
  }

  public String config() {
    return first().config();
  }

  /** The settings that hold at every load. */
  public Settings settings() {
    return first().settings().only(name -> Setting.partOf(name) != Setting.Part.LOAD);
  }

  public List<BenchRun> runs() {
    return cells.stream().flatMap(cell -> cell.runs().stream()).toList();
  }

  /** The load at which it is best. */
  public Optional<Cell> best(Gauge gauge) {
    return Ranking.order(cells, gauge).stream().findFirst();
  }

  public Optional<Quantity> peak(Gauge gauge) {
    return best(gauge).flatMap(gauge::read);
  }

  /** The lowest stated load that has a clean output throughput. */
  public Optional<Cell> lowest() {
    return cells.stream()
        .filter(cell -> cell.status() == BenchRun.Status.OK && !cell.load().isEmpty())
        .filter(cell -> cell.median(Performance.OUTPUT).isPresent())
        .findFirst();
  }
}
