package dev.servelens.internal.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/** Finds the columns that follow from those before them, and how well the rest fix a value. */
final class Collinearity {
  private static final double TOLERANCE = 1e-9;

  /** The place of the intercept among the columns. */
  private static final int ONES = -1;

  private final double[][] x;
  private final List<Integer> kept = new ArrayList<>();
  private RealMatrix triangle = MatrixUtils.createRealMatrix(1, 1);

  Collinearity(double[][] x, boolean withIntercept) {
    this.x = x;
    IntStream.range(withIntercept ? ONES : 0, x[0].length).forEach(kept::add);
    while (!kept.isEmpty()) {
      RealMatrix r = new QRDecomposition(matrix()).getR();
      OptionalInt dependent =
          IntStream.range(0, kept.size())
              .filter(
                  i ->
                      i >= x.length
                          || Math.abs(r.getEntry(i, i))
                              <= TOLERANCE * column(kept.get(i)).getNorm())
              .findFirst();
      if (dependent.isEmpty()) {
        triangle = r.getSubMatrix(0, kept.size() - 1, 0, kept.size() - 1);
        break;
      }
      kept.remove(dependent.getAsInt());
    }
  }

  private RealVector column(int column) {
    return new ArrayRealVector(
        Stream.of(x).mapToDouble(row -> column == ONES ? 1 : row[column]).toArray(), false);
  }

  private RealMatrix matrix() {
    return MatrixUtils.createRealMatrix(
        Stream.of(x).map(row -> keptOf(1, row)).toArray(double[][]::new));
  }

  private double[] keptOf(double intercept, double[] row) {
    return kept.stream().mapToDouble(column -> column == ONES ? intercept : row[column]).toArray();
  }

  /** The columns that stay, in order. */
  int[] independent() {
    return kept.stream().filter(column -> column != ONES).mapToInt(Integer::intValue).toArray();
  }

  /** How many coefficients there are, with the intercept. */
  int rank() {
    return kept.size();
  }

  /** The columns from which one that did not stay follows; none if it never varies. */
  int[] partners(int dependent) {
    if (kept.isEmpty()) {
      return new int[0];
    }
    RealVector own = column(dependent);
    RealVector weights = new QRDecomposition(matrix()).getSolver().solve(own);
    return IntStream.range(0, kept.size())
        .filter(
            i ->
                Math.abs(weights.getEntry(i)) * column(kept.get(i)).getNorm()
                    > Math.sqrt(TOLERANCE) * own.getNorm())
        .map(kept::get)
        .filter(column -> column != ONES)
        .toArray();
  }

  /** The variance of a weighted sum of the coefficients, as a multiple of that of one row. */
  double variance(double intercept, double[] weights) {
    RealVector solved = new ArrayRealVector(keptOf(intercept, weights));
    MatrixUtils.solveLowerTriangularSystem(triangle.transpose(), solved);
    return solved.dotProduct(solved);
  }
}
