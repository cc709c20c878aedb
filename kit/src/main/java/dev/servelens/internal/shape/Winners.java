package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Selection;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps the best point of each group, as the evidence ranks them. */
public final class Winners {
  private Winners() {}

  /**
   * Workloads, and figures that are defined differently, are never ranked together, so each has a
   * best.
   *
   * @param limits such as {@code ttft_ms_p90<500}, which a point's median must meet
   */
  public static Shaped of(Dataset data, List<String> names, String metric, List<String> limits) {
    List<Variable> keys = names.stream().map(name -> Variables.present(data, name)).toList();
    Variable variable = Variables.present(data, metric);
    Gauge gauge = variable.gauge();
    if (gauge.measure().metric().direction() == Direction.NEITHER
        && !Setting.isOfLoad(variable.key())) {
      throw new InputException(Message.of("shape.no_direction").with("name", metric));
    }
    List<Target> targets = limits.stream().flatMap(limit -> targets(data, limit)).toList();
    targets.stream()
        .filter(target -> !target.isOnFailures())
        .forEach(target -> Variables.present(data, target.measure().column()));
    Map<String, Ranking> rankings = new LinkedHashMap<>();
    List<String> unmet = new ArrayList<>();
    Set<String> kept = new HashSet<>();
    for (List<Cell> group :
        keys.isEmpty() ? List.of(Evidence.of(data).cells()) : Summaries.groups(data, keys)) {
      List<Cell> measured = group.stream().filter(cell -> gauge.read(cell).isPresent()).toList();
      for (List<Cell> rivals :
          Performance.grouped(
              measured,
              cell ->
                  List.of(
                      cell.workload().values(),
                      cell.definition(gauge.measure()).equals(Figure.PHASE_ONLY)))) {
        List<Cell> within =
            rivals.stream()
                .filter(
                    cell ->
                        targets.stream()
                            .allMatch(target -> target.test(cell) == Target.Outcome.PASS))
                .toList();
        Optional<Ranking> ranking = Evidence.of(data).ranking(within, gauge);
        ranking.ifPresent(found -> kept.addAll(found.best().ids()));
        ranking
            .filter(any -> variable.figure().isPresent())
            .ifPresent(found -> rankings.put(found.best().ids().get(0), found));
        if (ranking.isEmpty()) {
          unmet.add(nameOf(rivals, keys, measured.size() > rivals.size(), data));
        }
      }
    }
    Dataset best = Selection.keeping(data, run -> kept.contains(run.id()));
    List<Message> remarks =
        unmet.isEmpty()
            ? List.of()
            : List.of(
                Message.of(limits.isEmpty() ? "shape.best.unclean" : "shape.best.none")
                    .with("limits", limits)
                    .with("groups", unmet));
    List<String> shown =
        Stream.of(
                keys.stream().map(Variable::name), Points.keys(Evidence.of(data).cells()).stream())
            .flatMap(Function.identity())
            .distinct()
            .toList();
    List<String> columns =
        Stream.concat(
                Stream.of(variable.name()),
                targets.stream().map(target -> target.measure().column()))
            .distinct()
            .toList();
    return new Shaped(
        Remarks.noting(best, Remarks.IDLE, remarks), Face.ofBest(shown, columns, rankings));
  }

  /** A limit may be on any variable; one on a metric or a score may have a unit. */
  private static Stream<Target> targets(Dataset data, String limit) {
    String name = limit.split("[<>≤≥]", -1)[0].strip();
    if (name.equals(limit.strip()) || Score.named(name, data.wishes()).isPresent()) {
      return Target.all(data.wishes().withTargets(List.of(limit))).stream();
    }
    Condition condition = Condition.parse(limit);
    return Stream.of(
        new Target(
            Variables.present(data, name).gauge(),
            condition.operator(),
            Expression.number(
                name, Objects.requireNonNullElse(Values.normalise(condition.value()), limit))));
  }

  private static String nameOf(
      List<Cell> rivals, List<Variable> keys, boolean oneWorkloadOfSeveral, Dataset data) {
    BenchRun run = rivals.get(0).runs().get(0);
    String name =
        Stream.concat(
                keys.stream().map(key -> key.spelt(run)),
                Stream.of(rivals.get(0).workload().toString()).filter(any -> oneWorkloadOfSeveral))
            .collect(Collectors.joining(", "));
    return name.isEmpty() ? data.title() : name;
  }
}
