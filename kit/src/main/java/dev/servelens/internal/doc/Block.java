package dev.servelens.internal.doc;

import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;

/** One piece of a document. */
public sealed interface Block {
  /** A longer table is folded out of the reader's way. */
  int MOST_ROWS_UNFOLDED = 15;

  /** A verdict that stands out. */
  record Banner(Tone tone, Message text) implements Block {}

  /** A heading inside a section. */
  record Heading(Message text) implements Block {}

  /** Running text. */
  record Paragraph(Message text) implements Block {}

  /** Small print: a method or a caveat. */
  record Note(Message text) implements Block {}

  /** A list of sentences. */
  record Bullets(List<Message> items) implements Block {}

  /** One entry of a decision page: a short label, and the sentences that stand beside it. */
  record Labelled(Message label, List<Message> items) implements Block {}

  /** A table, under its title. */
  record Tabular(Rows rows) implements Block {}

  /** A chart, under its title. */
  record Picture(Chart chart) implements Block {}

  /** Text to be copied exactly: a command or a quoted log line. */
  record Code(String text) implements Block {}

  /** A link to a file beside the document. */
  record Link(Message text, String relativePath) implements Block {}

  /** Blocks that stay folded until the reader opens them. */
  record Details(Message summary, List<Block> blocks) implements Block {
    public Details(Message summary, Block... blocks) {
      this(summary, List.of(blocks));
    }
  }

  /** The table as it is or, if it is long, folded under its title. */
  static Block foldedIfLong(Rows rows) {
    Message summary =
        Message.of("judge.folded").with("title", rows.title()).with("count", rows.size());
    Block table = new Tabular(rows);
    return rows.size() <= MOST_ROWS_UNFOLDED ? table : new Details(summary, table);
  }

  /** The blocks, with each fold followed by what it holds. */
  static List<Block> unfolded(List<Block> blocks) {
    List<Block> all = new ArrayList<>();
    for (Block block : blocks) {
      all.add(block);
      if (block instanceof Details details) {
        all.addAll(unfolded(details.blocks()));
      }
    }
    return all;
  }

  /** The charts that stand directly among these blocks. */
  static List<Chart> charts(List<Block> blocks) {
    return blocks.stream()
        .filter(Picture.class::isInstance)
        .map(block -> ((Picture) block).chart())
        .toList();
  }
}
