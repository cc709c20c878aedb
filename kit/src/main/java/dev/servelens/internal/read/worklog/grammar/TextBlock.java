package dev.servelens.internal.read.worklog.grammar;

import java.util.List;
import java.util.stream.IntStream;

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

  /** Rows of cells, the header first; every row is as wide as the header. */
  record Grid(List<List<Stretch>> rows) implements TextBlock {
    /** The same table turned on its side. */
    public Grid turned() {
      return new Grid(
          IntStream.range(0, rows.get(0).size())
              .mapToObj(column -> rows.stream().map(row -> row.get(column)).toList())
              .toList());
    }
  }
}
