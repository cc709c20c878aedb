package dev.servelens.internal.study;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A comparison such as {@code concurrency>=8}; {@code tp=2|4} accepts either value. */
public record Condition(String name, Operator operator, String value) {
  /** A comparison's sign. Longer signs come first, so that they are found first. */
  public enum Operator {
    AT_MOST("<="),
    AT_LEAST(">="),
    NOT("!="),
    LESS("<"),
    MORE(">"),
    EQUAL("=");

    private final String sign;

    Operator(String sign) {
      this.sign = sign;
    }

    public String sign() {
      return sign;
    }
  }

  public static Condition parse(String text) {
    String plain = text.replace("≤", "<=").replace("≥", ">=").replace("==", "=");
    for (int at = 1; at < plain.length(); at++) {
      for (Operator operator : Operator.values()) {
        if (plain.startsWith(operator.sign, at)) {
          return checked(
              new Condition(
                  plain.substring(0, at).strip(),
                  operator,
                  plain.substring(at + operator.sign.length()).strip()),
              text);
        }
      }
    }
    throw new InputException(Message.of("join.condition.syntax").with("text", text));
  }

  /**
   * The conditions of one selection. A configuration's name may hold "a=1, b=2", so a comma before
   * a space stays in it.
   */
  public static List<String> split(String selection) {
    return List.of(selection.split(selection.startsWith("config=") ? ",(?! )" : ","));
  }

  /** The settings that two selections fix at different values. */
  public static List<String> alternatives(List<String> first, List<String> second) {
    List<Condition> others = fixing(second);
    return fixing(first).stream()
        .filter(a -> others.stream().anyMatch(b -> a.name.equals(b.name) && !a.equals(b)))
        .map(Condition::name)
        .toList();
  }

  private static List<Condition> fixing(List<String> conditions) {
    return conditions.stream()
        .map(Condition::parse)
        .filter(each -> each.operator == Operator.EQUAL && !each.value.contains("|"))
        .filter(each -> Setting.isValid(each.name))
        .toList();
  }

  private static Condition checked(Condition condition, String text) {
    boolean ordered = condition.operator != Operator.EQUAL && condition.operator != Operator.NOT;
    if (ordered
        && !(Values.normalise(condition.value) instanceof Number)
        && !condition.name.equals("time")) {
      throw new InputException(Message.of("join.condition.number").with("text", text));
    }
    return condition;
  }

  /**
   * Whether a cell or setting meets it. A missing value meets only {@code !=} and {@code name=}.
   */
  public boolean accepts(@Nullable Object actual) {
    if (operator == Operator.EQUAL || operator == Operator.NOT) {
      boolean equal =
          isEqual(actual, value)
              || Arrays.stream(value.split("\\|")).anyMatch(each -> isEqual(actual, each));
      return equal == (operator == Operator.EQUAL);
    }
    int order;
    if (actual instanceof Moment moment) {
      order = moment.toString().compareTo(value);
    } else if (actual instanceof Number number && Values.normalise(value) instanceof Number bound) {
      order = Double.compare(number.doubleValue(), bound.doubleValue());
    } else {
      return false;
    }
    return switch (operator) {
      case AT_MOST -> order <= 0;
      case AT_LEAST -> order >= 0;
      case LESS -> order < 0;
      default -> order > 0;
    };
  }

  private static boolean isEqual(@Nullable Object actual, String wanted) {
    if (actual == null) {
      return Values.normalise(wanted) == null;
    }
    if (actual instanceof List<?> items) {
      return items.stream().anyMatch(item -> isEqual(item, wanted));
    }
    if (actual instanceof Number) {
      return Objects.equals(Values.normalise(actual), Values.normalise(wanted));
    }
    return (actual instanceof Coded coded ? coded.code() : actual.toString())
        .equalsIgnoreCase(wanted.strip());
  }

  @Override
  public String toString() {
    return name + operator.sign + value;
  }
}
