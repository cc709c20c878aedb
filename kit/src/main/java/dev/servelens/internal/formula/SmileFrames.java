package dev.servelens.internal.formula;

import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.plot.PlotData;
import dev.servelens.internal.plot.StudyData;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.shape.Expression;
import dev.servelens.internal.shape.Face;
import dev.servelens.internal.shape.Points;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import smile.data.DataFrame;
import smile.data.measure.NominalScale;
import smile.data.type.DataTypes;
import smile.data.type.StructField;
import smile.data.vector.BaseVector;
import smile.data.vector.DoubleVector;
import smile.data.vector.IntVector;

/** A study's runs as a data frame that Smile's models take as it is. */
public final class SmileFrames {
  private SmileFrames() {}

  /**
   * A row per run that counts for the first column and has every column. Text becomes a nominal
   * scale.
   *
   * @param asked names or arithmetic on them; none for the leading throughput and the settings that
   *     tell points apart
   * @param notes takes a sentence on each kind of run that is left out
   */
  public static DataFrame of(Dataset data, List<String> asked, List<Message> notes) {
    PlotData runs = new StudyData(data, Face.NONE);
    List<String> names =
        asked.isEmpty()
            ? Stream.concat(
                    Stream.of(Face.leading(data)),
                    Points.differences(Evidence.of(data).cells()).stream())
                .toList()
            : asked.stream().distinct().toList();
    List<Expression> columns =
        names.stream()
            .map(name -> runs.knows(name) ? new Expression.Named(name) : Expression.parse(name))
            .toList();
    List<String> used =
        columns.stream().flatMap(column -> column.names().stream()).distinct().toList();
    used.forEach(runs::column);
    List<List<Object>> rows = new ArrayList<>();
    List<PlotData.Item> items =
        runs.values(used.stream().findFirst().orElseGet(() -> Face.leading(data)), notes);
    for (PlotData.Item item : items) {
      List<Object> row = columns.stream().flatMap(column -> value(column, item).stream()).toList();
      if (row.size() == columns.size()) {
        rows.add(row);
      }
    }
    if (rows.isEmpty()) {
      throw new InputException(Message.of("plot.nothing").with("names", names));
    }
    if (rows.size() < items.size()) {
      notes.add(Message.of("formula.left.incomplete").with("count", items.size() - rows.size()));
    }
    return DataFrame.of(
        IntStream.range(0, names.size())
            .mapToObj(i -> vector(names.get(i), rows.stream().map(row -> row.get(i)).toList()))
            .toArray(BaseVector<?, ?, ?>[]::new));
  }

  private static Optional<Object> value(Expression column, PlotData.Item item) {
    Optional<Object> value =
        column instanceof Expression.Named named
            ? item.value(named.name()).map(Sample::plain)
            : Optional.of(column.value(item::number));
    return value.filter(
        each -> !(each instanceof Number number) || Double.isFinite(number.doubleValue()));
  }

  private static BaseVector<?, ?, ?> vector(String name, List<Object> values) {
    if (values.stream().noneMatch(String.class::isInstance)) {
      return DoubleVector.of(
          name, values.stream().mapToDouble(value -> Expression.number(name, value)).toArray());
    }
    List<String> levels = values.stream().map(Values::text).distinct().sorted().toList();
    return IntVector.of(
        new StructField(name, DataTypes.IntegerType, new NominalScale(levels)),
        values.stream()
            .mapToInt(value -> Collections.binarySearch(levels, Values.text(value)))
            .toArray());
  }
}
