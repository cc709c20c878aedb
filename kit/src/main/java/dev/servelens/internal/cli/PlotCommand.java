package dev.servelens.internal.cli;

import dev.servelens.Plot;
import dev.servelens.Study;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "plot",
    description = "Draw one chart of a study, or of one of its tables, as SVG or PNG.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens plot data/h200-token-budget --x concurrency --y output_tps --log x -o load.svg",
      "  servelens plot results/ --kind pareto --x itl_ms_p99 --y output_tps --labels config -o front.png",
      "  servelens plot results/ --table requests --kind ecdf --x ttft_ms --colour config -o ttft.png",
      "  servelens plot server.log --kind timeline -o timeline.svg"
    })
final class PlotCommand extends CallPart implements Callable<Integer> {
  /** The values of {@code --kind}. */
  enum Kind {
    LINE,
    SCATTER,
    BAR,
    BOX,
    HISTOGRAM,
    ECDF,
    HEATMAP,
    PARETO,
    TIMELINE
  }

  /** The values of {@code --log}. */
  enum Side {
    X,
    Y
  }

  @Option(names = "--x", paramLabel = "NAME", description = "The column along the bottom.")
  @Nullable String x;

  @Option(
      names = "--y",
      paramLabel = "NAME",
      split = ",",
      description = "The measured columns, a panel each.")
  List<String> ys = new ArrayList<>();

  @Option(
      names = {"--colour", "--color"},
      paramLabel = "NAME",
      description = "A colour for each of its values.")
  @Nullable String colour;

  @Option(names = "--facet", paramLabel = "NAME", description = "A panel for each of its values.")
  @Nullable String facet;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description =
          "line, scatter, bar, box, histogram, ecdf, heatmap, pareto or timeline (default: by x).")
  @Nullable Kind kind;

  @Option(
      names = "--fill",
      paramLabel = "NAME",
      description = "What shades a heat map (default: output_tps).")
  @Nullable String fill;

  @Option(names = "--bins", paramLabel = "N", description = "The bins of a histogram.")
  @Nullable Integer bins;

  @Option(
      names = "--labels",
      paramLabel = "NAME",
      description = "Write this column beside the points.")
  @Nullable String labels;

  @Option(
      names = "--log",
      paramLabel = "AXIS",
      split = ",",
      description = "Space x, y or x,y by ratios.")
  List<Side> logarithmic = new ArrayList<>();

  @Option(
      names = "--slo",
      paramLabel = "LIMIT",
      description = "Draw a limit such as 'ttft_ms_p90<500'. Repeatable.")
  List<String> limits = new ArrayList<>();

  @Option(names = "--no-intervals", description = "Leave the intervals out.")
  boolean bare;

  @Option(names = "--title", paramLabel = "TEXT", description = "Replace the title.")
  @Nullable String title;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "Draw this table's rows, such as requests, and not the study's points.")
  @Nullable String table;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      required = true,
      description = "Ends in .svg or .png; or .html, .md or .xlsx.")
  String file = "";

  @Mixin StudyPaths study;

  @Override
  public Integer call() {
    Study read = study.load();
    Plot plot = kind(mapped(table == null ? read.plot() : read.only(table).plot()));
    main.shareable(plot).save(file, main.language());
    main.warnOf(plot);
    main.say(Phrase.of("cli.saved").with("file", file));
    return Main.DONE;
  }

  private Plot mapped(Plot empty) {
    Plot plot = x == null ? empty : empty.x(x);
    plot = ys.isEmpty() ? plot : plot.y(StudyOptions.words(ys));
    plot = colour == null ? plot : plot.colour(colour);
    plot = facet == null ? plot : plot.facet(facet);
    plot = labels == null ? plot : plot.labels(labels);
    plot = logarithmic.contains(Side.X) ? plot.logX() : plot;
    plot = logarithmic.contains(Side.Y) ? plot.logY() : plot;
    plot = limits.isEmpty() ? plot : plot.limit(StudyOptions.words(limits));
    plot = bare ? plot.noIntervals() : plot;
    plot = title == null ? plot : plot.title(title);
    plot = bins == null ? plot : plot.histogram(bins);
    return fill == null ? plot : plot.heatmap(fill);
  }

  private Plot kind(Plot plot) {
    if (kind == null) {
      return plot;
    }
    return switch (kind) {
      case LINE -> plot.line();
      case SCATTER -> plot.scatter();
      case BAR -> plot.bar();
      case BOX -> plot.box();
      case HISTOGRAM -> plot.histogram();
      case ECDF -> plot.ecdf();
      case HEATMAP -> plot.heatmap(fill == null ? "output_tps" : fill);
      case PARETO -> plot.pareto();
      case TIMELINE -> plot.timeline();
    };
  }
}
