package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.xssf.usermodel.XSSFHyperlink;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/**
 * A document's sentences and the guide to its workbook, with a column for each language. It comes
 * first, with the headlines and their chart, unless there is a decision page.
 */
final class SummarySheet {
  private static final int WHOLE_WIDTH = 156;
  private static final int WIDEST = 110;
  private static final int NAMES_A_ROW = 40;

  private final Book book;
  private final Document document;
  private final List<Block> lead;
  private final FreeSheet sheet;
  private final Map<String, Message> listed = new LinkedHashMap<>();
  private final List<TableSheet> hidden = new ArrayList<>();

  /** Starts with the part of the lead that no decision page holds. */
  SummarySheet(Book book, XSSFSheet frame, Document document, List<Block> lead) {
    this.book = book;
    this.document = document;
    this.lead = lead;
    int languages = book.wording().languages().size();
    int width = Math.min(WIDEST, WHOLE_WIDTH / languages);
    sheet = new FreeSheet(book, frame, Collections.nCopies(languages, width));
    line(TextRow.heading(document.title(), Look.TITLE));
    sentences(lead);
  }

  void list(String sheetName, Message description) {
    listed.put(sheetName, description);
  }

  void list(TableSheet table) {
    if (table.isVisible()) {
      list(table.name(), table.description());
    } else {
      hidden.add(table);
    }
  }

  FreeSheet sheet() {
    return sheet;
  }

  Optional<Chart> leadChart() {
    return Block.charts(lead).stream().findFirst();
  }

  /**
   * Writes what follows the lead and its chart, once every sheet is listed.
   *
   * @param guide what to know about the formulas
   */
  void finish(List<Message> guide) {
    document.sections().stream().filter(SheetPlan::isOwn).forEach(this::section);
    heading(Message.of("book.sheets"));
    listed.forEach(this::link);
    if (!hidden.isEmpty()) {
      line(TextRow.of(Message.of("book.hidden").with("n", hidden.size()), Look.BOLD));
      for (int first = 0; first < hidden.size(); first += NAMES_A_ROW) {
        List<String> names =
            hidden.stream().skip(first).limit(NAMES_A_ROW).map(TableSheet::name).toList();
        sheet.across(Entry.text(String.join("  |  ", names), Look.NOTE));
      }
      for (TableSheet table : hidden) {
        if (table.isCut()) {
          line(TextRow.heading(table.description(), Look.NOTE));
        }
      }
    }
    if (!guide.isEmpty()) {
      heading(Message.of("book.live"));
      TextRow.of(new Block.Bullets(guide)).forEach(this::line);
    }
    document.sections().stream().filter(each -> !SheetPlan.isOwn(each)).forEach(this::section);
    sheet.skip(1);
    line(TextRow.of(Message.of("book.footer"), Look.NOTE));
    sheet.print(book.wording().languages().size() > 1 ? Printing.Page.WIDE : Printing.Page.UPRIGHT);
    if (!document.appendix().isEmpty()) {
      sheet.skip(1);
      line(TextRow.heading(Message.of("book.appendix"), Look.TITLE));
      document.appendix().forEach(this::section);
    }
  }

  private void section(Section section) {
    if (Block.unfolded(section.blocks()).stream().anyMatch(block -> !TextRow.of(block).isEmpty())) {
      heading(section.title());
      sentences(section.blocks());
    }
  }

  /** A heading is kept only where words follow it, since its tables and charts are elsewhere. */
  private void sentences(List<Block> blocks) {
    Message pending = null;
    for (Block block : Block.unfolded(blocks)) {
      if (block instanceof Block.Heading heading) {
        pending = heading.text();
      }
      for (TextRow prose : TextRow.of(block)) {
        if (pending != null) {
          line(TextRow.heading(pending, Look.BOLD));
        }
        pending = null;
        line(prose);
      }
    }
  }

  private void heading(Message title) {
    sheet.skip(1);
    line(TextRow.heading(title, Look.HEADING));
  }

  private void link(String sheetName, Message description) {
    XSSFSheet frame = sheet.sheet();
    XSSFHyperlink link =
        frame.getWorkbook().getCreationHelper().createHyperlink(HyperlinkType.DOCUMENT);
    link.setAddress(Calc.on(sheetName) + "A1");
    link.setFirstRow(sheet.next());
    link.setLastRow(sheet.next());
    link.setFirstColumn(0);
    link.setLastColumn(book.wording().languages().size() - 1);
    frame.addHyperlink(link);
    line(TextRow.heading(description, Look.LINK));
  }

  private void line(TextRow prose) {
    sheet.row(book.wording().languages().stream().map(prose::entry).toList());
  }
}
