package dev.servelens.internal.plot;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.plot.PlotSpec.Role;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.shape.Remarks;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A plot as it is drawn: its charts, the notes under them, and the table of what they show. */
public record Plotted(Message title, List<Chart> charts, List<Message> notes, Rows table) {
  /** Chooses what the user left open, and draws. */
  public static Plotted of(PlotData data, PlotSpec asked) {
    PlotSpec.Kind kind = asked.kind().orElseGet(() -> usualKind(data, asked));
    asked.requireUsed(kind);
    return switch (kind) {
      case LINE, SCATTER, PARETO ->
          new LinePlots(new Scene(data, withAxes(data, asked, kind)), kind).plotted();
      case BAR, BOX -> new BarPlots(new Scene(data, withAxes(data, asked, kind)), kind).plotted();
      case HISTOGRAM, ECDF ->
          new SpreadPlots(new Scene(data, withValue(data, asked)), kind).plotted();
      case HEATMAP ->
          new HeatPlots(new Scene(data, asked.or(Role.FILL, () -> usual(data.usualY(), Role.FILL))))
              .plotted();
      case TIMELINE -> new TimePlots(data, asked).plotted();
    };
  }

  /** Under its own notes stand those on how its studies were reshaped. */
  public Document document(List<Dataset> studies) {
    Stream<Message> all =
        Stream.concat(
            notes.stream(), studies.stream().flatMap(data -> Remarks.withCautions(data).stream()));
    List<Block> blocks =
        Stream.<Block>concat(
                charts.stream().map(Block.Picture::new), all.distinct().map(Block.Note::new))
            .toList();
    return new Document(title, blocks, List.of(), List.of(table));
  }

  private static PlotSpec.Kind usualKind(PlotData data, PlotSpec asked) {
    if (asked.has(Role.FILL)) {
      return PlotSpec.Kind.HEATMAP;
    }
    String x = asked.one(Role.X).orElseGet(() -> usual(data.usualX(), Role.X));
    Column column = data.column(x);
    boolean measured = column.type() == Column.Type.NUMBER;
    if (!asked.has(Role.Y) && measured) {
      return PlotSpec.Kind.HISTOGRAM;
    }
    if (data instanceof TableData && column.type() == Column.Type.TIME) {
      return PlotSpec.Kind.TIMELINE;
    }
    boolean amounts =
        data.points(List.of(column.name()), data.usualY().orElse(x), new ArrayList<>()).stream()
            .flatMap(point -> point.value(column.name()).stream())
            .allMatch(Scene::isAmount);
    return !amounts
        ? PlotSpec.Kind.BAR
        : measured && data instanceof TableData ? PlotSpec.Kind.SCATTER : PlotSpec.Kind.LINE;
  }

  /** A box may stand alone, and a front is of per-user speed against throughput unless told. */
  private static PlotSpec withAxes(PlotData data, PlotSpec asked, PlotSpec.Kind kind) {
    PlotSpec spec = asked.or(Role.Y, () -> usual(data.usualY(), Role.Y));
    return kind == PlotSpec.Kind.BOX
        ? spec
        : spec.or(
            Role.X,
            () ->
                kind == PlotSpec.Kind.PARETO
                    ? Metric.USER_OUTPUT_TPS.name()
                    : kind == PlotSpec.Kind.BAR && data instanceof StudyData
                        ? "config"
                        : usual(data.usualX(), Role.X));
  }

  /** A distribution is of one column, which may be given as x or as y. */
  private static PlotSpec withValue(PlotData data, PlotSpec asked) {
    if (asked.all(Role.X).size() + asked.all(Role.Y).size() > 1) {
      throw new InputException(Message.of("plot.one_column"));
    }
    return asked
        .or(Role.X, () -> asked.one(Role.Y).orElseGet(() -> usual(data.usualY(), Role.X)))
        .with(Role.Y, List.of());
  }

  static String usual(Optional<String> name, Role role) {
    return name.orElseThrow(
        () -> new InputException(Message.of("plot.needs").with("part", role.spelt())));
  }
}
