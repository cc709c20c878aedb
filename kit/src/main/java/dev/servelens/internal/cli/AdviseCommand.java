package dev.servelens.internal.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "advise",
    description = "Name the best settings within limits, and the runs worth making next.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens advise data/h200-token-budget --slo 'ttft_ms_p90<2000' --slo 'itl_ms_p99<50'",
      "  servelens advise results/ --goal per-gpu --where input_len=1024",
      "  servelens advise results/ --goal 'output_tps + 0.2 * input_tps' --format json"
    })
final class AdviseCommand implements Callable<Integer> {

  @Option(
      names = "--slo",
      paramLabel = "LIMIT",
      description = "A limit such as 'ttft_ms_p90<500' (default: the study file's). Repeatable.")
  List<String> limits = new ArrayList<>();

  @Option(
      names = "--goal",
      paramLabel = "GOAL",
      description = "throughput (default), per-gpu, a metric, a score's name or a formula.")
  String goal = "throughput";

  @Mixin StudyPaths study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    output.print(study.load().adviseFor(goal, StudyOptions.words(limits)));
    return Main.DONE;
  }
}
