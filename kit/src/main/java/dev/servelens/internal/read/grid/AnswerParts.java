package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The lengths of an answer's parts, such as {@code content_tokens}, in a table of requests that has
 * no count of the whole answer. Servers report no such numbers, so a script took them, and scripts
 * often take the text's length. They and the rate made from them are not used as tokens until the
 * study file says that they are.
 */
final class AnswerParts {
  private static final String TOKENS = "_tokens";

  private final Results out;
  private final List<GridColumn> parts;
  private final List<GridColumn> doubted = new ArrayList<>();

  AnswerParts(Sheet sheet, Results out) {
    this.out = out;
    boolean checkable =
        Stream.of(Meaning.MEAN_OUTPUT, Metric.TTFT_MS, Metric.E2E_MS).anyMatch(sheet::has);
    parts =
        sheet.columns().stream()
            .filter(
                column ->
                    !checkable
                        && column.named().kind() == Meaning.Kind.UNKNOWN
                        && column.header().endsWith(TOKENS))
            .toList();
    if (parts.isEmpty()) {
      return;
    }
    parts.forEach(
        column ->
            settle(
                column,
                column.header().substring(0, column.header().length() - TOKENS.length()),
                Dimension.TOKENS));
    // With no time for the first token, the rate is over the whole request and is no decode speed.
    sheet.of(Metric.USER_OUTPUT_TPS).stream()
        .filter(column -> !column.isStated())
        .forEach(column -> settle(column, "request", Dimension.SPEED));
  }

  /** The tokens of a row's answer; NaN unless every part is known to be in tokens. */
  double tokens(int row) {
    return parts.isEmpty() || parts.stream().anyMatch(part -> dimensionOf(part) != Dimension.TOKENS)
        ? Double.NaN
        : parts.stream().mapToDouble(part -> part.raw(row)).sum();
  }

  void report(List<BenchRun> runs) {
    if (!runs.isEmpty() && !doubted.isEmpty()) {
      String rule =
          UnsettledColumns.rule(
              out.source().path(),
              doubted.stream()
                  .map(
                      column ->
                          UnsettledColumns.entry(
                              column.header(),
                              parts.contains(column) ? "unit: chars" : "unit: chars/s"))
                  .toList());
      out.sink()
          .add(
              Doubt.of(
                      "characters_as_tokens",
                      Doubt.Severity.WARNING,
                      Message.of("bench.characters")
                          .with("columns", doubted.stream().map(GridColumn::header).toList())
                          .with("file", out.source().path()))
                  .advising(Message.of("bench.characters.advice").with("rule", rule))
                  .about(runs));
    }
  }

  private void settle(GridColumn column, String stem, Dimension inTokens) {
    Dimension stated = dimensionOf(column);
    boolean rate = inTokens == Dimension.SPEED;
    String measure = stated == Dimension.CHARACTERS ? "_chars" : "_length";
    if (stated != inTokens && stated != Dimension.CHARACTERS) {
      doubted.add(column);
    }
    String name =
        stated == inTokens
            ? stem + (rate ? "_tps" : TOKENS)
            : stem + measure + (rate ? "_per_s" : "");
    column.take(Meaning.of(Meaning.Kind.FIGURE, Metric.other(name).name()));
  }

  private Dimension dimensionOf(GridColumn column) {
    return out.options()
        .ruleFor(out.source().path(), column.header())
        .map(ReadOptions.ColumnRule::unit)
        .map(Dimension::of)
        .orElse(Dimension.FOREIGN);
  }
}
