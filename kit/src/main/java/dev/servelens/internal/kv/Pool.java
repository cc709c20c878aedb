package dev.servelens.internal.kv;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The KV cache of one server configuration.
 *
 * @param starts the starts that it speaks for, failed ones too
 * @param capacities the capacity at each start that gave one, the smallest first
 * @param figures the figures of the start with the median capacity; of two, the smaller
 * @param rule what its capacity means; null when there is none, or the files cannot tell
 */
public record Pool(
    String config,
    Settings settings,
    List<Start> starts,
    List<BenchRun> runs,
    List<Figure> capacities,
    List<Figure> figures,
    @Nullable CountRule rule) {
  public Optional<Figure> figure(Metric metric) {
    return Figure.among(figures, metric);
  }

  public Optional<Figure> capacity() {
    return figure(Metric.KV_CAPACITY_TOKENS);
  }

  /** The capacity, or NaN. */
  public double tokens() {
    return capacity().map(Figure::value).orElse(Double.NaN);
  }

  /** Whether the model has sliding or recurrent layers, so that its count is not one of slots. */
  public boolean isHybrid() {
    return rule == CountRule.SHARE || rule == CountRule.CONTEXT;
  }

  /** The printed maximum concurrency times the context length: the same in every vLLM version. */
  public double fullLengthTokens() {
    return rule == CountRule.CONTEXT
        ? tokens()
        : figure(Start.MAX_CONCURRENCY).map(Figure::value).orElse(Double.NaN) * contextLength();
  }

  /** The longest request that the server accepts, or NaN. */
  public double contextLength() {
    return settings.number(Setting.MAX_MODEL_LEN).orElse(Double.NaN);
  }

  /** Ready if any start served to its end, else the outcome of the last. */
  public Optional<Start.Outcome> outcome() {
    return starts.stream()
        .map(Start::outcome)
        .reduce((earlier, later) -> earlier == Start.Outcome.READY ? earlier : later);
  }

  /** Why the last failed start failed. */
  public Optional<Failure.Kind> failure() {
    return starts.stream()
        .flatMap(start -> Stream.ofNullable(start.failure()))
        .map(Failure::kind)
        .reduce((earlier, later) -> later);
  }

  /**
   * The fractional change from another pool, or NaN where the two counts mean different things.
   * Counts under different rules are compared as {@link #fullLengthTokens}, at one context length.
   */
  public double changeFrom(Pool other) {
    if (!sameSubject(other)) {
      return Double.NaN;
    }
    boolean sameLength = contextLength() == other.contextLength();
    if (rule == CountRule.CONTEXT && other.rule == CountRule.CONTEXT) {
      return sameLength ? tokens() / other.tokens() - 1 : Double.NaN;
    }
    if (rule == other.rule || !(isHybrid() || other.isHybrid())) {
      return tokens() / other.tokens() - 1;
    }
    return sameLength ? fullLengthTokens() / other.fullLengthTokens() - 1 : Double.NaN;
  }

  /** The model's name without its owner or folder; empty when unknown. */
  String modelName() {
    return modelName(settings);
  }

  static String modelName(Settings settings) {
    String model = settings.text(Setting.MODEL).orElse("").replaceFirst("/$", "");
    return model.substring(model.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
  }

  Pool withRule(CountRule other) {
    return new Pool(config, settings, starts, runs, capacities, figures, other);
  }

  /** One engine, card and model; a quantised copy, named by a suffix, counts as the model. */
  private boolean sameSubject(Pool other) {
    return (modelName().startsWith(other.modelName()) || other.modelName().startsWith(modelName()))
        && Stream.of(Setting.ENGINE, Setting.HARDWARE)
            .filter(name -> settings.has(name) && other.settings.has(name))
            .allMatch(name -> Objects.equals(settings.value(name), other.settings.value(name)));
  }
}
