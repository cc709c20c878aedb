package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.FormatReader;
import java.util.List;

/** The readers of worklogs. */
public final class WorklogReaders {
  public static final List<FormatReader> ALL = List.of(new WorklogReader());

  /** For a program's output that no other reader knows. */
  public static final List<FormatReader> AMONG_TEXT = List.of(new PrintedBoxes());

  private WorklogReaders() {}
}
