package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The tables of what servers logged: {@code starts}, {@code samples} and {@code failures}. */
public final class ServerTables {
  private ServerTables() {}

  public static Rows starts(Dataset data) {
    Rows.Builder<Start> rows =
        Rows.of("starts", Message.of("table.title.starts"), data.starts())
            .addOrigin(Start::origin)
            .add(Columns.START, Start::number)
            .add(Columns.CONFIG, data::configOf)
            .add(Columns.TIME, Start::first)
            .add(Column.text("outcome", "table.outcome"), Start::outcome)
            .add(
                Column.text("failure", "table.kind"),
                start -> Optional.ofNullable(start.failure()).map(Failure::kind))
            .addSettings(Start::settings);
    Set<Metric> metrics =
        new TreeSet<>(List.of(Metric.KV_CAPACITY_TOKENS, Metric.KV_CACHE_GIB, Metric.WEIGHTS_GIB));
    data.starts().forEach(start -> start.figures().forEach(figure -> metrics.add(figure.metric())));
    for (Metric metric : metrics) {
      rows.addUnlessTaken(
          Column.metric(metric)
              .asDetail(!metric.isCanonical() && !data.wishes().metrics().contains(metric)),
          start -> start.figure(metric));
    }
    return rows.add(Column.integer("samples", "table.samples"), start -> start.samples().size())
        .add(
            Column.number("max_output_tps", "table.max_output_tps", Unit.TOKENS_PER_S),
            start -> start.samples().max(Samples.Field.OUTPUT_TPS))
        .add(Column.integer("requests", "table.requests"), start -> start.requests().size())
        .add(Column.time("last_time", "table.last_time").asDetail(), Start::last)
        .add(Column.bool("written", "table.written").asDetail(), Start::written)
        .add(Columns.INFERRED, start -> Columns.inferred(start.settings()))
        .build();
  }

  public static Rows samples(Dataset data) {
    Rows.Builder<Sample> rows =
        Rows.of("samples", Message.of("table.title.samples"), new AllSamples(data.starts()))
            .addOrigin(
                sample ->
                    sample.start().origin().atLine(sample.start().samples().line(sample.row())))
            .add(Columns.START, sample -> sample.start().number())
            .add(Columns.TIME, sample -> sample.start().samples().time(sample.row()));
    for (Map.Entry<Samples.Field, Column> field : sampleColumns().entrySet()) {
      rows.add(
          field.getValue(), sample -> sample.start().samples().value(field.getKey(), sample.row()));
    }
    return rows.build();
  }

  /** The column of each field of a sample, in the table's order. */
  public static Map<Samples.Field, Column> sampleColumns() {
    Map<Samples.Field, Column> columns = new LinkedHashMap<>();
    columns.put(Samples.Field.OUTPUT_TPS, Column.metric(Metric.OUTPUT_TPS));
    columns.put(Samples.Field.INPUT_TPS, Column.metric(Metric.INPUT_TPS));
    columns.put(Samples.Field.RUNNING, Column.integer("running", "table.running"));
    columns.put(Samples.Field.WAITING, Column.integer("waiting", "table.waiting"));
    columns.put(Samples.Field.KV_USAGE, Column.number("kv_usage", "table.kv_usage", Unit.SHARE));
    columns.put(Samples.Field.CACHE_HIT_RATE, Column.metric(Metric.CACHE_HIT_RATE));
    columns.put(Samples.Field.SPEC_ACCEPT_RATE, Column.metric(Metric.SPEC_ACCEPT_RATE));
    columns.put(Samples.Field.SPEC_ACCEPT_LENGTH, Column.metric(Metric.SPEC_ACCEPT_LENGTH));
    columns.put(Samples.Field.ENGINE, Column.integer("dp_rank", "table.dp_rank"));
    return columns;
  }

  public static Rows failures(Dataset data) {
    List<Failed> failures = new ArrayList<>();
    for (Start start : data.starts()) {
      Failure failure = start.failure();
      if (failure != null) {
        failures.add(new Failed(failure, data.configOf(start)));
      }
    }
    return Rows.of("failures", Message.of("table.title.failures"), failures)
        .addOrigin(each -> each.failure().origin())
        .add(Columns.START, each -> each.failure().start())
        .add(Columns.CONFIG, Failed::config)
        .add(Column.text("kind", "table.kind"), each -> each.failure().kind())
        .add(Column.text("evidence", "table.evidence"), each -> each.failure().evidence())
        .add(Column.text("advice", "table.advice"), each -> each.failure().advice())
        .build();
  }

  private record Failed(Failure failure, String config) {}

  private record Sample(Start start, int row) {}

  /** The samples of all starts as one list, without an object for each. */
  private static final class AllSamples extends AbstractList<Sample> {
    private final List<Start> starts;
    private final int[] offsets;

    AllSamples(List<Start> all) {
      starts = all.stream().filter(start -> start.samples().size() > 0).toList();
      offsets = new int[starts.size() + 1];
      for (int i = 0; i < starts.size(); i++) {
        offsets[i + 1] = offsets[i] + starts.get(i).samples().size();
      }
    }

    @Override
    public Sample get(int index) {
      int found = Arrays.binarySearch(offsets, index);
      int start = found >= 0 ? found : -found - 2;
      return new Sample(starts.get(start), index - offsets[start]);
    }

    @Override
    public int size() {
      return offsets[starts.size()];
    }
  }
}
