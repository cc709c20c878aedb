package dev.servelens.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "demo",
    description = "Write the bundled example, a token-budget sweep on an H200, and report on it.",
    footerHeading = "%nExamples:%n",
    footer = {"  servelens demo", "  servelens demo try-it --lang zh"})
final class DemoCommand extends CallPart implements Callable<Integer> {
  static final String STUDY = "h200-token-budget";

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "Where the study and its report go (default: servelens-demo).")
  Path folder = Path.of("servelens-demo");

  @Override
  public Integer call() throws IOException {
    Path study = folder.resolve(STUDY);
    Examples.copy("data/" + STUDY, study);
    List<String> report =
        new ArrayList<>(
            List.of("report", study.toString(), "-o", folder.resolve("report").toString()));
    if (main.lang != null) {
      report.add("--lang=" + main.lang.name().toLowerCase(Locale.ROOT));
    }
    if (main.redact) {
      report.add("--redact");
    }
    main.say(
        Phrase.of("notebook.demo")
            .with("folder", study.toString())
            .with("command", "servelens " + String.join(" ", report)));
    return Main.run(main.terminal().out(), main.terminal().err(), report.toArray(String[]::new));
  }
}
