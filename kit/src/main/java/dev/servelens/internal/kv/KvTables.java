package dev.servelens.internal.kv;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code kv} table, and capacity against the settings that move it. */
public final class KvTables {
  /** What people see of the settings; a configuration's name or the full table has the rest. */
  private static final Set<String> SHOWN =
      Set.of(
          Setting.MAX_NUM_BATCHED_TOKENS,
          Setting.GPU_MEMORY_UTILIZATION,
          Setting.MAX_MODEL_LEN,
          Setting.KV_CACHE_DTYPE);

  private KvTables() {}

  /** A pool with what the study asks of it. */
  record Row(Pool pool, Demand demand, Optional<Pool> baseline) {
    double change() {
      return baseline.map(pool::changeFrom).orElse(Double.NaN);
    }
  }

  /** A row per server configuration. */
  public static Rows kv(Dataset data) {
    return kv(rows(data));
  }

  static List<Row> rows(Dataset data) {
    List<Pool> pools = Pools.of(data);
    Optional<Pool> baseline = Pools.baseline(data, pools);

    return pools.stream()
        .map(pool -> new Row(pool, Demand.on(pool, data.runs()), baseline))
        .toList();
  }

  static Rows kv(List<Row> items) {
    Rows.Builder<Row> rows =
        Rows.of("kv", Message.of("kv.title"), items)
            .add(Columns.CONFIG, row -> row.pool().config());
    List<Settings> settings = items.stream().map(row -> row.pool().settings()).toList();
    List<String> varying = Settings.varying(settings);
    for (String name : Settings.namesIn(settings)) {
      if (Setting.isCanonical(name) || varying.contains(name)) {
        boolean shown = SHOWN.contains(name) && varying.contains(name);
        rows.addSetting(Column.setting(name).asDetail(!shown), row -> row.pool().settings());
      }
    }
    addCapacity(rows);
    addDemand(rows.via(Row::demand));
    return rows.add(Column.text("outcome", "table.outcome"), row -> row.pool().outcome())
        .add(Column.text("failure", "table.kind"), row -> row.pool().failure())
        .add(Column.integer("starts", "kv.starts").asDetail(), row -> row.pool().starts().size())
        .add(Columns.RUNS, row -> Columns.ids(row.pool().runs()))
        .add(Column.text("file", "vocab.file").asDetail(), row -> origin(row).map(Origin::file))
        .add(
            Column.integer("line", "vocab.line").asDetail(),
            row -> origin(row).map(Origin::line).filter(line -> line > 0))
        .build();
  }

  static Rows trends(List<CapacityTrend> trends) {
    List<String> varying = Settings.varying(trends.stream().map(CapacityTrend::held).toList());
    return Rows.of("kv_trends", Message.of("kv.trends.title"), trends)
        .add(Column.text("setting", "table.setting"), CapacityTrend::setting)
        .add(Column.text("held", "kv.trends.held"), trend -> trend.held().only(varying::contains))
        .add(Column.integer("configs", "kv.trends.configs"), trend -> trend.pools().size())
        .add(Column.exact("from", "kv.trends.from"), trend -> trend.valueAt(trend.first()))
        .add(Column.exact("to", "kv.trends.to"), trend -> trend.valueAt(trend.last()))
        .add(tokens("capacity_from", "kv.trends.capacity_from"), t -> t.first().capacity())
        .add(tokens("capacity_to", "kv.trends.capacity_to"), t -> t.last().capacity())
        .add(
            Column.number("change", "kv.trends.change", Unit.CHANGE)
                .computedAs(new Column.Formula.Ratio("capacity_to", "capacity_from", -1)),
            CapacityTrend::change)
        .add(Column.exact("step", "kv.trends.step"), CapacityTrend::step)
        .add(tokens("tokens_per_step", "kv.trends.per_step"), t -> t.slope() * t.step())
        .add(
            Column.number("worst_residual", "kv.trends.residual", Unit.SHARE),
            CapacityTrend::worstResidual)
        .build();
  }

  private static void addCapacity(Rows.Builder<Row> rows) {
    Rows.Builder<Pool> pools = rows.via(Row::pool);
    boolean shared = pools.items().stream().anyMatch(pool -> pool.rule() == CountRule.SHARE);
    boolean hybrid = pools.items().stream().anyMatch(Pool::isHybrid);
    pools
        .add(Column.metric(Metric.KV_CAPACITY_TOKENS), Pool::capacity)
        .add(
            tokens("kv_capacity_tokens_min", "kv.least").asDetail(),
            pool -> pool.capacities().stream().findFirst())
        .add(
            tokens("kv_capacity_tokens_max", "kv.most").asDetail(),
            pool -> pool.capacities().stream().reduce((smaller, larger) -> larger))
        .add(Column.text("count_rule", "kv.count_rule").asDetail(!hybrid), Pool::rule);
    boolean alone = rows.items().size() < 2;
    rows.add(Column.number("change", "kv.change", Unit.CHANGE).asDetail(alone), Row::change)
        .add(
            Column.text("baseline", "kv.baseline").asDetail(),
            row -> row.baseline.map(Pool::config));
    pools
        .add(Column.metric(Metric.KV_CACHE_GIB), pool -> pool.figure(Metric.KV_CACHE_GIB))
        .add(Column.metric(Metric.WEIGHTS_GIB).asDetail(), pool -> pool.figure(Metric.WEIGHTS_GIB))
        .add(
            Column.number("max_concurrency", "kv.max_concurrency", Unit.NONE),
            pool -> pool.figure(Start.MAX_CONCURRENCY))
        .add(
            tokens("full_length_tokens", "kv.full_length").asDetail(!shared),
            pool -> Math.rint(pool.fullLengthTokens()));
  }

  private static void addDemand(Rows.Builder<Demand> rows) {
    rows.add(tokens("request_tokens", "kv.request_tokens"), Demand::requestTokens)
        .add(Column.integer("requests_fit", "kv.requests_fit"), Demand::requestsFit)
        .add(Column.integer("requests_fit_observed", "kv.observed_fit"), Demand::observedFit)
        .add(Column.number("peak_kv_usage", "kv.peak_use", Unit.SHARE), Demand::peakUse);
  }

  private static Optional<Origin> origin(Row row) {
    return row.pool()
        .capacity()
        .map(Figure::origin)
        .or(() -> row.pool().starts().stream().map(Start::origin).findFirst());
  }

  private static Column tokens(String name, String labelKey) {
    return Column.number(name, labelKey, Unit.TOKENS);
  }
}
