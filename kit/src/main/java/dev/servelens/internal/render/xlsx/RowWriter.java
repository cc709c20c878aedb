package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.render.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellReference;

/** Streams a sheet's rows, from top to bottom and each from left to right. */
final class RowWriter {
  private static final int BATCH = 1 << 15;
  private static final double LARGEST_EXACT = 1e15;

  /** Excel reads {@code _x0041_} as the letter A unless its first underscore is escaped. */
  private static final Pattern LOOKS_ESCAPED = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

  private final OutputStream out;
  private final Styles styles;
  private final List<String> letters = new ArrayList<>();
  private final StringBuilder xml = new StringBuilder();
  private final StringBuilder cells = new StringBuilder();
  private int line = 1;

  /**
   * Starts a sheet.
   *
   * @param opening the sheet's XML before its rows
   */
  RowWriter(OutputStream out, Styles styles, String opening) {
    this.out = out;
    this.styles = styles;
    xml.append(opening).append("<sheetData>");
  }

  /** The number of the row being written, counted from 1. */
  int line() {
    return line;
  }

  void put(int column, Entry entry) {
    open(column, entry);
    String formula = entry.formula();
    String computed = formula == null ? "" : "<f>" + Printable.markup(formula) + "</f>";
    if (entry.value() instanceof Double number) {
      cells.append('>').append(computed);
      value(number);
    } else if (formula != null) {
      cells.append(" t=\"str\">").append(computed).append("<v>");
      cells.append(escaped(entry.value().toString())).append("</v></c>");
    } else if ("".equals(entry.value())) {
      cells.append("/>");
    } else if (entry.value() instanceof Boolean flag) {
      cells.append(" t=\"b\">");
      value(flag ? 1 : 0);
    } else {
      String text = escaped(entry.value().toString());
      boolean spaced = text.indexOf('\n') >= 0 || text.strip().length() < text.length();
      cells.append(
          spaced ? " t=\"inlineStr\"><is><t xml:space=\"preserve\">" : " t=\"inlineStr\"><is><t>");
      cells.append(text).append("</t></is></c>");
    }
  }

  /** Ends the row; a height of 0 is the usual one. */
  void endRow(float points) throws IOException {
    xml.append("<row r=\"").append(line++);
    if (points > 0) {
      xml.append("\" customHeight=\"1\" ht=\"").append(Math.round(points));
    }
    xml.append("\">").append(cells).append("</row>");
    cells.setLength(0);
    if (xml.length() > BATCH) {
      flush();
    }
  }

  /** Ends the sheet with its XML after the rows. */
  void finish(String closing) throws IOException {
    xml.append("</sheetData>").append(closing);
    flush();
  }

  private static String escaped(String plain) {
    String text = Printable.markup(plain);
    return text.contains("_x") ? LOOKS_ESCAPED.matcher(text).replaceAll("_x005F_") : text;
  }

  private void open(int column, Entry entry) {
    while (letters.size() <= column) {
      letters.add(CellReference.convertNumToColString(letters.size()));
    }
    cells.append("<c r=\"").append(letters.get(column)).append(line);
    cells.append("\" s=\"").append(styles.of(entry)).append('"');
  }

  private void value(double number) {
    cells.append("<v>");
    if (number == Math.rint(number) && Math.abs(number) < LARGEST_EXACT) {
      cells.append((long) number);
    } else {
      cells.append(number);
    }
    cells.append("</v></c>");
  }

  private void flush() throws IOException {
    out.write(xml.toString().getBytes(StandardCharsets.UTF_8));
    xml.setLength(0);
  }
}
