package dev.servelens.internal.cli;

import dev.servelens.Language;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The private Jupyter, with a kernel named {@code java} that has servelens imported. */
final class Jupyter implements AutoCloseable {
  static final boolean WINDOWS = File.separatorChar == '\\';

  private final Path prefix;
  private final Path state;
  private final Scratch scratch = new Scratch();

  /** Installs Jupyter first if it is not there. */
  public Jupyter(JupyterHome home, Language language, Consumer<Phrase> progress)
      throws IOException {
    prefix = home.prepare(progress);
    state = home.state();
    Files.writeString(
        scratch.file("kernels", "java", "kernel.json"),
        KernelSpec.of(prefix, language, System.getenv().getOrDefault("JAVA_OPTS", "")));
  }

  /**
   * Executes a notebook's cells up to the first that fails.
   *
   * @param folder what its relative paths start from
   * @param page where to put the notebook as HTML too
   * @return the notebook with its outputs
   */
  public NotebookFile execute(NotebookFile notebook, Path folder, Optional<Path> page)
      throws IOException {
    Optional<Path> draft =
        page.isEmpty() ? page : Optional.of(scratch.file(page.get().getFileName().toString()));
    Path file = scratch.file("notebook.ipynb");
    Path log = scratch.file("execute.log");
    Path script = scratch.file("execute.py");
    try (InputStream in = Objects.requireNonNull(Jupyter.class.getResourceAsStream("execute.py"))) {
      Files.write(script, in.readAllBytes());
    }
    Files.writeString(file, notebook.withoutOutputs().json());
    List<String> arguments =
        Stream.concat(Stream.of(script, file), draft.stream()).map(Path::toString).toList();
    if (Child.run(python(arguments).directory(folder.toFile()), log) != 0) {
      throw new BadCall(Phrase.of("notebook.not_executed").with("said", Child.lastLine(log)));
    }
    if (page.isPresent()) {
      NotebookPage.write(Files.readString(draft.orElseThrow()), page.get());
    }
    return NotebookFile.read(file);
  }

  /**
   * Serves JupyterLab on the loopback address until it is stopped. It asks no other host for news
   * or updates.
   *
   * @param first the notebook to open, inside {@code root}
   * @return whether it ended well
   */
  public boolean lab(Path root, Path first, OptionalInt port, boolean browser) throws IOException {
    // JupyterLab asks whether to fetch its news until this setting has an answer.
    Path answer =
        state.resolve(
            Path.of(
                "config",
                "lab",
                "user-settings",
                "@jupyterlab",
                "apputils-extension",
                "notification.jupyterlab-settings"));
    if (!Files.exists(answer)) {
      Scratch.replace(answer, "{\"fetchNews\": \"false\", \"checkForUpdates\": false}\n");
    }
    List<String> page = new ArrayList<>();
    for (Path name : root.relativize(first)) {
      page.add(URLEncoder.encode(name.toString(), StandardCharsets.UTF_8).replace("+", "%20"));
    }
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-m",
                "jupyterlab",
                "-y",
                "--allow-root",
                "--ServerApp.log_level=WARN",
                "--ServerApp.root_dir=" + root,
                "--LabApp.default_url=/lab/tree/" + String.join("/", page),
                "--LabApp.news_url=None",
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
                "--LabApp.extension_manager=readonly",
                "--MappingKernelManager.default_kernel_name=java"));
    port.ifPresent(number -> arguments.add("--port=" + number));
    if (!browser) {
      arguments.add("--no-browser");
    }
    return Child.run(python(arguments).inheritIO()) == 0;
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }

  private ProcessBuilder python(List<String> arguments) {
    Path python = WINDOWS ? prefix.resolve("python.exe") : prefix.resolve(Path.of("bin", "python"));
    // -I keeps the user's Python packages, and files in the working folder, from being imported.
    ProcessBuilder program =
        new ProcessBuilder(
            Stream.concat(Stream.of(python.toString(), "-I"), arguments.stream()).toList());
    Map<String, String> environment = program.environment();
    environment.put("JUPYTER_PATH", scratch.root().toString());
    environment.put("JUPYTER_CONFIG_DIR", state.resolve("config").toString());
    environment.put("JUPYTER_DATA_DIR", state.resolve("data").toString());
    environment.put("IPYTHONDIR", state.resolve("ipython").toString());
    if (WINDOWS) {
      String libraries = prefix.resolve(Path.of("Library", "bin")).toString();
      environment.merge("Path", libraries, (old, ours) -> ours + File.pathSeparator + old);
    }
    return program;
  }
}
