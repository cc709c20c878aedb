package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds benchmark tools' output in any text: a saved terminal, a server's log or a worklog. */
public final class ConsoleBlocks {
  /** A text that has none of these holds no such output. */
  public static final List<String> MARKERS =
      Stream.concat(LoadGenerators.MARKERS.stream(), Timers.MARKERS.stream()).toList();

  /**
   * One run and the lines that print it. Runs are numbered from 1 by {@link Source#runId}, and
   * several may share their lines.
   */
  public record Block(int firstLine, int lastLine, BenchRun run) {}

  private ConsoleBlocks() {}

  /** The runs printed in a file's lines. Pass all of them, since a command above a block counts. */
  public static List<Block> find(Source source, List<Line> lines) {
    return find(source, lines, ReadOptions.DEFAULTS, new Sink());
  }

  /**
   * As {@link #find(Source, List)}; all but the runs goes to the sink: formats, damage, other
   * figures.
   */
  public static List<Block> find(Source source, List<Line> lines, ReadOptions options, Sink sink) {
    Results results = new Results(source, options, sink, Results.Medium.CONSOLE);
    Printout out = new Printout(results);
    lines.forEach(out::accept);
    List<Block> blocks = out.finish();
    Map<String, BenchRun> named = new HashMap<>();
    results.namedRuns().forEach(run -> named.put(run.id(), run));
    return blocks.stream()
        .map(
            block ->
                new Block(
                    block.firstLine(),
                    block.lastLine(),
                    named.getOrDefault(block.run().id(), block.run())))
        .toList();
  }

  /** Streams a file and puts its runs into the sink; it names a format only if it finds one. */
  public static void read(Source source, ReadOptions options, Sink sink) throws IOException {
    try (Results results = new Results(source, options, sink, Results.Medium.CONSOLE)) {
      Printout out = new Printout(results);
      source.forEachLine(out::accept);
      out.finish();
    }
  }
}
