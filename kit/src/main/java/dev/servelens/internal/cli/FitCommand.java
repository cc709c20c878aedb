package dev.servelens.internal.cli;

import dev.servelens.Fit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

  @Option(
      names = "--target",
      paramLabel = "METRIC",
      description = "What to fit, such as ttft_ms_p90 (default: output_tps).")
  String target = "output_tps";

  @Option(
      names = "--predict",
      paramLabel = "POINTS.csv",
      description = "Predict each row of this table of settings, with a 90%% interval.")
  @Nullable String points;

  @Mixin StudyPaths study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    Fit fit = study.load().fit(target);
    output.print(points == null ? fit : fit.predictFile(points));
    return Main.DONE;
  }
}
