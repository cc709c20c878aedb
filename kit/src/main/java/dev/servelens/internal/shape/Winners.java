package dev.servelens.internal.shape;

import java.util.ArrayList;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.evidence.Cell;
import java.util.stream.Collectors;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.record.Figure;
import java.util.function.Function;
import dev.servelens.internal.evidence.Gauge;
import java.util.HashSet;
import dev.servelens.internal.record.InputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import dev.servelens.internal.vocabulary.Message;
import java.util.Optional;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.study.Selection;
import java.util.Set;
import dev.servelens.internal.vocabulary.Setting;
import java.util.stream.Stream;
import dev.servelens.internal.evidence.Target;
/** Keeps the best point of each group, as the evidence ranks them. */
public final class Winners {
  private Winners() {}

  /**
   * Workloads, and figures that are defined differently, are never ranked together, so each has a best.
   *
   * @param limits such as {@code ttft_ms_p90<500}, which a point's median must meet
   */
  public static Shaped of(Dataset data, List<String> names, String metric, List<String> limits) {
    List<Variable> keys = names.stream().map(name -> Variables.present(data, name)).toList();
    Variable variable = Variables.present(data, metric);
    Gauge gauge = variable.gauge();
    if (gauge.measure().metric().direction() == Direction.NEITHER && !Setting.isOfLoad(variable.key())) {
      throw new InputException(Message.of("shape.no_direction").with("name", metric));
    }
    List<Target> targets = limits.isEmpty() ? List.of() : Target.all(data.wishes().withTargets(limits));
    targets.stream().filter(target -> !target.isOnFailures()).forEach(target -> Variables.present(data, target.measure().column()));
    Map<String, Ranking> rankings = new LinkedHashMap<>();
    List<String> unmet = new ArrayList<>();
    Set<String> kept = new HashSet<>();
    for (List<Cell> group : keys.isEmpty() ? List.of(Evidence.of(data).cells()) : Summaries.groups(data, keys)) {
      List<Cell> measured = group.stream().filter(cell -> gauge.read(cell).isPresent()).toList();
      for (List<Cell> rivals : Performance.grouped(measured, cell -> List.of(cell.workload().values(), cell.definition(gauge.measure()).equals(Figure.PHASE_ONLY)))) {
        List<Cell> within = rivals.stream().filter(cell -> targets.stream().allMatch(target -> target.test(cell) == Target.Outcome.PASS)).toList();
        Optional<Ranking> ranking = Evidence.of(data).ranking(within, gauge);
        ranking.ifPresent(found -> kept.addAll(found.best().ids()));
        ranking.filter(any -> variable.figure().isPresent()).ifPresent(found -> rankings.put(found.best().ids().get(0), found));
        if (ranking.isEmpty()) {
          unmet.add(nameOf(rivals, keys, measured.size() > rivals.size(), data));
        }
      }
    }
    Dataset best = Selection.keeping(data, run -> kept.contains(run.id()));
    List<Message> remarks = unmet.isEmpty() ? List.of() : List.of(Message.of(limits.isEmpty() ? "shape.best.unclean" : "shape.best.none").with("limits", limits).with("groups", unmet));
    List<String> shown = Stream.of(keys.stream().map(Variable::name), Points.keys(Evidence.of(data).cells()).stream()).flatMap(Function.identity()).distinct().toList();
    List<String> columns = Stream.concat(Stream.of(variable.name()), targets.stream().map(target -> target.measure().column())).distinct().toList();
    return new Shaped(Remarks.noting(best, Remarks.IDLE, remarks), Face.ofBest(shown, columns, rankings));
  }

  private static String nameOf(List<Cell> rivals, List<Variable> keys, boolean oneWorkloadOfSeveral, Dataset data) {
    BenchRun run = rivals.get(0).runs().get(0);
    String name =
        Stream.concat(
                keys.stream().map(key -> key.name() + "=" + Condition.texts(key.of(run).orElse("?")).collect(Collectors.joining())),
                Stream.of(rivals.get(0).workload().toString()).filter(any -> oneWorkloadOfSeveral))
            .collect(Collectors.joining(", "));
    return name.isEmpty() ? data.title() : name;
  }
}
