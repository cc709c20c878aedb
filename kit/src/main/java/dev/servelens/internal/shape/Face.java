package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The table that a reshaped study shows of itself. It is made anew from the runs, so it follows
 * whatever is done to them next.
 *
 * @param keys the columns that say which row is which; none for those that tell points apart
 * @param columns the figures and settings after them
 * @param grouped whether each run stands for a group, and so has a row of its own
 * @param across the key whose values are a pivot's columns
 * @param rankings by the first run of a best point, the ranking that it won
 */
public record Face(
    List<String> keys,
    List<String> columns,
    boolean grouped,
    Optional<String> across,
    Map<String, Ranking> rankings) {
  /** That of a study as it was read, which shows what it holds instead. */
  public static final Face NONE = new Face(List.of(), List.of(), false, Optional.empty(), Map.of());

  /** Whether it is {@link #NONE}. Asked at every start, which a record's equality would slow. */
  public boolean isNone() {
    return keys.isEmpty()
        && columns.isEmpty()
        && !grouped
        && across.isEmpty()
        && rankings.isEmpty();
  }

  static Face ofGroups(List<String> keys, List<String> columns) {
    return new Face(keys, columns, true, Optional.empty(), Map.of());
  }

  static Face ofBest(List<String> keys, List<String> columns, Map<String, Ranking> rankings) {
    return new Face(keys, columns, false, Optional.empty(), rankings);
  }

  /** The throughput that speaks for the study, or failing one any figure. */
  public static String leading(Dataset data) {
    Remarks.requireRuns(data);
    return Stream.concat(
            Performance.THROUGHPUTS.stream()
                .map(Measure::of)
                .filter(
                    measure ->
                        data.runs().stream().anyMatch(run -> run.figure(measure).isPresent())),
            data.runs().stream().flatMap(run -> run.figures().stream()).map(Figure::measure))
        .findFirst()
        .orElse(Performance.OUTPUT)
        .column();
  }

  /** With one more column. A pivot has room for one figure alone, so it is undone. */
  public Face showing(String column) {
    return new Face(
        keys,
        Stream.concat(columns.stream(), Stream.of(column)).distinct().toList(),
        grouped,
        Optional.empty(),
        rankings);
  }

  /** As a pivot whose columns are the values of its last key. */
  public Face pivoted() {
    return new Face(keys, columns, grouped, Optional.of(keys.get(keys.size() - 1)), rankings);
  }

  /** Following a change of a column's name. */
  public Face renaming(Dataset before, String from, String to) {
    Optional<Variable> old = Variables.of(before).find(from);
    UnaryOperator<String> change =
        name ->
            old.isPresent()
                    && Variables.of(before)
                        .find(name)
                        .map(Variable::key)
                        .equals(old.map(Variable::key))
                ? to
                : name;
    return new Face(
        keys.stream().map(change).toList(),
        columns.stream().map(change).toList(),
        grouped,
        across.map(change),
        rankings);
  }
}
