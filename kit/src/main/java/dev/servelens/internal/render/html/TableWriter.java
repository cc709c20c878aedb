package dev.servelens.internal.render.html;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.render.ShownTable;
import dev.servelens.internal.render.Span;
import dev.servelens.internal.render.Widths;
import dev.servelens.internal.render.layout.SetColumn;
import dev.servelens.internal.render.layout.TextExtent;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a table's grid, with numbers lined up on their decimal points. */
final class TableWriter {
  /** The style sheet has padding for up to this many characters after the whole part. */
  private static final int MOST_PADDING = 5;

  private static final int LONGEST_UNBROKEN = 28;
  private static final int LONGEST_PHRASE = 70;

  private final Prose prose;
  private final ShownTable table;
  private final StringBuilder html;
  private final List<Cells> columns = new ArrayList<>();

  /** One column's cells, with the most characters that any has after its whole part. */
  private record Cells(List<List<Span>> spans, boolean numeric, int fraction) {}

  TableWriter(Prose prose, ShownTable table, StringBuilder html) {
    this.prose = prose;
    this.table = table;
    this.html = html;
    for (int column = 0; column < table.columns().size(); column++) {
      List<List<Span>> spans = new ArrayList<>();
      int fraction = 0;
      for (int row = 0; row < table.size(); row++) {
        spans.add(table.cell(prose.words(), row, column));
        fraction = Math.max(fraction, fraction(spans.get(row)));
      }
      columns.add(new Cells(spans, table.isNumeric(column), fraction));
    }
  }

  void write() {
    if (table.isRecord()) {
      asRecord();
      return;
    }
    Reflow reflow = prose.medium().reflow();
    List<SetColumn> set = SetColumn.of(table, prose.words());
    int[] needs =
        IntStream.range(0, set.size())
            .map(column -> Reflow.need(set.get(column), widestPadded(column)))
            .toArray();
    int need = IntStream.of(needs).sum();
    html.append("<div class=\"").append(Reflow.boxClass(need)).append("\">");
    html.append("<table class=\"").append(reflow.tableClass(need));
    html.append("\"><thead><tr>");
    for (int column = 0; column < columns.size(); column++) {
      html.append("<th class=\"").append(reflow.columnClass(needs[column])).append('"');
      html.append(alignment(column)).append('>').append(heading(column)).append("</th>");
    }
    html.append("</tr></thead><tbody>\n");
    for (int row = 0; row < table.size(); row++) {
      html.append("<tr>");
      for (int column = 0; column < columns.size(); column++) {
        html.append("<td").append(alignment(column)).append(shape(row, column));
        html.append(label(set.get(column))).append(content(row, column)).append("</td>");
      }
      html.append("</tr>\n");
    }
    html.append("</tbody></table></div>");
  }

  private void asRecord() {
    html.append("<table class=\"record\"><tbody>");
    for (int column = 0; column < columns.size(); column++) {
      boolean isLong = length(columns.get(column).spans().get(0)) > LONGEST_UNBROKEN;
      html.append(isLong ? "<tr class=\"long\">" : "<tr>");
      html.append("<th>").append(heading(column)).append("</th>");
      html.append("<td").append(content(0, column)).append("</td></tr>");
    }
    html.append("</tbody></table>");
  }

  private String heading(int index) {
    Column column = table.columns().get(index);
    String name = prose.heading(column.label()).replace("_", "_<wbr>");
    return column.unit().hasSymbol()
        ? name + " <small>" + prose.sentence(column.unit().label()) + "</small>"
        : name;
  }

  /** What a cell is called when its row is shown as a card. */
  private String label(SetColumn column) {
    return prose.medium().isFile() ? " data-h=\"" + Prose.escape(column.heading()) + "\"" : "";
  }

  /** The room of the widest number with what pads it to its decimal point, in ems. */
  private double widestPadded(int column) {
    Cells cells = columns.get(column);
    return cells.spans().stream()
        .filter(spans -> cells.numeric() && !spans.isEmpty())
        .mapToDouble(
            spans -> TextExtent.of(spans.get(0).text() + "0".repeat(padding(cells, spans))))
        .max()
        .orElse(0);
  }

  private static int padding(Cells cells, List<Span> spans) {
    return Math.min(MOST_PADDING, cells.fraction() - fraction(spans));
  }

  private String alignment(int column) {
    return columns.get(column).numeric() ? prose.medium().flushRight() : "";
  }

  /** The class that pads a number to its decimal point, or lets long text wrap. */
  private String shape(int row, int column) {
    Cells cells = columns.get(column);
    List<Span> spans = cells.spans().get(row);
    if (cells.numeric()) {
      int padding = padding(cells, spans);
      boolean hasPoint = fraction(spans) > 0;
      return padding == 0 ? "" : " class=\"" + (hasPoint ? "d" : "p") + padding + "\"";
    }
    int length = length(spans);
    return length > LONGEST_PHRASE
        ? " class=\"long\""
        : length > LONGEST_UNBROKEN ? " class=\"wrap\"" : "";
  }

  /** The rest of the opening tag, and what the cell holds. */
  private String content(int row, int column) {
    List<Span> spans = columns.get(column).spans().get(row);
    if (spans.isEmpty()) {
      return "><i>–</i>";
    }
    String origins = prose.medium().origins().apply(table.origins(row, column));
    boolean bare = spans.size() == 1 && spans.get(0).origins().isEmpty();
    String text =
        bare && spans.get(0).kind() != Span.Kind.CODE
            ? Prose.escape(spans.get(0).text())
            : prose.spans(spans);
    Tone tone = table.tone(row, column);
    return origins
        + ">"
        + (tone == Tone.NEUTRAL
            ? text
            : "<b class=\"" + Prose.toneClass(tone) + "\">" + text + "</b>");
  }

  /** How many characters the decimal point and the digits after it take. */
  private static int fraction(List<Span> spans) {
    String text = spans.size() == 1 ? spans.get(0).text() : "";
    int point = text.indexOf('.');
    int end = point + 1;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    return point < 0 ? 0 : end - point;
  }

  /** The width in Latin letters; a Chinese character takes two. */
  private static int length(List<Span> spans) {
    return spans.stream().mapToInt(span -> Widths.of(span.text())).sum();
  }
}
