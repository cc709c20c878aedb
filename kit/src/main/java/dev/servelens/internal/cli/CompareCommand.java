package dev.servelens.internal.cli;

import dev.servelens.internal.compare.CompareDocument;
import dev.servelens.internal.compare.Compared;
import dev.servelens.internal.compare.Comparisons;
import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.compare.Verdict;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Configuration;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
final class CompareCommand implements Callable<Integer> {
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
  String margin = Values.text(Terms.DEFAULTS.margin());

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

  private record Sides(Compared compared, Message a, Message b) {}

  @Override
  public Integer call() {
    Terms terms = Terms.DEFAULTS.withMargin(margin).withMeasures(metrics).across(across);
    Sides sides = compare(terms);
    Compared compared = sides.compared;
    output.print(CompareDocument.of(compared, sides.a, sides.b));
    Main main = Main.of(output.command);
    if (output.format == OutputOptions.Format.CSV || output.format == OutputOptions.Format.JSON) {
      CompareDocument.cautions(compared).forEach(main::warn);
    }
    if (gate
        && !compared.isEmpty()
        && compared.count(Verdict.UNDECIDED) > 0
        && compared.passesGate()) {
      main.warn(
          Message.of("compare.gate_undecided").with("count", compared.count(Verdict.UNDECIDED)));
    }
    return gate && !compared.passesGate() ? Main.CHECK_FAILED : Main.DONE;
  }

  private Sides compare(Terms terms) {
    if (baseline == null && paths.size() == 2) {
      return twoPaths(terms);
    }
    if (baseline == null && paths.size() > 2) {
      throw new InputException(Message.of("compare.many_paths"));
    }
    if (baseline == null && study.where.size() > 2) {
      throw new InputException(Message.of("compare.many_selections"));
    }
    return baseline == null && study.where.size() == 2 ? twoSelections(terms) : variants(terms);
  }

  private Sides twoPaths(Terms terms) {
    Dataset a = study.load(paths.subList(0, 1));
    Dataset b = study.load(paths.subList(1, 2));
    return new Sides(
        Comparisons.of(a, b, terms),
        Message.verbatim(paths.get(0)),
        Message.verbatim(paths.get(1)));
  }

  /** A setting that the two selections fix at different values is what they are compared across. */
  private Sides twoSelections(Terms terms) {
    Dataset whole = study.loadWhole(paths);
    List<String> a = conditions(study.where.get(0));
    List<String> b = conditions(study.where.get(1));
    List<String> chosen =
        a.stream()
            .map(Condition::parse)
            .filter(
                first ->
                    b.stream()
                        .map(Condition::parse)
                        .anyMatch(second -> areAlternatives(first, second)))
            .map(Condition::name)
            .filter(Setting::isValid)
            .toList();
    return new Sides(
        Comparisons.of(select(whole, a), select(whole, b), terms.across(chosen)),
        Message.verbatim(study.where.get(0)),
        Message.verbatim(study.where.get(1)));
  }

  private static boolean areAlternatives(Condition a, Condition b) {
    return a.name().equals(b.name())
        && !a.equals(b)
        && Stream.of(a, b)
            .allMatch(
                each -> each.operator() == Condition.Operator.EQUAL && !each.value().contains("|"));
  }

  /** A configuration's name may itself hold "a=1, b=2", so a comma before a space stays in it. */
  private static List<String> conditions(String selection) {
    return List.of(selection.split(selection.startsWith("config=") ? ",(?! )" : ","));
  }

  private static Dataset select(Dataset whole, List<String> conditions) {
    Dataset chosen = whole.where(conditions);
    if (chosen.runs().isEmpty()) {
      throw new InputException(Message.of("cli.nothing_selected").with("conditions", conditions));
    }
    return chosen;
  }

  private Sides variants(Terms terms) {
    Dataset data = study.load(paths);
    Configuration base = Comparisons.baseline(data, Optional.ofNullable(baseline));
    return new Sides(
        Comparisons.withBaseline(data, base, config -> true, terms),
        Message.verbatim(base.name()),
        Message.of("compare.each_variant"));
  }
}
