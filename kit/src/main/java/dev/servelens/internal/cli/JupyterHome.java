package dev.servelens.internal.cli;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The private folder that holds Jupyter and IJava. The user's own Jupyter is never touched. */
public final class JupyterHome {
  private final Map<String, String> environment;
  private final Path folder;

  /** The folder is {@code jupyter} in the cache that the launcher also uses. */
  public JupyterHome(Map<String, String> environment) {
    this.environment = environment;
    this.folder = cache(environment).toAbsolutePath().resolve("jupyter");
  }

  /** Whether notebooks can run here: Jupyter is installed, or a tool can install it. */
  public boolean isAvailable() throws IOException {
    return installed().isPresent() || CondaTool.find(environment).isPresent();
  }

  /** The environment's prefix. It is installed first if need be, by one process at a time. */
  public Path prepare(Consumer<Phrase> progress) throws IOException {
    Optional<Path> ready = installed();
    if (ready.isPresent()) {
      return ready.get();
    }
    CondaTool tool =
        CondaTool.find(environment).orElseThrow(() -> new BadCall(Phrase.of("notebook.no_tool")));
    progress.accept(
        Phrase.of("notebook.installing")
            .with("tool", tool.name())
            .with("folder", folder.toString()));
    Files.createDirectories(folder);
    try (FileChannel lock =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      Optional<Path> byAnother = installed();
      return byAnother.isPresent() ? byAnother.get() : install(tool);
    }
  }

  /** Where Jupyter keeps its settings and running state. */
  Path state() {
    return folder.resolve("state");
  }

  /** IJava's jar in an environment. */
  static Optional<Path> kernelJar(Path prefix) {
    File[] jars =
        prefix
            .resolve(Path.of("share", "jupyter", "kernels", "java"))
            .toFile()
            .listFiles((parent, name) -> name.startsWith("ijava") && name.endsWith(".jar"));
    return Stream.ofNullable(jars).flatMap(Stream::of).map(File::toPath).sorted().findFirst();
  }

  /** The marker is written last, so an interrupted installation is made again. */
  private Optional<Path> installed() throws IOException {
    Path marker = folder.resolve("prefix");
    return Files.isRegularFile(marker)
        ? Optional.of(Path.of(Files.readString(marker)))
            .filter(prefix -> kernelJar(prefix).isPresent())
        : Optional.empty();
  }

  private Path install(CondaTool tool) throws IOException {
    Path target = folder.resolve("env");
    Path log = folder.resolve("install.log");
    Files.deleteIfExists(folder.resolve("prefix"));
    Files.deleteIfExists(log);
    Scratch.delete(target);
    boolean failed = false;
    for (Iterator<List<String>> commands = tool.commands(target).iterator();
        commands.hasNext() && !failed; ) {
      failed = Child.run(new ProcessBuilder(commands.next()), log) != 0;
    }
    Path prefix = tool.prefix(target);
    if (failed || kernelJar(prefix).isEmpty()) {
      throw new BadCall(
          Phrase.of("notebook.install_failed")
              .with("tool", tool.name())
              .with("said", Child.lastLine(log))
              .with("log", log.toString()));
    }
    Scratch.replace(folder.resolve("prefix"), prefix.toString());
    return prefix;
  }

  private static Path cache(Map<String, String> environment) {
    String own = environment.getOrDefault("SERVELENS_CACHE", "");
    if (!own.isEmpty()) {
      return Path.of(own);
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return Stream.of("XDG_CACHE_HOME", "LOCALAPPDATA")
        .map(name -> environment.getOrDefault(name, ""))
        .filter(value -> !value.isEmpty())
        .map(Path::of)
        .findFirst()
        .orElse(Path.of(home, ".cache"))
        .resolve("servelens");
  }
}
