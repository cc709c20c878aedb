package dev.servelens.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "notebook",
    description =
        "Open the Java notebooks in JupyterLab, or execute them headless. The first call installs Jupyter and IJava in a private folder, with micromamba, mamba, conda or pixi.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  servelens notebook",
      "  servelens notebook results/",
      "  servelens notebook --run notebooks/01-first-look.ipynb",
      "  servelens notebook --run notebooks/04-kv-capacity.ipynb results/ -o executed/"
    })
final class NotebookCommand extends CallPart implements Callable<Integer> {

  @Parameters(
      arity = "0..1",
      paramLabel = "PATH",
      description = "The study for the notebooks to read (default: their examples).")
  @Nullable Path study;

  @Option(
      names = "--run",
      paramLabel = "FILE",
      description = "Execute this notebook, or all in this folder. A failing cell gives status 1.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--save",
      description = "With --run, store the outputs in the notebook itself if no cell fails.")
  boolean save;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description =
          "Where copies of the notebooks go (default for a study: reports/notebooks/NAME); with --run, also as HTML.")
  @Nullable Path output;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "JupyterLab's port (default: 8888, or the next free one).")
  @Nullable Integer port;

  @Option(names = "--no-browser", description = "Print JupyterLab's address without opening it.")
  boolean noBrowser;

  @Option(names = "--setup", description = "Only install Jupyter and IJava.")
  boolean setupOnly;

  @Override
  public Integer call() throws IOException {
    Optional<Path> target = checkedStudy();
    List<Path> notebooks = notebooks();
    try (Jupyter jupyter =
        new Jupyter(new JupyterHome(System.getenv()), main.language(), main::say)) {
      if (setupOnly) {
        main.say(Phrase.of("notebook.ready"));
        return Main.DONE;
      }
      if (notebooks.isEmpty()) {
        return open(jupyter, target);
      }
      boolean passed = true;
      for (Path file : notebooks) {
        passed &= execute(jupyter, file, target);
      }
      return passed ? Main.DONE : Main.CHECK_FAILED;
    }
  }

  private Optional<Path> checkedStudy() {
    if (main.redact) {
      throw new BadCall(Phrase.of("notebook.no_redaction"));
    }
    if (save && files.isEmpty()) {
      throw new BadCall(Phrase.of("notebook.save_needs_run"));
    }
    if (study != null && !Files.exists(study)) {
      throw new BadCall(Phrase.of("notebook.no_file").at(study));
    }
    if (study != null && study.toString().endsWith(".ipynb")) {
      throw new BadCall(Phrase.of("notebook.not_a_study").at(study));
    }
    return Optional.ofNullable(study).map(path -> path.toAbsolutePath().normalize());
  }

  /** Each is read here, so that a mistyped name is refused before anything is installed. */
  private List<Path> notebooks() throws IOException {
    List<Path> notebooks = new ArrayList<>();
    for (Path file : files) {
      List<Path> found =
          Files.isDirectory(file) ? NotebookWorkspace.notebooksIn(file) : List.of(file);
      if (found.isEmpty()) {
        throw new BadCall(Phrase.of("notebook.none_here").at(file));
      }
      for (Path notebook : found) {
        NotebookFile.read(notebook);
        notebooks.add(notebook);
      }
    }
    return notebooks;
  }

  private int open(Jupyter jupyter, Optional<Path> target) throws IOException {
    Optional<Path> folder = Optional.ofNullable(output);
    NotebookWorkspace workspace =
        target.isPresent()
            ? NotebookWorkspace.ofStudy(target.get(), folder)
            : NotebookWorkspace.ofExamples(folder);
    main.say(Phrase.of("notebook.opening").with("folder", workspace.notebooks().toString()));
    OptionalInt chosen = port == null ? OptionalInt.empty() : OptionalInt.of(port);
    return jupyter.lab(workspace.root(), workspace.first(), chosen, !noBrowser)
        ? Main.DONE
        : Main.BAD_CALL;
  }

  private boolean execute(Jupyter jupyter, Path file, Optional<Path> target) throws IOException {
    NotebookFile notebook = NotebookFile.read(file);
    if (target.isPresent()) {
      notebook =
          notebook
              .on(target.get())
              .orElseThrow(() -> new BadCall(Phrase.of("notebook.no_path_line").at(file)));
    }
    Optional<Path> page =
        Optional.ofNullable(output)
            .map(
                folder ->
                    folder.resolve(
                        file.getFileName().toString().replaceFirst("(\\.ipynb)?$", ".html")));
    if (output != null) {
      notebook.requireRoomAt(output.resolve(file.getFileName()));
      NotebookPage.requireRoomAt(page.orElseThrow());
    }
    NotebookFile executed =
        jupyter.execute(notebook, Objects.requireNonNull(file.toAbsolutePath().getParent()), page);
    for (NotebookFile.CellError refusal : executed.refusals()) {
      main.say(
          Phrase.of("notebook.refused")
              .with("file", file.toString())
              .with("cell", refusal.cell())
              .with("problem", refusal.text()));
    }
    Optional<NotebookFile.CellError> error = executed.error();
    if (output != null) {
      executed.copyTo(output.resolve(file.getFileName()));
    }
    if (error.isPresent()) {
      main.say(
          Phrase.of("notebook.failed")
              .with("file", file.toString())
              .with("cell", error.get().cell()));
      main.say(error.get().text());
      return false;
    }
    if (save) {
      Scratch.replace(file.toRealPath(), executed.json());
    }
    main.say(
        Phrase.of("notebook.executed")
            .with("file", file.toString())
            .with("cells", executed.codeCellCount()));
    page.ifPresent(written -> main.say(Phrase.of("cli.saved").with("file", written)));
    return true;
  }
}
