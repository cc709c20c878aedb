package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.render.Printable;
import org.apache.poi.ss.usermodel.PageMargin;
import org.apache.poi.ss.usermodel.PaperSize;
import org.apache.poi.xssf.usermodel.XSSFPrintSetup;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** How sheets go onto A4 paper: always one page wide. */
final class Printing {
  private static final double MARGIN_INCHES = 0.5;
  private static final double FOOT_INCHES = 0.85;

  /** Excel refuses a longer footer. */
  private static final int LONGEST_FOOTER = 230;

  /** The page's orientation, and whether all must fit on one. */
  enum Page {
    SINGLE,
    UPRIGHT,
    WIDE
  }

  private Printing() {}

  static void set(XSSFSheet sheet, Page page) {
    sheet.setFitToPage(true);
    XSSFPrintSetup setup = sheet.getPrintSetup();
    setup.setPaperSize(PaperSize.A4_PAPER);
    setup.setLandscape(page == Page.WIDE);
    setup.setFitHeight((short) (page == Page.SINGLE ? 1 : 0));
    sheet.setMargin(PageMargin.LEFT, MARGIN_INCHES);
    sheet.setMargin(PageMargin.RIGHT, MARGIN_INCHES);
    sheet.setMargin(PageMargin.BOTTOM, page == Page.SINGLE ? MARGIN_INCHES : FOOT_INCHES);
    if (page == Page.SINGLE) {
      sheet.setMargin(PageMargin.TOP, MARGIN_INCHES);
    } else {
      sheet.getHeader().setLeft("&A");
      sheet.getHeader().setRight("&P / &N");
    }
  }

  /** Prints so many of the sheet's first rows and columns. */
  static void area(XSSFSheet sheet, int rows, int columns) {
    XSSFWorkbook book = sheet.getWorkbook();
    book.setPrintArea(book.getSheetIndex(sheet), 0, columns - 1, 0, rows - 1);
  }

  /** Small print on each of the sheet's pages. */
  static void foot(XSSFSheet sheet, String text) {
    sheet.getFooter().setLeft("&9 " + Printable.clipped(text, LONGEST_FOOTER).replace("&", "&&"));
  }
}
