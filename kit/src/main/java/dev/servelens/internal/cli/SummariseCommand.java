package dev.servelens.internal.cli;

import dev.servelens.Groups;
import dev.servelens.Study;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "summarise",
    description =
        "Group a study's runs and give metrics with their intervals, as a table, a pivot, ratios or the best of each group.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens summarise results/ --by config,concurrency --metric 'output_tps,max(ttft_ms_p99)'",
      "  servelens summarise results/ --by config --pivot concurrency --against b64-np8",
      "  servelens summarise results/ --by concurrency --best --slo 'ttft_ms_p90<500' -o best.xlsx"
    })
final class SummariseCommand extends CallPart implements Callable<Integer> {
  @Option(
      names = "--by",
      paramLabel = "NAME",
      split = ",",
      description = "What to group by (default: each point by itself).")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      split = ",",
      defaultValue = "output_tps",
      description =
          "A name for its median, or mean(NAME), min, max, sum, std, cv or count (default: output_tps).")
  List<String> metrics = new ArrayList<>();

  @Option(names = "--pivot", paramLabel = "NAME", description = "A column for each of its values.")
  @Nullable String pivot;

  @Option(
      names = "--against",
      paramLabel = "BASELINE",
      description = "Give ratios to this configuration, or to a selection such as concurrency=1.")
  @Nullable String baseline;

  @Option(names = "--best", description = "Keep the best point of each group.")
  boolean best;

  @Option(
      names = "--slo",
      paramLabel = "LIMIT",
      description = "With --best, a limit that the point must meet. Repeatable.")
  List<String> limits = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Save it as .xlsx, .html or .md.")
  @Nullable String file;

  @Mixin StudyPaths study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    if (((best || pivot != null) && metrics.size() > 1)
        || (best && pivot != null)
        || (!best && !limits.isEmpty())) {
      throw new BadCall(Phrase.of("cli.summarise_flags"));
    }
    Study read = study.load();
    List<String> columns = new ArrayList<>(metrics);
    if (baseline != null) {
      for (String metric : metrics) {
        read = read.ratio(metric, baseline);
      }
      columns.replaceAll(metric -> metric + "_ratio");
    }
    Groups groups = read.groupBy(StudyOptions.words(keys));
    Study summary =
        best
            ? groups.best(columns.get(0), StudyOptions.words(limits))
            : pivot == null
                ? groups.summarise(StudyOptions.words(columns))
                : groups.pivot(pivot, columns.get(0));
    if (file == null) {
      output.print(summary);
    } else {
      main.shareable(summary).save(file, main.language());
      main.say(Phrase.of("cli.saved").with("file", file));
    }
    if (file != null || output.isData()) {
      main.warnOf(summary);
    }
    return Main.DONE;
  }
}
