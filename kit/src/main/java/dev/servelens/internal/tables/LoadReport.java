package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Derived;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Run;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Point;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The report's concurrency and throughput sections, and its sentences on the best configuration.
 */
public final class LoadReport {
  private static final int MOST_OPEN_ROWS = 20;
  private static final List<String> TTFT =
      List.of("ttft_ms_p99", "ttft_ms_p95", "ttft_ms_p90", "ttft_ms", "ttft_ms_p50");
  private static final List<String> PACE =
      List.of(
          "itl_ms_p99", "tpot_ms_p99", "itl_ms_p90", "tpot_ms", "itl_ms", "e2e_ms_p99", "e2e_ms");

  private static final Comparator<List<Curve>> MAIN_FIRST =
      Comparator.comparing((List<Curve> field) -> field.get(0).best(Curve.OUTPUT).isEmpty())
          .thenComparingInt(
              field -> field.get(0).runs().get(0).kind() == Run.Kind.PROSE ? 0 : -field.size())
          .thenComparingInt(field -> -field.stream().mapToInt(curve -> curve.runs().size()).sum());

  private final Dataset data;
  private final List<Curve> curves;

  /**
   * The sets that may be ranked, the one with most configurations first (of a worklog's, that with
   * most runs), and in each the fastest first.
   */
  private final List<List<Curve>> fields;

  public LoadReport(Dataset data) {
    this.data = data;
    this.curves = Curve.all(data);
    this.fields =
        Performance.grouped(ThroughputTable.ranked(curves), Curve::field).stream()
            .sorted(MAIN_FIRST)
            .toList();
  }

  /** The settings that say which field is which. */
  static List<String> telling(List<List<Curve>> fields) {
    Set<String> ofSystem = Set.of(Setting.ENGINE, Setting.MODEL, Setting.HARDWARE);
    return Settings.varying(
        fields.stream()
            .map(
                field ->
                    field
                        .get(0)
                        .settings()
                        .only(
                            name ->
                                ofSystem.contains(name)
                                    || Setting.partOf(name) == Setting.Part.WORKLOAD))
            .toList());
  }

  public Part part() {
    if (curves.isEmpty()) {
      return Part.EMPTY;
    }
    Rows concurrency = ConcurrencyTable.of(curves);
    Rows throughput = ThroughputTable.of(curves, data.wishes());
    return new Part(
        headlines(),
        List.of(concurrencySection(concurrency), throughputSection(throughput)),
        List.of(concurrency, throughput));
  }

  /** The chart that shows the study best: throughput against load, else by configuration. */
  public Optional<Chart> chart() {
    if (curves.isEmpty()) {
      return Optional.empty();
    }
    List<Curve> main = fields.get(0);
    Measure measure = ThroughputTable.leading(main).orElse(Curve.OUTPUT);
    List<Chart> swept = LoadCharts.againstLoad(fields, measure);
    boolean leaderSwept = !LoadCharts.againstLoad(List.of(main.subList(0, 1)), measure).isEmpty();
    Optional<Chart> peaks = LoadCharts.peaks(main, measure);
    if (swept.isEmpty() || (!leaderSwept && peaks.isPresent())) {
      return peaks.or(() -> LoadCharts.spread(main.get(0).first()));
    }
    return Optional.of(swept.get(0));
  }

  private Section concurrencySection(Rows rows) {
    List<Point> points = curves.stream().flatMap(curve -> curve.points().stream()).toList();
    List<Block> blocks = new ArrayList<>();
    Stream.of(
            ThroughputTable.leading(curves),
            ConcurrencyTable.firstMeasured(TTFT, points),
            ConcurrencyTable.firstMeasured(PACE, points))
        .flatMap(Optional::stream)
        .flatMap(measure -> LoadCharts.againstLoad(fields, measure).stream())
        .forEach(chart -> blocks.add(new Block.Picture(chart)));
    blocks.add(folded(rows));
    blocks.add(new Block.Note(Message.of("load.note.concurrency")));
    return new Section("concurrency", rows.title(), blocks);
  }

  private Section throughputSection(Rows rows) {
    List<Block> blocks = new ArrayList<>();
    List<Curve> main = fields.get(0);
    ThroughputTable.leading(main)
        .filter(measure -> fields.size() == 1)
        .flatMap(measure -> LoadCharts.peaks(main, measure))
        .ifPresent(chart -> blocks.add(new Block.Picture(chart)));
    blocks.add(folded(rows));
    blocks.add(new Block.Note(Message.of("load.note.throughput")));
    return new Section("throughput", rows.title(), blocks);
  }

  private static Block folded(Rows rows) {
    Block table = new Block.Tabular(rows);
    return rows.size() <= MOST_OPEN_ROWS
        ? table
        : new Block.Details(Message.of("load.all_rows").with("count", rows.size()), List.of(table));
  }

  /** The best of the main field, what that load costs a user, and the best of the next field. */
  private List<Message> headlines() {
    List<Message> sentences = new ArrayList<>();
    List<String> telling = telling(fields);
    for (List<Curve> field : fields) {
      Curve leader = field.get(0);
      Measure measure = ThroughputTable.leading(field).orElse(Curve.OUTPUT);
      Point best = leader.best(measure).orElse(null);
      if (best != null && sentences.size() < 3) {
        boolean first = sentences.isEmpty();
        Settings scope = leader.settings().only(telling::contains);
        Message sentence = best(field, best, measure);
        sentences.add(
            scope.isEmpty()
                ? sentence
                : Message.of("load.scoped").with("scope", scope).with("sentence", sentence));
        if (first) {
          price(leader, best).ifPresent(sentences::add);
        }
      }
    }
    return sentences;
  }

  private static Message best(List<Curve> field, Point best, Measure measure) {
    // A configuration that never met the winner's loads was not beaten by it.
    Set<Map<String, Object>> loads = new HashSet<>();
    field.get(0).points().forEach(point -> loads.add(point.load().values()));
    long rivals =
        field.stream()
            .filter(curve -> curve.best(measure).isPresent())
            .filter(
                curve ->
                    curve.points().stream()
                        .anyMatch(point -> loads.contains(point.load().values())))
            .count();
    int repeats = Derived.counted(best).size();
    List<Message> details = new ArrayList<>();
    if (!Performance.shownLoad(best.settings()).isEmpty()) {
      details.add(Performance.describeLoad(best.settings()));
    }
    details.add(Message.of(repeats > 1 ? "load.median_of" : "load.one_run").with("count", repeats));
    String alone = field.get(0).points().size() > 1 ? "load.peak" : "load.only";
    String key = rivals > 1 ? "load.fastest" : field.size() > 1 ? "load.highest" : alone;
    return Message.of(key)
        .with("config", best.config())
        .with("count", rivals)
        .with("measure", measure)
        .with("value", Derived.median(best, measure).orElseThrow())
        .with("details", details);
  }

  private static Optional<Message> price(Curve curve, Point best) {
    Optional<Point> lowest =
        curve.lowest().filter(point -> !point.load().values().equals(best.load().values()));
    List<Message> clauses = new ArrayList<>();
    for (List<String> choices : List.of(List.of("user_output_tps"), TTFT, PACE)) {
      ConcurrencyTable.firstMeasured(choices, List.of(best))
          .ifPresent(
              measure -> {
                Message clause =
                    Message.of("load.figure")
                        .with("measure", measure)
                        .with("value", Derived.median(best, measure).orElseThrow());
                clauses.add(clause);
              });
    }
    if (clauses.isEmpty()) {
      return Optional.empty();
    }
    Measure speed = Measure.of(Metric.USER_OUTPUT_TPS);
    Optional<Quantity> unloaded = lowest.flatMap(point -> Derived.median(point, speed));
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
