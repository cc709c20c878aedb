package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Locale;

/** MLPerf LoadGen's summary of a test, in any scenario. A sample is a request. */
final class MlperfSummary extends PhrasePrinter {
  static final List<String> MARKERS = List.of("MLPerf Results Summary", "Min duration satisfied");

  private static final String PHRASES =
      """
      MLPerf Results Summary
      Scenario : {scenario=Offline|Server|Single ?Stream|Multi ?Stream}
      {#}th percentile latency (ns) : {target.p#}
      {#}th first token percentile latency (ns) : {first_target.p#}
      Scheduled samples per second : {scheduled_first}
      Completed samples per second : {samples}
      Samples per second : {samples}
      Completed tokens per second : {tokens}
      Tokens per second : {tokens}
      Completed tokens per second (inferred): {inferred}
      Tokens per second (inferred): {inferred}
      Result is : {verdict=(?:IN)?VALID}
      Performance constraints satisfied : {met.latency=Yes|No}
      Min duration satisfied : {met.duration=Yes|No}
      Min queries satisfied : {met.queries=Yes|No}
      Early stopping satisfied : {met.stopping=Yes|No}
      TPOT Early Stopping Result
      Additional Stats
      QPS w/ loadgen overhead : {samples_later}
      Scheduled samples per second : {scheduled}
      Completed samples per second : {samples_later}
      Min latency (ns) : {e2e.min}
      Max latency (ns) : {e2e.max}
      Mean latency (ns) : {e2e.mean}
      {#} percentile latency (ns) : {e2e.p#}
      TPS w/ loadgen overhead : {tokens_later}
      Completed tokens per second : {tokens_later}
      Min First Token latency (ns) : {ttft.min}
      Max First Token latency (ns) : {ttft.max}
      Mean First Token latency (ns) : {ttft.mean}
      {#} percentile first token latency (ns) : {ttft.p#}
      Min Time {min_word=to|per} Output Token (ns) : {tpot.min}
      Max Time {max_word=to|per} Output Token (ns) : {tpot.max}
      Mean Time {mean_word=to|per} Output Token (ns) : {tpot.mean}
      {#} percentile time to output token (ns) : {tpot.p#}
      samples_per_query : {samples_per_query}
      target_qps : {target_qps}
      target_latency (ns)
      ttft_latency (ns)
      tpot_latency (ns)
      performance_sample_count
      """;
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          arg.scenario = scenario
          requests_per_s = samples | samples_later
          output_tps = tokens | tokens_later
          x.inferred_output_tps = inferred
          x.scheduled_requests_per_s = scheduled | scheduled_first
          e2e_ms_* (ns) = e2e | target
          ttft_ms_* (ns) = ttft | first_target
          tpot_ms_* (ns) = tpot
          """);

  MlperfSummary(Printout out) {
    super(out, ToolCommand.none(), PHRASES);
  }

  @Override
  void read(Json record, Results results) {
    if (!record.has("verdict") && !record.has("scenario", "samples")) {
      return;
    }
    RunDraft run = FIELDS.fill(results.begin(Tool.MLPERF, record.line()), record);
    String scenario = record.get("scenario").text().toLowerCase(Locale.ROOT);
    if (scenario.equals("server")) {
      run.positive(Setting.REQUEST_RATE, record.get("target_qps"));
    } else if (scenario.equals("offline")) {
      run.fixed(Setting.REQUEST_RATE, Double.POSITIVE_INFINITY);
    } else if (scenario.startsWith("single")) {
      run.fixed(Setting.CONCURRENCY, 1);
    } else if (scenario.startsWith("multi")) {
      run.positive(Setting.CONCURRENCY, record.get("samples_per_query"));
    }
    if (record.get("verdict").text().equalsIgnoreCase("INVALID")) {
      List<Message> unmet =
          record.get("met").fields().entrySet().stream()
              .filter(condition -> condition.getValue().text().equalsIgnoreCase("no"))
              .map(condition -> Message.of("timer.unmet." + condition.getKey()))
              .toList();
      run.invalid(
          Message.of("timer.mlperf_invalid")
              .with("origin", run.origin(record.get("verdict")))
              .with("unmet", unmet.isEmpty() ? List.of(Message.of("timer.unmet.unknown")) : unmet));
    }
    results.add(run);
  }
}
