package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The report of Hugging Face's inference-benchmarker. Its "inter-token latency" is a TPOT. */
public final class InferenceBenchmarker implements Shape {
  private static final FieldMap STAGE =
      new FieldMap(
          """
          completed_requests = successful_requests
          failed_requests = failed_requests
          duration_s (ms) = duration_ms
          input_tokens = total_tokens_sent
          output_tokens = total_tokens
          output_tps = token_throughput_secs
          requests_per_s = request_rate
          request_rate = config.rate
          ttft_ms_* = time_to_first_token_ms
          tpot_ms_* = inter_token_latency_ms
          e2e_ms_* = e2e_latency_ms
          """);
  private static final FieldMap CONFIG =
      new FieldMap(
          """
          model = model_name | tokenizer
          input_len = prompt_options.num_tokens
          output_len = decode_options.num_tokens
          workload = profile
          """);
  // The first versions write each statistic under a key of its own.
  private static final Pattern FLAT = Pattern.compile("(?<=_ms)_(?=avg$|p\\d\\d$)");

  @Override
  public boolean recognises(Json record) {
    return record.get("results").item(0).has("executor_type", "token_throughput_secs");
  }

  @Override
  public boolean holdsMany() {
    return true;
  }

  @Override
  public void read(Json report, Results out) {
    out.format(Tool.HF_BENCHMARKER.id());
    for (Json stage : report.get("results").items()) {
      if (stage.isWhole() && !stage.get("id").text().equals("warmup")) {
        Map<String, Json> paths = new LinkedHashMap<>();
        stage
            .fields()
            .forEach((key, value) -> paths.put(FLAT.matcher(key).replaceFirst("."), value));
        RunDraft run =
            STAGE.fill(
                out.begin(Tool.HF_BENCHMARKER, stage.line()), Records.nested(stage.line(), paths));
        if (!stage.at("config", "rate").isNumber()) {
          run.positive(Setting.CONCURRENCY, stage.at("config", "max_vus"));
        }
        out.add(CONFIG.fill(run, report.get("config")));
      }
    }
  }
}
