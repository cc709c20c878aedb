package dev.servelens.internal.read.grid;

import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.function.IntToDoubleFunction;

/** Settles a document's table of tokens, a time and a speed by how the three fit together. */
final class HandTimed {
  private static final double MOST_TOKENS_OF_AN_ANSWER = 2048;

  /** A request's time also holds its prefill, so its decode speed overstates its tokens. */
  private static final double WITH_PREFILL = 1.3;

  private HandTimed() {}

  static void settle(Sheet sheet) {
    IntToDoubleFunction speed =
        Sheet.either(sheet.values(Metric.OUTPUT_TPS), sheet.values(Metric.USER_OUTPUT_TPS));
    for (GridColumn time : sheet.columns()) {
      double factor = WrittenUnit.factor(Metric.DURATION_S, time.unit(sheet.size() - 1));
      if (time.meaning().is(Metric.DURATION_S) || time.named().kind() == Meaning.Kind.ENDED) {
        IntToDoubleFunction made = Sheet.times(speed, row -> time.raw(row) * factor);
        sheet.columns().stream()
            .filter(HandTimed::countsTokens)
            .filter(tokens -> Sheet.near(sheet.ratio(made, tokens::raw), WITH_PREFILL))
            .findFirst()
            .ifPresent(tokens -> settle(sheet, time, tokens));
      }
    }
  }

  private static void settle(Sheet sheet, GridColumn time, GridColumn tokens) {
    boolean lone =
        sheet.typical(tokens::raw) <= MOST_TOKENS_OF_AN_ANSWER
            && !(sheet.typical(sheet.load()) > 1)
            && !(sheet.typical(sheet.requests()) > 1)
            && !sheet.has(Metric.E2E_MS);
    if (!time.isStated()) {
      time.take(time.meaning().as(lone ? Metric.E2E_MS : Metric.DURATION_S));
    }
    if (tokens.named().kind() == Meaning.Kind.UNKNOWN) {
      tokens.take(tokens.named().as(lone ? Meaning.MEAN_OUTPUT : Metric.OUTPUT_TOKENS));
    }
  }

  private static boolean countsTokens(GridColumn column) {
    return column.named().is(Meaning.Kind.OPEN, Meaning.OUTPUT)
        || Vocabulary.subject(column.header()).equals("tokens");
  }
}
