package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Offers a file's lines to every printer, and keeps the runs found with the lines they take up. */
final class Printout {
  private static final Pattern HEADING = Pattern.compile("#{1,6} ++(?<title>[^=\\s-].{0,200}+)");

  private final Results out;
  private final List<Printer> printers;
  private final List<ConsoleBlocks.Block> blocks = new ArrayList<>();
  private final NavigableMap<Integer, String> headings = new TreeMap<>();

  Printout(Results out) {
    this.out = out;
    printers =
        Stream.concat(LoadGenerators.printers(this).stream(), Timers.printers(this).stream())
            .toList();
  }

  Results results() {
    return out;
  }

  void accept(Line line) {
    if (line.text().startsWith("#") && !line.text().contains(":  ")) {
      Matcher heading = HEADING.matcher(line.text());
      if (heading.matches()) {
        headings.put(line.number(), heading.group("title"));
      }
    }
    Row row = BoxLine.of(line);
    for (Printer printer : printers) {
      printer.accept(line, row);
    }
  }

  /** Notes that whatever runs the reading adds were printed on these lines. */
  void covering(int firstLine, int lastLine, Consumer<Results> reading) {
    int before = out.runs().size();
    reading.accept(out);
    Map.Entry<Integer, String> heading = headings.lowerEntry(firstLine);
    for (BenchRun run : out.runs().subList(before, out.runs().size())) {
      blocks.add(new ConsoleBlocks.Block(firstLine, lastLine, run));
      out.name(run, heading == null ? "" : heading.getValue());
    }
  }

  /** Ends the file, and gives its blocks in the order of their lines. */
  List<ConsoleBlocks.Block> finish() {
    printers.forEach(Printer::finish);
    return blocks.stream().sorted(Comparator.comparingInt(ConsoleBlocks.Block::firstLine)).toList();
  }
}
