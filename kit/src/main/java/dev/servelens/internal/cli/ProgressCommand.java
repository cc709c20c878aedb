package dev.servelens.internal.cli;

import dev.servelens.Language;
import dev.servelens.Progress;
import dev.servelens.ProgressLog;
import dev.servelens.Study;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "progress",
    description = "Add the next numbered progress update, if the study holds anything new.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens progress results/ worklog.md -o reports/progress",
      "  servelens progress results/ -o updates --track output_tps,itl_ms_p99 --slo 'ttft_ms_p90<500'",
      "  servelens progress results/ -o updates --amend --headline 'The larger budget costs KV cache'"
    })
final class ProgressCommand extends CallPart implements Callable<Integer> {

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "The folder of updates (default: reports/progress/).")
  Path folder = Path.of("reports", "progress");

  @Option(
      names = "--track",
      split = ",",
      paramLabel = "METRIC",
      description =
          "The metrics to follow, the deciding one first (default: throughput, two latencies, score).")
  List<String> track = new ArrayList<>();

  @Option(
      names = "--slo",
      paramLabel = "TARGET",
      description = "A limit that progress must keep, such as 'ttft_ms_p90<500'. Repeatable.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "CONFIG",
      description = "The configuration that updates start from (default: the best).")
  @Nullable String baseline;

  @Option(
      names = "--margin",
      paramLabel = "SHARE",
      description = "A change within this counts as none (default: 3%%).")
  @Nullable String margin;

  @Option(
      names = "--amend",
      description = "Make the latest update anew, with corrected inputs or new pins.")
  boolean amend;

  @Mixin PinOptions pins;
  @Mixin StudyPaths study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    ProgressLog log =
        ProgressLog.in(folder.toString())
            .track(StudyOptions.words(track))
            .language(main.language(Language.BOTH));
    if (margin != null) {
      log.margin(margin);
    }
    if (main.redact) {
      log.redacted();
    }
    Study read = study.load(pins.on(ReportCommand.reader(targets, baseline, folder)));
    Progress update;
    try (StatusLine line = main.statusLine()) {
      line.show(Phrase.of("cli.analysing"));
      update = amend ? log.amend(read) : log.add(read);
    }
    if (update.isNew()) {
      output.print(update);
    }
    main.say(
        Phrase.of(
                amend
                    ? "progress.amend.done"
                    : update.isNew() ? "cli.update_written" : "cli.update_unchanged")
            .with("number", update.number())
            .with("page", update.page()));
    if (!update.isNew()) {
      main.say(Phrase.of("progress.amend.hint"));
    }
    return Main.DONE;
  }
}
