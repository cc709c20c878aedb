package dev.servelens.internal.formula;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns a point into the numbers that a formula's coefficients multiply. Text, and whatever stands
 * in {@code C()}, has a column for each level but the first, which the intercept stands for.
 */
final class Coding {
  private static final int MOST_COLUMNS = 400;

  /** A factor's number or, with a level, whether it has that level. */
  private record Piece(Expression factor, Optional<Object> level) {
    @Override
    public String toString() {
      return factor + level.map(each -> "[" + Values.text(each) + "]").orElse("");
    }
  }

  private final Map<Expression, List<Object>> levels = new HashMap<>();
  private final List<List<Piece>> columns = new ArrayList<>();
  private final List<String> lone = new ArrayList<>();

  Coding(ModelFormula formula, List<Map<String, Object>> points) {
    for (Expression factor : formula.terms().stream().flatMap(Set::stream).distinct().toList()) {
      boolean words =
          plain(factor) instanceof Expression.Named named
              && points.stream()
                  .anyMatch(
                      point ->
                          point.get(named.name()) instanceof String
                              || point.get(named.name()) instanceof Boolean);
      if (words || !plain(factor).equals(factor)) {
        levels.put(
            factor,
            points.stream()
                .map(point -> level(factor, point))
                .distinct()
                .sorted(Values::compare)
                .toList());
      }
    }
    Set<Set<Expression>> spanned = new HashSet<>(formula.intercept() ? Set.of(Set.of()) : Set.of());
    for (Set<Expression> term : formula.terms()) {
      List<List<Piece>> own = List.of(List.of());
      for (Expression factor : term) {
        // A level is left out only where the term without this factor stands for it.
        boolean againstFirst =
            levels.containsKey(factor)
                && !spanned.add(
                    term.stream()
                        .filter(other -> !other.equals(factor))
                        .collect(Collectors.toSet()));
        own = times(own, pieces(factor, againstFirst));
      }
      spanned.add(term);
      columns.addAll(own);
      if (own.isEmpty()) {
        lone.add(term.stream().map(String::valueOf).collect(Collectors.joining(":")));
      }
    }
  }

  private List<Piece> pieces(Expression factor, boolean againstFirst) {
    List<Object> known = levels.get(factor);
    return known == null
        ? List.of(new Piece(factor, Optional.empty()))
        : known.stream()
            .skip(againstFirst ? 1 : 0)
            .map(level -> new Piece(factor, Optional.of(level)))
            .toList();
  }

  private List<List<Piece>> times(List<List<Piece>> before, List<Piece> pieces) {
    if (columns.size() + (long) before.size() * pieces.size() > MOST_COLUMNS) {
      throw new InputException(Message.of("formula.many").with("most", MOST_COLUMNS));
    }
    return pieces.stream()
        .flatMap(
            piece ->
                before.stream()
                    .map(each -> Stream.concat(each.stream(), Stream.of(piece)).toList()))
        .toList();
  }

  private static Expression plain(Expression factor) {
    return factor instanceof Expression.Call call && call.function().equals("C")
        ? call.parts().get(0)
        : factor;
  }

  private static Object level(Expression factor, Map<String, Object> point) {
    Object value =
        plain(factor) instanceof Expression.Named named
            ? point.get(named.name())
            : Double.valueOf(number(factor, point));
    return value == null
        ? "?"
        : value instanceof Number
            ? Objects.requireNonNullElse(Values.normalise(value), "?")
            : value;
  }

  /** NaN where the point lacks a name. */
  static double number(Expression expression, Map<String, Object> point) {
    return expression.value(
        name -> point.containsKey(name) ? Expression.number(name, point.get(name)) : Double.NaN);
  }

  /** The first factor that has no finite value at a point, as the logarithm of zero has none. */
  static Optional<Expression> undefined(ModelFormula formula, Map<String, Object> point) {
    return formula.terms().stream()
        .flatMap(Set::stream)
        .filter(
            factor ->
                !(plain(factor) instanceof Expression.Named named
                    && !(factor.equals(named) && point.get(named.name()) instanceof Number)))
        .filter(factor -> !Double.isFinite(number(factor, point)))
        .findFirst();
  }

  /** The columns' names, without the intercept. */
  List<String> names() {
    return columns.stream()
        .map(column -> column.stream().map(String::valueOf).collect(Collectors.joining(":")))
        .toList();
  }

  /** The terms that have no column, since a factor in them has one level. */
  List<String> lone() {
    return lone;
  }

  /** Whether a name counts by its levels, and not as an amount. */
  boolean isLevelled(String name) {
    return levels.keySet().stream()
        .anyMatch(factor -> plain(factor).equals(new Expression.Named(name)));
  }

  /** Refuses a level that was never seen, for which there is no coefficient. */
  void requireKnown(Map<String, Object> point, Origin origin) {
    levels.forEach(
        (factor, known) -> {
          if (!known.contains(level(factor, point))) {
            throw new InputException(
                origin,
                Message.of("formula.level")
                    .with("name", factor.toString())
                    .with("value", Values.text(level(factor, point)))
                    .with("levels", known.stream().map(Values::text).toList()));
          }
        });
  }

  double[] row(Map<String, Object> point) {
    return columns.stream()
        .mapToDouble(
            column ->
                column.stream()
                    .mapToDouble(
                        piece ->
                            piece
                                .level
                                .map(level -> level.equals(level(piece.factor, point)) ? 1.0 : 0)
                                .orElseGet(() -> number(piece.factor, point)))
                    .reduce(1, (a, b) -> a * b))
        .toArray();
  }
}
