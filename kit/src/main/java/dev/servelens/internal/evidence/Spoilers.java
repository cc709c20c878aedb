package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The findings that make a run's figures untrustworthy. They are found once, in the whole study, so
 * that a selection never brings a run back.
 */
final class Spoilers {
  static final Spoilers NONE = new Spoilers(List.of(), List.of());

  private final List<Cases> checks;
  private final Map<String, List<Doubt>> byRun = new HashMap<>();

  private Spoilers(List<Cases> checks, List<Doubt> fromReading) {
    this.checks = checks;
    Stream.concat(checks.stream().flatMap(Cases::finding), fromReading.stream())
        .filter(finding -> !finding.spoils().isEmpty())
        .forEach(
            finding ->
                finding
                    .runs()
                    .forEach(
                        id -> byRun.computeIfAbsent(id, key -> new ArrayList<>()).add(finding)));
  }

  /** Single runs are judged first, and the baseline then on the repeats that remain. */
  static Spoilers in(Dataset whole) {
    List<Doubt> fromReading = whole.facts(Doubt.class);
    List<Cases> checks = new ArrayList<>(IdentityChecks.of(whole));
    checks.addAll(CountChecks.of(whole));
    checks.addAll(new ColdStarts(whole, Cells.of(whole, NONE)).checks());
    checks.addAll(
        new BaselineChecks(whole, Cells.of(whole, new Spoilers(checks, fromReading))).checks());
    return new Spoilers(checks, fromReading);
  }

  /** The findings on the runs of a study, or of a selection from it. */
  List<Doubt> findings(Dataset data) {
    Set<String> selected = data.runs().stream().map(BenchRun::id).collect(Collectors.toSet());
    return checks.stream()
        .flatMap(check -> check.among(run -> selected.contains(run.id())))
        .toList();
  }

  Optional<Doubt> of(BenchRun run, Gauge gauge) {
    return first(run, finding -> !Collections.disjoint(finding.spoils(), gauge.metrics()));
  }

  /** The finding that spoils every throughput and latency of the run. */
  Optional<Doubt> ofSpeed(BenchRun run) {
    return first(run, finding -> finding.spoils().containsAll(Performance.ALL));
  }

  private Optional<Doubt> first(BenchRun run, Predicate<Doubt> spoils) {
    List<Doubt> found = byRun.get(run.id());
    return found == null ? Optional.empty() : found.stream().filter(spoils).findFirst();
  }

  boolean concernAny(List<BenchRun> runs) {
    return runs.stream().map(BenchRun::id).anyMatch(byRun::containsKey);
  }
}
