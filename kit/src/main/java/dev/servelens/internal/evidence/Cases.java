package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Collects the places where one check fires, and makes one finding of them all. */
public final class Cases {
  private record Case(List<BenchRun> runs, double badness, Message evidence, List<Origin> places) {}

  private final String code;
  private final Doubt.Severity severity;
  private final Set<Metric> spoiled;
  private final List<Case> cases = new ArrayList<>();

  /** The advice is the message {@code validity.<code>.advice}, with the example's arguments. */
  public Cases(String code, Doubt.Severity severity) {
    this(code, severity, Set.of());
  }

  /** For a check that makes these metrics untrustworthy in the runs that it concerns. */
  public Cases(String code, Doubt.Severity severity, Set<Metric> spoiled) {
    this.code = code;
    this.severity = severity;
    this.spoiled = spoiled;
  }

  /** Adds a case. The worst one's evidence is the finding's message and its first origin. */
  public void add(List<BenchRun> concerned, double badness, Message evidence, List<Origin> places) {
    cases.add(new Case(concerned, badness, evidence, places));
  }

  /** Adds a case of one run, whose id the evidence is given as {@code run}. */
  public void add(BenchRun run, double badness, Message evidence) {
    add(List.of(run), badness, evidence.with("run", run.id()), placesOf(run, evidence));
  }

  /** Where the evidence's figures were read, else the run's own place. */
  private static List<Origin> placesOf(BenchRun run, Message evidence) {
    return evidence.arguments().values().stream()
        .flatMap(
            value -> value instanceof Quantity figure ? figure.origins().stream() : Stream.empty())
        .findFirst()
        .map(List::of)
        .orElse(List.of(run.origin()));
  }

  public Stream<Doubt> finding() {
    return finding(cases);
  }

  /** The finding as far as it concerns some of the study's runs. */
  Stream<Doubt> among(Predicate<BenchRun> selected) {
    return finding(cases.stream().filter(each -> each.runs.stream().anyMatch(selected)).toList());
  }

  private Stream<Doubt> finding(List<Case> found) {
    if (found.isEmpty()) {
      return Stream.empty();
    }
    Case worst = Collections.max(found, Comparator.comparingDouble(Case::badness));
    List<String> runs =
        found.stream().flatMap(each -> each.runs.stream()).map(BenchRun::id).distinct().toList();
    Message message =
        runs.size() > 1
            ? Message.of("validity.shared")
                .with("example", worst.evidence)
                .with("count", runs.size())
            : worst.evidence;
    return Stream.of(
        Doubt.of(code, severity, message)
            .advising(new Message("validity." + code + ".advice", worst.evidence.arguments()))
            .at(
                Stream.concat(Stream.of(worst), found.stream())
                    .flatMap(each -> each.places.stream())
                    .distinct()
                    .toList())
            .aboutIds(runs)
            .spoiling(spoiled));
  }
}
