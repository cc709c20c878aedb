package dev.servelens.internal.read.bench.console;

import dev.servelens.internal.core.Run;
import dev.servelens.internal.read.bench.run.Results;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** The runs found in printed text, each with the lines that it takes up. */
final class Printout {
  private final Results out;
  private final List<ConsoleBlocks.Block> blocks = new ArrayList<>();

  Printout(Results out) {
    this.out = out;
  }

  Results results() {
    return out;
  }

  /** Notes that whatever runs the reading adds were printed on these lines. */
  void covering(int firstLine, int lastLine, Consumer<Results> reading) {
    int before = out.runs().size();
    reading.accept(out);
    for (Run run : out.runs().subList(before, out.runs().size())) {
      blocks.add(new ConsoleBlocks.Block(firstLine, lastLine, run));
    }
  }

  List<ConsoleBlocks.Block> blocks() {
    return blocks.stream().sorted(Comparator.comparingInt(ConsoleBlocks.Block::firstLine)).toList();
  }
}
