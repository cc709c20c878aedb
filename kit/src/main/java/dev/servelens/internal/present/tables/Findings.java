package dev.servelens.internal.present.tables;

import dev.servelens.internal.core.Finding;
import dev.servelens.internal.join.Dataset;
import dev.servelens.internal.judge.Validity;
import dev.servelens.internal.judge.energy.EnergyFindings;
import dev.servelens.internal.model.kv.Pools;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Every doubt about a study: those met while reading and joining, and those that analyses raise.
 */
public final class Findings {
  private Findings() {}

  /** The worst first. */
  public static List<Finding> of(Dataset data) {
    List<Finding> all = new ArrayList<>(Validity.of(data));
    all.addAll(data.facts(Finding.class));
    all.addAll(Pools.findings(Pools.of(data)));
    all.addAll(EnergyFindings.of(data));
    all.sort(Comparator.comparing(Finding::severity));
    return all;
  }
}
