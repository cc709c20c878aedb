package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.grid.Grid;
import java.util.List;

/** One block of a worklog's layout. */
public sealed interface TextBlock {
  /** A heading; a line that only looks like one ranks below all six of Markdown's levels. */
  record Heading(int level, Stretch title) implements TextBlock {}

  /** Running text, in sentences. */
  record Paragraph(List<Stretch> sentences) implements TextBlock {}

  /** A list, each item with its own blocks. */
  record Bullets(List<List<TextBlock>> items) implements TextBlock {}

  /** Commands or output; a command that runs over several lines is one span. */
  record Code(List<Stretch> lines) implements TextBlock {}

  /** Cells in rows and columns. */
  record Tabular(Grid grid) implements TextBlock {}
}
