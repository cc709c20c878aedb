package dev.servelens.internal.formula;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.vocabulary.Message;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A formula such as {@code log(y) ~ a * b + c}, in the notation of R and statsmodels.
 *
 * @param terms each the product of its factors; main effects come first
 */
public record ModelFormula(
    String text, Expression response, boolean intercept, List<Set<Expression>> terms) {
  private static final int MOST_TERMS = 200;

  private static final Map<String, DoubleUnaryOperator> INVERSES =
      Map.of(
          "log",
          Math::exp,
          "log2",
          y -> Math.pow(2, y),
          "log10",
          y -> Math.pow(10, y),
          "log1p",
          Math::expm1,
          "sqrt",
          y -> Math.pow(Math.max(0, y), 2));

  /** Whether a text is meant as a formula, and not as a metric's name. */
  public static boolean isMeant(String text) {
    return text.contains("~");
  }

  public static ModelFormula parse(String text) {
    String[] sides = text.split("~", -1);
    if (sides.length != 2 || sides[0].isBlank() || sides[1].isBlank()) {
      throw new InputException(Message.of("formula.syntax").with("text", text));
    }
    Expression response = Expression.parse(sides[0]);
    Set<Set<Expression>> terms = new LinkedHashSet<>(Set.of(Set.of()));
    add(Expression.parse(sides[1]), terms, true);
    boolean intercept = terms.remove(Set.<Expression>of());
    if (response.names().isEmpty() || terms.isEmpty()) {
      throw new InputException(Message.of("formula.syntax").with("text", text));
    }
    return new ModelFormula(
        text.strip(),
        response,
        intercept,
        terms.stream().sorted(Comparator.comparingInt(Set::size)).toList());
  }

  /** The term with no factor is the intercept. */
  private static void add(Expression sum, Set<Set<Expression>> terms, boolean plus) {
    if (sum instanceof Expression.Operation both && (both.sign() == '+' || both.sign() == '-')) {
      add(both.left(), terms, plus);
      add(both.right(), terms, plus == (both.sign() == '+'));
    } else if (sum instanceof Expression.Call call && call.function().equals("-")) {
      add(call.parts().get(0), terms, !plus);
    } else if (sum.equals(new Expression.Literal(0))) {
      add(new Expression.Literal(1), terms, !plus);
    } else if (plus) {
      terms.addAll(expanded(sum));
    } else if (!terms.removeAll(expanded(sum))) {
      throw new InputException(Message.of("formula.arithmetic").with("text", sum.toString()));
    }
  }

  private static Set<Set<Expression>> expanded(Expression part) {
    Set<Set<Expression>> terms = new LinkedHashSet<>();
    if (part instanceof Expression.Call call && call.function().isEmpty()) {
      add(call.parts().get(0), terms, true);
    } else if (part instanceof Expression.Operation both
        && (both.sign() == '*' || both.sign() == ':')) {
      terms.addAll(crossed(expanded(both.left()), expanded(both.right()), both.sign() == '*'));
    } else if (part instanceof Expression.Operation power && power.sign() == '^') {
      Set<Set<Expression>> base =
          power.left() instanceof Expression.Call call && call.function().isEmpty()
              ? expanded(call)
              : Set.of();
      if (base.size() < 2) {
        return Set.of(Set.of(part));
      }
      for (int degree = 0;
          degree < Math.min(base.size(), power.right().value(name -> Double.NaN));
          degree++) {
        terms.addAll(crossed(terms, base, true));
      }
    } else if (part.equals(new Expression.Literal(1))) {
      terms.add(Set.of());
    } else if (!(part instanceof Expression.Operation) && !part.names().isEmpty()) {
      terms.add(Set.of(part));
    }
    if (terms.isEmpty()) {
      throw new InputException(Message.of("formula.arithmetic").with("text", part.toString()));
    }
    return terms;
  }

  private static Set<Set<Expression>> crossed(
      Set<Set<Expression>> left, Set<Set<Expression>> right, boolean eachToo) {
    Set<Set<Expression>> terms = new LinkedHashSet<>();
    if (eachToo) {
      terms.addAll(left);
      terms.addAll(right);
    }
    for (Set<Expression> a : left) {
      right.forEach(
          b ->
              terms.add(
                  Stream.concat(a.stream(), b.stream())
                      .collect(Collectors.toCollection(LinkedHashSet::new))));
    }
    if (terms.size() > MOST_TERMS) {
      throw new InputException(Message.of("formula.many").with("most", MOST_TERMS));
    }
    return terms;
  }

  /** The names on the right, each once. */
  List<String> inputs() {
    return terms.stream()
        .flatMap(Set::stream)
        .flatMap(factor -> factor.names().stream())
        .distinct()
        .toList();
  }

  /** What is predicted: the response without a logarithm or root around it. */
  Expression target() {
    return response instanceof Expression.Call call && INVERSES.containsKey(call.function())
        ? call.parts().get(0)
        : response;
  }

  /** The value of {@link #target} for one of the response. */
  double back(double fitted) {
    return response instanceof Expression.Call call
        ? INVERSES.getOrDefault(call.function(), y -> y).applyAsDouble(fitted)
        : fitted;
  }

  /** Whether a difference in the response is a ratio of the target. */
  boolean isLogarithmic() {
    return response instanceof Expression.Call call && call.function().matches("log(?:2|10)?");
  }
}
