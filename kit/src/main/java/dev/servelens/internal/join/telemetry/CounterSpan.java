package dev.servelens.internal.join.telemetry;

import dev.servelens.internal.core.Fact;
import dev.servelens.internal.core.Origin;
import java.util.List;

/**
 * The energy between two snapshots of the GPUs' own counters.
 *
 * @param sampled the power samples that were taken beside them, if there is one such file
 */
public record CounterSpan(Origin origin, double joules, List<Series> sampled) implements Fact {}
