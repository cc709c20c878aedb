package dev.servelens.internal.study.gpu;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import java.util.List;

/**
 * The energy between two snapshots of the GPUs' own counters.
 *
 * @param sampled the power samples that were taken beside them, if there is one such file
 */
public record CounterSpan(Origin origin, double joules, List<Series> sampled) implements Fact {}
