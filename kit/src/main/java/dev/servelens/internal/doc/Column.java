package dev.servelens.internal.doc;

import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of {@link Rows}.
 *
 * @param name what scripts see; part of the public contract
 * @param label what people see, without the unit
 * @param detail whether reports and the terminal leave it out; CSV, JSON and workbooks never do
 * @param formula how a workbook recomputes it
 */
public record Column(
    String name, Message label, Type type, Unit unit, boolean detail, @Nullable Formula formula) {
  /** What the cells hold. */
  public enum Type {
    /**
     * A string, {@link Message}, {@link Coded}, {@link Origin}, {@link Settings} or a list of them.
     */
    TEXT,
    /** A measured {@link Number} or {@link Quantity}, rounded for people. */
    NUMBER,
    /** A whole number that is never rounded. */
    INTEGER,
    BOOLEAN,
    /** A {@link Moment}. */
    TIME,
    /** A setting's value: a number, boolean or string, shown exactly. */
    SETTING
  }

  /** A live spreadsheet formula. A workbook writes it only where it gives the cell's own value. */
  public sealed interface Formula {
    /** {@code numerator / denominator + offset}; a change has the offset -1. */
    record Ratio(String numerator, String denominator, double offset) implements Formula {}

    /** The sum of each named column times its weight, which the reviewer may edit. */
    record WeightedSum(List<Term> terms) implements Formula {}

    /**
     * The median of a column of the table {@code runs}, over the runs at the cell's origins.
     *
     * @param runs the column that lists the row's runs; without one, all runs are searched
     */
    record MedianOfRuns(String metric, String runs) implements Formula {}

    /**
     * As {@link MedianOfRuns}, for the metric or score that the row's target or its column {@code
     * name} names. Against a limit on failures it is the worst run.
     */
    record NamedFigure(String name, String runs) implements Formula {}

    /**
     * Whether the column {@code value} meets the limit that the column {@code target} spells, which
     * the reviewer may edit.
     *
     * @param label the column whose message tells equal limits apart; empty if they are one
     */
    record PassMark(String value, String target, String label) implements Formula {}

    /** The limit of the row's {@link PassMark} as it now stands: a number, or a target's text. */
    record OfLimit() implements Formula {}

    /** One column and its weight. */
    record Term(String column, double weight) {}
  }

  public static Column text(String name, String labelKey) {
    return of(name, Message.of(labelKey), Type.TEXT, Unit.NONE);
  }

  public static Column number(String name, String labelKey, Unit unit) {
    return of(name, Message.of(labelKey), Type.NUMBER, unit);
  }

  public static Column number(String name, Message label, Unit unit) {
    return of(name, label, Type.NUMBER, unit);
  }

  public static Column integer(String name, String labelKey) {
    return of(name, Message.of(labelKey), Type.INTEGER, Unit.COUNT);
  }

  public static Column bool(String name, String labelKey) {
    return of(name, Message.of(labelKey), Type.BOOLEAN, Unit.NONE);
  }

  public static Column time(String name, String labelKey) {
    return of(name, Message.of(labelKey), Type.TIME, Unit.NONE);
  }

  /** A column of values that are shown exactly, as settings are. */
  public static Column exact(String name, String labelKey) {
    return of(name, Message.of(labelKey), Type.SETTING, Unit.NONE);
  }

  public static Column setting(String name) {
    return of(name, Setting.label(name), Type.SETTING, Unit.NONE);
  }

  public static Column measure(Measure measure) {
    return of(measure.column(), measure.label(), Type.NUMBER, measure.metric().unit());
  }

  public static Column metric(Metric metric) {
    return measure(Measure.of(metric));
  }

  public static Column of(String name, Message label, Type type, Unit unit) {
    return new Column(name, label, type, unit, false, null);
  }

  public Column asDetail() {
    return asDetail(true);
  }

  public Column asDetail(boolean hidden) {
    return new Column(name, label, type, unit, hidden, formula);
  }

  /** Its logarithmic scale: figures go by tens, and counts and settings by doublings. */
  public Chart.Scale logScale() {
    return type == Type.NUMBER ? Chart.Scale.LOG10 : Chart.Scale.LOG2;
  }

  public Column named(String other) {
    return new Column(other, label, type, unit, detail, formula);
  }

  /** For another table: always shown, and with no formula. */
  public Column plain() {
    return of(name, label, type, unit);
  }

  public Column labelled(Message other) {
    return new Column(name, other, type, unit, detail, formula);
  }

  /** As the median of this metric over the row's runs, which its column {@code runs} lists. */
  public Column medianOf(String metric) {
    return computedAs(new Formula.MedianOfRuns(metric, "runs"));
  }

  /** As {@link #medianOf} the metric that it is named after. */
  public Column asMedian() {
    return medianOf(name);
  }

  public Column computedAs(Formula how) {
    return new Column(name, label, type, unit, detail, how);
  }
}
