package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.PrintedLabel;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.WordTable;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The banners that trtllm-bench prints, read as the report that it would save. */
final class TrtllmConsole implements Printer {
  static final String OVERVIEW = "= PERFORMANCE OVERVIEW";
  static final String RATE = "Request Throughput (req/sec):";

  private static final Map<String, String> PATHS =
      WordTable.of(
          """
          engine.model model
          engine.version tensorrt_llm_version
          engine.dtype dtype
          engine.kv_cache_dtype kv_cache_dtype
          engine.quantization quantization
          engine.max_sequence_length max_sequence_length
          world_info.tp_size tp_size
          world_info.pp_size pp_size
          world_info.ep_size ep_size
          world_info.max_batch_size max_runtime_batch_size
          world_info.max_num_tokens max_runtime_tokens
          request_info.num_requests number_of_requests
          request_info.avg_num_concurrent_requests number_of_concurrent_requests
          request_info.avg_input_length average_input_length
          request_info.avg_output_length average_output_length
          performance.system_output_throughput_tok_s token_throughput total_output_throughput
          performance.system_total_throughput_tok_s total_token_throughput
          performance.request_throughput_req_s request_throughput
          performance.generation generation_token_throughput
          performance.total_latency_ms total_latency
          performance.avg_request_latency_ms average_request_latency
          performance.output_throughput_per_user_tok_s per_user_output_throughput
          streaming_metrics.avg_ttft_ms average_time_to_first_token
          streaming_metrics.avg_tpot_ms average_time_per_output_token average_inter_token_latency
          streaming_metrics.token_output_speed_tok_s per_user_output_speed
          performance.request_latency_percentiles_ms [Latency]
          streaming_metrics.ttft_percentiles [TTFT]
          streaming_metrics.tpot_percentiles [TPOT]
          streaming_metrics.gen_tps_percentiles [GTPS]
          decoding_stats.draft_acceptance_rate_percentiles [DAR]
          decoding_stats.acceptance_length_percentiles [AL] [AR]
          """);
  private static final String LATENCIES = "= LATENCY OVERVIEW";
  private static final List<String> BANNERS =
      List.of(
          "= ENGINE DETAILS",
          "= PYTORCH BACKEND",
          "= REQUEST DETAILS",
          "= WORLD + RUNTIME",
          "= THROUGHPUT OVERVIEW",
          LATENCIES,
          OVERVIEW);
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\s*+(?<tag>\\[\\w{1,8}])?(?<label>[^:]{1,80}+):\\s*+(?<value>\\S{1,300}+)\\s*+");
  private static final int LONGEST_GAP = 25;

  private final Printout out;
  private final Map<String, Json> fields = new LinkedHashMap<>();
  private final ClientCommand command = new ClientCommand("trtllm-bench ");
  private int first;
  private int last;
  private int prefix;

  TrtllmConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    String text = line.text();
    if (text.contains("trtllm-bench ")) {
      finish();
    }
    if (command.accept(line)) {
      return;
    }
    if (text.contains("= ") && BANNERS.stream().anyMatch(text::contains)) {
      // The overview of latencies completes that of the rates above it.
      open(
          line,
          text.indexOf("= "),
          !text.contains(LATENCIES) && fields.containsKey("performance.total_latency_ms"));
    } else if (text.contains(RATE)) {
      open(line, text.indexOf(RATE), fields.containsKey("performance.request_throughput_req_s"));
      entry(line.number(), ENTRY.matcher(text.substring(prefix)));
    } else if (first > 0 && line.number() > last + LONGEST_GAP) {
      finish();
    } else if (first > 0 && text.length() > prefix) {
      entry(line.number(), ENTRY.matcher(text.substring(prefix)));
    }
  }

  private void open(Line line, int column, boolean another) {
    if (another) {
      finish();
    }
    first = first > 0 ? first : line.number();
    last = line.number();
    prefix = column;
  }

  @Override
  public void finish() {
    if (fields.keySet().stream().anyMatch(path -> path.startsWith("performance."))) {
      // The early report of latencies counts only the output in its "total".
      if (fields.containsKey("performance.generation")) {
        Optional.ofNullable(fields.remove("performance.system_total_throughput_tok_s"))
            .ifPresent(rate -> fields.put("performance.system_output_throughput_tok_s", rate));
      }
      fields.put("request_info.concurrency", command.take().get("concurrency"));
      out.covering(
          first, last, results -> new TrtllmBench().read(Records.nested(first, fields), results));
    }
    fields.clear();
    first = 0;
  }

  private void entry(int line, Matcher entry) {
    if (!entry.matches()) {
      return;
    }
    String name = PrintedLabel.of(entry.group("label")).name();
    String tag = entry.group("tag");
    String path = PATHS.get(tag == null ? name : tag);
    Json value = Records.printed(line, entry.group("value"));
    if (path != null && (value.isNumber() || path.startsWith("engine."))) {
      fields.putIfAbsent(tag == null ? path : path + "." + name, value);
      last = line;
    }
  }
}
