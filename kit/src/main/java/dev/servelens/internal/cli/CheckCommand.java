package dev.servelens.internal.cli;

import dev.servelens.Check;
import dev.servelens.Servelens;
import dev.servelens.StudyReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = {
      "Say whether the numbers can be trusted and whether they meet the targets: GO (exit status 0) or NO-GO (1).",
      "Every selected configuration and load must meet every target, unless --any is given."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens check results/",
      "  servelens check data/h200-token-budget --slo 'ttft_ms_p90<500' --slo 'itl_ms_p99<50' --any",
      "  servelens check results/ --where concurrency=8 --slo 'success_rate>=99%%'",
      "",
      "Tables for --show: scorecard, targets, limits, goodput, pareto, scores, findings, causes."
    })
final class CheckCommand extends CallPart implements Callable<Integer> {

  @Option(
      names = "--slo",
      paramLabel = "TARGET",
      description = "A target such as 'ttft_ms_p90<500'. Repeatable; replaces the study file's.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--score",
      paramLabel = "NAME=SUM",
      description = "A weighted score such as 'mix=2*output_tps+0.5*input_tps'. Repeatable.")
  List<String> scores = new ArrayList<>();

  @Option(names = "--any", description = "GO if any one configuration and load meets every target.")
  boolean any;

  @Mixin StudyPaths study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    StudyReader reader =
        Servelens.reader().targets(StudyOptions.words(targets)).scores(StudyOptions.words(scores));
    Check every = study.load(reader).check();
    Check check = any ? every.anyPoint() : every;
    output.print(check);
    if (output.show != null || output.isData()) {
      main.say(check.decision(main.language()));
    }
    return check.isGo() ? Main.DONE : Main.CHECK_FAILED;
  }
}
