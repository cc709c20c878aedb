package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.grid.Times;
import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.RunBuilder;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run being read: values go in as the file has them, and keep their line and rounding. */
public final class RunDraft {
  /** The factor from seconds to milliseconds. */
  public static final double SECONDS = 1000;

  /** The factor from a percentage to a share. */
  public static final double PERCENT = 0.01;

  private final RunBuilder run;
  private final Tool tool;
  private final ZoneId zone;
  private final Impossibilities impossible = new Impossibilities();

  RunDraft(RunBuilder run, Tool tool, ZoneId zone) {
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
  public RunDraft value(Metric metric, Json value) {
    return figure(metric, Stat.VALUE, value, 1);
  }

  /**
   * A figure as written. What is not a number is left out, as are {@link Impossibilities}.
   *
   * @param factor what turns it into the canonical unit
   */
  public RunDraft figure(Metric metric, Stat stat, Json value, double factor) {
    return add(metric, stat, value, factor, false);
  }

  /** A figure under a wide table's column. */
  public RunDraft figure(Measure measure, Json value, double factor) {
    return figure(measure.metric(), statOf(measure.metric(), measure.stat()), value, factor);
  }

  /** A figure that follows from a written one, as a total does from a rate per GPU. */
  public RunDraft scaled(Metric metric, Stat stat, Json value, double factor) {
    return add(metric, stat, value, factor, true);
  }

  /** A figure worked out from others. */
  public RunDraft derived(Metric metric, Stat stat, double value) {
    if (value >= 0) {
      run.figure(
          new Figure(metric, stat, value, run.origin(), 0, tool.definitionOf(metric, stat), true));
    }
    return this;
  }

  /** Every statistic in an object such as {@code {"mean": 3, "p99": 8}}. */
  public RunDraft statistics(Metric metric, Json statistics, double factor) {
    statistics
        .fields()
        .forEach(
            (key, value) -> Stat.spelt(key).ifPresent(stat -> figure(metric, stat, value, factor)));
    return this;
  }

  /** A whole-run figure added so far, or NaN. */
  public double value(Metric metric) {
    return run.value(metric, Stat.VALUE);
  }

  /** A setting that the file states, unless the run already has it. */
  public RunDraft setting(String name, Json value) {
    if (value.isScalar()) {
      run.settings().putIfAbsent(name, value.text(), Basis.RESULT, origin(value));
    }
    return this;
  }

  /** A setting that follows from the format or from a label. */
  public RunDraft fixed(String name, Object value) {
    run.settings().putIfAbsent(name, value, Basis.RESULT, run.origin());
    return this;
  }

  /** A setting for which zero, a negative number or a word means that none was set. */
  public RunDraft positive(String name, Json value) {
    return value.number() > 0 ? setting(name, value) : this;
  }

  public RunDraft began(Json time) {
    Times.parse(time.text(), zone).ifPresent(run::began);
    return this;
  }

  public RunDraft ended(Json time) {
    Times.parse(time.text(), zone).ifPresent(run::ended);
    return this;
  }

  /** The engine that a framework's or server's name stands for. */
  public RunDraft engine(Json name) {
    return name.isScalar()
        ? setting(Setting.ENGINE, Json.string(name.line(), Engines.of(name.text())))
        : this;
  }

  /** A server's flag or configuration key, under its canonical name where it has one. */
  public RunDraft flag(@Nullable String engine, String flag, Json value) {
    if (value.isScalar()) {
      EngineFlags.put(run.settings(), engine, flag, value.text(), Basis.RESULT, origin(value));
    }
    return this;
  }

  /** Sets what a field says: under its setting if it has one, else as a kept flag. */
  public void named(String name, Json written) {
    String setting = Vocabulary.setting(name).orElse(name);
    Json value =
        written.isScalar() && !written.isNumber()
            ? Json.string(written.line(), Values.text(Vocabulary.value(setting, written.text())))
            : written;
    switch (setting) {
      case Setting.ENGINE -> {
        engine(value);
        // Two builds of one engine, such as vllm and vllm-fp8, are not repeats.
        if (Engines.isBuild(value.text())) {
          setting("arg.framework", value);
        }
      }
      case Setting.CONCURRENCY,
          Setting.REQUEST_RATE,
          Setting.NUM_PROMPTS,
          Setting.INPUT_LEN,
          Setting.OUTPUT_LEN,
          Setting.GPUS ->
          positive(setting, value);
      default -> {
        if (Setting.isTextual(setting)
            || setting.startsWith(Setting.ARG)
            || !Setting.isOfServer(setting)) {
          setting(setting, value);
        } else {
          flag(
              null,
              Vocabulary.flag(name).filter(setting::equals).isPresent() ? name : setting,
              value);
        }
      }
    }
  }

  /** Says that the tool itself calls the result invalid: the run fails, and a finding says why. */
  public RunDraft invalid(Message why) {
    impossible.disown(why);
    run.status(BenchRun.Status.FAILED);
    return this;
  }

  /** Says that a speed of zero is impossible, since answers were served. */
  public RunDraft standstill(Figure speed) {
    impossible.refuseStandstill(speed);
    return this;
  }

  /** Works out the failures that the file does not count from the requests that were sent. */
  public RunDraft failedOutOf(double sent) {
    return derived(Metric.FAILED_REQUESTS, Stat.VALUE, sent - value(Metric.COMPLETED_REQUESTS));
  }

  /** A figure that was read elsewhere, unless it is one of the {@link Impossibilities}. */
  public RunDraft figure(Figure figure) {
    if (impossible.admits(figure)) {
      run.figure(figure);
    }
    return this;
  }

  /** The figure of a number as written; none if it is negative, as tools write "unknown". */
  public static Optional<Figure> written(
      Metric metric, Stat stat, Json value, double factor, Origin origin) {
    return signed(metric, stat, value, factor, origin).filter(figure -> figure.value() >= 0);
  }

  /** The figure of a number as written, whatever its sign; none for -1. */
  public static Optional<Figure> signed(
      Metric metric, Stat stat, Json value, double factor, Origin origin) {
    if (!Double.isFinite(value.number() * factor) || Impossibilities.meansUnknown(value)) {
      return Optional.empty();
    }
    boolean counted =
        stat.equals(Stat.VALUE) && (metric.unit() == Unit.COUNT || metric.unit() == Unit.TOKENS);
    return Optional.of(
        Figure.of(metric, stat, times(value.number(), factor), origin)
            .roundedTo(counted ? 0 : Figure.roundingOf(value.text()) * factor));
  }

  /** Under a wide table's column, a latency that names no statistic is a mean. */
  public static Stat statOf(Metric metric, Stat named) {
    return named.isPlain() && (metric.unit() == Unit.MS || metric.equals(Metric.USER_OUTPUT_TPS))
        ? Stat.MEAN
        : named;
  }

  private RunDraft add(Metric metric, Stat stat, Json value, double factor, boolean derived) {
    signed(metric, stat, value, factor, origin(value))
        .filter(impossible::admits)
        .map(figure -> figure.definedAs(tool.definitionOf(metric, stat)))
        .ifPresent(figure -> run.figure(derived ? figure.asDerived() : figure));
    return this;
  }

  /** Multiplies in decimal, so that 0.115 s is 115 ms and not a hair more. */
  private static double times(double value, double factor) {
    return factor == 1
        ? value
        : BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(factor)).doubleValue();
  }

  BenchRun build(Consumer<Doubt> findings) {
    BenchRun read = run.build();
    impossible.finding(read).ifPresent(findings);
    return impossible.cleaned(read);
  }
}
