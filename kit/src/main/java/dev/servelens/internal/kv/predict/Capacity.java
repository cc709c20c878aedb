package dev.servelens.internal.kv.predict;

import dev.servelens.internal.kv.CountRule;

/**
 * A predicted cache. What does not apply is NaN.
 *
 * @param tokens the figure that the engine would print, per replica
 * @param fullLength the context length that {@code concurrency} is for
 * @param concurrency how many requests of that length fit
 * @param requestsFit how many requests of the length asked about fit
 * @param bytesPerToken one token in all attention layers of the fullest rank
 * @param extraBytes buffers beside the cache whose size the context does not decide
 */
public record Capacity(
    long tokens,
    CountRule rule,
    double fullLength,
    double concurrency,
    double requestsFit,
    double bytesPerToken,
    double blockSize,
    double blocks,
    double extraBytes) {}
