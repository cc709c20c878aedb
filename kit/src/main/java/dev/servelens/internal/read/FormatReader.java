package dev.servelens.internal.read;

import dev.servelens.internal.source.Source;
import java.io.IOException;

/** Reads one format, or one family of formats. An instance is shared between threads. */
public interface FormatReader {
  /** How sure a reader is, from the start of a file, that the file is its own. */
  enum Claim {
    NO,
    /** Worth trying once no reader is sure. */
    MAYBE,
    SURE
  }

  /** Looks at {@link Source#head} or {@link Source#headText} only, and loads no heavy library. */
  Claim claim(Source source) throws IOException;

  /**
   * Reads the file into the sink. A reader that finds the file is not its own after all returns
   * without naming a format, and the next one is tried. What is in the sink when it throws is kept.
   */
  void read(Source source, ReadOptions options, Sink sink) throws IOException;
}
