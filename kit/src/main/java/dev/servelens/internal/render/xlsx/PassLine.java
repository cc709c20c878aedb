package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A limit as a table spells it, such as {@code ttft_ms_p90<500}.
 *
 * @param name the metric's or the score's
 * @param limit NaN for one that is left to the reviewer
 * @param label the words of a limit that a document states, which holds at its own load alone
 */
record PassLine(String name, String sign, double limit, Optional<Message> label) {
  private static final Pattern SHAPE =
      Pattern.compile("([^<>]++)([<>]=?+)(-?+\\d++(?:\\.\\d++)?+(?:[eE][-+]?+\\d++)?+)");

  /** The limit that a row is marked against. */
  static Optional<PassLine> of(Rows rows, int row, Column.Formula.PassMark mark) {
    Optional<Message> label =
        rows.value(row, mark.label()) instanceof Message words
            ? Optional.of(words)
            : Optional.empty();
    Matcher shape = SHAPE.matcher(String.valueOf(rows.value(row, mark.target())));
    return shape.matches()
        ? Optional.of(
            new PassLine(shape.group(1), shape.group(2), Double.parseDouble(shape.group(3)), label))
        : Optional.empty();
  }

  /** An empty limit on a figure, which faces the way in which the figure gets worse. */
  static PassLine open(String name) {
    boolean lower = Measure.parse(name).filter(measure -> Gauge.of(measure).sign() < 0).isPresent();
    return new PassLine(name, lower ? "<=" : ">=", Double.NaN, Optional.empty());
  }

  /** Whether the figure counts failures, for which no median of the repeats speaks. */
  static boolean isOnFailures(String name) {
    return Measure.parse(name)
        .filter(measure -> new Target(Gauge.of(measure), Condition.Operator.LESS, 0).isOnFailures())
        .isPresent();
  }

  boolean isOpen() {
    return Double.isNaN(limit);
  }

  boolean isUpper() {
    return sign.startsWith("<");
  }

  boolean accepts(double value) {
    return value == limit ? sign.endsWith("=") : isUpper() == (value < limit);
  }
}
