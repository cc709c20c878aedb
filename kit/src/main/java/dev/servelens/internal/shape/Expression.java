package dev.servelens.internal.shape;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Arithmetic on named values, such as {@code 1e6 * price / (3600 * output_tps)}. */
public sealed interface Expression {
  /** Its value, which is NaN where that of any name is. */
  double value(ToDoubleFunction<String> names);

  /** The expressions directly inside it. */
  default List<Expression> parts() {
    return List.of();
  }

  /** The names in it, each once. */
  default List<String> names() {
    return this instanceof Named named
        ? List.of(named.name)
        : parts().stream().flatMap(part -> part.names().stream()).distinct().toList();
  }

  static Expression parse(String text) {
    return new ExpressionParser(text).whole();
  }

  /** A value as a number; a switch is 0 or 1, a time its Unix seconds, and text is refused. */
  static double number(String name, Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    if (value instanceof Boolean on) {
      return on ? 1 : 0;
    }
    if (value instanceof Moment time) {
      return time.seconds();
    }
    throw new InputException(
        Message.of("shape.not_number")
            .with("name", name)
            .with("value", Condition.texts(value).toList()));
  }

  /** A number as written. */
  record Literal(double number) implements Expression {
    @Override
    public double value(ToDoubleFunction<String> names) {
      return number;
    }

    @Override
    public String toString() {
      return Values.text(number);
    }
  }

  /** A column. */
  record Named(String name) implements Expression {
    @Override
    public double value(ToDoubleFunction<String> names) {
      return names.applyAsDouble(name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A function of its parts. The one with no name is a pair of brackets, and "-" is a sign. */
  record Call(String function, List<Expression> parts) implements Expression {
    static final Map<String, DoubleUnaryOperator> OF_ONE =
        Map.ofEntries(
            Map.entry("", x -> x),
            Map.entry("-", x -> -x),
            Map.entry("I", x -> x),
            Map.entry("C", x -> x),
            Map.entry("log", Math::log),
            Map.entry("log2", x -> Math.log(x) / Math.log(2)),
            Map.entry("log10", Math::log10),
            Map.entry("log1p", Math::log1p),
            Map.entry("exp", Math::exp),
            Map.entry("sqrt", Math::sqrt),
            Map.entry("abs", Math::abs),
            Map.entry("floor", Math::floor),
            Map.entry("ceil", Math::ceil));
    static final Map<String, DoubleBinaryOperator> OF_TWO =
        Map.of("min", Math::min, "max", Math::max);

    @Override
    public double value(ToDoubleFunction<String> names) {
      double first = parts.get(0).value(names);
      return parts.size() == 1
          ? Objects.requireNonNull(OF_ONE.get(function)).applyAsDouble(first)
          : Objects.requireNonNull(OF_TWO.get(function))
              .applyAsDouble(first, parts.get(1).value(names));
    }

    @Override
    public String toString() {
      return function.equals("-")
          ? function + parts.get(0)
          : parts.stream()
              .map(String::valueOf)
              .collect(Collectors.joining(", ", function + "(", ")"));
    }
  }

  /** One of {@code + - * / ^}, or a formula's {@code :}, which multiplies. */
  record Operation(Expression left, char sign, Expression right) implements Expression {
    @Override
    public double value(ToDoubleFunction<String> names) {
      double a = left.value(names);
      double b = right.value(names);
      return switch (sign) {
        case '+' -> a + b;
        case '-' -> a - b;
        case '/' -> a / b;
        case '^' -> Double.isNaN(a) ? a : Math.pow(a, b);
        default -> a * b;
      };
    }

    @Override
    public List<Expression> parts() {
      return List.of(left, right);
    }

    @Override
    public String toString() {
      return left + (sign == '^' || sign == ':' ? String.valueOf(sign) : " " + sign + " ") + right;
    }
  }
}
