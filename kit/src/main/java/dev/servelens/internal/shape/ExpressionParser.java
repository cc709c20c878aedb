package dev.servelens.internal.shape;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an {@link Expression}. A name with blanks or signs in it stands in backquotes. */
final class ExpressionParser {
  /** It bounds the depth of the expression too. */
  private static final int MOST_TOKENS = 400;

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+(?:(?<number>(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3}+)?+)|(?<name>[\\p{L}_][\\p{L}\\w.]*+)|`(?<quoted>[^`]++)`|(?<sign>\\*\\*|[-+*/^:(),]))");

  /** The signs that bind least come first. */
  private static final List<String> LEVELS = List.of("+-", "*/", ":");

  private final String text;
  private final Matcher token;
  private int at;
  private int taken;

  ExpressionParser(String text) {
    this.text = text.strip();
    token =
        TOKEN.matcher(
            this.text.replace('×', '*').replace('−', '-').replace('（', '(').replace('）', ')'));
  }

  Expression whole() {
    Expression whole = level(0);
    if (at < text.length()) {
      throw unexpected();
    }
    return whole;
  }

  private Expression level(int level) {
    if (level == LEVELS.size()) {
      return signed();
    }
    Expression left = level(level + 1);
    for (char sign = take(LEVELS.get(level)); sign != 0; sign = take(LEVELS.get(level))) {
      left = new Expression.Operation(left, sign, level(level + 1));
    }
    return left;
  }

  private Expression signed() {
    if (take("-") != 0) {
      return new Expression.Call("-", List.of(signed()));
    }
    Expression base = single();
    return take("^") == 0 ? base : new Expression.Operation(base, '^', signed());
  }

  private Expression single() {
    if (take("(") != 0) {
      return call("");
    }
    if (!look() || token.group("sign") != null) {
      throw unexpected();
    }
    String number = token.group("number");
    String name = token.group("name");
    String quoted = token.group("quoted");
    advance();
    if (number != null) {
      return new Expression.Literal(Double.parseDouble(number));
    }
    return name != null && take("(") != 0
        ? call(name.replaceFirst("^(?:np|math|Math)\\.", ""))
        : new Expression.Named(Objects.requireNonNullElse(name, quoted));
  }

  private Expression call(String function) {
    boolean ofTwo = Expression.Call.OF_TWO.containsKey(function);
    if (!ofTwo && !Expression.Call.OF_ONE.containsKey(function)) {
      List<String> known =
          Stream.concat(
                  Expression.Call.OF_ONE.keySet().stream(),
                  Expression.Call.OF_TWO.keySet().stream())
              .filter(name -> name.matches("\\w+"))
              .sorted()
              .toList();
      throw new InputException(
          Message.of("shape.function").with("name", function).with("names", known));
    }
    List<Expression> parts = new ArrayList<>(List.of(level(0)));
    if (ofTwo) {
      expect(",");
      parts.add(level(0));
    }
    expect(")");
    return new Expression.Call(function, List.copyOf(parts));
  }

  private void expect(String sign) {
    if (take(sign) == 0) {
      throw unexpected();
    }
  }

  /** The next sign if it is one of these, else 0. */
  private char take(String signs) {
    String sign = look() ? token.group("sign") : null;
    char found = sign == null ? 0 : sign.equals("**") ? '^' : sign.charAt(0);
    if (signs.indexOf(found) < 0) {
      return 0;
    }
    advance();
    return found;
  }

  private boolean look() {
    return token.region(at, text.length()).lookingAt();
  }

  private void advance() {
    at = token.end();
    if (++taken > MOST_TOKENS) {
      throw new InputException(Message.of("shape.too_long").with("most", MOST_TOKENS));
    }
  }

  private InputException unexpected() {
    return new InputException(
        Message.of(at < text.length() ? "shape.syntax" : "shape.syntax.end")
            .with("text", text)
            .with("rest", text.substring(at).strip()));
  }
}
