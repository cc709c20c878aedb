package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Tone;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One server start.
 *
 * @param number 1-based in its file; 0 for the lines before any start
 * @param first the time of its first line that has one
 * @param last the time of its last line that has one
 * @param figures {@code kv_capacity_tokens}, {@code kv_cache_gib}, {@code weights_gib}, and the
 *     metrics named below
 * @param written whether a worklog or a table tells of it, rather than the server's own log
 */
public record Start(
    Origin origin,
    int number,
    Outcome outcome,
    @Nullable Moment first,
    @Nullable Moment last,
    Settings settings,
    List<Figure> figures,
    Samples samples,
    List<Request> requests,
    @Nullable Failure failure,
    boolean written)
    implements Fact {
  /** vLLM's printed number of full-length requests that fit. */
  public static final Metric MAX_CONCURRENCY = Metric.other("kv_max_concurrency");

  /** How many requests were preempted or retracted, at least. */
  public static final Metric PREEMPTIONS = Metric.other("preemptions");

  /** How many tracebacks a server printed and went on after. */
  public static final Metric TRACEBACKS = Metric.other("tracebacks");

  /** How many requests it refused or answered with an error, at least. */
  public static final Metric REQUEST_ERRORS = Metric.other("request_errors");

  /** How many lines of a perplexity test hold a NaN. */
  public static final Metric NAN_LINES = Metric.other("nan_lines");

  /** One, if the title of the report that holds the log tells of a failure which no log shows. */
  public static final Metric UNSEEN_FAILURES = Metric.other("unseen_failures");

  /** How many of the model's {@link #LAYERS} are on a GPU. */
  public static final Metric GPU_LAYERS = Metric.other("gpu_layers");

  public static final Metric LAYERS = Metric.other("model_layers");

  /** The weights that one rank keeps in the host's memory. */
  public static final Metric OFFLOADED_GIB = Metric.other("cpu_offloaded_gib");

  /** The share of a model and its cache that Ollama keeps in the host's memory. */
  public static final Metric HOST_SHARE = Metric.other("host_memory_share");

  /** How often llama.cpp found no room for a batch in its KV cache. */
  public static final Metric CACHE_REFUSALS = Metric.other("kv_refusals");

  /** The share of the requests' time that they spent in the queue. */
  public static final Metric QUEUE_SHARE = Metric.other("queue_share");

  /** For how long, at the log's end, it had requests and made no token. */
  public static final Metric SILENT_S = Metric.other("silent_s");

  /** How a start ended. */
  public enum Outcome implements Coded {
    /** It served, and no fatal error followed. */
    READY,
    /** It failed before serving. */
    FAILED,
    /** It served, then died or stalled. */
    CRASHED,
    /** The log stops before either. */
    UNKNOWN;

    @Override
    public String labelPrefix() {
      return "vocab.outcome";
    }

    @Override
    public Tone tone() {
      return this == READY ? Tone.GOOD : this == UNKNOWN ? Tone.NEUTRAL : Tone.BAD;
    }
  }

  public Start {
    figures = List.copyOf(figures);
    requests = List.copyOf(requests);
  }

  public Optional<Figure> figure(Metric metric) {
    return Figure.among(figures, metric);
  }

  public OptionalDouble value(Metric metric) {
    return figure(metric).stream().mapToDouble(Figure::value).findFirst();
  }

  /** Unique in a study. */
  public String key() {
    return origin.file() + "#" + number;
  }

  /** This start as one that a document tells of, under another number. */
  public Start asWritten(int other) {
    return new Start(
        origin, other, outcome, first, last, settings, figures, samples, requests, failure, true);
  }

  public Start withSettings(Settings other) {
    return new Start(
        origin, number, outcome, first, last, other, figures, samples, requests, failure, written);
  }

  public Start withFigures(List<Figure> other) {
    return new Start(
        origin, number, outcome, first, last, settings, other, samples, requests, failure, written);
  }

  /** This start with a real year; see {@link Moment#inYear}. */
  public Start inYear(int year) {
    Moment from = first == null ? null : first.inYear(year);
    Moment to = last == null ? null : last.inYear(year);
    Samples dated = samples.inYear(year);
    return new Start(
        origin, number, outcome, from, to, settings, figures, dated, requests, failure, written);
  }

  /** This start without its samples and requests. */
  public Start withoutTraffic() {
    Samples none = Samples.EMPTY;
    return new Start(
        origin, number, outcome, first, last, settings, figures, none, List.of(), failure, written);
  }
}
