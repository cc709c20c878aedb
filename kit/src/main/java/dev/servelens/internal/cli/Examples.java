package dev.servelens.internal.cli;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The example studies and notebooks: those beside the launcher, or else those inside the jar. */
final class Examples {
  private static final String RESOURCE = "/dev/servelens/examples";

  private Examples() {}

  /** The checkout or unpacked archive that the launcher runs from. */
  static Optional<Path> home() {
    return Optional.ofNullable(System.getProperty("servelens.home"))
        .map(Path::of)
        .filter(
            home ->
                Files.isDirectory(home.resolve("data"))
                    && Files.isDirectory(home.resolve("notebooks")));
  }

  /**
   * Copies one of the folders, such as {@code notebooks}. A file already there is left as it is.
   */
  static void copy(String folder, Path target) throws IOException {
    Optional<Path> home = home();
    if (home.isPresent()) {
      copyTree(home.get().resolve(folder), target);
      return;
    }
    URL bundled = Examples.class.getResource(RESOURCE);
    if (bundled == null) {
      throw new BadCall(Phrase.of("notebook.no_examples"));
    }
    try {
      if (bundled.openConnection() instanceof JarURLConnection entry) {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
          copyTree(jar.getPath(RESOURCE, folder), target);
        }
      } else {
        copyTree(Path.of(bundled.toURI()).resolve(folder), target);
      }
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  private static void copyTree(Path source, Path target) throws IOException {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(source)) {
      entries = listed.sorted().toList();
    }
    Files.createDirectories(target);
    for (Path entry : entries) {
      String name = entry.getFileName().toString();
      Path copy = target.resolve(name);
      if (name.startsWith(".") || name.equals(NotebookWorkspace.OUTPUT)) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        copyTree(entry, copy);
      } else if (!Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
        Scratch.replace(copy, Files.readAllBytes(entry));
      }
    }
  }
}
