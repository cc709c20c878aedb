package dev.servelens.internal.energy;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Interval;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The energy and cost of a configuration at one load, from the repeats that speak for it. */
public record Efficiency(Point point, List<RunEnergy> repeats) {
  /** The points that have an energy or a cost. */
  public static List<Efficiency> of(Dataset data, Energies energies) {
    Map<String, RunEnergy> byId = new HashMap<>();
    energies.all().forEach(each -> byId.put(each.metered().id(), each));
    return data.points().stream()
        .map(
            point ->
                new Efficiency(
                    point,
                    Derived.counted(point).stream()
                        .map(run -> Objects.requireNonNull(byId.get(run.id())))
                        .toList()))
        .filter(
            each ->
                each.median(RunEnergy::joules, Unit.JOULES).isPresent() || each.cost().isPresent())
        .toList();
  }

  public Optional<Quantity> joulesPerToken() {
    return median(Efficiency::perToken, Unit.JOULES);
  }

  /** Over the repeats; it leaves out the error of sampling. */
  public Optional<Interval> interval() {
    return Interval.ofRepeats(
        repeats.stream().mapToDouble(Efficiency::perToken).filter(Double::isFinite).toArray());
  }

  /** Of a million output tokens. */
  public Optional<Quantity> cost() {
    return median(each -> each.costPerMillion(Metric.OUTPUT_TPS), Unit.NONE);
  }

  public boolean isApproximate() {
    return repeats.stream().anyMatch(each -> each.isValid() && each.isApproximate());
  }

  /** The median over the repeats that have the figure. */
  public Optional<Quantity> median(ToDoubleFunction<RunEnergy> figure, Unit unit) {
    List<RunEnergy> having =
        repeats.stream().filter(each -> Double.isFinite(figure.applyAsDouble(each))).toList();
    if (having.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Quantity(
            Percentiles.median(having.stream().mapToDouble(figure).toArray()),
            unit,
            having.stream().flatMap(each -> each.origins().stream()).toList()));
  }

  /** What must be equal for two points' figures to be ranked. */
  public List<Object> kind() {
    return List.of(
        point.tool(),
        point.workload().values(),
        point
            .settings()
            .only(Set.of(Setting.MODEL, Setting.HARDWARE, Setting.ENGINE)::contains)
            .values());
  }

  private static double perToken(RunEnergy each) {
    return each.joulesPer(Metric.OUTPUT_TOKENS);
  }
}
