package dev.servelens.internal.report;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.sketch.Sketch;
import dev.servelens.internal.tables.ServerTables;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One start's samples over time, or over the log's lines where they have no time. */
final class TimeChart {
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
    Chart.Axis x =
        clock == null
            ? new Chart.Axis(Message.of("vocab.line"), Unit.COUNT)
            : clock == Moment.Clock.ELAPSED
                ? new Chart.Axis(Message.of("report.servers.elapsed"), Unit.SECONDS)
                : Chart.Axis.TIME;
    Sketch sketch = new Sketch(title, x);
    panel(sketch, Metric.OUTPUT_TPS.label(), Unit.TOKENS_PER_S, Samples.Field.OUTPUT_TPS);
    panel(
        sketch,
        Message.of("report.servers.queue"),
        Unit.COUNT,
        Samples.Field.RUNNING,
        Samples.Field.WAITING);
    panel(sketch, Message.of("table.kv_usage"), Unit.SHARE, Samples.Field.KV_USAGE);
    return sketch.chart();
  }

  private void panel(Sketch sketch, Message label, Unit unit, Samples.Field... fields) {
    sketch.panel(null, new Chart.Axis(label, unit));
    for (Samples.Field field : fields) {
      Message name = Objects.requireNonNull(ServerTables.sampleColumns().get(field)).label();
      for (double engine : engines) {
        Message own = Message.of("report.servers.engine").with("name", name).with("engine", engine);
        sketch.samples(
            engines.size() > 1 ? own : name,
            0,
            samples.size(),
            this::x,
            row -> engine(row) == engine ? samples.value(field, row) : Double.NaN);
      }
    }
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
