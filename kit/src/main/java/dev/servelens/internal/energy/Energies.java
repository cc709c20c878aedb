package dev.servelens.internal.energy;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.gpu.Metered;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A study's energy and cost: an entry for every run, then for each window that stands for none. */
public record Energies(CoverageRule rule, List<RunEnergy> all) {
  /**
   * Judges the study under the rule and at the price that it states.
   *
   * @throws InputException when the rule's name is not known
   */
  public static Energies of(Dataset data) {
    CoverageRule rule = CoverageRule.chosen(data.wishes().energyRule());
    OptionalDouble price = data.wishes().gpuPrice();
    List<Metered> linked = data.facts(Metered.class);
    Map<String, Metered> byId = new HashMap<>();
    linked.forEach(metered -> byId.putIfAbsent(metered.id(), metered));
    List<RunEnergy> all = new ArrayList<>();
    for (BenchRun run : data.runs()) {
      Metered metered = byId.getOrDefault(run.id(), Metered.without(run));
      all.add(new RunEnergy(metered, Optional.of(run), rule, price));
    }
    linked.stream()
        .filter(metered -> !metered.isRun())
        .forEach(metered -> all.add(new RunEnergy(metered, Optional.empty(), rule, price)));
    return new Energies(rule, List.copyOf(all));
  }

  public List<RunEnergy> valid() {
    return all.stream().filter(RunEnergy::isValid).toList();
  }

  /** Those for which there were power samples to judge. */
  public List<RunEnergy> attempted() {
    return all.stream()
        .filter(each -> !each.faults().contains(PowerFault.NO_USABLE_POWER_SAMPLES))
        .toList();
  }
}
