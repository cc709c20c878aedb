package dev.servelens.internal.fit;

import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.record.Finding;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** Sorts a study's runs into sweeps, leaving out what is not to be trusted. */
public final class Sweeps {
  /** Reasons to leave a run out, beside the codes of findings. */
  public static final String PARTLY_FAILED = "partly_failed";

  public static final String NOT_ABOVE_ZERO = "not_above_zero";

  private final Dataset data;
  private final boolean speculates;
  private final Map<String, List<Finding>> spoilers = new HashMap<>();
  private final Map<Scope, Map<Inputs, List<Run>>> groups = new LinkedHashMap<>();

  /** The findings keep runs out, each only from the metrics that it spoils. */
  public Sweeps(Dataset data, List<Finding> findings) {
    this.data = data;
    speculates = data.runs().stream().anyMatch(run -> run.settings().has(Setting.SPEC_TOKENS));
    for (Finding finding : findings) {
      if (!finding.spoils().isEmpty()) {
        finding
            .runs()
            .forEach(run -> spoilers.computeIfAbsent(run, id -> new ArrayList<>()).add(finding));
      }
    }
    for (Point point : data.points()) {
      Inputs settings = new Inputs(point.settings().values());
      for (Run run : point.runs()) {
        groups
            .computeIfAbsent(Scope.of(run), scope -> new LinkedHashMap<>())
            .computeIfAbsent(settings, key -> new ArrayList<>())
            .add(run);
      }
    }
  }

  public Dataset data() {
    return data;
  }

  /**
   * A sweep for each scope that has the measure: result files before worklogs, those that tune a
   * server before those that only load it, then the largest first.
   */
  public List<Sweep> of(Measure measure) {
    return groups.keySet().stream()
        .flatMap(scope -> of(scope, measure).stream())
        .sorted(
            Comparator.comparing((Sweep sweep) -> !sweep.scope().source().isEmpty())
                .thenComparing(sweep -> !tunesServer(sweep))
                .thenComparing(sweep -> -sweep.observations().size()))
        .toList();
  }

  private static boolean tunesServer(Sweep sweep) {
    return sweep.factors().stream().anyMatch(Axis::isServerSetting);
  }

  public Optional<Sweep> of(Scope scope, Measure measure) {
    List<Observation> observations = new ArrayList<>();
    groups
        .getOrDefault(scope, Map.of())
        .forEach(
            (settings, repeats) -> {
              List<Run> usable = repeats.stream().filter(run -> isUsable(run, measure)).toList();
              if (!usable.isEmpty()) {
                List<Quantity> figures =
                    usable.stream().map(run -> Derived.of(run, measure).orElseThrow()).toList();
                observations.add(
                    Observation.of(
                        withFacts(settings, usable),
                        data.configOf(usable.get(0)),
                        usable,
                        figures));
              }
            });
    return observations.isEmpty()
        ? Optional.empty()
        : Optional.of(new Sweep(scope, measure, observations));
  }

  /** Every run of the scope, failed ones too. */
  public List<Run> runsOf(Scope scope) {
    return groups.getOrDefault(scope, Map.of()).values().stream().flatMap(List::stream).toList();
  }

  /** The measures that any run has. */
  public Set<Measure> measures() {
    Set<Measure> measures = new TreeSet<>();
    data.runs().forEach(run -> run.figures().forEach(figure -> measures.add(figure.measure())));
    return measures;
  }

  /** How many runs have the measure but stay out of its sweep, by the code of the reason. */
  public Map<String, Integer> leftOut(Scope scope, Measure measure) {
    Map<String, Integer> counts = new TreeMap<>();
    for (Run run : runsOf(scope)) {
      if (Derived.of(run, measure).isPresent()) {
        objection(run, measure).ifPresent(code -> counts.merge(code, 1, Integer::sum));
      }
    }
    return counts;
  }

  private boolean isUsable(Run run, Measure measure) {
    return Derived.of(run, measure).isPresent() && objection(run, measure).isEmpty();
  }

  /**
   * The code of the finding that makes the run's figure untrustworthy. A rate that is worked out
   * shares the fate of the throughput.
   */
  public Optional<String> spoiler(Run run, Measure measure) {
    Metric metric = measure.metric();
    Metric judged =
        !metric.isCanonical() && metric.unit() == Unit.TOKENS_PER_S ? Metric.OUTPUT_TPS : metric;
    for (Finding finding : spoilers.getOrDefault(run.id(), List.of())) {
      if (finding.spoils().contains(judged)) {
        return Optional.of(finding.code());
      }
    }
    return Optional.empty();
  }

  private Optional<String> objection(Run run, Measure measure) {
    Optional<String> spoiler = spoiler(run, measure);
    if (spoiler.isPresent()) {
      return spoiler;
    }
    if (run.status() != Run.Status.OK) {
      return Optional.of(PARTLY_FAILED);
    }
    return Derived.of(run, measure).orElseThrow().value() > 0
        ? Optional.empty()
        : Optional.of(NOT_ABOVE_ZERO);
  }

  private Inputs withFacts(Inputs settings, List<Run> runs) {
    Map<String, Object> values = new LinkedHashMap<>(settings.values());
    if (speculates && runs.get(0).link() != null) {
      values.putIfAbsent(Setting.SPEC_TOKENS, 0L);
    }
    putMedian(
        values,
        Setting.NUM_PROMPTS,
        runs,
        run -> run.settings().number(Setting.NUM_PROMPTS).orElse(Double.NaN));
    putMedian(values, Inputs.KV_CAPACITY, runs, this::kvCapacity);
    putMedian(values, Inputs.MEAN_INPUT, runs, run -> Derived.perRequest(run, Metric.INPUT_TOKENS));
    putMedian(
        values, Inputs.MEAN_OUTPUT, runs, run -> Derived.perRequest(run, Metric.OUTPUT_TOKENS));
    return new Inputs(values);
  }

  private double kvCapacity(Run run) {
    OptionalDouble logged =
        data.startOf(run)
            .map(start -> start.value(Metric.KV_CAPACITY_TOKENS))
            .orElse(OptionalDouble.empty());
    return logged.orElse(run.value(Metric.KV_CAPACITY_TOKENS).orElse(Double.NaN));
  }

  private static void putMedian(
      Map<String, Object> values, String name, List<Run> runs, ToDoubleFunction<Run> fact) {
    double[] known =
        runs.stream()
            .mapToDouble(fact)
            .filter(value -> value > 0 && Double.isFinite(value))
            .toArray();
    if (known.length > 0) {
      values.put(name, Math.round(Percentiles.median(known)));
    }
  }
}
