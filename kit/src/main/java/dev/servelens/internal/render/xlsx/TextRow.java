package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One row of a sheet's running text. */
record TextRow(Function<Words, String> text, Look look) {
  /** A block's rows; none for a heading, a table, a chart or a fold. */
  static List<TextRow> of(Block block) {
    if (block instanceof Block.Banner banner) {
      return List.of(of(banner.text(), Look.of(banner.tone(), Look.HEADING)));
    } else if (block instanceof Block.Paragraph paragraph) {
      return List.of(of(paragraph.text(), Look.WRAPPED));
    } else if (block instanceof Block.Bullets bullets) {
      return bullets(bullets.items()).toList();
    } else if (block instanceof Block.Labelled entry) {
      return Stream.concat(Stream.of(heading(entry.label(), Look.BOLD)), bullets(entry.items()))
          .toList();
    } else if (block instanceof Block.Note note) {
      // A sheet has every row of a table that a page cuts short.
      return note.text().key().equals("report.appendix.rows")
          ? List.of()
          : List.of(of(note.text(), Look.NOTE));
    } else if (block instanceof Block.Code code) {
      return List.of(new TextRow(words -> code.text(), Look.NOTE));
    }
    return List.of();
  }

  static TextRow of(Message message, Look look) {
    return new TextRow(words -> words.text(message), look);
  }

  static TextRow heading(Message message, Look look) {
    return new TextRow(words -> words.heading(message), look);
  }

  private static Stream<TextRow> bullets(List<Message> items) {
    return items.stream().map(item -> new TextRow(words -> "• " + words.text(item), Look.WRAPPED));
  }

  Entry entry(Words words) {
    return Entry.text(text.apply(words), look);
  }
}
