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
 * @param formula how a workbook recomputes it from other columns of the row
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

  /** A live spreadsheet formula over columns of the same row. */
  public sealed interface Formula {
    /** {@code numerator / denominator + offset}; a change has the offset -1. */
    record Ratio(String numerator, String denominator, double offset) implements Formula {}

    /** The sum of each named column times its weight, which the reviewer may edit. */
    record WeightedSum(List<Term> terms) implements Formula {}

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

  public Column computedAs(Formula how) {
    return new Column(name, label, type, unit, detail, how);
  }
}
