package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts messages and cells into one language.
 *
 * <p>A pattern names its arguments in braces, with an optional style: {@code {n}} rounds a number,
 * {@code {n:exact}} does not, {@code {n:percent}} and {@code {n:change}} take a fraction, {@code
 * {n:ratio}} a ratio, {@code {n:plural:run:runs}} picks a word, {@code {name:code}} marks text to
 * be copied, {@code {name:cap}} opens with a capital, and {@code {text:only:zh}} shows in one
 * language alone. A doubled opening brace is a brace. The arguments {@code low} and {@code high}
 * are rounded together with the {@code change}, {@code ratio}, {@code knee} or {@code value} beside
 * them.
 *
 * <p>{@code {n:trend}} says a fraction with a verb, as in "down 93%", and {@code {n:ratio_trend}}
 * says a ratio so. The verb of a rise suits the argument {@code measure}.
 */
public enum Words {
  ENGLISH("en"),
  CHINESE("zh");

  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\{|\\{(?<name>\\w+)(?::(?<style>[^}]*))?}");
  private static final Map<Words, Bundles> BUNDLES =
      Map.of(ENGLISH, new Bundles("en"), CHINESE, new Bundles("zh"));

  private static final List<String> CENTRES = List.of("change", "ratio", "knee", "value");
  private static final Set<String> ENDS = Set.of("low", "high");

  private final String code;

  Words(String code) {
    this.code = code;
  }

  /** {@code en} or {@code zh}. */
  public String code() {
    return code;
  }

  /** Whether the bundles hold this key. */
  public boolean knows(String key) {
    return pattern(key).isPresent();
  }

  public String text(String key) {
    return text(Message.of(key));
  }

  public String text(Message message) {
    return plain(spans(message));
  }

  /** The text with a capital first letter, for headings; the user's own words stay as they are. */
  public String heading(Message message) {
    return plain(capitalised(message, spans(message)));
  }

  /** A column's or axis's name with its unit, as in "Output throughput (tok/s)". */
  public String heading(Message label, Unit unit) {
    String name = heading(label);
    return unit.hasSymbol()
        ? text(Message.of("vocab.with_unit").with("name", name).with("unit", unit))
        : name;
  }

  public List<Span> spans(Message message) {
    if (message.key().equals(Message.STORED)
        && message.arguments().get("message") instanceof Message stored) {
      try {
        return spans(stored);
      } catch (IllegalArgumentException noLongerKnown) {
        return List.of(Span.text(bare(stored)));
      }
    }
    String pattern =
        pattern(message.key())
            .orElseThrow(
                () -> new IllegalArgumentException("no " + code + " message " + message.key()));
    List<Span> spans = new ArrayList<>();
    Matcher matcher = PLACEHOLDER.matcher(pattern);
    Optional<Rounding> together = together(message, pattern);
    int done = 0;
    while (matcher.find()) {
      spans.add(Span.text(pattern.substring(done, matcher.start())));
      done = matcher.end();
      String name = matcher.group("name");
      Object value = name == null ? "{" : message.arguments().get(name);
      if (value == null) {
        throw new IllegalArgumentException(
            "message " + message.key() + " lacks its argument " + name);
      }
      boolean joint =
          name != null && (ENDS.contains(name) || centre(message).equals(Optional.of(name)));
      Optional<Rounding> shared = together.filter(any -> joint);
      String style = Objects.requireNonNullElse(matcher.group("style"), "");
      spans.addAll(
          ChangeWords.isStyle(style)
              ? ChangeWords.spans(this, value, style, message.arguments().get("measure"), shared)
              : shared
                  .map(rounding -> List.of(rounded(value, rounding)))
                  .orElseGet(() -> argument(value, style)));
    }
    spans.add(Span.text(pattern.substring(done)));
    spans.removeIf(span -> span.text().isEmpty());
    return this == CHINESE ? Spacing.ofChinese(spans) : spans;
  }

  /**
   * A cell of {@link Rows#value} for people; the unit is left to the heading. Empty when missing.
   */
  public String cell(Column column, @Nullable Object value) {
    if (value instanceof Number number) {
      return switch (column.type()) {
        case NUMBER -> Numbers.inUnit(number.doubleValue(), column.unit());
        default -> Double.isInfinite(number.doubleValue()) ? "∞" : Values.text(number);
      };
    }
    if (value instanceof Boolean flag && column.type() == Column.Type.BOOLEAN) {
      return text(flag ? "vocab.yes" : "vocab.no");
    }
    return value == null ? "" : plain(argument(value, ""));
  }

  /** As {@link #cell(Column, Object)}, with a figure and its interval rounded together. */
  String cell(Rows rows, int row, int column) {
    Object value = rows.value(row, column);
    return Rounding.in(rows, row, column)
        .map(rounding -> rounding.shown(Rounding.number(value)))
        .orElseGet(() -> cell(rows.columns().get(column), value));
  }

  private static Optional<String> centre(Message message) {
    return CENTRES.stream().filter(message.arguments()::containsKey).findFirst();
  }

  /**
   * The rounding of a message that has a figure with its interval. A bare number's style gives its
   * unit.
   */
  private static Optional<Rounding> together(Message message, String pattern) {
    Map<String, Object> given = message.arguments();
    return centre(message)
        .filter(any -> pattern.contains("{low") && pattern.contains("{high"))
        .flatMap(
            name ->
                Rounding.of(
                    Rounding.number(given.get(name)),
                    Rounding.number(given.get("low")),
                    Rounding.number(given.get("high")),
                    given.get(name) instanceof Quantity quantity
                        ? quantity.unit()
                        : name.equals("change")
                            ? Unit.CHANGE
                            : name.equals("ratio") ? Unit.TIMES : Unit.NONE));
  }

  /** A bare ratio is followed by the word "times", and needs no sign. */
  private Span rounded(Object value, Rounding rounding) {
    double number = Rounding.number(value);
    if (value instanceof Quantity quantity) {
      return quantity(quantity, rounding.shown(number));
    }
    return new Span(
        rounding.unit() == Unit.TIMES ? rounding.digits(number) : rounding.shown(number),
        Span.Kind.FIGURE,
        List.of());
  }

  private Optional<String> pattern(String key) {
    return Objects.requireNonNull(BUNDLES.get(this)).pattern(key);
  }

  private List<Span> argument(Object value, String style) {
    if (style.startsWith("only:")) {
      return style.endsWith(code) ? argument(value, "") : List.of();
    }
    if (value instanceof List<?> items) {
      return list(items, style);
    }
    if (value instanceof Number number) {
      return List.of(number(number.doubleValue(), style, List.of()));
    }
    if (value instanceof Quantity quantity) {
      return List.of(
          style.isEmpty()
              ? quantity(quantity, Numbers.inUnit(quantity.value(), quantity.unit()))
              : number(quantity.value(), style, quantity.origins()));
    }
    Message nested = messageOf(value);
    if (nested != null) {
      return style.equals("cap") ? capitalised(nested, spans(nested)) : spans(nested);
    }
    if (value instanceof Moment moment) {
      return List.of(Span.text(time(moment)));
    }
    boolean literal = style.equals("code") || value instanceof Origin || value instanceof Settings;
    return List.of(
        new Span(value.toString(), literal ? Span.Kind.CODE : Span.Kind.TEXT, List.of()));
  }

  private static String bare(Object value) {
    if (value instanceof Message message) {
      return message.key()
          + " "
          + message.arguments().entrySet().stream()
              .map(each -> each.getKey() + "=" + bare(each.getValue()))
              .toList();
    }
    return value instanceof Quantity quantity ? Values.text(quantity.value()) : Values.text(value);
  }

  /** The message that an argument is shown as, if it is one that is translated. */
  public static @Nullable Message messageOf(Object value) {
    if (value instanceof Coded coded) {
      return coded.label();
    }
    if (value instanceof Metric metric) {
      return metric.label();
    }
    if (value instanceof Measure measure) {
      return measure.label();
    }
    if (value instanceof Boolean flag) {
      return Message.of(flag ? "vocab.on" : "vocab.off");
    }
    return value instanceof Message message ? message : null;
  }

  /** The style {@code clauses} parts items with semicolons, and {@code sentences} with a space. */
  private List<Span> list(List<?> items, String style) {
    boolean wide = style.equals("clauses") || style.equals("sentences");
    String separator = text(wide ? "vocab.separator." + style : "vocab.separator.items");
    List<Span> spans = new ArrayList<>();
    for (Object item : items) {
      if (!spans.isEmpty()) {
        spans.add(Span.text(separator));
      }
      spans.addAll(argument(item, wide ? "" : style));
    }
    return spans;
  }

  private Span quantity(Quantity quantity, String number) {
    return new Span(
        quantity.unit().hasSymbol() ? number + " " + text(quantity.unit().label()) : number,
        Span.Kind.FIGURE,
        quantity.origins());
  }

  private static Span number(double value, String style, List<Origin> origins) {
    if (style.startsWith("plural:")) {
      return Span.text(style.split(":", -1)[value == 1 ? 1 : 2]);
    }
    String text =
        switch (style) {
          case "exact", "code" -> Double.isInfinite(value) ? "∞" : Values.text(value);
          case "percent" -> Numbers.percent(value);
          case "change" -> Numbers.change(value);
          case "ratio" -> Numbers.ratio(value);
          default -> Numbers.rounded(value);
        };
    return new Span(text, Span.Kind.FIGURE, origins);
  }

  private static String time(Moment moment) {
    if (moment.clock() == Moment.Clock.ELAPSED) {
      return "+" + Numbers.fixed(moment.seconds(), 1) + " s";
    }
    return moment
        .toString()
        .replaceFirst("^--", "")
        .replaceFirst("(\\.\\d+)?Z$", "")
        .replace('T', ' ');
  }

  private List<Span> capitalised(Message message, List<Span> spans) {
    if (spans.isEmpty() || opensWithUserText(message)) {
      return spans;
    }
    List<Span> changed = new ArrayList<>(spans);
    Span first = spans.get(0);
    changed.set(
        0,
        new Span(
            Character.toUpperCase(first.text().charAt(0)) + first.text().substring(1),
            first.kind(),
            first.origins()));
    return changed;
  }

  private boolean opensWithUserText(Message message) {
    Matcher matcher = PLACEHOLDER.matcher(pattern(message.key()).orElse(""));
    if (!matcher.lookingAt()) {
      return false;
    }
    Object first = message.arguments().get(matcher.group("name"));
    first = first instanceof List<?> items && !items.isEmpty() ? items.get(0) : first;
    Message nested = first == null ? null : messageOf(first);
    return nested == null || opensWithUserText(nested);
  }

  private static String plain(List<Span> spans) {
    StringBuilder text = new StringBuilder();
    spans.forEach(span -> text.append(span.text()));
    return text.toString();
  }
}
