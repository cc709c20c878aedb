package dev.servelens;

import dev.servelens.internal.fit.FitReport;
import dev.servelens.internal.fit.FitTables;
import dev.servelens.internal.fit.Fitted;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.fit.Query;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

/**
 * A model of one metric against the settings that vary. Each model, hardware, engine and named
 * workload is fitted apart; the tables hold them all, and the charts show the main one.
 *
 * <pre>{@code
 * var fit = study.fit("output_tps");
 * fit.predict("concurrency=32, max_num_batched_tokens=1024");
 * fit.advise("itl_ms_p99<50");
 * }</pre>
 */
public final class Fit extends Result {
  private final Dataset data;
  private final Models models;
  private final List<Fitted> fits;
  private final FitReport report;

  private Fit(Dataset data, Models models, List<Fitted> fits, FitReport report) {
    super(List.of(data), report::document);
    this.data = data;
    this.models = models;
    this.fits = fits;
    this.report = report;
  }

  static Fit of(Dataset data, String target) {
    return ServelensException.guard(
        () -> {
          Models models = Models.of(data);
          List<Fitted> fits = models.required(Derived.required(target, Origin.NONE, List.of()));
          return new Fit(data, models, fits, new FitReport(fits));
        });
  }

  /** A row per candidate model, with its held-out error. */
  public Table summary() {
    return table("summary");
  }

  /** A row per setting and load: the ratio that changing it gives, with its interval. */
  public Table effects() {
    return table("effects");
  }

  /** A row per coefficient of the regression on logarithms, with a 95% interval. */
  public Table terms() {
    return table("terms");
  }

  /** A row per distinct setting: measured, fitted, and predicted while held out. */
  public Table residuals() {
    return table("residuals");
  }

  /** The measured points inside the fitted band. */
  public Result chart() {
    return showing(report::curve);
  }

  /** The metric by token budget and concurrency, or by the two other amounts that matter most. */
  public Result heatmap() {
    return showing(report::heatmap);
  }

  /** Predictions for held-out settings against what was measured. */
  public Result heldOutChart() {
    return showing(report::heldOut);
  }

  /**
   * A row per point, such as {@code "concurrency=32, max_num_seqs=64"}, with {@code predicted}, its
   * 90% interval {@code low} to {@code high}, and {@code extrapolated}. A setting that a point
   * leaves out is that of the best measured point.
   */
  public Table predict(String... points) {
    return predictions(() -> Arrays.stream(points).map(Query::parse).toList());
  }

  /** As {@link #predict(String...)}, for a table with a column per setting. */
  public Table predict(Table points) {
    return predictions(
        () -> IntStream.range(0, points.rowCount()).mapToObj(row -> query(points, row)).toList());
  }

  /**
   * As {@link #predict(String...)}, for the rows of a CSV file whose first row names the settings.
   */
  public Result predictFile(String path) {
    return only(() -> FitTables.predictions(fits, Query.read(path)));
  }

  /** The settings that give the most throughput within limits such as {@code "ttft_ms_p90<500"}. */
  public Advice advise(String... limits) {
    return Advice.of(data, models, Advice.THROUGHPUT, List.of(limits));
  }

  private Table predictions(Supplier<List<Query>> queries) {
    return ServelensException.guard(() -> Tablesaw.of(FitTables.predictions(fits, queries.get())));
  }

  private static Query query(Table points, int row) {
    Map<String, Object> cells = new LinkedHashMap<>();
    points
        .columns()
        .forEach(column -> cells.put(column.name(), column.isMissing(row) ? "" : column.get(row)));
    return Query.of(cells, Origin.NONE);
  }
}
