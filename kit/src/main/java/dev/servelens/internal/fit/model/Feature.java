package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.vocabulary.Message;
import java.util.function.ToDoubleFunction;

/**
 * One number that a model derives from a point.
 *
 * @param name what scripts see, such as {@code log(input_len)} or {@code kv_cache_dtype=q8_0}
 * @param centre the mean over the observations
 * @param spread the standard deviation over the observations, above zero
 */
record Feature(
    String name,
    Message label,
    Role role,
    boolean isSwitch,
    ToDoubleFunction<Inputs> raw,
    double centre,
    double spread) {

  /** How a feature bears on the physical model. */
  enum Role {
    /** The effective batch. */
    BATCH,
    /** How far concurrency or the sequence limit exceeds the effective batch. */
    EXCESS,
    /** Another setting for which the physical model has a term. */
    PHYSICAL,
    /** A setting of which the physical model knows nothing. */
    OTHER
  }

  double centred(Inputs inputs) {
    return raw.applyAsDouble(inputs) - centre;
  }

  double standardised(Inputs inputs) {
    return centred(inputs) / spread;
  }
}
