package dev.servelens.internal.tables;

import dev.servelens.internal.check.Validity;
import dev.servelens.internal.energy.EnergyFindings;
import dev.servelens.internal.kv.Pools;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.study.Dataset;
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
