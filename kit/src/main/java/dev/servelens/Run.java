package dev.servelens;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.shape.RunView;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One run of a benchmark, as a lambda or a loop sees it. A name is a column of {@link Study#runs},
 * of the {@code energy} table, a figure of the run's server start, or a score. One that means
 * nothing is refused, with the nearest that do.
 *
 * <pre>{@code
 * study.where(run -> run.get("output_tps") > 500 && run.text("kv_cache_dtype").equals("f16"));
 * }</pre>
 */
public final class Run {
  private final RunView view;

  Run(RunView view) {
    this.view = view;
  }

  static List<Run> all(Dataset data, List<BenchRun> runs) {
    return runs.stream().map(run -> new Run(new RunView(data, run))).toList();
  }

  /** The path within the study and the record's position, such as {@code b64/c8.json#1}. */
  public String id() {
    return view.run().id();
  }

  /** The name of its configuration. */
  public String config() {
    return text("config");
  }

  /** The file and line that it was read from. */
  public String origin() {
    return view.run().origin().toString();
  }

  /** A metric or a setting as a number: NaN if this run lacks it, and 1 or 0 for a switch. */
  public double get(String name) {
    return ServelensException.guard(() -> view.number(name));
  }

  /** Any column as text, such as {@code model} or {@code status}; empty if this run lacks it. */
  public String text(String name) {
    return ServelensException.guard(
        () -> Condition.texts(view.value(name).orElse(null)).collect(Collectors.joining("; ")));
  }

  /** Whether this run has a value under the name. */
  public boolean has(String name) {
    return ServelensException.guard(() -> view.value(name).isPresent());
  }

  /**
   * Its settings and tags, each a {@link Long}, {@link Double}, {@link Boolean} or {@link String}.
   */
  public Map<String, Object> settings() {
    return shown(view.run().settings());
  }

  /** The figures that it states and those that were derived for it, by their columns. */
  public Map<String, Double> metrics() {
    Map<String, Double> metrics = new LinkedHashMap<>();
    view.run().figures().stream()
        .map(Figure::measure)
        .sorted()
        .forEach(measure -> metrics.put(measure.column(), view.run().value(measure).orElseThrow()));
    return Collections.unmodifiableMap(metrics);
  }

  static Map<String, Object> shown(Settings settings) {
    Map<String, Object> values = new LinkedHashMap<>();
    settings.values().forEach((name, value) -> values.put(RunFields.shown(name), value));
    return Collections.unmodifiableMap(values);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Run run && view.run().equals(run.view.run());
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return id();
  }
}
