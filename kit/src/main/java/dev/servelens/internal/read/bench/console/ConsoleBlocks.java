package dev.servelens.internal.read.bench.console;

import dev.servelens.internal.core.Run;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.bench.run.Results;
import dev.servelens.internal.read.source.Line;
import dev.servelens.internal.read.source.Source;
import java.io.IOException;
import java.util.List;

/** Finds benchmark tools' output in any text: a saved terminal, a server's log or a worklog. */
public final class ConsoleBlocks {
  /** A text that has none of these holds no such output. */
  public static final List<String> MARKERS =
      List.of(ServingConsole.TITLE, ServingConsole.FIRST_LABEL);

  /**
   * One run and the lines that print it. Runs are numbered from 1 by {@link Source#runId}, and
   * several may share their lines.
   */
  public record Block(int firstLine, int lastLine, Run run) {}

  private ConsoleBlocks() {}

  /** The runs printed in a file's lines. Pass all of them, since a command above a block counts. */
  public static List<Block> find(Source source, List<Line> lines) {
    Printout out =
        new Printout(new Results(source, ReadOptions.DEFAULTS, new Sink(), Results.Medium.CONSOLE));
    List<Printer> printers = printers(out);
    lines.forEach(line -> offer(line, printers));
    printers.forEach(Printer::finish);
    return out.blocks();
  }

  /** Streams a file and puts its runs into the sink; it names a format only if it finds one. */
  public static void read(Source source, ReadOptions options, Sink sink) throws IOException {
    List<Printer> printers =
        printers(new Printout(new Results(source, options, sink, Results.Medium.CONSOLE)));
    source.forEachLine(line -> offer(line, printers));
    printers.forEach(Printer::finish);
  }

  private static List<Printer> printers(Printout out) {
    return List.of(new ServingConsole(out));
  }

  private static void offer(Line line, List<Printer> printers) {
    for (Printer printer : printers) {
      printer.accept(line);
    }
  }
}
