package dev.servelens.internal.report;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Extremes;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.tables.ServerTables;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One start's samples over time, or over the log's lines where they have no time. */
final class TimeChart {
  /** Each stretch keeps its lowest and highest sample, so no peak is lost. */
  private static final int MOST_STRETCHES = 2000;

  private static final int MOST_ENGINES = 4;

  private final Samples samples;
  private final Moment.@Nullable Clock clock;
  private final List<Double> engines;

  TimeChart(Samples samples) {
    this.samples = samples;
    Moment first = samples.time(0);
    boolean timed = IntStream.range(0, samples.size()).allMatch(row -> samples.time(row) != null);
    this.clock = timed && first != null ? first.clock() : null;
    this.engines =
        IntStream.range(0, samples.size())
            .mapToDouble(this::engine)
            .distinct()
            .sorted()
            .limit(MOST_ENGINES)
            .boxed()
            .toList();
  }

  Chart titled(Message title) {
    List<Chart.Facet> facets = new ArrayList<>();
    facet(Metric.OUTPUT_TPS.label(), Unit.TOKENS_PER_S, Samples.Field.OUTPUT_TPS)
        .ifPresent(facets::add);
    facet(
            Message.of("report.servers.queue"),
            Unit.COUNT,
            Samples.Field.RUNNING,
            Samples.Field.WAITING)
        .ifPresent(facets::add);
    facet(Message.of("table.kv_usage"), Unit.SHARE, Samples.Field.KV_USAGE).ifPresent(facets::add);
    Chart.Axis x =
        clock == null
            ? new Chart.Axis(Message.of("vocab.line"), Unit.COUNT)
            : clock == Moment.Clock.ELAPSED
                ? new Chart.Axis(Message.of("report.servers.elapsed"), Unit.SECONDS)
                : Chart.Axis.TIME;
    return new Chart.Plot(title, x, facets);
  }

  private Optional<Chart.Facet> facet(Message label, Unit unit, Samples.Field... fields) {
    List<Chart.Series> lines = new ArrayList<>();
    for (Samples.Field field : fields) {
      Message name = Objects.requireNonNull(ServerTables.sampleColumns().get(field)).label();
      for (double engine : engines) {
        List<Chart.Dot> dots = dots(field, engine);
        if (!dots.isEmpty()) {
          Message own =
              Message.of("report.servers.engine").with("name", name).with("engine", engine);
          lines.add(new Chart.Series(engines.size() > 1 ? own : name, Chart.Style.LINE, dots));
        }
      }
    }
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(new Chart.Facet(null, new Chart.Axis(label, unit), lines));
  }

  private List<Chart.Dot> dots(Samples.Field field, double engine) {
    return Extremes.of(
            0,
            samples.size(),
            MOST_STRETCHES,
            row -> engine(row) == engine ? samples.value(field, row) : Double.NaN)
        .mapToObj(row -> Chart.Dot.at(x(row), samples.value(field, row)))
        .toList();
  }

  private double engine(int row) {
    double engine = samples.value(Samples.Field.ENGINE, row);
    return Double.isNaN(engine) ? 0 : engine;
  }

  private double x(int row) {
    Moment time = samples.time(row);
    if (clock == null || time == null) {
      return samples.line(row);
    }
    return clock == Moment.Clock.ELAPSED ? time.seconds() : time.millis();
  }
}
