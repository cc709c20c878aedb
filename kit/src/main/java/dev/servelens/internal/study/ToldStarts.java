package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.FigureIndex;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Start;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts once the server starts that documents tell of, and leaves out a front page's lore. */
final class ToldStarts {
  private static final int REACH = 64;

  private ToldStarts() {}

  /** A start that a run is linked to always stays. */
  static List<Fact> sift(List<Fact> facts, Predicate<Start> isLore) {
    List<Start> starts = Facts.of(Start.class, facts);
    if (starts.stream().noneMatch(Start::written)) {
      return facts;
    }
    Set<String> linked =
        Facts.of(BenchRun.class, facts).stream()
            .flatMap(run -> Stream.ofNullable(run.link()))
            .map(BenchRun.Link::key)
            .collect(Collectors.toSet());
    FigureIndex<Start> known = new FigureIndex<>(REACH);
    Set<String> gone = new HashSet<>();
    Predicate<Start> stays = start -> !start.written() || linked.contains(start.key());
    for (Start start :
        starts.stream().sorted(Comparator.comparing(start -> !stays.test(start))).toList()) {
      if (!stays.test(start) && (isLore.test(start) || isRetold(start, known))) {
        gone.add(start.key());
      } else {
        start.figures().forEach(figure -> known.add(figure, start));
      }
    }
    return facts.stream()
        .filter(fact -> !(fact instanceof Start start && gone.contains(start.key())))
        .toList();
  }

  /** Two servers may well have caches of one size, so within a file nothing is retold. */
  private static boolean isRetold(Start start, FigureIndex<Start> known) {
    return start.failure() == null && start.samples().size() == 0 && start.requests().isEmpty() && start.figures().stream()
            .allMatch(
                figure ->
                    Likeness.digits(figure) >= Match.TELLING_DIGITS
                        && known.restatedBy(figure).stream()
                            .anyMatch(
                                other ->
                                    !other.origin().file().equals(start.origin().file())
                                        && !Likeness.contradict(
                                            start.settings(), other.settings())));
  }
}
