package dev.servelens.internal.check;

import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the places where one check fires, and makes one finding of them all. */
final class Cases {
  private final String code;
  private final Finding.Severity severity;
  private final Map<String, Run> runs = new LinkedHashMap<>();
  private final Set<Origin> origins = new LinkedHashSet<>();
  private @Nullable Message example;
  private double worst;

  /** The advice is the message {@code validity.<code>.advice}, with the example's arguments. */
  Cases(String code, Finding.Severity severity) {
    this.code = code;
    this.severity = severity;
  }

  /**
   * Adds a case. The worst one's evidence is the finding's message and its first origin.
   *
   * @param evidence it is also given {@code count}, the number of runs concerned
   */
  void add(Collection<Run> concerned, double badness, Message evidence, List<Origin> places) {
    concerned.forEach(run -> runs.putIfAbsent(run.id(), run));
    if (example == null || badness > worst) {
      example = evidence;
      worst = badness;
      List<Origin> earlier = List.copyOf(origins);
      origins.clear();
      origins.addAll(places);
      origins.addAll(earlier);
    } else {
      origins.addAll(places);
    }
  }

  /** Adds a case of one run, whose id the evidence is given as {@code run}. */
  void add(Run run, double badness, Message evidence) {
    add(List.of(run), badness, evidence.with("run", run.id()), placesOf(run, evidence));
  }

  /** Where the evidence's figures were read, else the run's own place. */
  private static List<Origin> placesOf(Run run, Message evidence) {
    return evidence.arguments().values().stream()
        .flatMap(
            value -> value instanceof Quantity figure ? figure.origins().stream() : Stream.empty())
        .findFirst()
        .map(List::of)
        .orElse(List.of(run.origin()));
  }

  Stream<Finding> finding() {
    return finding(Set.of());
  }

  Stream<Finding> finding(Set<Metric> spoiled) {
    if (example == null) {
      return Stream.empty();
    }
    Message message =
        runs.size() > 1
            ? Message.of("validity.shared").with("example", example).with("count", runs.size())
            : example;
    return Stream.of(
        Finding.of(code, severity, message)
            .advising(new Message("validity." + code + ".advice", example.arguments()))
            .at(List.copyOf(origins))
            .about(runs.values())
            .spoiling(spoiled));
  }
}
