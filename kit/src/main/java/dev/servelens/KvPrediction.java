package dev.servelens;

import dev.servelens.internal.kv.KvPredictions;
import dev.servelens.internal.kv.predict.Capacity;
import dev.servelens.internal.kv.predict.PredictedCapacity;
import dev.servelens.internal.render.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A predicted KV cache. Where no formula holds its figures are empty and it gives the reason. */
public final class KvPrediction extends Result {
  private final PredictedCapacity prediction;

  KvPrediction(PredictedCapacity prediction) {
    super(List.of(), () -> KvPredictions.of(prediction));
    this.prediction = prediction;
  }

  /** The capacity that the engine would print, per replica. */
  public OptionalLong tokens() {
    return prediction.capacity().stream().mapToLong(Capacity::tokens).findFirst();
  }

  /** How many requests of the full context length fit. */
  public OptionalDouble maxConcurrency() {
    return known(prediction.figure(Capacity::concurrency));
  }

  /** The bytes of one token in all attention layers of the fullest rank. */
  public OptionalDouble bytesPerToken() {
    return known(prediction.figure(Capacity::bytesPerToken));
  }

  /** The cache's memory per rank, given or worked out. */
  public OptionalDouble memoryGib() {
    return known(prediction.memoryGib());
  }

  /** Why there is no capacity, in English. */
  public Optional<String> reason() {
    return prediction.reason().map(Words.ENGLISH::text);
  }

  private static OptionalDouble known(double value) {
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }
}
