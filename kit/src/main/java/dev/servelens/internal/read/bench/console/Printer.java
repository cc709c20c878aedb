package dev.servelens.internal.read.bench.console;

import dev.servelens.internal.read.source.Line;

/** Follows the lines of one file for one tool's output. */
interface Printer {
  /** Sees every line, so it must turn most away cheaply. */
  void accept(Line line);

  /** Called after the last line. */
  void finish();
}
