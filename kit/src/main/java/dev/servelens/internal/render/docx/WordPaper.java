package dev.servelens.internal.render.docx;

import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.layout.Paper;
import dev.servelens.internal.render.layout.SetColumn;
import dev.servelens.internal.render.layout.TablePart;
import dev.servelens.internal.vocabulary.Tone;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.poi.common.usermodel.PictureType;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.util.Units;
import org.apache.poi.xwpf.usermodel.LineSpacingRule;
import org.apache.poi.xwpf.usermodel.ParagraphAlignment;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFRun;
import org.apache.poi.xwpf.usermodel.XWPFTable;
import org.apache.poi.xwpf.usermodel.XWPFTableCell;
import org.apache.poi.xwpf.usermodel.XWPFTableRow;
import org.jspecify.annotations.Nullable;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTTblGrid;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTTblPr;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTTblWidth;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.STHint;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.STTblLayoutType;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.STTblWidth;

/** Fills a Word file with real headings, lists and tables, each in a style of the template. */
final class WordPaper implements Paper {

  /** Word cuts off a row that it may not split and that is taller than a page. */
  private static final int LONGEST_UNSPLIT = 300;

  private final XWPFDocument file;
  private final StringBuilder characters = new StringBuilder();
  private Words words = Words.ENGLISH;
  private double typeSize = TYPE_SIZE;
  private boolean onNewPage;

  /** Word joins tables that touch, so labelled entries in a row share one. */
  private @Nullable XWPFTable entries;

  WordPaper(XWPFDocument file) {
    this.file = file;
  }

  /** All the text so far. */
  CharSequence characters() {
    return characters;
  }

  @Override
  public void begin(Words language, double size) {
    words = language;
    typeSize = size;
    onNewPage = !file.getBodyElements().isEmpty();
  }

  @Override
  public void paragraph(Voice voice, String text) {
    XWPFParagraph paragraph = next();
    switch (voice) {
      case TITLE -> write(paragraph, "Title", text);
      case SECTION -> write(paragraph, "Heading1", text);
      case SUBSECTION -> write(paragraph, "Heading2", text);
      case CODE -> write(paragraph, "Code", text);
      case BODY -> running(paragraph, "BodyText", text, 1);
      case CAPTION -> running(paragraph, "Caption", text, 1);
      case PREFACE -> running(paragraph, "TableNote", text, NOTE_SCALE);
      case NOTE -> running(paragraph, "Note", text, NOTE_SCALE);
    }
  }

  @Override
  public void banner(Tone tone, String text) {
    running(next(), "Banner" + tone, text, BANNER_SCALE);
  }

  @Override
  public void bullets(List<String> items) {
    items.forEach(item -> running(next(), "ListBullet", item, 1));
  }

  @Override
  public void labelled(String label, List<String> items) {
    List<Double> widths = List.of(LABEL_WIDTH, WIDTH - LABEL_WIDTH);
    XWPFTable table = entries == null ? grid("Decision", widths) : entries;
    entries = table;
    List<XWPFTableCell> cells = row(table, widths).getTableCells();
    running(cells.get(0).getParagraphArray(0), "Label", label, 1);
    for (int i = 0; i < items.size(); i++) {
      XWPFParagraph item = i == 0 ? cells.get(1).getParagraphArray(0) : cells.get(1).addParagraph();
      running(item, items.size() == 1 ? "Entry" : "ListBullet", items.get(i), 1);
    }
  }

  @Override
  public void table(TablePart part) {
    XWPFTable table = grid("Figures", part.widths());
    XWPFTableRow headings = row(table, part.widths());
    headings.setRepeatHeader(true);
    for (int i = 0; i < part.columns().size(); i++) {
      SetColumn column = part.columns().get(i);
      XWPFTableCell cell = headings.getCell(i);
      cell.setVerticalAlignment(XWPFTableCell.XWPFVertAlign.BOTTOM);
      cell(cell.getParagraphArray(0), "TableHeading", column.name(), part, i);
      if (!column.unit().isEmpty()) {
        cell(cell.addParagraph(), "TableUnit", column.unit(), part, i);
      }
    }
    for (int row = 0; row < part.size(); row++) {
      XWPFTableRow line = row(table, part.widths());
      int longest = 0;
      for (int i = 0; i < part.columns().size(); i++) {
        SetColumn column = part.columns().get(i);
        XWPFParagraph paragraph = line.getCell(i).getParagraphArray(0);
        XWPFRun text = cell(paragraph, "TableText", column.cells().get(row), part, i);
        if (column.tones().get(row) != Tone.NEUTRAL) {
          text.setStyle("Verdict" + column.tones().get(row));
        }
        if (part.isShort() && row < part.size() - 1) {
          paragraph.setKeepNext(true);
        }
        longest = Math.max(longest, column.cells().get(row).length());
      }
      line.setCantSplitRow(longest <= LONGEST_UNSPLIT);
    }
    next().setStyle("Gap");
  }

  @Override
  public void picture(byte[] png, double width, double height, String description) {
    XWPFParagraph paragraph = next();
    paragraph.setStyle("Chart");
    XWPFRun run = paragraph.createRun();
    try {
      run.addPicture(
          new ByteArrayInputStream(png),
          PictureType.PNG,
          "chart.png",
          Units.toEMU(width),
          Units.toEMU(height));
    } catch (IOException | InvalidFormatException e) {
      throw new IllegalStateException("a picture in memory cannot be added", e);
    }
    run.getCTR()
        .getDrawingArray(0)
        .getInlineArray(0)
        .getDocPr()
        .setDescr(Printable.line(description));
  }

  @Override
  public void blanks(List<String> labels) {
    next().setStyle("Gap");
    List<Double> widths = Collections.nCopies(labels.size(), WIDTH / labels.size());
    XWPFTableRow row = row(grid("SignOff", widths), widths);
    for (int i = 0; i < labels.size(); i++) {
      XWPFTableCell cell = row.getCell(i);
      cell.getParagraphArray(0).setStyle("Blank");
      write(cell.addParagraph(), "BlankLabel", labels.get(i));
    }
    next().setStyle("Gap");
  }

  private XWPFParagraph next() {
    entries = null;
    XWPFParagraph paragraph = file.createParagraph();
    if (onNewPage) {
      paragraph.setPageBreak(true);
      onNewPage = false;
    }
    return paragraph;
  }

  /** A table of fixed column widths, with no rows yet. */
  private XWPFTable grid(String style, List<Double> widths) {
    if (entries != null) {
      next().setStyle("Gap");
    }
    XWPFTable table = file.createTable();
    table.removeRow(0);
    CTTblPr looks = CTTblPr.Factory.newInstance();
    looks.addNewTblStyle().setVal(style);
    measure(looks.addNewTblW(), widths.stream().mapToDouble(Double::doubleValue).sum());
    looks.addNewTblLayout().setType(STTblLayoutType.FIXED);
    table.getCTTbl().setTblPr(looks);
    CTTblGrid columns = CTTblGrid.Factory.newInstance();
    widths.forEach(width -> columns.addNewGridCol().setW(WordTemplate.twips(width)));
    table.getCTTbl().setTblGrid(columns);
    return table;
  }

  private static XWPFTableRow row(XWPFTable table, List<Double> widths) {
    XWPFTableRow row = new XWPFTableRow(table.getCTTbl().addNewTr(), table);

    widths.forEach(width -> measure(row.createCell().getCTTc().addNewTcPr().addNewTcW(), width));
    return row;
  }

  private static void measure(CTTblWidth width, double points) {
    width.setType(STTblWidth.DXA);
    width.setW(WordTemplate.twips(points));
  }

  private XWPFRun cell(
      XWPFParagraph paragraph, String style, String text, TablePart part, int column) {
    XWPFRun run = write(paragraph, style, text);
    run.setFontSize(part.typeSize());
    if (part.columns().get(column).numeric()) {
      paragraph.setAlignment(ParagraphAlignment.RIGHT);
    } else {
      paragraph.setIndentationLeft(WordTemplate.twips(part.indent(column)).intValue());
    }
    return run;
  }

  /** Text that shrinks with a crowded decision page; its style has the usual size. */
  private void running(XWPFParagraph paragraph, String style, String text, double scale) {
    XWPFRun run = write(paragraph, style, text);
    if (typeSize < TYPE_SIZE) {
      run.setFontSize(Math.floor(2 * typeSize * scale) / 2);
      paragraph.setSpacingBetween(typeSize * scale * LEADING, LineSpacingRule.EXACT);
    }
  }

  private XWPFRun write(XWPFParagraph paragraph, String style, String text) {
    paragraph.setStyle(style);
    XWPFRun run = paragraph.createRun();
    if (words == Words.CHINESE) {
      // Quotation marks and dashes are then set as Chinese ones.
      run.getCTR().addNewRPr().addNewRFonts().setHint(STHint.EAST_ASIA);
    }
    String[] lines = Printable.of(text).replace("\t", "    ").split("\n", -1);
    for (int i = 0; i < lines.length; i++) {
      if (i > 0) {
        run.addBreak();
      }
      run.setText(lines[i]);
      characters.append(lines[i]);
    }
    return run;
  }
}
