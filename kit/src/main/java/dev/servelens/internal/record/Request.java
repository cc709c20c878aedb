package dev.servelens.internal.record;

/**
 * One timed request. What is not known is NaN, or empty for the finish reason; prompts and answers
 * are never kept.
 *
 * @param inputTokens the whole prompt where known, else the part that was processed
 * @param userOutputTps this request's decode speed
 */
public record Request(
    Origin origin,
    double inputTokens,
    double outputTokens,
    double cachedTokens,
    double ttftMs,
    double tpotMs,
    double e2eMs,
    double userOutputTps,
    String finishReason,
    boolean failed) {}
