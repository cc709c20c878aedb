package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.bench.tools.ConsoleBlocks;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import java.io.IOException;

/** A file that holds what a benchmark tool printed, and is neither a worklog nor a server's log. */
final class ConsoleResults implements FormatReader {
  @Override
  public Claim claim(Source source) throws IOException {
    if (ConsoleBlocks.MARKERS.stream().anyMatch(source.headText()::contains)) {
      return Claim.SURE;
    }
    // The result comes last, often after a long progress bar.
    return source.head().length < Source.HEAD_BYTES ? Claim.NO : Claim.MAYBE;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    ConsoleBlocks.read(source, options, sink);
  }
}
