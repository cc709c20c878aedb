package dev.servelens;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.plot.PlotData;
import dev.servelens.internal.plot.PlotSpec;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.plot.Plotted;
import dev.servelens.internal.render.chart.Poster;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Direction;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import tech.tablesaw.api.Table;

/**
 * A chart of one's own, from {@link Result#plot} or {@link #of(Table)}. Each method gives a new
 * plot.
 *
 * <pre>{@code
 * study.plot().x("concurrency").y("output_tps", "ttft_ms_p90").colour("max_num_batched_tokens").logX();
 * study.only("requests").plot().ecdf().x("ttft_ms").colour("config").save("ttft.svg");
 * }</pre>
 *
 * <p>On a study, a point is the median of its repeats, with their interval. Points that differ in a
 * setting which the plot does not name are never averaged: they get lines or panels of their own.
 * On a table, rows at one x of a line or a bar are drawn as their median. Unless a kind is chosen,
 * text along x gives bars and numbers give lines. {@link #table()} has what is drawn, and {@link
 * #warnings} the notes on what is not.
 *
 * <p>Wherever a method takes text, one text serves both languages, and a second is the Chinese.
 */
public final class Plot extends Result {
  private final Supplier<PlotData> data;
  private final PlotSpec spec;

  Plot(List<Dataset> studies, Supplier<PlotData> data, PlotSpec spec) {
    this(studies, data, spec, new Lazy<>(() -> Plotted.of(data.get(), spec).document(studies)));
  }

  private Plot(
      List<Dataset> studies, Supplier<PlotData> data, PlotSpec spec, Lazy<Document> drawn) {
    super(studies, drawn, () -> drawn.get().notes());
    this.data = data;
    this.spec = spec;
  }

  /** A plot of any table's rows. */
  public static Plot of(Table table) {
    return Tablesaw.result(table).plot();
  }

  private Plot with(PlotSpec other) {
    return new Plot(studies(), data, other);
  }

  private Plot with(Role role, String... words) {
    return with(spec.with(role, List.of(words)));
  }

  /** The column along the bottom or, for bars and boxes, the one that names them. */
  public Plot x(String column) {
    return with(Role.X, column);
  }

  /** The measured columns, each in a panel of its own; for a heat map, the column of its rows. */
  public Plot y(String... columns) {
    return with(Role.Y, columns);
  }

  /** A colour for each value of this column. */
  public Plot colour(String column) {
    return with(Role.COLOUR, column);
  }

  /** A panel for each value of this column. */
  public Plot facet(String column) {
    return with(Role.FACET, column);
  }

  /** Writes this column beside each point or, on a Pareto plot, beside those of the front. */
  public Plot labels(String column) {
    return with(Role.LABEL, column);
  }

  /** Spaces x by ratios, where its values are above zero and at least four times apart. */
  public Plot logX() {
    return with(Role.LOG_X);
  }

  /** As {@link #logX}, for y. */
  public Plot logY() {
    return with(Role.LOG_Y);
  }

  /**
   * Takes intervals from these columns. {@code NAME_low} and {@code NAME_high} are found without
   * it.
   */
  public Plot intervals(String low, String high) {
    return with(Role.INTERVAL, low, high);
  }

  /** Leaves the intervals out. */
  public Plot noIntervals() {
    return with(Role.NO_INTERVALS);
  }

  /**
   * Adds a dashed line for each limit, such as {@code "ttft_ms_p90<500"}, on the axis that it
   * names.
   */
  public Plot limit(String... limits) {
    return with(
        Role.LIMIT,
        Stream.concat(spec.all(Role.LIMIT).stream(), Stream.of(limits)).toArray(String[]::new));
  }

  /** Replaces the title. */
  public Plot title(String... text) {
    return with(spec.calling(Role.TITLE, Language.message(text)));
  }

  /** Replaces the name and unit of the x axis. */
  public Plot xTitle(String... text) {
    return with(spec.calling(Role.X, Language.message(text)));
  }

  /** Replaces the name and unit of the y axis. */
  public Plot yTitle(String... text) {
    return with(spec.calling(Role.Y, Language.message(text)));
  }

  /**
   * Joined points. Where a study's x is a metric, each line follows one configuration up its loads.
   */
  public Plot line() {
    return with(spec.as(PlotSpec.Kind.LINE));
  }

  /** Points alone. */
  public Plot scatter() {
    return with(spec.as(PlotSpec.Kind.SCATTER));
  }

  /** A bar for each x and colour. */
  public Plot bar() {
    return with(spec.as(PlotSpec.Kind.BAR));
  }

  /** The quartiles of y for each x and colour, over single runs or rows. */
  public Plot box() {
    return with(spec.as(PlotSpec.Kind.BOX));
  }

  /** How many single runs or rows have each x. */
  public Plot histogram() {
    return with(spec.as(PlotSpec.Kind.HISTOGRAM));
  }

  /** As {@link #histogram()}, with so many bins. */
  public Plot histogram(int bins) {
    return histogram().with(Role.BINS, String.valueOf(bins));
  }

  /** The share of single runs or rows that lie at or below each x. */
  public Plot ecdf() {
    return with(spec.as(PlotSpec.Kind.ECDF));
  }

  /** A grid of x by y, shaded by this column. */
  public Plot heatmap(String column) {
    return with(spec.as(PlotSpec.Kind.HEATMAP)).with(Role.FILL, column);
  }

  /**
   * Points, with a line through those that no other beats in both x and y; {@code on_front} in
   * {@link #table()} marks them. It must be known which way each column improves.
   */
  public Plot pareto() {
    return with(spec.as(PlotSpec.Kind.PARETO));
  }

  /** As {@link #pareto()}, saying for x and for y whether higher is better. */
  public Plot pareto(boolean higherX, boolean higherY) {
    return pareto()
        .with(
            Role.BETTER,
            Stream.of(higherX, higherY)
                .map(higher -> (higher ? Direction.HIGHER : Direction.LOWER).name())
                .toArray(String[]::new));
  }

  /**
   * Samples over time: for a study, columns of its {@code samples} and {@code gpu} tables. Every
   * start of every log has a line, and none crosses a pause in the record.
   */
  public Plot timeline() {
    return with(spec.as(PlotSpec.Kind.TIMELINE));
  }

  /** A fresh JFreeChart chart of each panel, for what this grammar cannot say. */
  public List<JFreeChart> toJFreeCharts(Language language) {
    return Poster.panels(document(), language.first());
  }
}
