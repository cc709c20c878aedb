package dev.servelens.internal.fit;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Centre;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What any fit shows, be it the built-in model's or a formula's. */
public interface FitResult {
  Document document();

  /** A table that can be had without making the whole document. */
  default Optional<Rows> table(String name) {
    return Optional.empty();
  }

  /** What someone who takes only the tables should know. */
  default List<Message> warnings() {
    return List.of();
  }

  /** How many runs the main model rests on. */
  int runs();

  /** The one row of {@code terms} that has this name, whatever its blanks. */
  default Centre term(String name) {
    Rows terms = table("terms").orElseGet(() -> document().required("terms"));
    List<String> names =
        IntStream.range(0, terms.size())
            .mapToObj(row -> String.valueOf(terms.value(row, "term")))
            .toList();
    int[] rows =
        IntStream.range(0, names.size())
            .filter(row -> names.get(row).replace(" ", "").equals(name.replace(" ", "")))
            .toArray();
    if (rows.length != 1 || terms.value(rows[0], "estimate") == null) {
      throw new InputException(
          Message.of(rows.length == 0 ? "formula.no_term" : "formula.no_estimate")
              .with("name", name)
              .with("names", names));
    }
    ToDoubleFunction<String> cell =
        column ->
            terms.value(rows[0], column) instanceof Number number
                ? number.doubleValue()
                : Double.NaN;
    return new Centre(
        Quantity.of(cell.applyAsDouble("estimate"), Unit.NONE),
        cell.applyAsDouble("low"),
        cell.applyAsDouble("high"),
        runs(),
        0,
        Optional.empty());
  }

  Document curve();

  Document heatmap();

  Document heldOut();

  Document residuals();

  /**
   * A row per point; {@code typed} is false for the rows of a table, which has other columns too.
   */
  Rows predictions(List<Query> queries, boolean typed);
}
