package dev.servelens.internal.render;

import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A change as a verb and a size without a sign, as in "down 93%". */
final class ChangeWords {
  /** From this ratio on, a rise that is given as a ratio is said as a multiple. */
  private static final double MULTIPLE = 2;

  private ChangeWords() {}

  static boolean isStyle(String style) {
    return style.equals("trend") || style.equals("ratio_trend");
  }

  /**
   * @param value a fraction, or a ratio by its unit or under the style {@code ratio_trend}
   * @param measure what changed, if the message names it
   * @param rounding the place that the value shares with its interval
   */
  static List<Span> spans(
      Words words,
      Object value,
      String style,
      @Nullable Object measure,
      Optional<Rounding> rounding) {
    double number = Rounding.number(value);
    boolean ratio =
        style.equals("ratio_trend")
            || (value instanceof Quantity given && given.unit() == Unit.TIMES);
    double change = ratio ? number - 1 : number;
    if (!Double.isFinite(change)) {
      return List.of(Span.text(Numbers.rounded(change)));
    }
    if (change == 0) {
      return words.spans(Message.of("vocab.trend.none"));
    }
    String key = "vocab.trend." + (change < 0 ? "fall" : isGoodHigh(measure) ? "gain" : "rise");
    boolean multiple = ratio && number >= MULTIPLE;
    String size =
        multiple
            ? rounding.map(place -> place.digits(number)).orElse(Numbers.ratio(number))
            : rounding
                .filter(place -> place.unit() == Unit.CHANGE)
                .map(place -> place.digits(Math.abs(change)) + "%")
                .orElse(Numbers.percent(Math.abs(change)));
    Span figure =
        new Span(
            size, Span.Kind.FIGURE, value instanceof Quantity given ? given.origins() : List.of());
    return words.spans(Message.of(multiple ? key + ".times" : key).with("size", size)).stream()
        .map(span -> span.text().equals(size) ? figure : span)
        .toList();
  }

  /** Chinese has one verb for a rise that is welcome, and a neutral one for any other. */
  private static boolean isGoodHigh(@Nullable Object measure) {
    Message label = measure == null ? null : Words.messageOf(measure);
    return label != null
        && (isGoodHigh(label.arguments().get("metric"))
            || Metric.canonical().stream()
                .anyMatch(
                    metric ->
                        metric.direction() == Direction.HIGHER && metric.label().equals(label)));
  }
}
