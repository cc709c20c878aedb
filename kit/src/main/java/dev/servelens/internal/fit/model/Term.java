package dev.servelens.internal.fit.model;

import dev.servelens.internal.vocabulary.Message;

/**
 * A coefficient of the regression on logarithms. The numbers are NaN for a term that the runs
 * cannot separate from those before it.
 *
 * @param low the lower end of its 95% interval
 * @param factor what the measure is multiplied by when the amount doubles or the switch is set; NaN
 *     for other terms
 */
public record Term(
    String name, Message label, double estimate, double low, double high, double factor) {}
