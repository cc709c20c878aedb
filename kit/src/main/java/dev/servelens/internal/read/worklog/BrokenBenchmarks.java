package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.terminal.Gutter;
import dev.servelens.internal.read.terminal.PrintedRun;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the benchmarks in a document that died before their first result, or between two. */
final class BrokenBenchmarks {
  private static final int ERROR_WITHIN = 2;
  private static final int LONGEST_TRACEBACK = 40;

  /** What the reader of logs takes as the end of a start-up. */
  private static final String LOADED = "llama_server: model loaded";

  private static final Pattern FAULT =
      Pattern.compile(
          "\\w{1,8} error: |GGML_ASSERT|\\S{1,200}?\\.(?:c|cpp|cu|m):\\d++: |Segmentation fault");

  private static final Map<String, Tool> GIVING_UP =
      Map.of(
          "ValueError: Initial test run failed", Tool.VLLM,
          "ValueError: Warmup failed - ", Tool.SGLANG);

  private BrokenBenchmarks() {}

  /** A failed run for the first client whose trial request failed, numbered after so many. */
  static Optional<PrintedRun> client(Source source, List<Line> lines, int after) {
    for (Line line : lines) {
      String bare = Gutter.without(line.text());
      for (Map.Entry<String, Tool> words : GIVING_UP.entrySet()) {
        if (bare.startsWith(words.getKey())) {
          BenchRun run =
              BenchRun.builder(
                      source.runId(after + 1), source.origin(line.number()), words.getValue().id())
                  .status(BenchRun.Status.FAILED)
                  .build();
          return Optional.of(
              new PrintedRun(
                  opening(lines, line.number()), line.number(), run.asWritten(run.id())));
        }
      }
    }
    return Optional.empty();
  }

  /** Where the traceback begins, whose lines of source are no labels. */
  private static int opening(List<Line> lines, int error) {
    return lines.subList(Math.max(0, error - LONGEST_TRACEBACK), error - 1).stream()
        .filter(line -> line.text().endsWith("Traceback (most recent call last):"))
        .mapToInt(Line::number)
        .max()
        .orElse(error);
  }

  /**
   * The lines, in which a row of llama.cpp's right above a fault says that its model had loaded.
   */
  static List<Line> withLoadsShown(List<Line> lines, List<PrintedRun> blocks) {
    List<Line> shown = new ArrayList<>(lines);
    for (PrintedRun block : blocks) {
      int row = block.lastLine();
      if (Engines.LLAMA_CPP.equals(block.run().settings().value(Setting.ENGINE))
          && lines.get(row - 1).text().isEmpty()
          && lines.subList(row, Math.min(lines.size(), row + ERROR_WITHIN)).stream()
              .map(line -> Gutter.without(line.text()))
              .takeWhile(text -> !text.contains("```"))
              .anyMatch(text -> FAULT.matcher(text).lookingAt())) {
        shown.set(row - 1, new Line(row, LOADED));
      }
    }
    return shown;
  }
}
