package dev.servelens.internal.cli;

import dev.servelens.Study;
import dev.servelens.StudyReader;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The paths and the flags of a command whose arguments are one study. */
final class StudyPaths extends StudyOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, folders, archives, or - for standard input.")
  List<String> paths = new ArrayList<>();

  Study load(StudyReader reader) {
    return load(paths, reader);
  }

  Study load() {
    return load(paths);
  }
}
