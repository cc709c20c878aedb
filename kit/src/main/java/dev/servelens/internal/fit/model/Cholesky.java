package dev.servelens.internal.fit.model;

/**
 * The factor L of a symmetric positive definite matrix A = L L'. It works on bare arrays because a
 * fit makes hundreds of these in a JVM that has only just started.
 */
final class Cholesky {
  /**
   * A pivot is kept above this share of its diagonal entry, so that rounding cannot make it
   * negative.
   */
  private static final double LEAST_PIVOT = 1e-12;

  private final double[][] lower;

  /** Reads only the lower triangle. */
  Cholesky(double[][] matrix) {
    lower = new double[matrix.length][];
    for (int i = 0; i < matrix.length; i++) {
      double[] row = new double[i + 1];
      lower[i] = row;
      for (int j = 0; j < i; j++) {
        row[j] = (matrix[i][j] - dot(row, lower[j], 0, j)) / lower[j][j];
      }
      row[i] = Math.sqrt(Math.max(matrix[i][i] - dot(row, row, 0, i), LEAST_PIVOT * matrix[i][i]));
    }
  }

  static double dot(double[] a, double[] b) {
    return dot(a, b, 0, a.length);
  }

  private static double dot(double[] a, double[] b, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** The x with L x = b; its squared length is b' A⁻¹ b. */
  double[] whiten(double[] b) {
    return forward(b, 0);
  }

  /** The x with A x = b. */
  double[] solve(double[] b) {
    double[] x = whiten(b);
    for (int i = x.length - 1; i >= 0; i--) {
      double[] row = lower[i];
      x[i] /= row[i];
      for (int j = 0; j < i; j++) {
        x[j] -= row[j] * x[i];
      }
    }
    return x;
  }

  /** The lower triangle of A⁻¹. */
  double[][] inverse() {
    int n = lower.length;
    double[][] columns = new double[n][];
    double[][] inverse = new double[n][];
    for (int i = 0; i < n; i++) {
      double[] unit = new double[n];
      unit[i] = 1;
      columns[i] = forward(unit, i);
      inverse[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        inverse[i][j] = dot(columns[i], columns[j], i, n);
      }
    }
    return inverse;
  }

  private double[] forward(double[] b, int firstNonZero) {
    double[] x = new double[b.length];
    for (int i = firstNonZero; i < x.length; i++) {
      x[i] = (b[i] - dot(lower[i], x, firstNonZero, i)) / lower[i][i];
    }
    return x;
  }
}
