package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Curve;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Field;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Ladder;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Ranking;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The report's concurrency and throughput sections, and its sentences on the best configuration.
 */
public final class LoadReport {
  private static final int MOST_HEADLINES = 3;
  private static final List<String> TTFT =
      List.of("ttft_ms_p99", "ttft_ms_p95", "ttft_ms_p90", "ttft_ms", "ttft_ms_p50");
  private static final List<String> PACE =
      List.of(
          "itl_ms_p99", "tpot_ms_p99", "itl_ms_p90", "tpot_ms", "itl_ms", "e2e_ms_p99", "e2e_ms");

  private final Dataset data;

  private final List<Field> fields;

  public LoadReport(Dataset data) {
    this.data = data;
    this.fields = Evidence.of(data).fields();
  }

  public Part part() {
    if (fields.isEmpty()) {
      return Part.EMPTY;
    }
    Rows concurrency = ConcurrencyTable.of(data);
    Rows throughput = ThroughputTable.of(data);
    return new Part(
        headlines(),
        List.of(concurrencySection(concurrency), throughputSection(throughput)),
        List.of(concurrency, throughput));
  }

  /** The chart that shows the study best: throughput against load, else by configuration. */
  public Optional<Chart> chart() {
    if (fields.isEmpty()) {
      return Optional.empty();
    }
    Field main = fields.get(0);
    List<Chart> swept = LoadCharts.againstLoad(fields, main.speed());
    Optional<Chart> peaks = main.ranking().flatMap(LoadCharts::peaks);
    if (swept.isEmpty()
        || (Ladder.among(main.curves().get(0).cells()).isEmpty() && peaks.isPresent())) {
      return peaks.or(() -> LoadCharts.spread(main.first()));
    }
    return Optional.of(swept.get(0));
  }

  private Section concurrencySection(Rows rows) {
    List<Cell> cells = fields.stream().flatMap(field -> field.cells().stream()).toList();
    List<Block> blocks = new ArrayList<>();
    Stream.of(
            Optional.of(Field.speedOf(cells).measure()),
            ConcurrencyTable.firstMeasured(TTFT, cells),
            ConcurrencyTable.firstMeasured(PACE, cells))
        .flatMap(Optional::stream)
        .flatMap(measure -> LoadCharts.againstLoad(fields, Gauge.of(measure)).stream())
        .forEach(chart -> blocks.add(new Block.Picture(chart)));
    blocks.add(Block.foldedIfLong(rows));
    blocks.add(new Block.Note(Message.of("load.note.concurrency")));
    return new Section("concurrency", rows.title(), blocks);
  }

  private Section throughputSection(Rows rows) {
    List<Block> blocks = new ArrayList<>();
    fields
        .get(0)
        .ranking()
        .filter(ranking -> fields.size() == 1)
        .flatMap(LoadCharts::peaks)
        .ifPresent(chart -> blocks.add(new Block.Picture(chart)));
    blocks.add(Block.foldedIfLong(rows));
    blocks.add(new Block.Note(Message.of("load.note.throughput")));
    return new Section("throughput", rows.title(), blocks);
  }

  /** The best of the main field, what that load costs a user, and the best of the next field. */
  private List<Message> headlines() {
    List<Message> sentences = new ArrayList<>();
    for (Field field : fields) {
      Ranking ranking = field.ranking().orElse(null);
      if (ranking != null && sentences.size() < MOST_HEADLINES) {
        boolean first = sentences.isEmpty();
        Settings scope = field.among(fields);
        Message sentence = ranking.qualify(best(field, ranking));
        if (!data.wishes().targets().isEmpty() && Evidence.of(data).cells().size() > 1) {
          sentence = Message.of("load.targets_aside").with("sentence", sentence);
        }
        sentences.add(
            scope.isEmpty()
                ? sentence
                : Message.of("load.scoped").with("scope", scope).with("sentence", sentence));
        if (first) {
          price(field.curves().get(0), ranking.best()).ifPresent(sentences::add);
        }
      }
    }
    return sentences;
  }

  /** Only a configuration that is shown to be ahead of every rival is called the fastest. */
  private static Message best(Field field, Ranking ranking) {
    Cell best = ranking.best();
    int repeats = best.repeats(ranking.gauge()).size();
    List<Message> details = new ArrayList<>();
    if (!Performance.shownLoad(best.settings()).isEmpty()) {
      details.add(Performance.describeLoad(best.settings()));
    }
    details.add(Message.of(repeats > 1 ? "load.median_of" : "load.one_run").with("count", repeats));
    String alone = field.cells().size() > 1 ? "load.peak" : "load.only";
    boolean ahead = ranking.place(best.config()).equals(Optional.of(Ranking.Place.BEST));
    return Message.of(ahead ? "load.fastest" : field.curves().size() > 1 ? "load.highest" : alone)
        .with("config", best.config())
        .with("count", ranking.rivals().size() + 1)
        .with("measure", ranking.gauge().label())
        .with("value", ranking.value())
        .with("details", details);
  }

  private static Optional<Message> price(Curve curve, Cell best) {
    Optional<Cell> lowest =
        curve.lowest().filter(cell -> !cell.load().values().equals(best.load().values()));
    List<Message> clauses = new ArrayList<>();
    for (List<String> choices : List.of(List.of("user_output_tps"), TTFT, PACE)) {
      ConcurrencyTable.firstMeasured(choices, List.of(best))
          .ifPresent(
              measure -> {
                Message clause =
                    Message.of("load.figure")
                        .with("measure", measure)
                        .with("value", best.median(measure).orElseThrow());
                clauses.add(clause);
              });
    }
    if (clauses.isEmpty()) {
      return Optional.empty();
    }
    Measure speed = Measure.of(Metric.USER_OUTPUT_TPS);
    Optional<Quantity> unloaded = lowest.flatMap(cell -> cell.median(speed));
    Message sentence = Message.of("load.price").with("figures", clauses);
    return Optional.of(
        unloaded.isEmpty()
            ? sentence
            : Message.of("load.price.against")
                .with("figures", clauses)
                .with("speed", unloaded.get())
                .with("load", Performance.describeLoad(lowest.orElseThrow().settings())));
  }
}
