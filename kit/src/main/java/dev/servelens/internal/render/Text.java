package dev.servelens.internal.render;

import dev.servelens.internal.decision.DecisionTable;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;

/**
 * A document as plain text. Charts are left out, and folded blocks are only named unless asked for.
 */
public final class Text {
  private static final int LINE_WIDTH = 110;

  private final Words words;
  private final boolean everything;
  private final Appendable out;
  private boolean first = true;

  private Text(Words words, boolean everything, Appendable out) {
    this.words = words;
    this.everything = everything;
    this.out = out;
  }

  public static String of(Document document, Words words) {
    StringBuilder text = new StringBuilder();
    Uncheck.run(() -> write(document, words, false, text));
    return text.toString();
  }

  /** One line of the user's text or a message, safe to print. */
  public static String line(Message message, Words words) {
    return words.text(message).lines().map(Widths::printable).collect(Collectors.joining("\n"));
  }

  /** Writes the document; with {@code everything}, detail columns and folded blocks too. */
  public static void write(Document document, Words words, boolean everything, Appendable out)
      throws IOException {
    Text text = new Text(words, everything, out);
    Optional<Rows> only = document.onlyTable();
    if (only.isPresent()) {
      new TextTable(words, words == Words.ENGLISH, LINE_WIDTH, out).write(only.get(), everything);
      return;
    }
    text.heading(document.title(), "=");
    text.blocks(document.lead(), document.title());
    for (Section section : document.sections()) {
      text.heading(section.title(), "-");
      text.blocks(section.blocks(), section.title());
    }
  }

  private void blocks(List<Block> blocks, Message above) throws IOException {
    for (Block block : blocks) {
      block(block, above);
    }
  }

  private void block(Block block, Message above) throws IOException {
    if (block instanceof Block.Banner banner) {
      paragraph(banner.text());
    } else if (block instanceof Block.Heading heading) {
      heading(heading.text(), "");
    } else if (block instanceof Block.Paragraph paragraph) {
      paragraph(paragraph.text());
    } else if (block instanceof Block.Note note) {
      paragraph(note.text());
    } else if (block instanceof Block.Bullets bullets) {
      gap();
      for (Message item : bullets.items()) {
        wrapped(item, "- ");
      }
    } else if (block instanceof Block.Labelled entry) {
      boolean alone = entry.items().size() == 1;
      paragraph(
          Message.of("text.labelled")
              .with("label", entry.label())
              .with("text", alone ? entry.items().get(0) : ""));
      for (Message item : alone ? List.<Message>of() : entry.items()) {
        wrapped(item, "- ");
      }
    } else if (block instanceof Block.Tabular table) {
      table(table.rows(), above);
    } else if (block instanceof Block.Code code) {
      gap();
      for (String line : code.text().lines().toList()) {
        out.append("    ").append(Widths.printable(line)).append('\n');
      }
    } else if (block instanceof Block.Link link) {
      paragraph(
          Message.of("text.link").with("text", link.text()).with("path", link.relativePath()));
    } else if (block instanceof Block.Details details && everything) {
      heading(details.summary(), "");
      blocks(details.blocks(), details.summary());
    } else if (block instanceof Block.Details details) {
      paragraph(Message.of("text.folded").with("summary", details.summary()));
    }
  }

  private void table(Rows rows, Message above) throws IOException {
    if (rows.title().equals(above)) {
      gap();
    } else {
      heading(rows.title(), "");
    }
    boolean codes = words == Words.ENGLISH && (everything || !rows.name().equals(DecisionTable.NAME));
    new TextTable(words, codes, LINE_WIDTH, out).write(rows, everything);
  }

  private void heading(Message message, String rule) throws IOException {
    gap();
    String text = Widths.printable(words.heading(message));
    out.append(text).append('\n');
    if (!rule.isEmpty()) {
      out.append(rule.repeat(Math.min(LINE_WIDTH, Widths.of(text)))).append('\n');
    }
  }

  private void paragraph(Message message) throws IOException {
    gap();
    wrapped(message, "");
  }

  private void wrapped(Message message, String mark) throws IOException {
    String indent = mark;
    for (String paragraph : line(message, words).split("\n", -1)) {
      for (String line : Widths.wrap(paragraph, LINE_WIDTH - mark.length())) {
        out.append(indent).append(line.stripTrailing()).append('\n');
        indent = " ".repeat(mark.length());
      }
    }
  }

  private void gap() throws IOException {
    if (!first) {
      out.append('\n');
    }
    first = false;
  }
}
