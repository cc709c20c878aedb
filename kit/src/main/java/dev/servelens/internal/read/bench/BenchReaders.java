package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import java.util.List;

/** The readers of benchmark results. */
public final class BenchReaders {
  public static final FormatReader JSON = new JsonResults();
  public static final FormatReader YAML = new YamlResults();
  public static final FormatReader DELIMITED = new DelimitedResults();

  /** Formats that fill a whole file; they are tried before worklogs and server logs. */
  public static final List<FormatReader> STRUCTURED =
      List.of(
          new WorkbookResults(),
          new DatabaseResults(),
          JSON,
          YAML,
          DELIMITED,
          new PrintedResults(true));

  /**
   * Console output, which may also stand inside a worklog or a server log and is tried after them.
   */
  public static final List<FormatReader> TEXT = List.of(new ConsoleResults());

  /** For a script's output that no other reader knows. */
  public static final List<FormatReader> AMONG_TEXT = List.of(new PrintedResults(false));

  private BenchReaders() {}
}
