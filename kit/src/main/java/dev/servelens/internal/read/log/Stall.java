package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Moment;
import org.jspecify.annotations.Nullable;
import dev.servelens.internal.record.Start;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Watches for a server that has requests and makes no token to the end of its log. An idle server
 * has no requests, and a long prefill fills the KV cache as it goes.
 */
final class Stall {
  private static final double LEAST_S = 60;

  /** A prompt that is computed in one step takes its cache at once and is then silent. */
  private static final double LEAST_AFTER_PROMPT_S = 300;

  /** A smaller growth of the cache's use is no long prompt's. */
  private static final double LONG_PROMPT = 0.05;

  /** The shortest interval between statistics lines, for those that have lost their times. */
  private static final double INTERVAL_S = 5;

  /** Lines in a row that show no progress. */
  private static final class Silence {
    private final Hit first;
    private final double usage;
    private final double leastSeconds;
    private Hit last;
    private int lines;
 private boolean several;

    Silence(Hit first, double usage, double leastSeconds) {
      this.first = first;
      this.last = first;
      this.usage = usage;
      this.leastSeconds = leastSeconds;
    }

    void extend(Hit hit) {
      last = hit;
      lines++;
    }

    double seconds() {
      Stamp from = first.stamp();
      Stamp to = last.stamp();
      return from != null && to != null && from.kind() == to.kind()
          ? (to.millis() - from.millis()) / 1000.0
          : (lines - 1) * INTERVAL_S;
    }
  }

  /** By data-parallel engine. */
  private final Map<Double, Silence> silences = new TreeMap<>();

  private double lastUsage = Double.NaN;

  /** A statistics line; {@code tokens} is the rate of prompt and generated tokens together. */
  void sample(Hit hit, double engine, double tokens, double requests, double usage) {
    if (tokens == 0 && requests > 0) {
      Silence silence = silences.get(engine);
      if (silence == null || Double.compare(usage, silence.usage) != 0) {
        double before = Double.isNaN(lastUsage) && requests == 1 ? 0 : lastUsage;
        boolean prompt = usage - before > LONG_PROMPT;
        silence = new Silence(hit, usage, prompt ? LEAST_AFTER_PROMPT_S : LEAST_S);
        silences.put(engine, silence);
      }
      silence.extend(hit);
 silence.several = requests > 1;
 } else if (!silences.isEmpty()) {
      silences.remove(engine);
    }
    lastUsage = usage;
  }

  /** One part of the server has waited in vain for another, which alone may be a slow start. */
  void waited(Hit hit) {
    silences.values().forEach(silence -> silence.extend(hit));
  }

  /** The server's own probe of its engine went unanswered. */
  void unanswered(Hit hit) {
    silences.computeIfAbsent(Double.NaN, any -> new Silence(hit, Double.NaN, LEAST_S)).extend(hit);
  }

  void worked() {
    if (!silences.isEmpty()) {
      silences.clear();
    }
  }

  /**
   * Reports a silence at the log's end, and returns its last line if it is long enough. vLLM's V1
   * prints one line without tokens and no more until there are some, so the time of the log's last
   * line counts too, unless a single request may just have been cancelled.
   */
  Optional<Hit> report(LogFacts into, @Nullable Moment end) {
    Silence silence =
        silences.values().stream().max(Comparator.comparingDouble(Silence::seconds)).orElse(null);
    if (silence == null) {
      return Optional.empty();
    }
    Stamp from = silence.first.stamp();
    double toEnd =
        silence.several && from != null && end != null ? (end.millis() - from.millis()) / 1000.0 : 0;
    into.put(silence.first.figure(Start.SILENT_S, Math.max(silence.seconds(), toEnd)).asDerived());
    boolean stalled = silence.seconds() >= silence.leastSeconds || toEnd >= LEAST_AFTER_PROMPT_S;
    return stalled ? Optional.of(silence.last) : Optional.empty();
  }
}
