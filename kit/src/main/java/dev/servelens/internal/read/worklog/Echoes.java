package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Knows a sentence that repeats a figure of a table or a tool's output close by. People cut or
 * round its digits, and seldom say again what it measures.
 */
final class Echoes {
  private static final int WITHIN_LINES = 60;
  private static final int LEAST_DIGITS = 3;

  private final NavigableMap<Integer, List<Figure>> shown;

  Echoes(Stream<Figure> printed, List<Written> written) {
    Stream<Figure> tabled =
        written.stream()
            .filter(one -> one.statement().form() == Statement.Form.ROW)
            .map(Written::figure);
    shown =
        Stream.concat(printed, tabled)
            .filter(Likeness::isHeadline)
            .collect(
                Collectors.groupingBy(
                    figure -> figure.origin().line(), TreeMap::new, Collectors.toList()));
  }

  /** One that states its load may be of another run. */
  boolean holds(Experiment told) {
    return told.first.form() == Statement.Form.SENTENCE
        && told.members.stream()
            .allMatch(one -> one.claim().stated().only(Setting::isOfLoad).isEmpty())
        && told.headlines().stream().allMatch(this::isShown);
  }

  private boolean isShown(Figure said) {
    int line = said.origin().line();
    return Likeness.digits(said) >= LEAST_DIGITS
        && shown.subMap(line - WITHIN_LINES, line + WITHIN_LINES).values().stream()
            .flatMap(List::stream)
            .filter(figure -> figure.metric().unit() == said.metric().unit())
            .mapToDouble(figure -> figure.value() - said.value())
            .anyMatch(cut -> cut >= -said.rounding() && cut < 2 * said.rounding());
  }
}
