package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.FontFamily;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.ss.usermodel.VerticalAlignment;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFFont;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Every cell style of a workbook. */
enum Look {
  /** The text format, so that editing a cell that opens with = does not make it a formula. */
  TEXT("@"),
  /** Not the text format, in which Excel shows more than 255 characters as hash signs. */
  WRAPPED("General"),
  UNWRAPPED("General"),
  EXACT("General"),
  FLUSH_RIGHT("@"),
  /** From here to {@link #TINY}, each shows smaller numbers than the one before. */
  WHOLE("#,##0"),
  ONE_DECIMAL("#,##0.0"),
  TWO_DECIMALS("#,##0.00"),
  THREE_DECIMALS("#,##0.000"),
  TINY("0.00E+00"),
  SHARE("0.0%"),
  SMALL_SHARE("0.000%"),
  CHANGE("+0.0%;-0.0%;0.0%"),
  TIMES("0.00\"×\""),
  DATE("yyyy-mm-dd hh:mm:ss"),
  DATE_WITHOUT_YEAR("mm-dd hh:mm:ss"),
  ELAPSED("[h]:mm:ss.0"),
  GOOD("General"),
  WARN("General"),
  BAD("General"),
  WEIGHT("General"),
  PREDICTED("#,##0.00"),
  HEADER("General"),
  TITLE("General"),
  HEADING("General"),
  BOLD("General"),
  NOTE("General"),
  LINK("General");

  private final String format;

  Look(String format) {
    this.format = format;
  }

  static Look of(Tone tone, Look neutral) {
    return switch (tone) {
      case NEUTRAL -> neutral;
      case GOOD -> GOOD;
      case WARN -> WARN;
      case BAD -> BAD;
    };
  }

  /** The format that shows a number of this unit and size to about three digits. */
  static Look of(Unit unit, double size) {
    return switch (unit) {
      case SHARE -> size > 0 && size < 0.001 ? SMALL_SHARE : SHARE;
      case CHANGE -> CHANGE;
      case TIMES -> TIMES;
      default ->
          size >= 100 || size == 0
              ? WHOLE
              : size >= 10 ? ONE_DECIMAL : size >= 1 ? TWO_DECIMALS : THREE_DECIMALS;
    };
  }

  static byte[] bytes(int rgb) {
    return new byte[] {(byte) (rgb >> 16), (byte) (rgb >> 8), (byte) rgb};
  }

  XSSFCellStyle create(XSSFWorkbook book) {
    XSSFCellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    style.setVerticalAlignment(this == HEADER ? VerticalAlignment.CENTER : VerticalAlignment.TOP);
    switch (this) {
      case WRAPPED -> sentences(style);
      case FLUSH_RIGHT -> style.setAlignment(HorizontalAlignment.RIGHT);
      case GOOD -> paint(sentences(style), font(book, 0x0a6b4d, 11, true), 0xe1f4ec);
      case WARN -> paint(sentences(style), font(book, 0x855400, 11, true), 0xfdf1d6);
      case BAD -> paint(sentences(style), font(book, 0xad2a12, 11, true), 0xfde7e1);
      case WEIGHT -> paint(style, font(book, 0x0000ff, 11, false), 0xfff6a8);
      case HEADER -> paint(sentences(style), font(book, 0xffffff, 11, true), 0x24415f);
      case TITLE -> sentences(style).setFont(font(book, 0x1b2430, 18, true));
      case HEADING -> paint(sentences(style), font(book, 0x24415f, 12, true), 0xe9f2f9);
      case BOLD -> sentences(style).setFont(font(book, 0x1b2430, 11, true));
      case UNWRAPPED -> style.setQuotePrefixed(true);
      case NOTE -> sentences(style).setFont(font(book, 0x586373, 10, false));
      case LINK -> sentences(style).setFont(font(book, 0x0b62a0, 11, false));
      case PREDICTED -> {
        XSSFFont slanted = font(book, 0x3d4856, 11, false);
        slanted.setItalic(true);
        style.setFont(slanted);
      }
      default -> {}
    }
    return style;
  }

  private static XSSFCellStyle sentences(XSSFCellStyle style) {
    style.setWrapText(true);
    style.setQuotePrefixed(true);
    return style;
  }

  private static void paint(XSSFCellStyle style, XSSFFont font, int background) {
    style.setFont(font);
    style.setFillForegroundColor(new XSSFColor(bytes(background)));
    style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
  }

  private static XSSFFont font(XSSFWorkbook book, int rgb, int points, boolean bold) {
    XSSFFont font = book.createFont();
    font.setColor(new XSSFColor(bytes(rgb)));
    font.setFontHeight(points);
    font.setBold(bold);
    font.setFamily(FontFamily.SWISS);
    return font;
  }
}
