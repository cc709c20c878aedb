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
    boolean failed) {
  /** A request that succeeded, of which no phase was timed. */
  public static Request counted(
      Origin origin, double inputTokens, double outputTokens, double e2eMs, String finishReason) {
    double none = Double.NaN;
    return new Request(
        origin, inputTokens, outputTokens, none, none, none, e2eMs, none, finishReason, false);
  }
}
