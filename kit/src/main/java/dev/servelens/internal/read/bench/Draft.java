package dev.servelens.internal.read.bench;

import dev.servelens.internal.core.Basis;
import dev.servelens.internal.core.Figure;
import dev.servelens.internal.core.Message;
import dev.servelens.internal.core.Metric;
import dev.servelens.internal.core.Origin;
import dev.servelens.internal.core.Run;
import dev.servelens.internal.core.RunBuilder;
import dev.servelens.internal.core.Setting;
import dev.servelens.internal.core.Settings;
import dev.servelens.internal.core.Stat;
import dev.servelens.internal.core.Unit;
import dev.servelens.internal.read.json.Json;
import dev.servelens.internal.read.table.Times;
import java.math.BigDecimal;
import java.time.ZoneId;

/** A run being read: values go in as the file has them, and keep their line and rounding. */
public final class Draft {
  /** The factor from seconds to milliseconds. */
  public static final double SECONDS = 1000;

  /** The factor from a percentage to a share. */
  public static final double PERCENT = 0.01;

  private final RunBuilder run;
  private final Tool tool;
  private final ZoneId zone;

  Draft(RunBuilder run, Tool tool, ZoneId zone) {
    this.run = run;
    this.tool = tool;
    this.zone = zone;
  }

  public RunBuilder run() {
    return run;
  }

  public Origin origin(Json value) {
    return value.line() > 0 ? run.origin().atLine(value.line()) : run.origin();
  }

  /** One figure for the whole run, already in its canonical unit. */
  public Draft value(Metric metric, Json value) {
    return figure(metric, Stat.VALUE, value, 1);
  }

  /**
   * A figure as written; what is not a number, or is negative as tools write "unknown", is left
   * out.
   *
   * @param factor what turns it into the canonical unit
   */
  public Draft figure(Metric metric, Stat stat, Json value, double factor) {
    return add(metric, stat, value, factor, false);
  }

  /** A figure that follows from a written one, as a total does from a rate per GPU. */
  public Draft scaled(Metric metric, Stat stat, Json value, double factor) {
    return add(metric, stat, value, factor, true);
  }

  /** A figure worked out from others. */
  public Draft derived(Metric metric, Stat stat, double value) {
    if (value >= 0) {
      run.figure(new Figure(metric, stat, value, run.origin(), 0, tool.definitionOf(metric), true));
    }
    return this;
  }

  /** Every statistic in an object such as {@code {"mean": 3, "p99": 8}}. */
  public Draft statistics(Metric metric, Json statistics, double factor) {
    statistics
        .fields()
        .forEach(
            (key, value) ->
                StatNames.parse(key).ifPresent(stat -> figure(metric, stat, value, factor)));
    return this;
  }

  /** A whole-run figure added so far, or NaN. */
  public double value(Metric metric) {
    return run.value(metric, Stat.VALUE);
  }

  /** A setting that the file states, unless the run already has it. */
  public Draft setting(String name, Json value) {
    if (value.isScalar()) {
      run.settings().putIfAbsent(name, value.text(), Basis.RESULT, origin(value));
    }
    return this;
  }

  public Draft setting(String name, Object value) {
    run.settings().putIfAbsent(name, value, Basis.RESULT, run.origin());
    return this;
  }

  /** A setting for which zero, a negative number or a word means that none was set. */
  public Draft positive(String name, Json value) {
    return value.number() > 0 ? setting(name, value) : this;
  }

  /** Takes the settings that the run does not have yet. */
  public Draft settings(Settings others) {
    run.settings().merge(others);
    return this;
  }

  public Draft began(Json time) {
    Times.parse(time.text(), zone).ifPresent(run::began);
    return this;
  }

  public Draft ended(Json time) {
    Times.parse(time.text(), zone).ifPresent(run::ended);
    return this;
  }

  /**
   * Takes tokens over requests for the lengths that the file does not state. Only a whole number is
   * taken, and only from several requests: any other mean would differ between repeats.
   */
  public Draft inferLengths() {
    inferLength(Setting.INPUT_LEN, Metric.INPUT_TOKENS);
    inferLength(Setting.OUTPUT_LEN, Metric.OUTPUT_TOKENS);
    return this;
  }

  private void inferLength(String name, Metric tokens) {
    double requests = value(Metric.COMPLETED_REQUESTS);
    double length = value(tokens) / requests;
    if (requests > 0 && length > 0 && length == Math.rint(length)) {
      Message reason =
          Message.of("bench.length_inferred")
              .with("tokens", value(tokens))
              .with("requests", requests);
      run.settings().infer(name, length, reason, run.origin());
    }
  }

  private Draft add(Metric metric, Stat stat, Json value, double factor, boolean derived) {
    if (value.number() >= 0 && Double.isFinite(value.number() * factor)) {
      boolean counted =
          stat.equals(Stat.VALUE) && (metric.unit() == Unit.COUNT || metric.unit() == Unit.TOKENS);
      double rounding = counted ? 0 : Figure.roundingOf(value.text()) * factor;
      run.figure(
          new Figure(
              metric,
              stat,
              times(value.number(), factor),
              origin(value),
              rounding,
              tool.definitionOf(metric),
              derived));
    }
    return this;
  }

  /** Multiplies in decimal, so that 0.115 s is 115 ms and not a hair more. */
  private static double times(double value, double factor) {
    return factor == 1
        ? value
        : BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(factor)).doubleValue();
  }

  Run build() {
    return run.build();
  }
}
