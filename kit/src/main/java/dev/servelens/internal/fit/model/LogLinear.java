package dev.servelens.internal.fit.model;

import dev.servelens.internal.evidence.Student;
import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Least squares on logarithms. Every feature gets a term; then, as far as the runs allow, so do the
 * effective batch's square and interactions, and any other interaction that lowers the BIC.
 */
final class LogLinear implements Predictor {
  private static final double ALIASED = 1e-8;
  private static final int SETTINGS_PER_INTERACTION = 2;
  private static final int MOST_PAIRED = 8;

  /** The product of none, one or two centred features. */
  private record Product(List<Feature> features) {
    double at(Inputs inputs) {
      double product = 1;
      for (Feature feature : features) {
        product *= feature.centred(inputs);
      }
      return product;
    }
  }

  private final List<Observation> observations;
  private final List<Product> kept = new ArrayList<>();
  private final List<Product> aliased = new ArrayList<>();
  private final List<double[]> columns = new ArrayList<>();
  private final List<double[]> orthonormal = new ArrayList<>();
  private final double[] residuals;
  private final Cholesky normal;
  private final double[] coefficients;

  LogLinear(Features features, List<Observation> observations) {
    this.observations = observations;
    double[] targets = observations.stream().mapToDouble(Observation::log).toArray();
    residuals = targets.clone();
    chooseTerms(features.all());
    double[][] products = new double[kept.size()][kept.size()];
    double[] moments = new double[kept.size()];
    for (int i = 0; i < moments.length; i++) {
      moments[i] = Cholesky.dot(columns.get(i), targets);
      for (int j = 0; j <= i; j++) {
        products[i][j] = Cholesky.dot(columns.get(i), columns.get(j));
      }
    }
    normal = new Cholesky(products);
    coefficients = normal.solve(moments);
  }

  @Override
  public double log(Inputs inputs) {
    double sum = 0;
    for (int i = 0; i < coefficients.length; i++) {
      sum += coefficients[i] * kept.get(i).at(inputs);
    }
    return sum;
  }

  List<Term> terms() {
    int freedom = residuals.length - kept.size();
    double spread =
        Student.critical(0.05, freedom) * Math.sqrt(Cholesky.dot(residuals, residuals) / freedom);
    double[][] inverse = normal.inverse();
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < coefficients.length; i++) {
      terms.add(term(kept.get(i), coefficients[i], spread * Math.sqrt(inverse[i][i])));
    }
    aliased.forEach(product -> terms.add(term(product, Double.NaN, Double.NaN)));
    return terms;
  }

  private void chooseTerms(List<Feature> features) {
    offer(new Product(List.of()), 0);
    for (Feature feature : features) {
      Product main = new Product(List.of(feature));
      if (kept.size() + 1 >= residuals.length || !offer(main, 0)) {
        aliased.add(main);
      }
    }
    double worthwhile = 1 - Math.pow(residuals.length, -2.0 / residuals.length);
    int paired = Math.min(features.size(), MOST_PAIRED);
    for (int i = 0; i < paired; i++) {
      for (int j = i;
          j < paired && SETTINGS_PER_INTERACTION * (kept.size() + 1) <= residuals.length;
          j++) {
        boolean ofBatch =
            features.get(i).role() == Feature.Role.BATCH
                && features.get(j).role() != Feature.Role.EXCESS;
        offer(new Product(List.of(features.get(i), features.get(j))), ofBatch ? 0 : worthwhile);
      }
    }
  }

  /** Takes the term if it is new and explains at least this share of what is left. */
  private boolean offer(Product product, double leastShare) {
    double[] column = new double[residuals.length];
    Arrays.setAll(column, i -> product.at(observations.get(i).inputs()));
    double[] fresh = column.clone();
    orthonormal.forEach(earlier -> subtractProjection(fresh, earlier));
    double squared = Cholesky.dot(fresh, fresh);
    if (squared <= ALIASED * Math.max(1, Cholesky.dot(column, column))) {
      return false;
    }
    Arrays.setAll(fresh, i -> fresh[i] / Math.sqrt(squared));
    double along = Cholesky.dot(fresh, residuals);
    if (along * along < leastShare * Cholesky.dot(residuals, residuals)) {
      return false;
    }
    subtractProjection(residuals, fresh);
    kept.add(product);
    columns.add(column);
    orthonormal.add(fresh);
    return true;
  }

  private static void subtractProjection(double[] vector, double[] unit) {
    double along = Cholesky.dot(vector, unit);
    for (int i = 0; i < vector.length; i++) {
      vector[i] -= along * unit[i];
    }
  }

  private static Term term(Product product, double estimate, double margin) {
    List<Feature> parts = product.features();
    double low = estimate - margin;
    double high = estimate + margin;
    if (parts.isEmpty()) {
      return new Term(
          "intercept", Message.of("model.term.intercept"), estimate, low, high, Double.NaN);
    }
    Feature first = parts.get(0);
    if (parts.size() == 1) {
      return new Term(
          first.name(),
          first.label(),
          estimate,
          low,
          high,
          Math.pow(first.isSwitch() ? Math.E : 2, estimate));
    }
    Feature second = parts.get(1);
    Message label =
        first.name().equals(second.name())
            ? Message.of("model.term.square").with("term", first.label())
            : Message.of("model.term.interaction")
                .with("first", first.label())
                .with("second", second.label());
    return new Term(first.name() + ":" + second.name(), label, estimate, low, high, Double.NaN);
  }
}
