package dev.servelens.internal.study.gpu;

import dev.servelens.internal.study.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reasons about file names and folders, whichever slash the system uses. */
final class FileNames {
  private static final Pattern WORD = Pattern.compile("\\p{L}++|\\d++");

  /** Words that say what a file holds, rather than which run it is of. */
  private static final Set<String> KINDS =
      Set.of(
          "gpu",
          "gpus",
          "metrics",
          "power",
          "energy",
          "nvidia",
          "smi",
          "dmon",
          "dcgm",
          "samples",
          "monitor",
          "stats",
          "telemetry",
          "prom",
          "prometheus",
          "bench",
          "benchmark",
          "result",
          "results",
          "client",
          "log",
          "txt",
          "csv",
          "json",
          "jsonl",
          "out",
          "gz",
          "zst",
          "xz");

  private FileNames() {}

  /** The folder of a file or of another folder, ending in a slash; empty at the top. */
  static String folderOf(String path) {
    return Place.folderOf(path.replace('\\', '/'));
  }

  /** The folders that hold a file, the nearest first and the top last. */
  static List<String> above(String file) {
    List<String> folders = new ArrayList<>();
    String folder = file;
    do {
      folder = folderOf(folder);
      folders.add(folder);
    } while (!folder.isEmpty());
    return folders;
  }

  /** The words of a file's name that could name a run, in lower case. */
  static List<String> stemOf(String file) {
    String name = file.substring(folderOf(file).length()).toLowerCase(Locale.ROOT);
    return WORD.matcher(name)
        .results()
        .map(word -> word.group())
        .filter(word -> !KINDS.contains(word))
        .toList();
  }

  static boolean shareStem(String one, String other) {
    List<String> stem = stemOf(one);
    return !stem.isEmpty() && stem.equals(stemOf(other));
  }
}
