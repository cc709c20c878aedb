package dev.servelens.internal.fit;

import dev.servelens.internal.vocabulary.Coded;
import java.util.List;

/**
 * What changing one setting does while the others stay as they are.
 *
 * @param tradeOffs what the same change does to other measures
 * @param cacheMoved whether the cache hit rate moved too, so that it may be the real cause
 */
public record Effect(
    Axis factor, Inputs from, Inputs to, Ratio ratio, List<Ratio> tradeOffs, boolean cacheMoved) {
  /** An interval wider than this, high over low, may hide an effect that matters. */
  private static final double TELLING_WIDTH = 1.35;

  /** What the runs show. */
  public enum Verdict implements Coded {
    HIGHER,
    LOWER,
    NO_DETECTABLE_EFFECT,
    CANNOT_TELL;

    @Override
    public String labelPrefix() {
      return "model.verdict";
    }
  }

  public Verdict verdict() {
    if (cacheMoved) {
      return Verdict.CANNOT_TELL;
    }
    if (ratio.isDetected()) {
      return ratio.value() > 1 ? Verdict.HIGHER : Verdict.LOWER;
    }
    return ratio.high() / ratio.low() < TELLING_WIDTH
        ? Verdict.NO_DETECTABLE_EFFECT
        : Verdict.CANNOT_TELL;
  }

  /** As {@link Ratio#size}; 0 when the cache may be the cause. */
  public double size() {
    return cacheMoved ? 0 : ratio.size();
  }

  public Object fromLevel() {
    return from.get(factor.name());
  }

  public Object toLevel() {
    return to.get(factor.name());
  }
}
