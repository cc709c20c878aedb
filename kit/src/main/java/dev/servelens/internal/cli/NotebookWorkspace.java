package dev.servelens.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folder that JupyterLab shows.
 *
 * @param notebooks the folder in it that holds the notebooks
 */
record NotebookWorkspace(Path root, Path notebooks) {
  /** The folder, beside a notebook, to which it writes its reports. */
  static final String OUTPUT = "output";

  private static final Path DEFAULT = Path.of("reports", "notebooks");

  /** Says which study a folder's notebooks were made for. */
  private static final String MARKER = ".study";

  /** The examples, where they are if they can be edited there, and else a copy. */
  static NotebookWorkspace ofExamples(Optional<Path> folder) throws IOException {
    Optional<Path> home =
        Examples.home().filter(path -> Files.isWritable(path.resolve("notebooks")));
    Path root = absolute(folder.or(() -> home).orElse(DEFAULT.resolve("examples")));
    Examples.copy("notebooks", root.resolve("notebooks"));
    Examples.copy("data", root.resolve("data"));
    return new NotebookWorkspace(root, root.resolve("notebooks"));
  }

  /** Copies of the notebooks that read one study. Copies made earlier keep the user's edits. */
  static NotebookWorkspace ofStudy(Path study, Optional<Path> folder) throws IOException {
    Path root = absolute(folder.isPresent() ? folder.get() : vacantFolder(study));
    if (belongsToAnother(root, study)) {
      throw new BadCall(Phrase.of("notebook.other_study").at(root));
    }
    Scratch.replace(root.resolve(MARKER), study.toString());
    try (Scratch templates = new Scratch()) {
      Examples.copy("notebooks", templates.root());
      for (Path template : notebooksIn(templates.root())) {
        Path copy = root.resolve(template.getFileName());
        Optional<NotebookFile> notebook = NotebookFile.read(template).on(study);
        if (notebook.isPresent() && !Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
          Scratch.replace(copy, notebook.get().json());
        }
      }
    }
    return new NotebookWorkspace(root, root);
  }

  /** The notebook to open. */
  Path first() throws IOException {
    return notebooksIn(notebooks).stream().findFirst().orElse(notebooks);
  }

  /** The notebooks directly in a folder, by name. */
  static List<Path> notebooksIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".ipynb")).sorted().toList();
    }
  }

  /** Many studies are called {@code results}, and each needs notebooks of its own. */
  private static Path vacantFolder(Path study) throws IOException {
    String name = Objects.toString(study.getFileName(), "study");
    Path folder = DEFAULT.resolve(name);
    for (int number = 2; belongsToAnother(folder, study); number++) {
      folder = DEFAULT.resolve(name + "-" + number);
    }
    return folder;
  }

  private static boolean belongsToAnother(Path folder, Path study) throws IOException {
    Path marker = folder.resolve(MARKER);
    return Files.isRegularFile(marker) && !Files.readString(marker).equals(study.toString());
  }

  private static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
