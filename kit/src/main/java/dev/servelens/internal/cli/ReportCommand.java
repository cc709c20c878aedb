package dev.servelens.internal.cli;

import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.files.ReportFiles;
import dev.servelens.internal.render.xlsx.Xlsx;
import dev.servelens.internal.report.ReportContent;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Write a study's report as HTML, Markdown, a workbook and JSON.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens report data/h200-token-budget",
      "  servelens report results/ logs/ -o reports/today --lang zh",
      "  servelens report results/ --slo 'ttft_ms_p90<500' --redact"
    })
final class ReportCommand implements Callable<Integer> {
  @Spec CommandSpec command;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, folders, archives, or - for standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Where the files go (default: reports/).")
  Path folder = Path.of("reports");

  @Option(
      names = "--slo",
      paramLabel = "TARGET",
      description = "A limit to check and to advise within, such as 'ttft_ms_p90<500'. Repeatable.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "--baseline",
      paramLabel = "CONFIG",
      description = "The configuration that the others are compared with: its name, or name=value.")
  @Nullable String baseline;

  @Mixin StudyOptions study;

  @Override
  public Integer call() throws IOException {
    Main main = Main.of(command);
    Main.inBackground(Xlsx::preload);
    Wishes wishes = Wishes.NONE.withTargets(targets).withBaseline(baseline);
    Dataset data = study.select(study.loadWhole(paths, wishes, List.of(folder)));
    ReportContent content;
    List<Path> files;
    try (Activity activity = main.activity("cli.analysing")) {
      content = ReportContent.of(data).shared(main.sharing());
      activity.next("cli.writing");
      files =
          ReportFiles.write(
              content.document(),
              content.stored(),
              main.languages(Words.ENGLISH, Words.CHINESE),
              folder);
    }
    Text.write(content.summary(), main.words(), false, main.terminal().out());
    main.say(
        Message.of("report.written")
            .with("files", files.stream().map(file -> String.valueOf(file.getFileName())).toList())
            .with("folder", folder.toString()));
    return Main.DONE;
  }
}
