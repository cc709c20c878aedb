package dev.servelens.internal.study;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/**
 * A comparison such as {@code concurrency>=8}. After = and != may stand alternatives ({@code
 * tp=2|4}), a range ({@code 4..16}) or a glob ({@code b*-np8}); after ~ and !~ a regular
 * expression.
 */
public record Condition(String name, Operator operator, String value) {
  private static final Pattern RANGE =
      Pattern.compile("(?<from>[-+]?[\\d.]{1,24}?)\\s?\\.\\.\\s?(?<to>[-+]?[\\d.]{1,24}+|inf)");

  /** A comma that stands in no bracket of a regular expression. */
  private static final String COMMA = ",(?![^{\\[]{0,40}[}\\]])";

  /** A comparison's sign. Longer signs come first, so that they are found first. */
  public enum Operator {
    AT_MOST("<="),
    AT_LEAST(">="),
    NOT("!="),
    LACKS("!~"),
    HOLDS("~"),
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
    return List.of(selection.split(selection.startsWith("config=") ? COMMA + "(?! )" : COMMA));
  }

  /** The settings that two selections fix at different values. */
  public static List<String> alternatives(
      List<String> first, List<String> second, RunFields fields) {
    List<Condition> others = fixing(second, fields);
    return fixing(first, fields).stream()
        .filter(a -> others.stream().anyMatch(b -> a.name.equals(b.name) && !a.equals(b)))
        .map(Condition::name)
        .toList();
  }

  private static List<Condition> fixing(List<String> conditions, RunFields fields) {
    return conditions.stream()
        .map(Condition::parse)
        .map(each -> each.on(fields.find(each.name).orElse(each.name)))
        .filter(
            each -> each.operator == Operator.EQUAL && !each.value.matches(".*(?:[|*?]|\\.\\.).*"))
        .filter(each -> Setting.isValid(each.name))
        .toList();
  }

  private static Condition checked(Condition condition, String text) {
    if (condition.isOrdered()
        && !(Values.normalise(condition.value) instanceof Number)
        && !condition.name.equals("time")) {
      throw new InputException(Message.of("join.condition.number").with("text", text));
    }
    if (condition.isPattern()) {
      UserValues.pattern(condition.value);
    }
    return condition;
  }

  private boolean isPattern() {
    return operator == Operator.HOLDS || operator == Operator.LACKS;
  }

  private boolean isOrdered() {
    return !isPattern() && operator != Operator.EQUAL && operator != Operator.NOT;
  }

  /** The same condition on a column's own name. */
  public Condition on(String other) {
    return new Condition(other, operator, value);
  }

  /** What it names that is not among these values: each alternative, or the whole pattern. */
  public List<String> unmet(Collection<?> values) {
    if (isOrdered() || Values.normalise(value) == null) {
      return List.of();
    }
    if (isPattern()) {
      return values.stream().anyMatch(this::isFound) ? List.of() : List.of(value);
    }
    return values.stream().anyMatch(actual -> isEqual(actual, value))
        ? List.of()
        : Stream.of(value.split("\\|"))
            .filter(each -> values.stream().noneMatch(actual -> fits(actual, each)))
            .toList();
  }

  /**
   * Whether a cell or setting meets it. A missing value meets only {@code !=}, {@code !~} and
   * {@code name=}.
   */
  public boolean accepts(@Nullable Object actual) {
    if (isPattern()) {
      return isFound(actual) == (operator == Operator.HOLDS);
    }
    if (!isOrdered()) {
      boolean equal =
          isEqual(actual, value)
              || Arrays.stream(value.split("\\|")).anyMatch(each -> fits(actual, each));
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

  private boolean isFound(@Nullable Object actual) {
    return texts(actual).anyMatch(text -> UserValues.pattern(value).matcher(text).find());
  }

  private static boolean fits(@Nullable Object actual, String wanted) {
    Matcher range = RANGE.matcher(wanted.strip());
    if (actual instanceof Number number
        && range.matches()
        && Values.normalise(range.group("from")) instanceof Number from
        && Values.normalise(range.group("to")) instanceof Number to) {
      return number.doubleValue() >= from.doubleValue() && number.doubleValue() <= to.doubleValue();
    }
    return isEqual(actual, wanted)
        || texts(actual)
            .anyMatch(
                text -> FilenameUtils.wildcardMatch(text, wanted.strip(), IOCase.INSENSITIVE));
  }

  /** A value as conditions spell it; a list gives each item. */
  public static Stream<String> texts(@Nullable Object actual) {
    return actual instanceof List<?> items
        ? items.stream().flatMap(Condition::texts)
        : Stream.ofNullable(actual)
            .map(each -> each instanceof Coded coded ? coded.code() : Values.text(each));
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
