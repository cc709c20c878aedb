package dev.servelens.internal.kv;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a study says about its KV cache, as a part of the report or a document of its own. */
public final class KvReport {
  private static final int MOST_SENTENCES = 3;

  /** Starts with equal settings differ by about this much, so less is no news. */
  private static final double NOTABLE_CHANGE = 0.03;

  private final List<KvTables.Row> rows;
  private final List<Pool> pools;
  private final List<CapacityTrend> trends;
  private final Rows table;

  public KvReport(Dataset data) {
    rows = KvTables.rows(data);
    pools = rows.stream().map(KvTables.Row::pool).toList();
    trends = CapacityTrend.in(pools);
    table = KvTables.kv(rows);
  }

  /** The report's section; it has a headline only when the cache limits the load or moves much. */
  public Part part() {
    if (isEmpty()) {
      return Part.EMPTY;
    }
    List<Message> headlines =
        Stream.concat(
                overflow().stream(),
                moving().filter(t -> Math.abs(t.change()) >= NOTABLE_CHANGE).map(this::sentence))
            .limit(1)
            .toList();
    return new Part(
        headlines, List.of(new Section("kv", Message.of("kv.title"), blocks())), tables());
  }

  public Document document() {
    List<Block> lead = isEmpty() ? List.of(new Block.Paragraph(Message.of("kv.none"))) : blocks();
    return new Document(Message.of("kv.title"), lead, List.of(), tables());
  }

  private boolean isEmpty() {
    return pools.stream().allMatch(pool -> pool.capacity().isEmpty());
  }

  private List<Rows> tables() {
    return List.of(table, KvTables.trends(trends));
  }

  private List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Bullets(sentences()));
    for (Doubt finding : Pools.findings(pools)) {
      blocks.add(new Block.Banner(Tone.WARN, finding.message()));
      blocks.add(new Block.Note(Objects.requireNonNull(finding.advice())));
    }
    KvCharts.of(pools, trends).forEach(chart -> blocks.add(new Block.Picture(chart)));
    blocks.add(new Block.Tabular(table.titled(Message.of("kv.by_config"))));
    if (moving().findAny().isPresent()) {
      blocks.add(
          new Block.Details(
              Message.of("kv.trends.title"), new Block.Tabular(KvTables.trends(trends))));
    }
    blocks.add(new Block.Note(Message.of("kv.method")));
    return blocks;
  }

  private List<Message> sentences() {
    List<Message> sentences = new ArrayList<>();
    KvTables.Row base =
        rows.stream()
            .filter(row -> row.baseline().equals(Optional.of(row.pool())))
            .findFirst()
            .orElseThrow();
    sentences.add(holds(base));
    overflow().ifPresent(sentences::add);
    rows.stream()
        .filter(row -> row.change() >= NOTABLE_CHANGE)
        .max(Comparator.comparingDouble(KvTables.Row::change))
        .map(row -> about("kv.largest", row).with("change", row.change()))
        .ifPresent(sentences::add);
    for (String axis : CapacityTrend.AXES) {
      List<CapacityTrend> along =
          trends.stream().filter(trend -> trend.setting().equals(axis)).toList();
      if (!along.isEmpty() && along.stream().allMatch(CapacityTrend::isFlat)) {
        sentences.add(Message.of("kv.flat").with("setting", Setting.label(axis)));
      }
    }
    moving().limit(MOST_SENTENCES).map(this::sentence).forEach(sentences::add);
    return sentences;
  }

  private static Message holds(KvTables.Row row) {
    if (!Double.isNaN(row.demand().requestsFit())) {
      return fitting("kv.holds.requests", row);
    }
    Figure fit = row.pool().figure(Start.MAX_CONCURRENCY).orElse(null);
    double length = row.pool().contextLength();
    return fit != null && length > 0
        ? about("kv.holds.full_length", row).with("fit", fit.quantity()).with("length", length)
        : about("kv.holds", row);
  }

  /** The configuration whose load most exceeds its cache. */
  private Optional<Message> overflow() {
    return rows.stream()
        .filter(row -> row.demand().overflows(row.pool()))
        .min(
            Comparator.comparingDouble(
                row -> row.demand().requestsFit() / row.demand().concurrency()))
        .map(row -> fitting("kv.overflow", row).with("concurrency", row.demand().concurrency()));
  }

  /** The trends in which capacity changes, the largest change first. */
  private Stream<CapacityTrend> moving() {
    return trends.stream()
        .filter(trend -> !trend.isFlat())
        .sorted(Comparator.comparingDouble(trend -> -Math.abs(trend.change())));
  }

  private Message sentence(CapacityTrend trend) {
    List<Settings> others =
        trends.stream()
            .filter(t -> t.setting().equals(trend.setting()))
            .map(CapacityTrend::held)
            .toList();
    Settings own = trend.held().only(Settings.varying(others)::contains);
    Message sentence =
        Message.of("kv.trend")
            .with("setting", Setting.label(trend.setting()))
            .with("from", trend.valueAt(trend.first()))
            .with("to", trend.valueAt(trend.last()))
            .with("before", trend.first().capacity().orElseThrow().quantity())
            .with("after", trend.last().capacity().orElseThrow().quantity())
            .with("change", trend.change());
    if (trend.first().rule() == CountRule.CONTEXT
        && trend.setting().equals(Setting.MAX_NUM_BATCHED_TOKENS)) {
      sentence = Message.of("kv.trend.context").with("sentence", sentence);
    }
    return own.isEmpty()
        ? sentence
        : Message.of("kv.trend.within").with("held", own).with("sentence", sentence);
  }

  private static Message about(String key, KvTables.Row row) {
    return Message.of(key)
        .with("config", row.pool().config())
        .with("tokens", row.pool().capacity().orElseThrow().quantity());
  }

  private static Message fitting(String key, KvTables.Row row) {
    return about(key, row)
        .with("fit", row.demand().requestsFit())
        .with("length", Math.rint(row.demand().requestTokens()));
  }
}
