package dev.servelens.internal.render.layout;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.ShownTable;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the type size at which a decision page fills no more than one sheet. */
public final class DecisionFit {
  private static final double SMALLEST = 7.5;
  private static final double STEP = 0.5;

  /** Of the lines to sign on, in points. */
  private static final double SIGN_OFF = 58;

  private static final double TITLE_SIZE = 18;
  private static final double ROW_PADDING = 5;

  private DecisionFit() {}

  /** In points. What is too long even for the smallest legible size runs on to a second sheet. */
  public static double typeSize(Document document, Words words) {
    double size = Paper.TYPE_SIZE;
    while (size > SMALLEST && height(document, words, size) > Paper.HEIGHT) {
      size -= STEP;
    }
    return size;
  }

  /** What a reviewer fills in. */
  public static List<String> blanks(Words words) {
    return Stream.of("page.reviewer", "page.date", "page.signature").map(words::text).toList();
  }

  private static double height(Document document, Words words, double size) {
    return height(words.heading(document.title()), TITLE_SIZE, Paper.WIDTH)
        + document.lead().stream().mapToDouble(block -> height(block, words, size)).sum()
        + SIGN_OFF;
  }

  private static double height(Block block, Words words, double size) {
    if (block instanceof Block.Labelled entry) {
      double label = height(words.heading(entry.label()), size, Paper.LABEL_WIDTH);
      double beside = Paper.WIDTH - Paper.LABEL_WIDTH;
      return Math.max(label, height(entry.items(), words, size, beside)) + size * 0.6;
    } else if (block instanceof Block.Banner banner) {
      return height(words.text(banner.text()), size * Paper.BANNER_SCALE, Paper.WIDTH * 0.9)
          + size * 2;
    } else if (block instanceof Block.Tabular table) {
      double caption = height(words.heading(table.rows().title()), size, Paper.WIDTH * 0.9);
      return caption + size * 2 + height(ShownTable.whole(table.rows()), words);
    } else if (block instanceof Block.Note note) {
      return height(words.text(note.text()), size * Paper.NOTE_SCALE, Paper.WIDTH) + size / 2;
    } else if (block instanceof Block.Bullets bullets) {
      return height(bullets.items(), words, size, Paper.WIDTH);
    }
    return block instanceof Block.Paragraph paragraph
        ? height(words.text(paragraph.text()), size, Paper.WIDTH)
        : 2 * size;
  }

  private static double height(ShownTable table, Words words) {
    List<SetColumn> columns = SetColumn.of(table, words);
    return columns.isEmpty()
        ? 0
        : TablePart.of(columns).stream()
            .mapToDouble(
                part ->
                    part.lines() * part.typeSize() * Paper.LEADING
                        + ROW_PADDING * (part.size() + 1))
            .sum();
  }

  private static double height(List<Message> items, Words words, double size, double width) {
    return items.stream().mapToDouble(item -> height(words.text(item), size, width - size)).sum();
  }

  private static double height(String text, double size, double width) {
    return size * (Paper.LEADING * TextExtent.lines(text, width / size) + 0.25);
  }
}
