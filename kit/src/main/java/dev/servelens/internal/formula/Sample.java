package dev.servelens.internal.formula;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.plot.PlotData;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.shape.Points;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runs or rows that a formula can be fitted to, and the notes on those that it cannot. */
final class Sample {
  /**
   * One run or row.
   *
   * @param values by the names that the formula uses
   * @param point equal for repeats, which are held out together
   */
  record Case(PlotData.Item item, Map<String, Object> values, Object point, double y) {}

  final PlotData data;
  final ModelFormula formula;
  final Map<String, Column> columns = new LinkedHashMap<>();
  final List<Case> cases = new ArrayList<>();
  final List<Message> notes = new ArrayList<>();

  Sample(PlotData data, ModelFormula formula) {
    this.data = data;
    this.formula = formula;
    Stream.concat(formula.response().names().stream(), formula.inputs().stream())
        .forEach(name -> columns.put(name, data.column(name)));
    Map<Message, Integer> left = new LinkedHashMap<>();
    for (PlotData.Item item :
        data.values(column(formula.response().names().get(0)).name(), notes)) {
      Map<String, Object> values = new HashMap<>();
      columns.forEach(
          (name, column) ->
              item.value(column.name())
                  .map(Sample::plain)
                  .ifPresent(value -> values.put(name, value)));
      Optional<Message> unfit =
          columns.keySet().stream()
              .filter(name -> !values.containsKey(name))
              .findFirst()
              .map(name -> Message.of("formula.left.missing").with("name", name))
              .or(
                  () ->
                      Optional.of(formula.response())
                          .filter(response -> !Double.isFinite(Coding.number(response, values)))
                          .or(() -> Coding.undefined(formula, values))
                          .map(
                              part ->
                                  Message.of("formula.left.undefined")
                                      .with("name", part.toString())));
      if (unfit.isPresent()) {
        left.merge(unfit.get(), 1, Integer::sum);
      } else {
        Object point = item.cell().map(Object.class::cast).orElseGet(() -> inputs(values));
        cases.add(new Case(item, values, point, Coding.number(formula.response(), values)));
      }
    }
    left.forEach((why, count) -> notes.add(why.with("count", count)));
    if (cases.isEmpty()) {
      throw new InputException(
          Message.sentences(
              Stream.concat(Stream.of(Message.of("formula.no_cases")), notes.stream()).toList()));
    }
    List<String> unnamed =
        Performance.grouped(cases, each -> inputs(each.values)).stream()
            .flatMap(
                alike ->
                    Points.differences(
                        alike.stream()
                            .flatMap(each -> each.item.cell().stream())
                            .distinct()
                            .toList())
                        .stream())
            .distinct()
            .toList();
    if (!unnamed.isEmpty()) {
      notes.add(Message.of("formula.unnamed").with("names", unnamed));
    }
  }

  /** A number in one form whatever its type, a switch, or text. */
  static Object plain(Object value) {
    if (value instanceof Moment time) {
      return time.seconds();
    }
    return value instanceof Number || value instanceof Boolean
        ? Objects.requireNonNullElse(Values.normalise(value), value)
        : Condition.texts(value).collect(Collectors.joining(", "));
  }

  Column column(String name) {
    return Objects.requireNonNull(columns.get(name));
  }

  private List<Object> inputs(Map<String, Object> values) {
    return formula.inputs().stream()
        .<Object>map(name -> Objects.requireNonNull(values.get(name)))
        .toList();
  }

  /** How many different things the formula's right side sees. */
  long distinct() {
    return cases.stream().map(each -> inputs(each.values)).distinct().count();
  }

  /** The values that a name takes, in order. */
  List<Object> levels(String name) {
    return cases.stream()
        .<Object>map(each -> Objects.requireNonNull(each.values.get(name)))
        .distinct()
        .sorted(Values::compare)
        .toList();
  }

  /** The middle value of each amount, and the commonest of each other name. */
  Map<String, Object> usual() {
    Map<String, Object> usual = new LinkedHashMap<>();
    for (String name : formula.inputs()) {
      List<Object> all =
          cases.stream()
              .<Object>map(each -> Objects.requireNonNull(each.values.get(name)))
              .sorted(Values::compare)
              .toList();
      usual.put(
          name,
          all.get(0) instanceof Number
              ? all.get(all.size() / 2)
              : Collections.max(
                      Performance.grouped(all, value -> value), Comparator.comparingInt(List::size))
                  .get(0));
    }
    return usual;
  }

  /** The column of what is predicted, which has a unit where it is one name. */
  Column target() {
    return formula.target() instanceof Expression.Named named
        ? column(named.name()).plain()
        : Column.number(
            formula.target().toString(), Message.verbatim(formula.target().toString()), Unit.NONE);
  }
}
