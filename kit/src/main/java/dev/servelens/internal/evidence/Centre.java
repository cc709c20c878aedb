package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Quantity;
import java.util.Optional;

/**
 * The one figure for some runs. What is not known is NaN.
 *
 * @param low with {@code high}, its 95% interval
 * @param repeats how many runs count
 * @param points how many distinct configurations, workloads and loads they are of
 * @param verdict for a ratio, that of the comparison behind it
 */
public record Centre(
    Quantity value, double low, double high, int repeats, int points, Optional<Verdict> verdict) {}
