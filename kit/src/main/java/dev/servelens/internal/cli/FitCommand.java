package dev.servelens.internal.cli;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.fit.FitReport;
import dev.servelens.internal.fit.FitTables;
import dev.servelens.internal.fit.Fitted;
import dev.servelens.internal.fit.Models;
import dev.servelens.internal.fit.Query;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description = "Fit a model: what each setting does, and what unmeasured ones would give.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens fit data/h200-token-budget",
      "  servelens fit results/ --target itl_ms_p99 --show effects",
      "  servelens fit sweep.csv --predict points.csv --format csv",
      "",
      "Tables for --show: summary, effects, terms, residuals."
    })
final class FitCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, folders, archives, or - for standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "METRIC",
      description = "What to fit, such as ttft_ms_p90 (default: output_tps).")
  String target = Models.THROUGHPUT.column();

  @Option(
      names = "--predict",
      paramLabel = "POINTS.csv",
      description = "Predict each row of this table of settings, with a 90%% interval.")
  @Nullable String points;

  @Mixin StudyOptions study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    Measure measure = Derived.required(target, Origin.NONE, List.of());
    List<Query> queries = points == null ? List.of() : Query.read(points);
    List<Fitted> fits = Models.of(study.load(paths)).required(measure);
    output.print(
        points == null
            ? new FitReport(fits).document()
            : Document.of(FitTables.predictions(fits, queries)));
    return Main.DONE;
  }
}
