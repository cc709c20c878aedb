package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Optional;
import java.util.regex.Pattern;

/** Settles the columns whose name is no more than a statistic, a unit or "total". */
final class BareNames {
  private static final double LONGEST_TAIL = 6;
  private static final Pattern COUNT = Pattern.compile(".*_(?:n|num|count)");

  private BareNames() {}

  static Optional<Meaning> meaning(GridColumn column, Sheet sheet) {
    return ofNeighbour(column, sheet).or(() -> bareTime(column, sheet).map(column.meaning()::as));
  }

  /** After "mean TTFT", a "p95" of a like size is the TTFT's too. */
  private static Optional<Meaning> ofNeighbour(GridColumn column, Sheet sheet) {
    Meaning own = column.meaning();
    if (own.stat().equals(Stat.VALUE) || !Vocabulary.subject(column.header()).isEmpty()) {
      return Optional.empty();
    }
    return sheet.columns().stream()
        .takeWhile(other -> !other.equals(column))
        .filter(
            other ->
                other.meaning().kind() == Meaning.Kind.FIGURE
                    && other.meaning().metric().unit() == Unit.MS)
        .reduce((earlier, later) -> later)
        .filter(
            last -> !last.meaning().stat().equals(Stat.VALUE) || last.meaning().is(Metric.E2E_MS))
        .filter(last -> own.unit().isEmpty() || own.unit().equals(last.meaning().unit()))
        .filter(
            last ->
                sheet
                    .where(
                        other ->
                            other.is(last.meaning().metric()) && other.stat().equals(own.stat()))
                    .isEmpty())
        .filter(
            last ->
                Sheet.near(
                    sheet.ratio(
                        column::raw,
                        sheet.of(last.meaning().metric()).stream().findFirst().orElse(last)::raw),
                    own.stat().rank().orElse(100) > 50 ? LONGEST_TAIL : Identities.ROUGHLY / 2))
        .map(last -> own.as(last.meaning().metric()).in(last.meaning().unit()));
  }

  /**
   * A time that is only called "total", "secs" or "p95_s" is the whole run's, or with a statistic a
   * whole request's.
   */
  private static Optional<Metric> bareTime(GridColumn column, Sheet sheet) {
    Meaning meaning = column.meaning();
    String subject = Vocabulary.subject(column.header());
    boolean aboveFirst =
        !column.isWhole()
            && sheet.of(Metric.TTFT_MS).stream()
                .anyMatch(first -> sheet.ratio(column::raw, first::raw) >= 1);
    boolean time =
        Dimension.of(column.unit(0)) == Dimension.TIME
            || (subject.equals("total") && meaning.unit().isEmpty() && aboveFirst);
    // By Little's law, in seconds or in milliseconds.
    double stay =
        sheet.ratio(
            Sheet.times(
                column::raw,
                sheet.raw(
                    other ->
                        other.is(Metric.REQUESTS_PER_S)
                            || other.is(Meaning.Kind.OPEN, Meaning.QPS))),
            sheet.load());
    boolean stays =
        meaning.stat().rank().isPresent()
            && meaning.unit().isEmpty()
            && (Sheet.near(stay, 2) || Sheet.near(stay / RunDraft.SECONDS, 2));
    Metric metric = meaning.stat().equals(Stat.VALUE) ? Metric.DURATION_S : Metric.E2E_MS;
    boolean named =
        sheet.columns().stream()
            .anyMatch(
                other -> other.named().is(metric) && other.named().stat().equals(meaning.stat()));
    return Optional.of(metric)
        .filter(
            any ->
                (time || stays)
                    && !named
                    && column.numbers().findAny().isPresent()
                    && !column.header().matches("S?")
                    && !COUNT.matcher(Vocabulary.plain(column.header())).matches()
                    && (subject.isEmpty() || subject.equals("total")));
  }
}
