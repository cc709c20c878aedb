package dev.servelens.internal.cli;

import dev.servelens.Result;
import dev.servelens.Servelens;
import dev.servelens.Study;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "table",
    description = "Print one table of a study.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens table concurrency data/h200-token-budget --where max_num_seqs=32",
      "  servelens table runs results/ --format csv > runs.csv",
      "  servelens table runs results/ -o runs.parquet",
      "  docker logs vllm 2>&1 | servelens table starts -"
    })
final class TableCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      completionCandidates = Names.class,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  String name = "";

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, folders, archives, or - for standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Save it, and do not print it: ends in .parquet, .xlsx, .html or .md.")
  @Nullable String file;

  @Mixin StudyOptions study;
  @Mixin OutputOptions output;

  @Override
  public Integer call() {
    if (!Study.empty().tableNames().contains(name)) {
      // Refused, with the nearest name, before any file is read.
      Study.empty().only(name);
    }
    Result table =
        study.loadWhole(paths, Servelens.reader()).only(name, StudyOptions.words(study.where));
    study.main.warnOf(table);
    if (file == null) {
      output.print(table);
    } else {
      study.main.shareable(table).save(file, study.main.language());
      study.main.say(Phrase.of("cli.saved").with("file", file));
    }
    return Main.DONE;
  }

  /** The table names, for help and shell completion. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Study.empty().tableNames().iterator();
    }
  }
}
