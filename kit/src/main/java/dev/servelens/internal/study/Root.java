package dev.servelens.internal.study;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One path that the user gave, with the study file of its folder.
 *
 * @param prefix what its paths within the study begin with; see {@link Reading.Root}
 * @param folder the name of the folder given, or of the one that the file lies in
 */
record Root(String argument, String prefix, String folder, StudyFile studyFile) {

  /** Paths within the study start below the deepest folder that holds all the arguments. */
  static List<Root> of(List<String> arguments) {
    Path top = null;
    for (String argument : arguments) {
      Path folder = onDisk(argument).map(Root::folderOf).orElse(null);
      top = folder == null ? top : commonFolder(top == null ? folder : top, folder);
    }
    Map<Path, StudyFile> studyFiles = new HashMap<>();
    List<Root> roots = new ArrayList<>();
    for (String argument : arguments) {
      Path path = onDisk(argument).orElse(null);
      if (path == null || top == null) {
        roots.add(new Root(argument, argument, "", StudyFile.NONE));
        continue;
      }
      Path given = Path.of(argument);
      boolean isFolder = Files.isDirectory(path);
      String within = (path.startsWith(top) ? top.relativize(path) : path).toString();
      roots.add(
          new Root(
              argument,
              within.replace(File.separatorChar, '/') + (isFolder && !within.isEmpty() ? "/" : ""),
              Objects.toString(folderOf(path).getFileName(), ""),
              studyFiles.computeIfAbsent(
                  isFolder ? given : given.resolveSibling(""), StudyFile::in)));
    }
    return roots;
  }

  /** The name of the folder or file. */
  String name() {
    return onDisk(argument).map(Path::getFileName).map(Path::toString).orElse(argument);
  }

  private static Optional<Path> onDisk(String argument) {
    try {
      Path path = Path.of(argument).toAbsolutePath().normalize();
      boolean stored = Files.isDirectory(path) || Files.isRegularFile(path);
      return stored && !argument.equals("-") ? Optional.of(path) : Optional.empty();
    } catch (InvalidPathException leftToTheWalk) {
      return Optional.empty();
    }
  }

  private static Path folderOf(Path path) {
    return Files.isDirectory(path) ? path : Objects.requireNonNull(path.getParent());
  }

  private static Path commonFolder(Path a, Path b) {
    Path common = a;
    while (!b.startsWith(common) && common.getParent() != null) {
      common = common.getParent();
    }
    return common;
  }
}
