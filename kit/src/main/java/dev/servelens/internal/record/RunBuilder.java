package dev.servelens.internal.record;

import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects one run, and applies the counting rules that hold for every format. */
public final class RunBuilder {
  private static final Set<Metric> KEPT_WHEN_FAILED =
      Set.of(
          Metric.COMPLETED_REQUESTS,
          Metric.FAILED_REQUESTS,
          Metric.DURATION_S,
          Metric.INPUT_TOKENS,
          Metric.OUTPUT_TOKENS,
          Metric.SUCCESS_RATE,
          Metric.KV_CAPACITY_TOKENS,
          Metric.KV_CACHE_GIB,
          Metric.WEIGHTS_GIB);

  private final String id;
  private final Origin origin;
  private final String tool;
  private final Settings.Builder settings = Settings.builder();
  private final Map<String, Figure> figures = new LinkedHashMap<>();
  private final List<Request> requests = new ArrayList<>();
  private BenchRun.Kind kind = BenchRun.Kind.RESULT;
  private String label = "";
  private BenchRun.@Nullable Status status;
  private @Nullable Moment began;
  private @Nullable Moment ended;

  RunBuilder(String id, Origin origin, String tool) {
    this.id = id;
    this.origin = origin;
    this.tool = tool;
  }

  public Origin origin() {
    return origin;
  }

  public Settings.Builder settings() {
    return settings;
  }

  /** Sets a setting that the result file states. */
  public RunBuilder setting(String name, @Nullable Object value) {
    settings.put(name, value, Basis.RESULT, origin);
    return this;
  }

  /** Adds a figure, unless it is not finite or its metric and stat already have one. */
  public RunBuilder figure(Figure figure) {
    if (Double.isFinite(figure.value())) {
      figures.putIfAbsent(key(figure.metric(), figure.stat()), figure);
    }
    return this;
  }

  public RunBuilder figure(Metric metric, Stat stat, double value) {
    return figure(Figure.of(metric, stat, value, origin));
  }

  /** A figure added so far, or NaN. */
  public double value(Metric metric, Stat stat) {
    Figure figure = figures.get(key(metric, stat));
    return figure == null ? Double.NaN : figure.value();
  }

  public boolean hasFigures() {
    return !figures.isEmpty();
  }

  public RunBuilder request(Request request) {
    requests.add(request);
    return this;
  }

  public RunBuilder kind(BenchRun.Kind value) {
    kind = value;
    return this;
  }

  public RunBuilder label(String value) {
    label = Secrets.mask(value.strip());
    return this;
  }

  /** States the status; otherwise it follows from the counts. */
  public RunBuilder status(BenchRun.Status value) {
    status = value;
    return this;
  }

  public RunBuilder began(@Nullable Moment value) {
    began = value;
    return this;
  }

  public RunBuilder ended(@Nullable Moment value) {
    ended = value;
    return this;
  }

  /** A failed run keeps its counts and duration; the zeros that tools write for the rest go. */
  public BenchRun build() {
    BenchRun.Status outcome = status != null ? status : statusFromCounts();
    List<Figure> kept = new ArrayList<>(figures.values());
    if (outcome == BenchRun.Status.FAILED) {
      kept.removeIf(figure -> !KEPT_WHEN_FAILED.contains(figure.metric()));
    }
    Settings all = settings.build();
    return new BenchRun(
        id, origin, kind, tool, label, outcome, began, ended, all, kept, requests, null, List.of());
  }

  private BenchRun.Status statusFromCounts() {
    double completed = value(Metric.COMPLETED_REQUESTS, Stat.VALUE);
    double success = value(Metric.SUCCESS_RATE, Stat.VALUE);
    boolean someFailed = value(Metric.FAILED_REQUESTS, Stat.VALUE) > 0 || success < 1;
    if (completed == 0
        || success == 0
        || (value(Metric.OUTPUT_TOKENS, Stat.VALUE) == 0 && (someFailed || value(Metric.OUTPUT_TPS, Stat.VALUE) == 0))) {
      return BenchRun.Status.FAILED;
    }
    return someFailed ? BenchRun.Status.PARTIAL : BenchRun.Status.OK;
  }

  private static String key(Metric metric, Stat stat) {
    return metric.name() + " " + stat.name();
  }
}
