package dev.servelens;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Reads a text format of one's own; see {@link StudyReader#format}. Several threads may call it.
 *
 * <pre>{@code
 * (lines, run) -> {
 *   for (int i = 0; i < lines.size(); i++) {
 *     var f = lines.get(i).split(" ");
 *     if (f[0].equals("RESULT")) run.accept(i + 1, Map.of("concurrency", f[1], "output_tps", f[2]));
 *   }
 * }
 * }</pre>
 */
@FunctionalInterface
public interface RunReader {
  /**
   * Reads one file.
   *
   * @param run takes each run's 1-based line and its columns, which are understood as those of
   *     {@link Servelens#of} are
   */
  void read(List<String> lines, BiConsumer<Integer, Map<String, ?>> run);
}
