package dev.servelens.internal.render.xlsx;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.ss.usermodel.BorderStyle;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.FontFamily;
import org.apache.poi.ss.usermodel.FontScheme;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.ss.usermodel.VerticalAlignment;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFFont;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.xmlbeans.XmlCursor;

/** A workbook's cell styles, which are all made before any row is streamed. */
final class Styles {
  private static final String FACE = "Arial";
  private static final int POINTS = 10;
  private static final int GREY = 0x586373;
  private static final int RULE = 0xc9d0d9;

  private record Type(int ink, int points, boolean bold, boolean italic) {}

  private final XSSFWorkbook book;
  private final Map<Type, XSSFFont> fonts = new HashMap<>();
  private final Map<Look, Map<Finish, Integer>> indexes = new EnumMap<>(Look.class);

  Styles(XSSFWorkbook book) {
    this.book = book;
    // Columns are measured in this font, and every system has one of the same widths.
    XSSFFont usual = book.getFontAt(0);
    usual.setFontName(FACE);
    usual.setFontHeight(POINTS);
    usual.setScheme(FontScheme.NONE);
    for (Look look : Look.values()) {
      Map<Finish, Integer> own = new EnumMap<>(Finish.class);
      for (Finish finish : Finish.values()) {
        if (look.isNumber() || !finish.isFixed()) {
          own.put(finish, create(look, finish));
        }
      }
      indexes.put(look, own);
    }
    nameDefaultStyle();
  }

  int of(Entry entry) {
    Map<Finish, Integer> own = Objects.requireNonNull(indexes.get(entry.look()));
    Integer index = own.get(entry.finish());
    // Only numbers have a style for fixed values.
    return index != null
        ? index
        : Objects.requireNonNull(own.get(Finish.of(entry.finish().isRuled(), false)));
  }

  private int create(Look look, Finish finish) {
    XSSFCellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(look.format()));
    boolean middle = finish.isRuled() || look.ink() == Look.WHITE;
    style.setVerticalAlignment(
        look == Look.BLANK_LINE
            ? VerticalAlignment.BOTTOM
            : middle ? VerticalAlignment.CENTER : VerticalAlignment.TOP);
    style.setAlignment(look.alignment());
    boolean words = look == Look.TEXT || look == Look.COMPUTED_TEXT || look.isQuoted();
    if (middle
        && words
        && look != Look.BLANK_LINE
        && look.alignment() == HorizontalAlignment.GENERAL) {
      // Keeps words clear of the number in the column before.
      style.setAlignment(HorizontalAlignment.LEFT);
      style.setIndention((short) 1);
    }
    style.setWrapText(look.wraps());
    if (look.isQuoted()) {
      style.setQuotePrefixed(true);
    }
    if (look.paper() != Look.WHITE) {
      style.setFillForegroundColor(Look.colour(look.paper()));
      style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
    }
    if (finish.isRuled()) {
      style.setBorderBottom(BorderStyle.THIN);
      style.setBottomBorderColor(Look.colour(look == Look.BLANK_LINE ? GREY : RULE));
    }
    Type type =
        new Type(
            finish.isFixed() ? GREY : look.ink(),
            Math.round(POINTS * look.scale()),
            look.isBold(),
            finish.isFixed() || look == Look.PREDICTED);
    style.setFont(fonts.computeIfAbsent(type, this::font));
    return style.getIndex();
  }

  private XSSFFont font(Type type) {
    XSSFFont font = book.createFont();
    font.setFontName(FACE);
    font.setColor(Look.colour(type.ink));
    font.setFontHeight(type.points);
    font.setBold(type.bold);
    font.setItalic(type.italic);
    font.setFamily(FontFamily.SWISS);
    return font;
  }

  /** POI leaves it unnamed and has no call for it; openpyxl, and so pandas, then warn. */
  private void nameDefaultStyle() {
    try (XmlCursor cursor = book.getStylesSource().getCTStylesheet().newCursor()) {
      cursor.toEndToken();
      cursor.beginElement("cellStyles", XSSFRelation.NS_SPREADSHEETML);
      cursor.beginElement("cellStyle", XSSFRelation.NS_SPREADSHEETML);
      cursor.insertAttributeWithValue("name", "Normal");
      cursor.insertAttributeWithValue("xfId", "0");
      cursor.insertAttributeWithValue("builtinId", "0");
    }
  }
}
