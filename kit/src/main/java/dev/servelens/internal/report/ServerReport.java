package dev.servelens.internal.report;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.record.Extremes;
import dev.servelens.internal.record.Percentiles;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.ServerTables;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the servers logged: their starts, and throughput, queue and KV use over time. */
final class ServerReport {
  private static final int MOST_CHARTS = 3;
  private static final int FEWEST_SAMPLES = 3;
  private static final Set<String> SHOWN =
      Set.of(
          "file",
          "start",
          "config",
          "time",
          "outcome",
          "failure",
          "kv_capacity_tokens",
          "max_output_tps");

  private ServerReport() {}

  /** It has a headline only where no benchmark result speaks for the servers. */
  static Part of(Dataset data) {
    if (data.starts().stream().allMatch(Start::written)) {
      return Part.EMPTY;
    }
    List<Start> busiest = busiest(data);
    List<Block> blocks = new ArrayList<>();
    for (Start start :
        busiest.subList(0, Math.min(busiest.size(), data.runs().isEmpty() ? MOST_CHARTS : 1))) {
      blocks.add(new Block.Picture(chart(start, data)));
    }
    if (busiest.size() > blocks.size()) {
      blocks.add(
          new Block.Note(
              Message.of("report.servers.busiest")
                  .with("shown", blocks.size())
                  .with("count", busiest.size())));
    }
    Block starts =
        new Block.Tabular(ServerTables.starts(data).keep(column -> SHOWN.contains(column.name())));
    blocks.add(
        data.starts().size() <= 5
            ? starts
            : new Block.Details(
                Message.of("report.servers.all").with("count", data.starts().size()), starts));
    return new Part(
        data.runs().isEmpty() ? headlines(data, busiest) : List.of(),
        List.of(new Section("servers", Message.of("report.servers"), blocks)),
        List.of());
  }

  /** The time chart of the start with the most samples. */
  static Optional<Chart> chart(Dataset data) {
    return busiest(data).stream().findFirst().map(start -> chart(start, data));
  }

  private static List<Start> busiest(Dataset data) {
    return data.starts().stream()
        .filter(start -> start.samples().size() >= FEWEST_SAMPLES)
        .sorted(Comparator.comparingInt(start -> -start.samples().size()))
        .toList();
  }

  private static List<Message> headlines(Dataset data, List<Start> busiest) {
    List<Message> sentences = new ArrayList<>();
    Map<Samples.Field, Column> columns = ServerTables.sampleColumns();
    List<Message> peaks = new ArrayList<>();
    for (Samples.Field field :
        List.of(
            Samples.Field.OUTPUT_TPS,
            Samples.Field.RUNNING,
            Samples.Field.WAITING,
            Samples.Field.KV_USAGE)) {
      Column column = Objects.requireNonNull(columns.get(field));
      busiest.stream()
          .flatMap(start -> peak(start, field, column.unit()))
          .max(Comparator.comparingDouble(Quantity::value))
          .ifPresent(peak -> peaks.add(LooseFigures.named(column.label(), peak)));
    }
    if (!peaks.isEmpty()) {
      sentences.add(Message.of("report.servers.peaks").with("peaks", peaks));
    }
    data.starts().stream()
        .max(Comparator.comparingInt(start -> start.requests().size()))
        .flatMap(ServerReport::requestSpeed)
        .ifPresent(sentences::add);
    return sentences;
  }

  private static Optional<Message> requestSpeed(Start start) {
    double[] speeds =
        start.requests().stream()
            .mapToDouble(Request::userOutputTps)
            .filter(Double::isFinite)
            .toArray();
    if (speeds.length == 0) {
      return Optional.empty();
    }
    Quantity speed =
        new Quantity(Percentiles.median(speeds), Unit.TOKENS_PER_S, List.of(start.origin()));
    return Optional.of(
        Message.of("report.servers.requests").with("count", speeds.length).with("speed", speed));
  }

  private static Stream<Quantity> peak(Start start, Samples.Field field, Unit unit) {
    Samples samples = start.samples();
    return Extremes.highest(0, samples.size(), row -> samples.value(field, row)).stream()
        .mapToObj(
            top ->
                new Quantity(
                    samples.value(field, top),
                    unit,
                    List.of(start.origin().atLine(samples.line(top)))));
  }

  private static Chart chart(Start start, Dataset data) {
    return new TimeChart(start.samples())
        .titled(Message.of("report.servers.chart").with("config", data.configOf(start)));
  }
}
