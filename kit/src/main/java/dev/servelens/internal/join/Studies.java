package dev.servelens.internal.join;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Reading;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads and joins a study. */
public final class Studies {
  private Studies() {}

  public static Dataset load(List<String> paths) {
    return load(paths, LoadOptions.DEFAULTS);
  }

  public static Dataset load(List<String> paths, LoadOptions options) {
    List<Reading.Root> roots =
        paths.stream()
            .map(
                path ->
                    new Reading.Root(
                        path,
                        paths.size() == 1 && Files.isDirectory(Path.of(path))
                            ? ""
                            : Files.isDirectory(Path.of(path)) ? path + "/" : path,
                        ReadOptions.DEFAULTS))
            .toList();
    return Dataset.of(
        paths.get(0),
        options.wishes(),
        Reading.read(roots, options.excluded(), options.progress()));
  }
}
