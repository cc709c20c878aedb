package dev.servelens.internal.read.bench;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import java.util.regex.Pattern;

/** Makes a request from what a client timed. */
public final class Requests {
  private static final Pattern ONE_WORD = Pattern.compile("[\\w-]{1,40}");

  private Requests() {}

  /** A finish reason is one word; anything else might be part of an answer. */
  public static String reason(String text) {
    return ONE_WORD.matcher(text).matches() ? text : "";
  }

  /** Its time per output token is (E - TTFT) / (N - 1); a failed one has no latency. */
  public static Request timed(
      Origin origin, double input, double output, double ttftMs, double e2eMs, boolean failed) {
    double ttft = failed ? Double.NaN : ttftMs;
    double e2e = failed ? Double.NaN : e2eMs;
    double tpot = output > 1 && e2e > ttft ? (e2e - ttft) / (output - 1) : Double.NaN;
    return new Request(
        origin, input, output, Double.NaN, ttft, tpot, e2e, RunDraft.SECONDS / tpot, "", failed);
  }
}
