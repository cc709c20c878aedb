package dev.servelens.internal.read.log;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.log.scan.Scan;
import java.util.List;

/** The readers of server logs. */
public final class LogReaders {
  public static final List<FormatReader> ALL = List.of(new ServerLogReader(Scan.CHUNK_BYTES));

  private LogReaders() {}
}
