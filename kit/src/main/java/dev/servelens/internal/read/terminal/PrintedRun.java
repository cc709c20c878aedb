package dev.servelens.internal.read.terminal;

import dev.servelens.internal.record.BenchRun;
/** One run and the lines that print it. Several runs may share their lines. */
public record PrintedRun(int firstLine, int lastLine, BenchRun run) {
  public PrintedRun with(BenchRun other) {
    return new PrintedRun(firstLine, lastLine, other);
  }
}
