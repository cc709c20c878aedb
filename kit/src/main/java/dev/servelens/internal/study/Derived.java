package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** A run's figure as stated or, where the file leaves it out, as it follows from the others. */
public final class Derived {
  /** Prompt tokens that were computed, over the run's wall time. */
  public static final Metric UNCACHED_INPUT_TPS = rate("uncached_input_tps");

  /** Prompt tokens served from the prefix cache, over the run's wall time. */
  public static final Metric CACHED_INPUT_TPS = rate("cached_input_tps");

  /** Output throughput over the number of GPUs. */
  public static final Metric OUTPUT_TPS_PER_GPU = rate("output_tps_per_gpu");

  private static final List<Metric> OWN =
      List.of(UNCACHED_INPUT_TPS, CACHED_INPUT_TPS, OUTPUT_TPS_PER_GPU);

  /** The definition of an input throughput that leaves cached tokens out. */
  private static final String UNCACHED = "uncached";

  private static final double SAME_CLOCK = 0.02;

  private Derived() {}

  private static Metric rate(String name) {
    return new Metric(name, Unit.TOKENS_PER_S, Direction.HIGHER);
  }

  /**
   * Reads a column name of {@code runs}, or the name of one of the user's or this class's metrics.
   */
  public static Optional<Measure> parse(String name, Wishes wishes) {
    return Stream.concat(wishes.metrics().stream(), OWN.stream())
        .filter(own -> own.name().equals(name))
        .findFirst()
        .map(Measure::of)
        .or(() -> Measure.parse(name));
  }

  /** Like {@link #parse}, but refuses an unknown name and suggests the nearest. */
  public static Measure required(String name, Origin origin, Wishes wishes) {
    return parse(name, wishes)
        .orElseThrow(
            () ->
                new InputException(
                    origin,
                    Message.of("judge.unknown_metric")
                        .with("name", name)
                        .with(
                            "nearest",
                            Spelling.nearest(
                                name,
                                Stream.concat(
                                        wishes.scores().keySet().stream(), names(wishes).stream())
                                    .toList()))));
  }

  /** The usual names that {@link #parse} reads. */
  static List<String> names(Wishes wishes) {
    List<String> names = new ArrayList<>();
    Stream.of(wishes.metrics(), Metric.canonical(), OWN)
        .flatMap(List::stream)
        .forEach(metric -> names.add(metric.name()));
    for (String stat : List.of("_p50", "_p90", "_p95", "_p99")) {
      Metric.canonical().stream()
          .filter(metric -> metric.unit() == Unit.MS)
          .forEach(metric -> names.add(metric.name() + stat));
    }
    return names;
  }

  /** What a metric rests on. A rate that is worked out shares the fate of the throughput. */
  public static List<Metric> basis(Metric metric) {
    if (!metric.basis().isEmpty()) {
      return metric.basis();
    }
    return List.of(
        !metric.isCanonical() && metric.unit() == Unit.TOKENS_PER_S ? Metric.OUTPUT_TPS : metric);
  }

  /** The name for people, of this class's metrics too. */
  public static Message label(Measure measure) {
    return OWN.contains(measure.metric()) && measure.metric().title() == null
        ? Message.of("judge.metric." + measure.metric().name())
        : measure.label();
  }

  /** The figure with its origin, which is the run's when it was worked out. */
  public static Optional<Quantity> of(BenchRun run, Measure measure) {
    Optional<Figure> stated = run.figure(measure);
    if (stated.isPresent()) {
      return stated.map(Figure::quantity);
    }
    double value = workedOut(run, measure);
    return Double.isFinite(value)
        ? Optional.of(new Quantity(value, measure.metric().unit(), List.of(run.origin())))
        : Optional.empty();
  }

  /** The value of {@link #of}, or NaN. */
  public static double value(BenchRun run, Metric metric) {
    return of(run, Measure.of(metric)).map(Quantity::value).orElse(Double.NaN);
  }

  /**
   * The stated number of GPUs, else the product of the stated parallel sizes, else NaN. Where
   * prefill runs apart those sizes are one worker's, and a router may not list them all.
   */
  public static double gpus(Settings settings) {
    if (settings.has(Setting.GPUS)) {
      return settings.number(Setting.GPUS).orElse(Double.NaN);
    }
    if (settings.has("arg.prefill_servers")) {
      return Double.NaN;
    }
    return Stream.of(Setting.TP, Setting.PP, Setting.DP)
        .flatMapToDouble(name -> settings.number(name).stream())
        .reduce((a, b) -> a * b)
        .orElse(Double.NaN);
  }

  /** The mean number of input or output tokens of a request, or NaN. */
  public static double perRequest(BenchRun run, Metric tokens) {
    double mean = exactly(run, tokens, Stat.MEAN);
    return Double.isNaN(mean) ? total(run, tokens) / stated(run, Metric.COMPLETED_REQUESTS) : mean;
  }

  /** The input, output or cached tokens of the whole run, or NaN. */
  public static double total(BenchRun run, Metric tokens) {
    double total = exactly(run, tokens, Stat.VALUE);
    return Double.isNaN(total)
        ? exactly(run, tokens, Stat.MEAN) * stated(run, Metric.COMPLETED_REQUESTS)
        : total;
  }

  /** One request's latency or speed; NaN for a metric that requests do not have. */
  public static double ofRequest(Request request, Metric metric) {
    return switch (metric.name()) {
      case "ttft_ms" -> request.ttftMs();
      case "tpot_ms" -> request.tpotMs();
      case "e2e_ms" -> request.e2eMs();
      case "user_output_tps" -> either(request.userOutputTps(), 1000 / request.tpotMs());
      default -> Double.NaN;
    };
  }

  private static double workedOut(BenchRun run, Measure measure) {
    Metric metric = measure.metric();
    if (metric.equals(Metric.SUCCESS_RATE) && measure.stat().isPlain()) {
      return successRate(run);
    }
    if (run.status() == BenchRun.Status.FAILED) {
      return Double.NaN;
    }
    double fromRequests = overRequests(run, measure);
    if (!Double.isNaN(fromRequests)) {
      return fromRequests;
    }
    if (metric.equals(Metric.USER_OUTPUT_TPS)) {
      return 1000 / mirroredTpot(run, measure.stat());
    }
    return measure.stat().isPlain() ? ofWholeRun(run, metric) : Double.NaN;
  }

  private static double ofWholeRun(BenchRun run, Metric metric) {
    return switch (metric.name()) {
      case "cache_hit_rate" -> total(run, Metric.CACHED_TOKENS) / total(run, Metric.INPUT_TOKENS);
      case "output_tps" -> total(run, Metric.OUTPUT_TOKENS) / stated(run, Metric.DURATION_S);
      case "requests_per_s" ->
          stated(run, Metric.COMPLETED_REQUESTS) / stated(run, Metric.DURATION_S);
      case "input_tps" -> wholeInputRate(run);
      case "total_tps" ->
          isPhaseOnly(run) || mayBeOfPhases(run) ? Double.NaN : wholeInputRate(run) + output(run);
      case "uncached_input_tps" -> wholeInputRate(run) * (1 - hitRate(run));
      case "cached_input_tps" -> wholeInputRate(run) * hitRate(run);
      case "output_tps_per_gpu" -> output(run) / gpus(run.settings());
      default -> Double.NaN;
    };
  }

  private static double output(BenchRun run) {
    return value(run, Metric.OUTPUT_TPS);
  }

  /** Whether its throughputs divide by the time of one phase, so that they do not add up. */
  public static boolean isPhaseOnly(BenchRun run) {
    return run.figures().stream().anyMatch(each -> each.definition().equals(Figure.PHASE_ONLY));
  }

  /**
   * Whether it states a rate of input and nothing shows that to be over the whole run, as rates
   * that stand to each other as the tokens do would.
   */
  public static boolean mayBeOfPhases(BenchRun run) {
    double lengths =
        either(
            run.settings().number(Setting.INPUT_LEN).orElse(Double.NaN)
                / run.settings().number(Setting.OUTPUT_LEN).orElse(Double.NaN),
            total(run, Metric.INPUT_TOKENS) / total(run, Metric.OUTPUT_TOKENS));
    double rates = stated(run, Metric.INPUT_TPS) / stated(run, Metric.OUTPUT_TPS);
    return run.figure(Metric.INPUT_TPS).isPresent()
        && run.figure(Metric.REQUESTS_PER_S).isEmpty()
        && run.figure(Metric.TOTAL_TPS).isEmpty()
        && !(Math.abs(rates / lengths - 1) < SAME_CLOCK);
  }

  private static double successRate(BenchRun run) {
    if (run.status() == BenchRun.Status.FAILED) {
      return 0;
    }
    double completed = stated(run, Metric.COMPLETED_REQUESTS);
    double failed = stated(run, Metric.FAILED_REQUESTS);
    double sent = run.settings().number(Setting.NUM_PROMPTS).orElse(Double.NaN);
    double share =
        either(completed / (completed + failed), either(completed / sent, (sent - failed) / sent));
    return failed == 0 ? 1 : Math.min(1, share);
  }

  /** Token counts are exact where a printed rate is rounded. With the cache off nothing hits. */
  private static double hitRate(BenchRun run) {
    double counted = total(run, Metric.CACHED_TOKENS) / total(run, Metric.INPUT_TOKENS);
    boolean off = !run.settings().flag(Setting.PREFIX_CACHING).orElse(true);
    return either(counted, either(stated(run, Metric.CACHE_HIT_RATE), off ? 0 : Double.NaN));
  }

  /** All prompt tokens a second, cached ones included. */
  private static double wholeInputRate(BenchRun run) {
    double tokens = total(run, Metric.INPUT_TOKENS);
    double timed = tokens / stated(run, Metric.DURATION_S);
    Optional<Figure> printed = run.figure(Metric.INPUT_TPS);
    if (printed.isPresent()) {
      boolean uncached = printed.get().definition().equals(UNCACHED);
      return either(timed, printed.get().value() / (uncached ? 1 - hitRate(run) : 1));
    }
    double output = stated(run, Metric.OUTPUT_TPS);
    double scaled =
        isPhaseOnly(run) ? Double.NaN : output * tokens / total(run, Metric.OUTPUT_TOKENS);
    return either(timed, either(stated(run, Metric.TOTAL_TPS) - output, scaled));
  }

  /** The slowest tenth in speed is the highest tenth in time per token. */
  private static double mirroredTpot(BenchRun run, Stat stat) {
    OptionalDouble rank = stat.rank();
    if (rank.isEmpty() && !stat.isPlain()) {
      return Double.NaN;
    }
    Stat mirrored = rank.isPresent() ? Stat.percentile(100 - rank.getAsDouble()) : stat;
    return run.value(new Measure(Metric.TPOT_MS, mirrored)).orElse(Double.NaN);
  }

  /** A plain per-user speed comes from TPOT instead, so that all of a cell's repeats have one. */
  private static double overRequests(BenchRun run, Measure measure) {
    OptionalDouble rank =
        measure.stat().equals(Stat.MAX)
            ? OptionalDouble.of(100)
            : measure.stat().equals(Stat.MIN) ? OptionalDouble.of(0) : measure.stat().rank();
    if (rank.isEmpty()) {
      return Double.NaN;
    }
    double[] values =
        run.requests().stream()
            .filter(request -> !request.failed())
            .mapToDouble(request -> ofRequest(request, measure.metric()))
            .filter(Double::isFinite)
            .toArray();
    return values.length == 0 ? Double.NaN : Percentiles.of(values, rank.getAsDouble());
  }

  private static double stated(BenchRun run, Metric metric) {
    return run.value(metric).orElse(Double.NaN);
  }

  private static double exactly(BenchRun run, Metric metric, Stat stat) {
    return run.figures().stream()
        .filter(figure -> figure.metric().equals(metric) && figure.stat().equals(stat))
        .mapToDouble(Figure::value)
        .findFirst()
        .orElse(Double.NaN);
  }

  private static double either(double first, double second) {
    return Double.isFinite(first) ? first : second;
  }

  /**
   * How many times a table's output throughput is what its streams give at their gap between
   * tokens; NaN for a tool's own figure, or where one is missing.
   */
  public static double shareOfStreams(BenchRun run) {
    double gap =
        Stream.of(Metric.TPOT_MS, Metric.ITL_MS)
            .flatMap(metric -> Stream.of(Measure.of(metric), new Measure(metric, Stat.P50)))
            .flatMap(measure -> run.figure(measure).stream())
            .mapToDouble(Figure::value)
            .findFirst()
            .orElse(Double.NaN);
    return run.figure(Metric.OUTPUT_TPS)
            .filter(stated -> stated.definition().isEmpty() && !stated.derived())
            .map(Figure::value)
            .orElse(Double.NaN)
        * gap
        / 1000
        / run.settings().number(Setting.CONCURRENCY).orElse(Double.NaN);
  }
}
