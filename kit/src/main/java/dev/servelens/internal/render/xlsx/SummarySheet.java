package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.ss.formula.SheetNameFormatter;
import org.apache.poi.xssf.usermodel.XSSFHyperlink;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/**
 * The first sheet, with a column for each language: the headlines and their chart, links to the
 * other sheets, and then what each section says in words.
 */
final class SummarySheet {
  private static final int WHOLE_WIDTH = 156;
  private static final int WIDEST = 110;

  private final Book book;
  private final Document document;
  private final FreeSheet sheet;
  private final int width;
  private final Map<String, Message> listed = new LinkedHashMap<>();

  SummarySheet(Book book, Document document) {
    this.book = book;
    this.document = document;
    sheet = new FreeSheet(book, Message.of("book.summary"));
    int languages = book.wording().languages().size();
    width = Math.min(WIDEST, WHOLE_WIDTH / languages);
    for (int column = 0; column < languages; column++) {
      sheet.sheet().setColumnWidth(column, width * 256);
    }
    line(words -> words.heading(document.title()), Look.TITLE);
    sentences(document.lead());
  }

  void list(String sheetName, Message description) {
    listed.put(sheetName, description);
  }

  void list(TableSheet table) {
    list(table.name(), table.description());
  }

  FreeSheet sheet() {
    return sheet;
  }

  Optional<Chart> leadChart() {
    return Block.charts(document.lead()).stream().findFirst();
  }

  /** Writes what follows the lead and its chart, once every sheet is listed. */
  void finish() {
    heading(Message.of("book.sheets"));
    listed.forEach(this::link);
    for (Section section : document.sections()) {
      if (Block.unfolded(section.blocks()).stream().anyMatch(SummarySheet::isProse)) {
        heading(section.title());
        sentences(section.blocks());
      }
    }
    sheet.skip(1);
    line(words -> words.text("book.footer"), Look.NOTE);
  }

  private static boolean isProse(Block block) {
    return block instanceof Block.Banner
        || block instanceof Block.Paragraph
        || block instanceof Block.Bullets
        || block instanceof Block.Note
        || block instanceof Block.Code;
  }

  /** A heading is kept only where words follow it, since its tables and charts are elsewhere. */
  private void sentences(List<Block> blocks) {
    Message pending = null;
    for (Block block : Block.unfolded(blocks)) {
      if (block instanceof Block.Heading heading) {
        pending = heading.text();
      } else if (isProse(block)) {
        Message heading = pending;
        if (heading != null) {
          line(words -> words.heading(heading), Look.BOLD);
        }
        pending = null;
        prose(block);
      }
    }
  }

  private void prose(Block block) {
    if (block instanceof Block.Banner banner) {
      line(words -> words.text(banner.text()), Look.of(banner.tone(), Look.HEADING));
    } else if (block instanceof Block.Paragraph paragraph) {
      line(words -> words.text(paragraph.text()), Look.WRAPPED);
    } else if (block instanceof Block.Bullets bullets) {
      bullets.items().forEach(item -> line(words -> "• " + words.text(item), Look.WRAPPED));
    } else if (block instanceof Block.Note note) {
      line(words -> words.text(note.text()), Look.NOTE);
    } else if (block instanceof Block.Code code) {
      line(words -> code.text(), Look.NOTE);
    }
  }

  private void heading(Message title) {
    sheet.skip(1);
    line(words -> words.heading(title), Look.HEADING);
  }

  private void link(String sheetName, Message description) {
    XSSFSheet frame = sheet.sheet();
    XSSFHyperlink link =
        frame.getWorkbook().getCreationHelper().createHyperlink(HyperlinkType.DOCUMENT);
    StringBuilder target = new StringBuilder();
    SheetNameFormatter.appendFormat(target, sheetName);
    link.setAddress(target + "!A1");
    link.setFirstRow(sheet.next());
    link.setLastRow(sheet.next());
    link.setFirstColumn(0);
    link.setLastColumn(book.wording().languages().size() - 1);
    frame.addHyperlink(link);
    line(words -> words.heading(description), Look.LINK);
  }

  private void line(Function<Words, String> text, Look look) {
    List<Entry> entries =
        book.wording().languages().stream()
            .map(words -> Entry.text(text.apply(words), look))
            .toList();
    float scale = look == Look.TITLE ? 1.65f : look == Look.HEADING ? 1.1f : 1;
    int lines = entries.stream().mapToInt(entry -> entry.lines(width / scale)).max().orElse(1);
    sheet.add(entries, lines * TableSheet.LINE_POINTS * scale + 4);
  }
}
