package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.sketch.Front;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The trade between one user's speed and each GPU's throughput, among cells that may be ranked. */
public record Pareto(List<Spot> spots) {
  /**
   * One cell.
   *
   * @param perGpu the whole output throughput when the number of GPUs is not known
   * @param onFront whether no other cell is at least as good in both and better in one
   */
  public record Spot(Cell cell, Quantity perUser, Quantity perGpu, boolean onFront) {}

  /** One for each tool, model, hardware, engine and workload that has two cells or more. */
  public static List<Pareto> all(Dataset data) {
    List<Cell> clean =
        Evidence.of(data).cells().stream()
            .filter(cell -> cell.status() == BenchRun.Status.OK)
            .toList();
    return Performance.grouped(clean, cell -> List.of(cell.field(), knowsGpus(cell))).stream()
        .map(Pareto::of)
        .filter(pareto -> pareto.spots.size() > 1)
        .toList();
  }

  /** Whether throughput is per GPU, rather than that of the whole server. */
  public boolean isPerGpu() {
    return knowsGpus(spots.get(0).cell);
  }

  /** From the slowest user to the fastest. */
  public List<Spot> front() {
    return spots.stream()
        .filter(Spot::onFront)
        .sorted(Comparator.comparingDouble(spot -> spot.perUser.value()))
        .toList();
  }

  private static boolean knowsGpus(Cell cell) {
    return Derived.gpus(cell.settings()) > 0;
  }

  private static Pareto of(List<Cell> field) {
    List<Spot> all = field.stream().flatMap(cell -> spot(cell).stream()).toList();
    Set<Spot> front =
        new HashSet<>(Front.of(all, spot -> spot.perUser.value(), spot -> spot.perGpu.value()));
    return new Pareto(
        all.stream()
            .map(spot -> new Spot(spot.cell, spot.perUser, spot.perGpu, front.contains(spot)))
            .toList());
  }

  private static Optional<Spot> spot(Cell cell) {
    Metric throughput = knowsGpus(cell) ? Derived.OUTPUT_TPS_PER_GPU : Metric.OUTPUT_TPS;
    return cell.median(Measure.of(Metric.USER_OUTPUT_TPS))
        .or(() -> cell.median(new Measure(Metric.USER_OUTPUT_TPS, Stat.P50)))
        .flatMap(
            user ->
                cell.median(Measure.of(throughput)).map(gpu -> new Spot(cell, user, gpu, false)));
  }
}
