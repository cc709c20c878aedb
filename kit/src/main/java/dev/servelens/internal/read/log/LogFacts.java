package dev.servelens.internal.read.log;

import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Metric;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings and figures that a log has stated so far. */
final class LogFacts {
  private final Settings.Builder settings = Settings.builder();
  private final Map<Metric, Figure> figures = new TreeMap<>();

  /** Sets what one of the rule's engine's flags or keys says. */
  void set(String flag, Object value, Hit hit) {
    // An object printed with its address would make every start a configuration of its own.
    if (!(value instanceof String text && text.contains(" at 0x"))) {
      EngineFlags.put(settings, hit.rule().engine(), flag, value, Basis.LOG, hit.origin());
    }
  }

  void setAll(Map<String, Object> flags, Hit hit) {
    flags.forEach((flag, value) -> set(flag, value, hit));
  }

  /** As {@link #set}, for a setting's own name, where the first statement is the one that holds. */
  void setOnce(String setting, Object value, Hit hit) {
    if (!settings.has(setting)) {
      set(setting, value, hit);
    }
  }

  Settings.Builder settings() {
    return settings;
  }

  /** A numeric setting, or NaN. */
  double number(String setting) {
    return settings.build().number(setting).orElse(Double.NaN);
  }

  void put(Figure figure) {
    figures.put(figure.metric(), figure);
  }

  /** Of ranks that differ, the one with the least memory to spare bounds the engine. */
  void putLeast(Figure figure) {
    figures.merge(
        figure.metric(), figure, (old, fresh) -> fresh.value() < old.value() ? fresh : old);
  }

  void putGreatest(Figure figure) {
    figures.merge(
        figure.metric(), figure, (old, fresh) -> fresh.value() > old.value() ? fresh : old);
  }

  /** Adds a part, such as a second pool or another device's share, to a figure. */
  void add(Figure part) {
    figures.merge(
        part.metric(),
        part,
        (old, more) ->
            Figure.of(old.metric(), old.stat(), sum(old.value(), more.value()), old.origin())
                .roundedTo(old.rounding() + more.rounding()));
  }

  /** The sum of two printed decimals, without the noise of binary fractions. */
  static double sum(double a, double b) {
    return BigDecimal.valueOf(a).add(BigDecimal.valueOf(b)).doubleValue();
  }

  void remove(Metric metric) {
    figures.remove(metric);
  }

  boolean has(Metric metric) {
    return figures.containsKey(metric);
  }

  /** A figure's value, or NaN. */
  double value(Metric metric) {
    Figure figure = figures.get(metric);
    return figure == null ? Double.NaN : figure.value();
  }

  List<Figure> figures() {
    return List.copyOf(figures.values());
  }

  void putAll(LogFacts other) {
    settings.putAll(other.settings.build());
    figures.putAll(other.figures);
  }

  /** Forgets whatever the other does not state alike. */
  void retainShared(LogFacts other) {
    Settings ours = settings.build();
    Settings.varying(List.of(ours, other.settings.build())).forEach(settings::remove);
    figures.values().removeIf(figure -> figure.value() != other.value(figure.metric()));
  }
}
