package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a document has said so far, for numbers that come without a unit or a label. */
final class Memory {
  private static final int FEWEST_DIGITS = 3;
  private static final int RIVAL_WITHIN = 300;
  private static final WrittenUnit MILLISECONDS = new WrittenUnit(Dimension.TIME, 1);
  private static final WrittenUnit SECONDS = new WrittenUnit(Dimension.TIME, 1000);

  private final Map<Metric, WrittenUnit> units = new HashMap<>();
  private final Map<Double, Label> echoes = new HashMap<>();

  private final String parallel;
  private Amount.@Nullable Numeral promptSpeed;

  Memory(WorklogText page) {
    String text = page.plain(new Stretch(0, page.length())).toLowerCase(Locale.ROOT);
    parallel =
        text.contains("evalscope")
            ? Setting.CONCURRENCY
            : Stream.of("llama.cpp", "llama-server", "gguf", "ubatch").anyMatch(text::contains)
                ? Setting.MAX_NUM_SEQS
                : "";
  }

  /** The setting that "parallel" is to the document's tools: clients, slots, or empty. */
  String parallel() {
    return parallel;
  }

  void note(Amount amount, Metric metric, @Nullable WrittenUnit unit) {
    promptSpeed = metric.equals(Metric.INPUT_TPS) ? amount.low() : promptSpeed;
    if (unit != null && unit.dimension() == Dimension.TIME) {
      units.put(metric, unit);
    }
    if (amount.low().value() >= amount.low().rounding() * 2 * Math.pow(10, FEWEST_DIGITS - 1)) {
      echoes.put(amount.low().value(), Label.of(metric, unit));
    }
  }

  /** Whether a prompt's speed of about this size was given just before. */
  boolean followsPromptSpeed(Amount.Numeral speed) {
    return promptSpeed != null
        && speed.offset() > promptSpeed.offset()
        && speed.offset() - promptSpeed.offset() < RIVAL_WITHIN
        && speed.value() < 2 * promptSpeed.value()
        && promptSpeed.value() < 2 * speed.value();
  }

  Optional<WrittenUnit> lastUnit(Metric metric) {
    return Optional.ofNullable(units.get(metric));
  }

  /** The label of an earlier figure with the very same digits. */
  Label echo(Amount amount) {
    return echoes.getOrDefault(amount.low().value(), Label.NONE);
  }

  /**
   * The unit of a time that has none: the one that the metric last had, else the only one in which
   * the numbers are believable. Null when both seconds and milliseconds are.
   *
   * @param least the smallest number of the column, or the number itself
   */
  @Nullable WrittenUnit timeUnit(Metric metric, double least) {
    if (metric.equals(Metric.DURATION_S)) {
      return SECONDS;
    }
    boolean perToken = metric.equals(Metric.TPOT_MS) || metric.equals(Metric.ITL_MS);
    if (least < (perToken ? 0.5 : 5)) {
      return SECONDS;
    }
    if (perToken || least >= (metric.equals(Metric.E2E_MS) ? 1000 : 300)) {
      return MILLISECONDS;
    }
    return units.get(metric);
  }
}
