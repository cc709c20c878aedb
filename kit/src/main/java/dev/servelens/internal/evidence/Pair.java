package dev.servelens.internal.evidence;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A cell of the baseline, A, and the cell of B that answers to it. */
public record Pair(Cell a, Cell b) {
  private static final int MOST_UNSTATED = 5;

  /** The effective settings whose values differ, or that only one side states. */
  public List<String> differences() {
    return Settings.varying(List.of(a.settings(), b.settings())).stream()
        .filter(name -> !name.equals(Setting.REQUEST_RATE) || isLimited(a) || isLimited(b))
        .toList();
  }

  /** The differences, less those that come of one side's server being unknown. */
  public List<String> knownDifferences() {
    return unknownServer().isEmpty()
        ? differences()
        : differences().stream()
            .filter(name -> a.settings().has(name) && b.settings().has(name))
            .toList();
  }

  /** The side that lacks so many of the other's settings that it cannot have had a log. */
  Optional<Cell> unknownServer() {
    return sides()
        .filter(side -> side.runs().stream().allMatch(run -> run.link() == null))
        .filter(
            side ->
                differences().stream().filter(name -> !side.settings().has(name)).count()
                    > MOST_UNSTATED)
        .findFirst();
  }

  private static boolean isLimited(Cell cell) {
    return Performance.shownLoad(cell.settings()).has(Setting.REQUEST_RATE);
  }

  public Stream<Cell> sides() {
    return Stream.of(a, b);
  }

  /** Whether either side was measured more than once. */
  public boolean isRepeated() {
    return sides().anyMatch(side -> side.repeats().size() > 1);
  }

  /** As in " at concurrency 8"; empty when no load is stated. */
  public Message where() {
    return Performance.shownLoad(b.settings()).isEmpty()
        ? Message.verbatim("")
        : Message.of("compare.where").with("load", Performance.describeLoad(b.settings()));
  }

  /** As in "token budget 64 → 2048". */
  public Message moved(String name) {
    return Message.of("compare.moved")
        .with("name", Setting.label(name))
        .with("a", a.settings().text(name).orElse("?"))
        .with("b", b.settings().text(name).orElse("?"));
  }
}
