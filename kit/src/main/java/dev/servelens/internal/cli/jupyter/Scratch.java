package dev.servelens.internal.cli.jupyter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder that goes when it is closed, or when the program is interrupted. */
public final class Scratch implements AutoCloseable {
  private final Path folder;

  public Scratch() throws IOException {
    folder = Files.createTempDirectory("servelens-notebook");
    folder.toFile().deleteOnExit();
  }

  public Path root() {
    return folder;
  }

  /** A path inside it, whose folders exist. */
  Path file(String... names) throws IOException {
    Path path = folder;
    for (String name : names) {
      Files.createDirectories(path);
      path = path.resolve(name);
      path.toFile().deleteOnExit();
    }
    return path;
  }

  @Override
  public void close() throws IOException {
    delete(folder);
  }

  /** Deletes a folder and all in it, following no link. */
  static void delete(Path tree) throws IOException {
    if (Files.exists(tree, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      }
    }
  }
}
