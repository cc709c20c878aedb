package dev.servelens.internal.energy;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A figure of each run's energy or cost, as a gauge that the evidence can average and rank. */
final class Efficiency implements Gauge {
  private final Map<String, RunEnergy> byRun;
  private final Measure measure;
  private final ToDoubleFunction<RunEnergy> figure;

  private Efficiency(
      Map<String, RunEnergy> byRun, String name, Unit unit, ToDoubleFunction<RunEnergy> figure) {
    this.byRun = byRun;
    this.measure = Measure.of(new Metric(name, unit, Direction.LOWER));
    this.figure = figure;
  }

  /** Joules per output token. */
  static Efficiency of(Energies energies) {
    Map<String, RunEnergy> byRun = new HashMap<>();
    energies.all().forEach(each -> byRun.put(each.metered().id(), each));
    return new Efficiency(
        byRun,
        "joules_per_output_token",
        Unit.JOULES,
        each -> each.joulesPer(Metric.OUTPUT_TOKENS));
  }

  /** Of a million output tokens. */
  Efficiency cost() {
    return new Efficiency(byRun, "cost", Unit.NONE, each -> each.costPerMillion(Metric.OUTPUT_TPS));
  }

  Efficiency watts() {
    return new Efficiency(byRun, "watts", Unit.WATTS, RunEnergy::meanWatts);
  }

  /** The error of sampling, as a share of the energy. */
  Efficiency error() {
    return new Efficiency(byRun, "error", Unit.SHARE, each -> each.errorJoules() / each.joules());
  }

  boolean isApproximate(Cell cell) {
    return cell.repeats(this).stream()
        .flatMap(run -> energyOf(run).stream())
        .anyMatch(RunEnergy::isApproximate);
  }

  @Override
  public Measure measure() {
    return measure;
  }

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.OUTPUT_TOKENS, Metric.OUTPUT_TPS);
  }

  @Override
  public Optional<Quantity> read(BenchRun run) {
    return energyOf(run)
        .map(
            each ->
                new Quantity(figure.applyAsDouble(each), measure.metric().unit(), each.origins()))
        .filter(known -> Double.isFinite(known.value()));
  }

  private Optional<RunEnergy> energyOf(BenchRun run) {
    return Optional.ofNullable(byRun.get(run.id()));
  }
}
