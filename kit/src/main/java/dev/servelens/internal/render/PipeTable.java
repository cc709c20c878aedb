package dev.servelens.internal.render;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Writes a pipe table. Cells are not padded, which would spend a pull request's length. */
final class PipeTable {
  private PipeTable() {}

  static String of(ShownTable table, Words words) {
    int count = table.columns().size();
    if (count == 0) {
      return "";
    }
    StringBuilder out = new StringBuilder();
    row(out, count, column -> heading(table.columns().get(column), words));
    row(out, count, column -> table.isNumeric(column) ? "--:" : "---");
    for (int i = 0; i < table.size(); i++) {
      int row = i;
      row(out, count, column -> cell(table, words, row, column));
    }
    return out.toString();
  }

  /** One wide row as a list of names and values. */
  static String asList(ShownTable table, Words words) {
    StringBuilder out = new StringBuilder();
    for (int column = 0; column < table.columns().size(); column++) {
      List<Span> spans = new ArrayList<>();
      Column described = table.columns().get(column);
      String name = words.heading(described.label(), described.unit());
      spans.addAll(words.spans(Message.of("page.named").with("name", name)));
      spans.addAll(table.cell(words, 0, column));
      out.append("- ").append(Inline.line(spans)).append('\n');
    }
    return out.toString();
  }

  private static String heading(Column column, Words words) {
    return Inline.text(words.heading(column.label(), column.unit()));
  }

  private static String cell(ShownTable table, Words words, int row, int column) {
    String text = Inline.cell(table.cell(words, row, column));
    return table.tone(row, column) == Tone.BAD ? "**" + text + "**" : text;
  }

  private static void row(StringBuilder out, int count, IntFunction<String> cell) {
    for (int column = 0; column < count; column++) {
      out.append("| ").append(cell.apply(column)).append(' ');
    }
    out.append("|\n");
  }
}
