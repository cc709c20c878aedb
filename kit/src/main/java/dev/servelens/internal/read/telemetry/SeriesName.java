package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.vocabulary.Engines;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a series' metric name, query, legend or file name says it is.
 *
 * @param counts whether the values are a counter's running total
 * @param engine empty when the name does not tell
 */
record SeriesName(Signal signal, boolean counts, String engine) {
  private static final Pattern SELECTORS =
      Pattern.compile(
          "\\{[^{}]{0,4000}+}|\\[[^]]{0,40}+]|\\b(?:by|without) ?\\([^()]{0,400}+\\)|\\s");
  private static final Pattern QUERY =
      Pattern.compile("(?:(?:sum|avg|max)\\()?(?<rate>i?rate\\()?(?<metric>[\\w:]++)\\){0,2}");
  private static final Pattern OF_RATE =
      Pattern.compile("_(?:i?rate\\d*+[sm]?|throughput|tps|per_s(?:ec(?:ond)?)?)_");

  /** Words that make it another quantity. */
  private static final Pattern OTHER =
      Pattern.compile(
          "_(?:p\\d\\d|cpu|host|external|mm|swa|latency|(?<!over_)time|seconds|increase|delta|diff|count|bucket|reason|per_(?:request|user|gpu))_");

  /** Of a metric's own name, or of a query that at most adds its series up or takes their rate. */
  static Optional<SeriesName> ofQuery(String text) {
    Matcher query = QUERY.matcher(SELECTORS.matcher(text).replaceAll(""));
    if (!query.matches()) {
      return Optional.empty();
    }
    Matcher prefix = EngineMetrics.PREFIX.matcher(query.group("metric"));
    if (!prefix.lookingAt()) {
      return Optional.empty();
    }
    String metric = query.group("metric").substring(prefix.end());
    boolean rate = query.group("rate") != null;
    return Stream.of(Signal.values())
        .filter(
            signal ->
                signal.metrics().contains(metric) || signal.metrics().contains(metric + "_total"))
        .filter(signal -> !rate || (signal.isCounter() && signal != Signal.PREEMPTIONS))
        .findFirst()
        .map(
            signal ->
                new SeriesName(
                    signal, signal.isCounter() && !rate, Engines.of(prefix.group("engine"))));
  }

  /**
   * Of a legend, a panel's title or a file's name. A counter's name needs a word such as "rate".
   */
  static Optional<SeriesName> ofWords(String text) {
    String words = "_" + text.toLowerCase(Locale.ROOT).replaceAll("[^a-z\\d]++", "_") + "_";
    if (OTHER.matcher(words).find()) {
      return Optional.empty();
    }
    boolean rate = OF_RATE.matcher(words.replaceAll("(?:hit|accept)_rate", "")).find();
    List<Signal> named =
        Stream.of(Signal.values()).filter(signal -> names(signal, words, rate)).toList();
    boolean one = named.stream().map(Signal::field).distinct().count() == 1;
    return one ? Optional.of(new SeriesName(named.get(0), false, "")) : Optional.empty();
  }

  private static boolean names(Signal signal, String words, boolean rate) {
    boolean speed = signal == Signal.OUTPUT_TPS || signal == Signal.INPUT_TPS;
    if (signal == Signal.PREEMPTIONS || (!speed && signal.isCounter() != rate)) {
      return false;
    }
    // Gateways count "token usage" too, and one word alone must be the whole name.
    return Stream.concat(signal.metrics().stream(), signal.legends().stream())
        .filter(name -> !name.equals("token_usage") || words.contains("sglang"))
        .map(name -> "_" + name.replace("_total", "") + "_")
        .anyMatch(
            name ->
                name.indexOf('_', 1) < name.length() - 1
                    ? words.contains(name)
                    : words.equals(name));
  }
}
