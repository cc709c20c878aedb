package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.MetricsDump;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Facts;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Replaces the totals of a before and an after metrics dump by their difference. */
final class DumpPairs {
  /** What a client cannot see, and a run therefore takes from the server. */
  private static final Set<Metric> OF_SERVER =
      Set.of(
          Metric.CACHE_HIT_RATE,
          Metric.SPEC_ACCEPT_RATE,
          Metric.SPEC_ACCEPT_LENGTH,
          Start.PREEMPTIONS);

  private final Map<String, List<BenchRun>> runsByFolder = new HashMap<>();
  private final Set<String> subtracted = new HashSet<>();
  private final Map<String, List<Fact>> replacements = new HashMap<>();
  private final Map<String, List<Figure>> gains = new HashMap<>();

  private DumpPairs(List<BenchRun> runs) {
    runs.forEach(
        run ->
            runsByFolder
                .computeIfAbsent(
                    FileNames.folderOf(run.origin().file()), absent -> new ArrayList<>())
                .add(run));
  }

  static List<Fact> subtract(List<Fact> facts) {
    List<SnapshotPair<MetricsDump>> pairs =
        SnapshotPair.among(Facts.of(MetricsDump.class, facts), dump -> dump.origin().file());
    if (pairs.isEmpty()) {
      return facts;
    }
    DumpPairs joined = new DumpPairs(Facts.of(BenchRun.class, facts));
    pairs.forEach(joined::subtract);
    return facts.stream().flatMap(joined::rewritten).toList();
  }

  private void subtract(SnapshotPair<MetricsDump> pair) {
    Origin before = pair.before().origin();
    Origin after = pair.after().origin();
    Optional<MetricsDump> difference = pair.after().minus(pair.before());
    if (difference.isEmpty()) {
      Message message = Message.of("gpu.restarted").with("before", before).with("after", after);
      replacements.put(
          after.file(),
          List.of(
              Doubt.of("counter_reset", Doubt.Severity.WARNING, message)
                  .advising(Message.of("gpu.restarted.advice"))
                  .at(List.of(after, before))));
      return;
    }
    List<Figure> figures =
        difference.get().figures(MetricsDump.BETWEEN_DUMPS).stream()
            .map(Figure::asDerived)
            .toList();
    String run = runOf(pair).map(BenchRun::id).orElse(null);
    subtracted.addAll(List.of(before.file(), after.file()));
    replacements.put(
        after.file(),
        figures.stream()
            .<Fact>map(figure -> new Measurement(figure, Role.RESULT, pair.after().settings(), run))
            .toList());
    if (run != null) {
      gains.put(
          run, figures.stream().filter(figure -> OF_SERVER.contains(figure.metric())).toList());
    }
  }

  /** The one run named like the pair, or alone in the folder with a pair that has no name. */
  private Optional<BenchRun> runOf(SnapshotPair<MetricsDump> pair) {
    boolean unnamed = FileNames.stemOf(pair.file()).isEmpty();
    List<BenchRun> fitting =
        runsByFolder.getOrDefault(FileNames.folderOf(pair.file()), List.of()).stream()
            .filter(run -> unnamed || FileNames.shareStem(pair.file(), run.origin().file()))
            .toList();
    return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
  }

  private Stream<Fact> rewritten(Fact fact) {
    if (fact instanceof MetricsDump) {
      return Stream.concat(
          Stream.of(fact), replacements.getOrDefault(fact.origin().file(), List.of()).stream());
    }
    if (fact instanceof Measurement total
        && total.figure().definition().equals(MetricsDump.SINCE_START)
        && subtracted.contains(fact.origin().file())) {
      return Stream.empty();
    }
    if (fact instanceof BenchRun run && gains.containsKey(run.id())) {
      Stream<Figure> more =
          gains.get(run.id()).stream().filter(figure -> run.figure(figure.metric()).isEmpty());
      return Stream.of(run.withFigures(Stream.concat(run.figures().stream(), more).toList()));
    }
    return Stream.of(fact);
  }
}
