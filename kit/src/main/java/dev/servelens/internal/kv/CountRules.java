package dev.servelens.internal.kv;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * Tells what a printed capacity means from the figures beside it. Version numbers are no guide,
 * since forks have their own.
 */
final class CountRules {
  private static final double DEFAULT_BLOCK = 16;

  /** vLLM prints its maximum concurrency to two decimals. */
  private static final double CONCURRENCY_ROUNDING = 0.005;

  /** No attention backend asks for a longer block; only a recurrent state does. */
  private static final double LONGEST_PLAIN_BLOCK = 256;

  private CountRules() {}

  /** Empty when the figures cannot tell. */
  static Optional<CountRule> of(Figure tokens, OptionalDouble concurrency, Settings settings) {
    String engine = settings.text(Setting.ENGINE).orElse("");
    if (!engine.isEmpty() && !engine.equals("vllm")) {
      return Optional.of(CountRule.PLAIN);
    }
    double block = settings.number(Setting.BLOCK_SIZE).orElse(DEFAULT_BLOCK);
    double length = settings.number(Setting.MAX_MODEL_LEN).orElse(Double.NaN);
    boolean wholeBlocks = Math.abs(Math.IEEEremainder(tokens.value(), block)) <= tokens.rounding();
    if (concurrency.isEmpty() || !(length > 0)) {
      boolean ofVllm = !engine.isEmpty() || settings.has(Setting.BLOCK_SIZE);
      boolean uneven = ofVllm && !wholeBlocks && length % block == 0;
      return uneven ? Optional.of(CountRule.CONTEXT) : Optional.empty();
    }
    if (agree(tokens, concurrency.getAsDouble(), length)) {
      boolean hybrid =
          block > LONGEST_PLAIN_BLOCK || !(wholeBlocks || isPlainContext(tokens, length, settings));
      return Optional.of(hybrid ? CountRule.CONTEXT : CountRule.PLAIN);
    }
    // A request takes whole blocks, and a log does not always say how long one is.
    double longest = settings.has(Setting.BLOCK_SIZE) ? block : LONGEST_PLAIN_BLOCK;
    for (double size = block; size <= Math.min(longest, LONGEST_PLAIN_BLOCK); size *= 2) {
      if (agree(tokens, concurrency.getAsDouble(), Math.ceil(length / size) * size)) {
        return Optional.of(CountRule.PLAIN);
      }
    }
    return Optional.of(CountRule.SHARE);
  }

  /**
   * A plain model's count under the newer rule is a little short of whole blocks when the context
   * ends inside one.
   */
  private static boolean isPlainContext(Figure tokens, double length, Settings settings) {
    OptionalDouble stated = settings.number(Setting.BLOCK_SIZE);
    return (stated.isPresent() ? stated.stream() : DoubleStream.of(16, 32, 64, 128))
        .map(block -> length / Math.ceil(length / block))
        .anyMatch(
            each ->
                Math.abs(Math.floor(Math.rint(tokens.value() / each) * each) - tokens.value())
                    <= tokens.rounding());
  }

  private static boolean agree(Figure tokens, double concurrency, double length) {
    return Math.abs(tokens.value() - concurrency * length)
        <= CONCURRENCY_ROUNDING * length + tokens.rounding() + 1;
  }
}
