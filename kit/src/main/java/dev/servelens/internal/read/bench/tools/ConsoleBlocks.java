package dev.servelens.internal.read.bench.tools;

import java.io.IOException;
import dev.servelens.internal.source.Line;
import java.util.List;
import dev.servelens.internal.read.terminal.PrintedRun;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.source.Source;
import java.util.stream.Stream;
import dev.servelens.internal.read.terminal.Surroundings;
/** Finds benchmark tools' output in any text: a saved terminal, a server's log or a worklog. */
public final class ConsoleBlocks {
  /** A text that has none of these holds no such output. */
  public static final List<String> MARKERS =
      Stream.concat(LoadGenerators.MARKERS.stream(), Timers.MARKERS.stream()).toList();

  private ConsoleBlocks() {}

  /**
   * The runs printed in a file's lines, numbered from 1 by {@link Source#runId}. All else goes to
   * the sink: formats, damage, findings.
   *
   * @param surroundings is shown every line
   */
  public static List<PrintedRun> find(
      Source source, List<Line> lines, ReadOptions options, Sink sink, Surroundings surroundings) {
    Printout out = new Printout(new Results(source, options, sink, Results.Medium.CONSOLE), surroundings);
    lines.forEach(out::accept);
    return out.finish();
  }

  /** Streams a file and puts its runs into the sink; it names a format only if it finds one. */
  public static void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Surroundings surroundings = new Surroundings(source.origin(0), false);
    Printout out = new Printout(new Results(source, options, sink, Results.Medium.CONSOLE), surroundings);
    source.forEachLine(out::accept);
    surroundings.explain(out.finish(), block -> Settings.EMPTY).forEach(block -> sink.add(block.run()));
  }
}
