package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.study.Selection;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Selects and drops runs. A condition that names something which is not there says so. */
public final class Filters {
  private Filters() {}

  public static Dataset where(Dataset data, List<String> conditions) {
    return Remarks.noting(select(data, conditions), Remarks.IDLE, idle(data, conditions));
  }

  public static Dataset where(Dataset data, Predicate<RunView> wanted) {
    return Selection.keeping(data, run -> wanted.test(new RunView(data, run)));
  }

  private static Dataset select(Dataset data, List<String> conditions) {
    Dataset left = data;
    List<String> plain = new ArrayList<>();
    for (String text : conditions) {
      Condition condition = Condition.parse(text);
      if (RunFields.of(data).find(condition.name()).isPresent()) {
        plain.add(text);
      } else {
        Variable variable = Variables.of(data).required(condition.name());
        left = Selection.keeping(left, run -> condition.accepts(variable.of(run).orElse(null)));
      }
    }
    return left.where(plain);
  }

  /**
   * As {@link #idle}, of those on a setting or the configuration, which mean the same in every
   * table.
   */
  public static List<Message> idleSettings(Dataset data, List<String> conditions) {
    return idle(
        data,
        conditions.stream()
            .filter(
                text ->
                    RunFields.of(data)
                        .find(Condition.parse(text).name())
                        .filter(key -> key.equals("config") || Setting.isValid(key))
                        .isPresent())
            .toList());
  }

  /** A sentence for each name or value in the conditions that the whole study does not have. */
  public static List<Message> idle(Dataset data, List<String> conditions) {
    List<Message> remarks = new ArrayList<>();
    Dataset whole = data.whole();
    for (Condition condition : conditions.stream().map(Condition::parse).toList()) {
      Variables.of(whole)
          .find(condition.name())
          .filter(any -> !condition.value().isEmpty() && !whole.runs().isEmpty())
          .ifPresent(
              variable -> {
                List<Object> values =
                    Stream.concat(
                            whole.runs().stream().flatMap(run -> variable.of(run).stream()),
                            whole.starts().stream()
                                .flatMap(
                                    start ->
                                        Stream.ofNullable(
                                            RunFields.of(whole).value(start, variable.key()))))
                        .distinct()
                        .toList();
                if (values.isEmpty()) {
                  remarks.add(Variables.of(whole).absent(whole, condition.name()));
                } else if (variable.figure().isEmpty()) {
                  condition
                      .unmet(values)
                      .forEach(unmet -> remarks.add(noSuchValue(condition.name(), unmet, values)));
                }
              });
    }
    return remarks;
  }

  static Message noSuchValue(String name, String wanted, List<?> values) {
    List<String> nearest =
        Values.normalise(wanted) instanceof Number number
                && values.stream().allMatch(Number.class::isInstance)
            ? values.stream()
                .map(Number.class::cast)
                .sorted(
                    Comparator.comparingDouble(
                        each -> Math.abs(each.doubleValue() - number.doubleValue())))
                .limit(Spelling.FEW)
                .map(Values::text)
                .toList()
            : Spelling.nearestFew(wanted, values.stream().flatMap(Condition::texts).toList());
    return Message.of("shape.no_value")
        .with("name", name)
        .with("value", wanted)
        .with("nearest", nearest);
  }

  /**
   * The study without some of its runs, which no longer count anywhere, not even as noise.
   *
   * @param chosen a selection from it
   */
  public static Dataset drop(Dataset data, Dataset chosen, Message reason) {
    Set<String> ids = new HashSet<>(Columns.ids(chosen.runs()));
    List<Doubt> told = new ArrayList<>(Edits.newRemarks(data, chosen));
    told.add(
        ids.isEmpty()
            ? Remarks.of(Remarks.IDLE, Message.of("shape.dropped.none").with("reason", reason))
            : Remarks.of(
                    Selection.DROPPED,
                    Message.of("shape.dropped").with("count", ids.size()).with("reason", reason))
                .about(chosen.runs()));
    Dataset left =
        data.rewritten(
            fact -> Selection.outlives(fact, id -> !ids.contains(id)) ? fact : null,
            told,
            data.wishes());
    return Naming.asIn(data, left);
  }
}
