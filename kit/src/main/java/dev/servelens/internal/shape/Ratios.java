package dev.servelens.internal.shape;

import dev.servelens.internal.compare.Comparisons;
import dev.servelens.internal.compare.Pairing;
import dev.servelens.internal.evidence.Baselined;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Selection;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Divides a metric by its value at the baseline's matching point. */
public final class Ratios {
  private Ratios() {}

  /** The name of the metric that {@link #of} adds. */
  public static String nameOf(Dataset data, String metric) {
    return Variables.present(data, metric).name().replaceFirst("^x\\.", "") + "_ratio";
  }

  /**
   * Points pair as they do in a comparison, so the ratio and its interval are the comparison's.
   *
   * @param baseline a configuration's name or conditions such as {@code concurrency=1}; empty for
   *     the study's own
   */
  public static Dataset of(Dataset data, String metric, Optional<String> baseline) {
    Variable variable = Variables.present(data, metric);
    Gauge gauge = variable.gauge();
    String name = nameOf(data, metric);
    Derivation.requireFree(data, name);
    Metric ratio =
        new Metric(
            name,
            Unit.TIMES,
            gauge.measure().metric().direction(),
            gauge.metrics(),
            Message.of("shape.ratio")
                .with("metric", gauge.label())
                .with(
                    "baseline",
                    baseline.orElseGet(() -> Comparisons.baseline(data, baseline).name())));
    Map<String, Figure> figures = new HashMap<>();
    Map<String, String> baselines = new HashMap<>();
    for (Pair pair : pairs(data, baseline)) {
      double base = gauge.read(pair.a()).map(Quantity::value).orElse(Double.NaN);
      String definition = pair.a().definition(gauge.measure());
      String own = pair.b().definition(gauge.measure());
      for (BenchRun run : pair.b().runs()) {
        gauge
            .read(run)
            .filter(
                each ->
                    base > 0 && (definition.isEmpty() || own.isEmpty() || definition.equals(own)))
            .ifPresent(
                each -> {
                  figures.put(
                      run.id(),
                      Figure.of(
                              ratio,
                              Stat.VALUE,
                              each.value() / base,
                              each.origins().stream().findFirst().orElse(run.origin()))
                          .asDerived());
                  baselines.put(run.id(), pair.a().ids().get(0));
                });
      }
    }
    List<Fact> more = new ArrayList<>(List.of(new Baselined(name, gauge, baselines)));
    List<BenchRun> alone =
        data.runs().stream()
            .filter(run -> gauge.read(run).isPresent() && !figures.containsKey(run.id()))
            .toList();
    if (!alone.isEmpty()) {
      List<String> configs =
          alone.stream().map(data::configOf).distinct().limit(Spelling.FEW).toList();
      more.add(
          Remarks.of(
                  Remarks.NOT_DERIVED,
                  Message.of("shape.unpaired")
                      .with("name", name)
                      .with("count", alone.size())
                      .with("configs", configs))
              .about(alone));
    }
    return Derivation.adding(
        data, Measure.of(ratio), run -> Optional.ofNullable(figures.get(run.id())), more);
  }

  /**
   * Refuses a change that alters the repeats of a ratio's baseline, since the ratio would go stale.
   */
  static Dataset intact(Dataset before, Dataset after) {
    for (Baselined ratio : before.facts(Baselined.class)) {
      Set<String> used = new HashSet<>(ratio.baselines().values());
      Function<Dataset, Set<List<String>>> repeats =
          data ->
              Evidence.of(data.whole()).cells().stream()
                  .filter(cell -> !Collections.disjoint(cell.ids(), used))
                  .map(cell -> Columns.ids(cell.repeats(ratio.gauge())))
                  .collect(Collectors.toSet());
      if (!repeats.apply(before).equals(repeats.apply(after))) {
        throw new InputException(Message.of("shape.stale").with("name", ratio.metric()));
      }
    }
    return after;
  }

  /** Each cell with its one baseline; a baseline's cell is its own. */
  private static List<Pair> pairs(Dataset data, Optional<String> baseline) {
    boolean named =
        baseline.isEmpty()
            || data.whole().configurations().stream()
                .anyMatch(config -> config.name().equals(baseline.get()))
            || !baseline.get().matches(".+[=<>~].*");
    List<String> conditions = named ? List.of() : Condition.split(baseline.orElseThrow());
    Dataset base =
        named
            ? Selection.keeping(
                data.whole(), new HashSet<>(Comparisons.baseline(data, baseline).runs())::contains)
            : selected(data, conditions);
    Set<String> across =
        conditions.stream()
            .map(text -> Variables.of(data).required(Condition.parse(text).name()).key())
            .collect(Collectors.toSet());
    Set<String> ids = new HashSet<>(Columns.ids(base.runs()));
    List<Cell> bases = Evidence.of(base).cells();
    List<Cell> others =
        Evidence.of(data).cells().stream().filter(cell -> !ids.containsAll(cell.ids())).toList();
    boolean oneServer =
        bases.stream().map(Cell::config).distinct().count() == 1
            && across.stream().noneMatch(key -> Setting.isValid(key) && !Setting.isOfServer(key));
    Stream<Pair> paired =
        (oneServer ? Performance.grouped(others, Cell::config) : List.of(others))
            .stream().flatMap(side -> Pairing.of(bases, side, across).stream());
    return Stream.concat(
            bases.stream().map(cell -> new Pair(cell, cell)),
            Performance.grouped(paired.toList(), Pair::b).stream()
                .filter(rivals -> rivals.size() == 1)
                .map(only -> only.get(0)))
        .toList();
  }

  /** The baseline may lie outside the selection. */
  private static Dataset selected(Dataset data, List<String> conditions) {
    Dataset within = Filters.where(data, conditions);
    Dataset base = within.runs().isEmpty() ? Filters.where(data.whole(), conditions) : within;
    Remarks.requireRuns(base);
    return base;
  }
}
