package dev.servelens.internal.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A program that can install conda-forge's packages into a folder. */
record CondaTool(String name, Path program) {
  private static final List<String> NAMES = List.of("micromamba", "mamba", "conda", "pixi");
  private static final List<String> SUFFIXES = List.of("", ".exe", ".bat");
  private static final String CHANNEL = "conda-forge";
  private static final List<String> PACKAGES =
      List.of("ijava=1.4", "jupyterlab", "nbclient", "nbconvert");

  /** The first tool on the PATH, or the one that a shell's set-up names. */
  static Optional<CondaTool> find(Map<String, String> environment) {
    for (String name : NAMES) {
      for (String folder : environment.getOrDefault("PATH", "").split(File.pathSeparator)) {
        for (String suffix : SUFFIXES) {
          if (!folder.isEmpty() && isProgram(new File(folder, name + suffix))) {
            return Optional.of(new CondaTool(name, Path.of(folder, name + suffix)));
          }
        }
      }
    }
    // In a shell that has been set up for them, these tools are functions and not on the PATH.
    return Stream.of("MAMBA_EXE", "CONDA_EXE")
        .map(variable -> new File(environment.getOrDefault(variable, "")))
        .filter(CondaTool::isProgram)
        .map(file -> new CondaTool(file.getName(), file.toPath()))
        .findFirst();
  }

  /** The commands that fill a folder which does not exist yet. */
  List<List<String>> commands(Path folder) {
    String tool = program.toString();
    if (isPixi()) {
      return List.of(
          List.of(tool, "init", "--channel", CHANNEL, folder.toString()),
          withPackages(tool, "add", "--manifest-path", folder.resolve("pixi.toml").toString()));
    }
    return List.of(
        withPackages(
            tool,
            "create",
            "--yes",
            "--prefix",
            folder.toString(),
            "--override-channels",
            "--channel",
            CHANNEL));
  }

  /** Where in that folder the environment ends up. */
  Path prefix(Path folder) {
    return isPixi() ? folder.resolve(Path.of(".pixi", "envs", "default")) : folder;
  }

  private boolean isPixi() {
    return name.equals("pixi");
  }

  private static boolean isProgram(File file) {
    return file.isFile() && file.canExecute();
  }

  private static List<String> withPackages(String... command) {
    return Stream.concat(Stream.of(command), PACKAGES.stream()).toList();
  }
}
