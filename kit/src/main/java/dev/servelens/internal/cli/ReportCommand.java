package dev.servelens.internal.cli;

import dev.servelens.Format;
import dev.servelens.Language;
import dev.servelens.Report;
import dev.servelens.Servelens;
import dev.servelens.Study;
import dev.servelens.StudyReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description = "Write a study's report as HTML, Markdown, a workbook and JSON.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens report data/h200-token-budget",
      "  servelens report results/ logs/ -o reports/today --lang zh",
      "  servelens report results/ --to pdf,docx",
      "  servelens report results/ --slo 'ttft_ms_p90<500' --redact"
    })
final class ReportCommand extends CallPart implements Callable<Integer> {
  private static final List<String> PRINTED = List.of("report.docx", "report.pdf");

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

  @Option(
      names = "--full",
      description = "Put every section in the body, and not only those that the decision rests on.")
  boolean full;

  @Option(
      names = "--to",
      paramLabel = "TYPE",
      split = ",",
      description =
          "Further file types: pdf or docx to comment on and sign, parquet for its tables.")
  List<String> types = new ArrayList<>();

  @Mixin PinOptions pins;
  @Mixin DemandOptions demand;
  @Mixin StudyPaths study;

  @Override
  public Integer call() {
    String[] further = types.toArray(String[]::new);
    // A mistyped name is refused before the study is read.
    Report.titled("").to(further);
    List<String> asked =
        types.stream().map(type -> "report." + type.strip().toLowerCase(Locale.ROOT)).toList();
    List<Path> earlier =
        PRINTED.stream()
            .filter(name -> !asked.contains(name))
            .map(folder::resolve)
            .filter(Files::exists)
            .toList();
    Study read = study.load(pins.on(demand.on(reader(targets, baseline, folder))));
    Report report;
    try (StatusLine line = main.statusLine()) {
      line.show(Phrase.of("cli.analysing"));
      report = main.redact ? read.report().redacted() : read.report();
      report = full ? report.full() : report;
      line.show(Phrase.of("cli.writing"));
      report.language(main.language(Language.BOTH)).to(further).writeTo(folder);
    }
    // The first screen is printed once, whatever the files hold.
    Language shown = main.language() == Language.BOTH ? Language.ENGLISH : main.language();
    report.print(Format.TEXT, shown, main.terminal().out());
    main.say(Phrase.of("cli.report_written").with("folder", folder));
    for (String name : PRINTED.stream().filter(asked::contains).toList()) {
      main.say(Phrase.of("cli.also_written").with("file", folder.resolve(name)));
    }
    if (asked.contains("report.parquet")) {
      main.say(Phrase.of("cli.also_written").with("file", folder.resolve("report-tables")));
    }
    for (Path file : earlier) {
      if (Files.exists(file)) {
        main.warn(Phrase.of("cli.stale_kept").with("file", file));
      } else {
        main.say(Phrase.of("cli.stale_removed").with("file", file));
      }
    }
    return Main.DONE;
  }

  /** The reader of a command that judges a study and writes to a folder, which it must not read. */
  static StudyReader reader(List<String> targets, @Nullable String baseline, Path output) {
    StudyReader reader = Servelens.reader().targets(StudyOptions.words(targets)).exclude(output);
    return baseline == null ? reader : reader.baseline(baseline);
  }
}
