package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Values;
import java.util.regex.Pattern;

/**
 * One cell of a {@link Grid}.
 *
 * @param text as written, with blanks in place of any markup
 * @param value its number if it holds just that, else its words; missing for "n/a" and the like
 * @param column where the text begins in its line, in a worklog; else 0
 */
public record GridCell(String text, Json value, int line, int column, Span span) {
  static final GridCell EMPTY = of(Json.MISSING);

  private static final Pattern BLANKS = Pattern.compile("\\s{2,}+|[\\t\\r\\n]");
  private static final Pattern AMOUNT = Pattern.compile("[-+−~≈约]? ?\\d");

  /** Whether a merged cell that begins elsewhere covers this place, and from where. */
  public enum Span {
    OWN,
    FROM_LEFT,
    FROM_ABOVE
  }

  static GridCell of(String text, int line, int column, Notation notation) {
    return new GridCell(text, Records.value(line, tidy(text), notation), line, column, Span.OWN);
  }

  static GridCell of(Json value) {
    return new GridCell(value.text(), value, value.line(), 0, Span.OWN);
  }

  /** The text on one line, with single blanks. */
  String words() {
    return tidy(text);
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  /** Whether it begins with a number. */
  boolean isAmount() {
    return value.isNumber() || AMOUNT.matcher(text).lookingAt();
  }

  /** A list that a script printed into one cell, as that list; any other cell as it is. */
  GridCell asList() {
    return Json.parse(text)
        .filter(
            list ->
                list.isArray()
                    && list.items().size() > 1
                    && list.items().stream().allMatch(Json::isNumber))
        .map(list -> of(Json.array(line, list.items())))
        .orElse(this);
  }

  GridCell spanning(Span from) {
    return new GridCell(text, value, line, column, from);
  }

  /** The same place with another value. */
  GridCell holding(Object other) {
    String written = Values.text(other);
    return new GridCell(written, Json.string(line, written), line, column, span);
  }

  Origin origin(String file) {
    return new Origin(file, line, column);
  }

  private static String tidy(String text) {
    return text.chars().anyMatch(Character::isWhitespace)
        ? BLANKS.matcher(text).replaceAll(" ")
        : text;
  }
}
