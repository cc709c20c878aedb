package dev.servelens.internal.cli;

import dev.servelens.Comparison;
import dev.servelens.Servelens;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = {
      "Say whether B is better than A, worse, the same, or not yet known.",
      "Give two paths; or one study and two --where, the first for A and the second for B, with commas between the conditions of one side; or one study and --baseline."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens compare before/ after/ --gate",
      "  servelens compare data/h200-token-budget --where config=b64-np32 --where config=b2048-np32",
      "  servelens compare data/h200-token-budget --baseline b512-np32 --where concurrency=32",
      "",
      "Tables for --show: comparison, differences, unpaired, scenarios."
    })
final class CompareCommand extends CallPart implements Callable<Integer> {

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "A and B, or one study.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "CONFIG",
      description =
          "Compare every other configuration with this one: a name, or a selection such as tp=2.")
  @Nullable String baseline;

  @Option(
      names = "--margin",
      paramLabel = "SHARE",
      description = "A smaller change counts as none (default: 3%%).")
  @Nullable String margin;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      split = ",",
      description =
          "Compare only these, such as output_tps,ttft_ms_p90. Fewer metrics give narrower intervals.")
  List<String> metrics = new ArrayList<>();

  @Option(
      names = "--across",
      paramLabel = "SETTING",
      split = ",",
      description = "Pair runs although this load or workload setting differs.")
  List<String> across = new ArrayList<>();

  @Option(
      names = "--gate",
      description = "Exit with 1 if anything is worse, or if there is nothing to compare.")
  boolean gate;

  @Mixin StudyOptions study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    Comparison chosen =
        sides().metrics(StudyOptions.words(metrics)).across(StudyOptions.words(across));
    Comparison comparison = margin == null ? chosen : chosen.margin(margin);
    output.print(comparison);
    if (output.isData()) {
      main.shareable(comparison).warnings(main.language()).forEach(main::warn);
    }
    if (gate && comparison.passesGate() && comparison.undecided() > 0) {
      main.warn(Phrase.of("cli.gate_undecided").with("count", comparison.undecided()));
    }
    return gate && !comparison.passesGate() ? Main.CHECK_FAILED : Main.DONE;
  }

  private Comparison sides() {
    if (baseline != null) {
      return study.load(paths).compareWithBaseline(baseline);
    }
    if (paths.size() == 2) {
      return study
          .load(paths.subList(0, 1))
          .compareWith(study.load(paths.subList(1, 2)))
          .named(paths.get(0), paths.get(1));
    }
    if (paths.size() > 2 || study.where.size() > 2) {
      throw new BadCall(Phrase.of(paths.size() > 2 ? "cli.many_paths" : "cli.many_selections"));
    }
    return study.where.size() == 2
        ? study.loadWhole(paths, Servelens.reader()).compare(study.where.get(0), study.where.get(1))
        : study.load(paths).compareWithBaseline();
  }
}
