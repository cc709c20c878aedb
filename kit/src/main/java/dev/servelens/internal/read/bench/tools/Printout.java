package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Lengths;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.terminal.Gutter;
import dev.servelens.internal.read.terminal.PrintedRun;
import dev.servelens.internal.read.terminal.Surroundings;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Offers a file's lines to every printer, and keeps the runs found with the lines they take up. */
final class Printout {
  private static final Pattern EMPHASIS = Pattern.compile("(?<!\\*)\\*\\*([^*]++)\\*\\*");

  private final Results out;
  private final Surroundings surroundings;
  private final List<Printer> printers;
  private final List<PrintedRun> blocks = new ArrayList<>();

  Printout(Results out, Surroundings surroundings) {
    this.out = out;
    this.surroundings = surroundings;
    printers =
        Stream.concat(LoadGenerators.printers(this).stream(), Timers.printers(this).stream())
            .toList();
  }

  boolean isNote() {
    return surroundings.isNote();
  }

  Results results() {
    return out;
  }

  void accept(Line saved) {
    Line line = new Line(saved.number(), Gutter.without(saved.text()));
    surroundings.accept(line);
    // People embolden the figures that they are talking about.
    line =
        line.text().contains("**")
            ? new Line(line.number(), EMPHASIS.matcher(line.text()).replaceAll("$1"))
            : line;
    Row row = BoxLine.of(line);
    for (Printer printer : printers) {
      printer.accept(line, row);
    }
  }

  /** Notes that whatever runs the reading adds were printed on these lines. */
  void covering(int firstLine, int lastLine, Consumer<Results> reading) {
    int before = out.runs().size();
    reading.accept(out);
    for (BenchRun run : out.runs().subList(before, out.runs().size())) {
      blocks.add(new PrintedRun(firstLine, lastLine, run));
    }
  }

  /** Ends the file, and gives its blocks. */
  List<PrintedRun> finish() {
    printers.forEach(Printer::finish);
    Map<String, BenchRun> named = new HashMap<>();
    out.namedRuns().forEach(run -> named.put(run.id(), run));
    return blocks.stream()
        .map(block -> block.with(named.getOrDefault(block.run().id(), block.run())))
        .map(block -> block.with(Lengths.withoutChance(block.run(), named.values())))
        .toList();
  }
}
