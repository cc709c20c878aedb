package dev.servelens.internal.present.fit;

import dev.servelens.internal.model.learn.Prediction;
import dev.servelens.internal.model.sweep.Observation;
import java.util.Optional;

/**
 * A measured setting beside what the model makes of it.
 *
 * @param heldOut the prediction made without it; NaN if it was not among those tested
 */
record Residual(Observation observation, Optional<Prediction> prediction, double heldOut) {}
