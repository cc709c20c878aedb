package dev.servelens.internal.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * Tells records apart by what they hold, so that a file that was moved, renamed or read again is no
 * news. Progress updates store these: what goes into one must never change.
 */
final class Fingerprints {
  private static final int BYTES = 8;

  private final IdentityHashMap<Fact, String> prints = new IdentityHashMap<>();

  /**
   * Of the runs, starts and worklog entries. Records that hold the same are counted apart.
   *
   * @param clock a time's milliseconds since the epoch
   */
  Fingerprints(List<? extends Fact> facts, ToLongFunction<Moment> clock) {
    Map<String, Integer> copies = new HashMap<>();
    for (Fact fact : facts) {
      String hash = content(fact, clock).map(Fingerprints::hash).orElse(null);
      if (hash != null) {
        int copy = copies.merge(hash, 1, Integer::sum);
        String print = copy == 1 ? hash : hash + "-" + copy;
        prints.put(fact, print);
      }
    }
  }

  /** What records that hold the same have in common. */
  static String bare(String print) {
    return print.substring(0, Math.min(print.length(), 2 * BYTES));
  }

  /** Of some words, under the heading that they stand below. */
  static String ofWords(String heading, String words) {
    return hash(List.of(heading, words).toString());
  }

  /** Empty for a record of another kind. */
  String of(Fact fact) {
    return prints.getOrDefault(fact, "");
  }

  private static Optional<String> content(Fact fact, ToLongFunction<Moment> clock) {
    if (fact instanceof BenchRun run) {
      return joined(
          "run",
          run.status().code(),
          run.time().map(clock::applyAsLong).orElse(0L),
          figures(run.figures()));
    }
    if (fact instanceof Start start) {
      return joined(
          "start",
          start.outcome().code(),
          Optional.ofNullable(start.first()).map(clock::applyAsLong).orElse(0L),
          figures(
              start.figures().stream()
                  .filter(figure -> figure.metric().equals(Metric.KV_CAPACITY_TOKENS))
                  .toList()),
          Optional.ofNullable(start.failure()).map(Failure::evidence).orElse(""));
    }
    if (fact instanceof TimelineEntry entry) {
      return joined(
          "entry",
          entry.title(),
          entry.verdict(),
          entry.findings(),
          entry.tried(),
          entry.nextSteps());
    }
    return Optional.empty();
  }

  /** Only what a file states in the vocabulary, which a later version reads no differently. */
  private static List<String> figures(List<Figure> figures) {
    List<String> stated = new ArrayList<>();
    for (Figure figure : figures) {
      if (!figure.derived() && figure.metric().isCanonical()) {
        int bits = Float.floatToIntBits((float) figure.value());
        stated.add(figure.metric().name() + ":" + figure.stat().name() + ":" + bits);
      }
    }
    return stated.stream().sorted().toList();
  }

  private static Optional<String> joined(Object... parts) {
    return Optional.of(Arrays.toString(parts));
  }

  private static String hash(String content) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(content.getBytes(UTF_8));
      return HexFormat.of().formatHex(digest, 0, BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
