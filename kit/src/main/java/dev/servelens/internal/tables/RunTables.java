package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of what benchmarks measured: {@code runs}, {@code measurements} and {@code requests}.
 */
public final class RunTables {
  /** The columns of {@code runs} that are no setting and no metric. */
  public static final Set<String> FIXED =
      Stream.concat(
              RunFields.OF_RUNS.stream(), Stream.of("inferred", "kind", "began", "ended", "copies"))
          .collect(Collectors.toUnmodifiableSet());

  private static final Set<String> SHOWN =
      Set.of(
          "output_tps",
          "user_output_tps",
          "input_tps",
          "total_tps",
          "requests_per_s",
          "ttft_ms",
          "ttft_ms_p50",
          "ttft_ms_p90",
          "ttft_ms_p99",
          "tpot_ms",
          "itl_ms_p99",
          "e2e_ms",
          "failed_requests",
          "cache_hit_rate",
          "spec_accept_length",
          "score");

  private RunTables() {}

  public static Rows runs(Dataset data) {
    Rows.Builder<BenchRun> rows =
        Rows.of("runs", Message.of("table.title.runs"), data.runs())
            .add(Columns.RUN, BenchRun::id)
            .add(Columns.CONFIG, data::configOf)
            .add(Column.text("label", "table.label"), BenchRun::label)
            .add(Columns.TOOL, BenchRun::tool)
            .add(Columns.TIME.asDetail(), BenchRun::time)
            .add(Columns.STATUS, BenchRun::status)
            .add(
                Column.text("server_file", "table.server_file").asDetail(),
                run -> link(run).map(BenchRun.Link::file))
            .add(Columns.START.asDetail(), run -> link(run).map(BenchRun.Link::start))
            .add(
                Column.text("linked_by", "table.linked_by"),
                run -> link(run).map(BenchRun.Link::by))
            .addSettings(BenchRun::settings);
    Set<Measure> measures = new HashSet<>();
    data.runs().forEach(run -> run.figures().forEach(figure -> measures.add(figure.measure())));
    boolean few = measures.size() <= SHOWN.size() / 2;
    // One file's "foo_max" and the maximum of another's "foo" are one column.
    for (List<Measure> alike : Performance.grouped(new TreeSet<>(measures), Measure::column)) {
      Measure measure = alike.get(0);
      rows.add(
          Column.measure(measure)
              .asDetail(
                  !few
                      && !SHOWN.contains(measure.column())
                      && !data.wishes().metrics().contains(measure.metric())),
          run -> alike.stream().flatMap(each -> run.figure(each).stream()).findFirst());
    }
    return rows.add(Columns.INFERRED, run -> Columns.inferred(run.settings()))
        .add(
            Column.text("kind", "table.record_kind").asDetail(),
            run -> run.kind().name().toLowerCase(Locale.ROOT))
        .add(Column.time("began", "table.began").asDetail(), BenchRun::began)
        .add(Column.time("ended", "table.ended").asDetail(), BenchRun::ended)
        .add(Column.text("copies", "table.copies").asDetail(), BenchRun::copies)
        .addOrigin(BenchRun::origin)
        .build();
  }

  /** Every figure of a result file, and each written figure of a worklog or metrics dump. */
  private static List<Measurement> figures(Dataset data, Function<BenchRun, Settings> settings) {
    List<Measurement> figures = new ArrayList<>();
    // A result that took a figure from a worklog's copy of it would list that figure again.
    Set<Origin> written = new HashSet<>();
    data.facts(Measurement.class).forEach(each -> written.add(each.origin()));
    for (Fact fact : data.facts()) {
      if (fact instanceof Measurement measurement) {
        figures.add(measurement);
      } else if (fact instanceof BenchRun run && !run.isWritten()) {
        run.figures().stream()
            .filter(figure -> figure.origin().column() == 0 || !written.contains(figure.origin()))
            .forEach(
                figure ->
                    figures.add(
                        new Measurement(figure, Role.RESULT, settings.apply(run), run.id())));
      }
    }
    return figures;
  }

  public static Rows measurements(Dataset data) {
    return measurements(figures(data, BenchRun::settings));
  }

  /** For where the {@code runs} table stands beside it: a run's settings are not repeated. */
  public static Rows measurementsBesideRuns(Dataset data) {
    return measurements(figures(data, run -> Settings.EMPTY));
  }

  public static Rows measurements(List<Measurement> figures) {
    return Rows.of("measurements", Message.of("table.title.measurements"), figures)
        .add(Columns.RUN, Measurement::run)
        .add(Column.text("metric", "table.metric"), each -> each.figure().metric().name())
        .add(Column.text("stat", "table.stat"), each -> each.figure().stat().name())
        .add(Column.number("value", "table.value", Unit.NONE), Measurement::figure)
        .add(Column.text("role", "table.role"), Measurement::role)
        .add(Columns.DEFINITION, each -> each.figure().definition())
        .add(Column.bool("derived", "table.derived").asDetail(), each -> each.figure().derived())
        .addSettings(Measurement::settings)
        .addOrigin(Measurement::origin)
        .add(
            Column.integer("column", "table.column"),
            each -> each.origin().column() > 0 ? Integer.valueOf(each.origin().column()) : null)
        .build();
  }

  public static Rows requests(Dataset data) {
    List<Timed> requests = new ArrayList<>();
    for (Fact fact : data.facts()) {
      if (fact instanceof BenchRun run) {
        run.requests().forEach(request -> requests.add(new Timed(request, run.id(), null)));
      } else if (fact instanceof Start start) {
        start.requests().forEach(request -> requests.add(new Timed(request, null, start.number())));
      }
    }
    return Rows.of("requests", Message.of("table.title.requests"), requests)
        .add(Columns.RUN, Timed::run)
        .add(Columns.START, Timed::start)
        .add(Column.metric(Metric.INPUT_TOKENS), each -> each.request().inputTokens())
        .add(Column.metric(Metric.OUTPUT_TOKENS), each -> each.request().outputTokens())
        .add(Column.metric(Metric.CACHED_TOKENS), each -> each.request().cachedTokens())
        .add(Column.metric(Metric.TTFT_MS), each -> each.request().ttftMs())
        .add(Column.metric(Metric.TPOT_MS), each -> each.request().tpotMs())
        .add(Column.metric(Metric.E2E_MS), each -> each.request().e2eMs())
        .add(Column.metric(Metric.USER_OUTPUT_TPS), each -> each.request().userOutputTps())
        .add(
            Column.text("finish_reason", "table.finish_reason"),
            each -> each.request().finishReason())
        .add(
            Columns.STATUS,
            each -> each.request().failed() ? BenchRun.Status.FAILED : BenchRun.Status.OK)
        .addOrigin(each -> each.request().origin())
        .build();
  }

  private static Optional<BenchRun.Link> link(BenchRun run) {
    return Optional.ofNullable(run.link());
  }

  private record Timed(Request request, @Nullable String run, @Nullable Integer start) {}
}
