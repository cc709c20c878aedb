package dev.servelens.internal.fit;

import dev.servelens.internal.evidence.Student;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.vocabulary.Measure;

/**
 * A measure at one point over that at another, with a 95% interval.
 *
 * @param measured the ratio of the medians; NaN unless both points were measured
 */
public record Ratio(Measure measure, double measured, double fitted, double low, double high) {
  private static final double MISSES = 0.05;

  /** No interval is narrower than this either way: a restart alone moves a server as much. */
  private static final double LEAST_MARGIN = 0.01;

  /**
   * The interval spans the model's uncertainty about both the measured and the fitted ratio, so an
   * effect counts only where runs and model agree: one slow run is none, nor is the model's prior.
   */
  static Ratio of(Sweep sweep, Model model, Inputs from, Inputs to) {
    double fitted = model.predict(to).value() / model.predict(from).value();
    double measured = valueAt(sweep, to) / valueAt(sweep, from);
    double other = Double.isNaN(measured) ? fitted : measured;
    // The noise is itself estimated from the sweep, so the quantile is Student's.
    double quantile = Student.critical(MISSES, Math.max(3, sweep.observations().size() - 1));
    double margin = Math.exp(Math.max(LEAST_MARGIN, quantile * model.deviationOfRatio(from, to)));
    return new Ratio(
        sweep.measure(),
        measured,
        fitted,
        Math.min(fitted, other) / margin,
        Math.max(fitted, other) * margin);
  }

  /** The measured ratio where there is one, else the fitted. */
  public double value() {
    return Double.isNaN(measured) ? fitted : measured;
  }

  public boolean isDetected() {
    return low > 1 || high < 1;
  }

  /**
   * The logarithm's size, by which gains and losses are ranked together; 0 for what may be noise.
   */
  public double size() {
    return isDetected() ? Math.abs(Math.log(value())) : 0;
  }

  boolean isApartFrom(Ratio other) {
    return low > other.high || high < other.low;
  }

  private static double valueAt(Sweep sweep, Inputs point) {
    return sweep.at(point).map(Observation::value).orElse(Double.NaN);
  }
}
