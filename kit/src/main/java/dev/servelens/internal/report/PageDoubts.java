package dev.servelens.internal.report;

import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.vocabulary.Message;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The grave findings as the decision page tells them; one about other runs than its table's says
 * so.
 *
 * @param caution the gravest about the configurations that the page names
 * @param others the rest, those about the table's runs first
 */
record PageDoubts(Optional<Message> caution, List<Message> others) {
  /** The findings that the opening's sentence on failures covers. */
  private static final Set<String> LOSSES =
      Set.of("failed_run", "failed_requests", "start_failed", "server_died");

  /**
   * Sorts the findings by what the page rests on.
   *
   * @param weighed the ids of the table's runs
   * @param told whether the page gives the author's result in place of the opening's answers
   */
  static PageDoubts of(List<Doubt> findings, Set<String> weighed, Opening opening, boolean told) {
    List<Doubt> untold =
        findings.stream()
            .filter(each -> opening.losses().isEmpty() || !LOSSES.contains(each.code()))
            .toList();
    Function<Predicate<Doubt>, Stream<Message>> worded =
        wanted -> DoubtsReport.headlines(untold, wanted).stream();
    Predicate<Doubt> near = about(weighed).or(each -> each.runs().isEmpty());
    Predicate<Doubt> named = about(opening.runs()).or(each -> opening.runs().isEmpty());
    Optional<Message> caution =
        Stream.of(about(weighed), about(told ? Set.of() : opening.runs()))
            .flatMap(worded)
            .findFirst();
    List<Message> own = worded.apply(near).toList();
    UnaryOperator<Message> placed =
        doubt ->
            weighed.isEmpty() || own.contains(doubt)
                ? doubt
                : Message.of(DecisionPage.OF_OTHER_RUNS).with("finding", doubt);
    return new PageDoubts(
        caution.map(placed),
        Stream.of(near, named.and(near.negate()), near.or(named).negate())
            .flatMap(worded)
            .filter(doubt -> !caution.equals(Optional.of(doubt)))
            .map(placed)
            .toList());
  }

  private static Predicate<Doubt> about(Set<String> runs) {
    return each -> !Collections.disjoint(runs, each.runs());
  }
}
