package dev.servelens.internal.fit;

import dev.servelens.internal.fit.model.Prediction;
import java.util.Optional;

/**
 * A measured setting beside what the model makes of it.
 *
 * @param heldOut the prediction made without it; NaN if it was not among those tested
 */
record Residual(Observation observation, Optional<Prediction> prediction, double heldOut) {}
