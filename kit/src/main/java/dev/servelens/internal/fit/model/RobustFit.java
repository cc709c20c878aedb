package dev.servelens.internal.fit.model;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Finds a {@link Formula}'s most probable parameters by damped, reweighted Gauss-Newton steps. The
 * loss is Student's t, so that one slow run cannot drag the curve.
 */
final class RobustFit<X> {
  /** The degrees of freedom of the noise. */
  static final double TAIL = 4;

  private static final double NUDGE = 1e-5;
  private static final double SETTLED = 0.01;
  private static final double LONGEST_STEP = 1.5;

  private final Formula<X> curve;
  private final List<X> points;
  private final double[] targets;
  private final double scale;

  /** The scale is the size of a usual error in the targets. */
  RobustFit(Formula<X> curve, List<X> points, double[] targets, double scale) {
    this.curve = curve;
    this.points = points;
    this.targets = targets;
    this.scale = scale;
  }

  /** The weight of a residual, given as a multiple of its usual size and squared. */
  static double weight(double squared) {
    return (TAIL + 1) / (TAIL + squared);
  }

  /** Each point's derivatives by the parameters. */
  static <X> double[][] jacobian(Formula<X> curve, double[] parameters, List<X> points) {
    double[] base = values(curve, parameters, points);
    double[][] jacobian = new double[points.size()][parameters.length];
    for (int p = 0; p < parameters.length; p++) {
      double[] nudged = parameters.clone();
      nudged[p] += NUDGE;
      double[] moved = values(curve, nudged, points);
      for (int i = 0; i < moved.length; i++) {
        jacobian[i][p] = (moved[i] - base[i]) / NUDGE;
      }
    }
    return jacobian;
  }

  static <X> double[] values(Formula<X> curve, double[] parameters, List<X> points) {
    ToDoubleFunction<X> formula = curve.at(parameters);
    double[] values = new double[points.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = formula.applyAsDouble(points.get(i));
    }
    return values;
  }

  double[] residuals(double[] parameters) {
    double[] residuals = values(curve, parameters, points);
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] = targets[i] - residuals[i];
    }
    return residuals;
  }

  /** The negative logarithm of the posterior, up to a constant. */
  double loss(double[] parameters) {
    return loss(parameters, curve.priorVariance(parameters));
  }

  /** The parameters after at most this many steps downhill. */
  double[] descend(double[] start, int steps) {
    double[] parameters = start;
    for (int step = 0; step < steps; step++) {
      double[] variance = curve.priorVariance(parameters);
      double[] direction = direction(parameters, variance);
      double before = loss(parameters, variance);
      double gain = 0;
      for (double length = 1; length > 0.01 && !(gain > 0); length /= 2) {
        double[] moved = parameters.clone();
        for (int p = 0; p < moved.length; p++) {
          moved[p] += length * direction[p];
        }
        gain = before - loss(moved, variance);
        parameters = gain > 0 ? moved : parameters;
      }
      if (!(gain > SETTLED)) {
        break;
      }
    }
    return parameters;
  }

  private double loss(double[] parameters, double[] variance) {
    double loss = 0;
    for (double residual : residuals(parameters)) {
      loss += (TAIL + 1) / 2 * Math.log1p(residual * residual / (scale * scale * TAIL));
    }
    double[] mean = curve.priorMean();
    for (int p = 0; p < mean.length; p++) {
      loss += (parameters[p] - mean[p]) * (parameters[p] - mean[p]) / (2 * variance[p]);
    }
    return loss;
  }

  private double[] direction(double[] parameters, double[] variance) {
    double[] mean = curve.priorMean();
    double[][] curvature = new double[mean.length][mean.length];
    double[] slope = new double[mean.length];
    for (int p = 0; p < mean.length; p++) {
      curvature[p][p] = 1 / variance[p];
      slope[p] = (mean[p] - parameters[p]) / variance[p];
    }
    double[] residuals = residuals(parameters);
    double[][] jacobian = jacobian(curve, parameters, points);
    for (int i = 0; i < residuals.length; i++) {
      double weight = weight(residuals[i] * residuals[i] / (scale * scale)) / (scale * scale);
      for (int p = 0; p < mean.length; p++) {
        slope[p] += weight * jacobian[i][p] * residuals[i];
        for (int q = 0; q <= p; q++) {
          curvature[p][q] += weight * jacobian[i][p] * jacobian[i][q];
        }
      }
    }
    return shortened(new Cholesky(curvature).solve(slope));
  }

  private static double[] shortened(double[] direction) {
    double longest = LONGEST_STEP;
    for (double component : direction) {
      longest = Math.max(longest, Math.abs(component));
    }
    for (int p = 0; p < direction.length; p++) {
      direction[p] *= LONGEST_STEP / longest;
    }
    return direction;
  }
}
