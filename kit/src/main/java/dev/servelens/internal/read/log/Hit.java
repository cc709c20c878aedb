package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** A line that a rule has read. It learns its place in the file when its turn comes in the fold. */
final class Hit {
  private final Rule rule;
  private final String text;
  private final int position;
  private final @Nullable Matcher matcher;
  private final double[] values;
  private @Nullable Stamp stamp;
  private Origin origin = Origin.NONE;

  Hit(Rule rule, String text, int position, @Nullable Matcher matcher, double[] values) {
    this.rule = rule;
    this.text = text;
    this.position = position;
    this.matcher = matcher;
    this.values = values;
    this.stamp = Stamp.find(text, position);
  }

  void place(Origin where, Calendar calendar) {
    origin = where;
    stamp = calendar.place(stamp);
  }

  Rule rule() {
    return rule;
  }

  String text() {
    return text;
  }

  Origin origin() {
    return origin;
  }

  @Nullable Stamp stamp() {
    return stamp;
  }

  /** Whether these words stand before the rule's literal, as a process tag or a level does. */
  boolean follows(String words) {
    return isBefore(text.indexOf(words));
  }

  /** Whether a quotation mark of any kind stands before the rule's literal. */
  boolean followsQuote() {
    return isBefore(text.indexOf('"'))
        || isBefore(text.indexOf('\''))
        || isBefore(text.indexOf('`'));
  }

  private boolean isBefore(int at) {
    return at >= 0 && at < position;
  }

  /** What the rule's parser took. */
  double[] values() {
    return values;
  }

  boolean has(String group) {
    return matcher != null && matcher.group(group) != null;
  }

  /** A named group of the rule's pattern; empty when it took no part. */
  String group(String name) {
    String found = matcher == null ? null : matcher.group(name);
    return found == null ? "" : found;
  }

  /** A group that holds a number, with or without thousands commas. */
  double number(String group) {
    return Double.parseDouble(group(group).replace(",", ""));
  }

  /** The line from where the pattern's match ends. */
  String rest() {
    return text.substring(matcher == null ? position : matcher.end());
  }

  /** A group as a figure that knows how it was rounded. */
  Figure figure(Metric metric, String group) {
    return figure(metric, number(group)).roundedTo(Figure.roundingOf(group(group)));
  }

  Figure figure(Metric metric, double value) {
    return Figure.of(metric, Stat.VALUE, value, origin);
  }
}
