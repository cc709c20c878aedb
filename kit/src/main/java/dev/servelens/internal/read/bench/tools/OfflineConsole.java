package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** The last lines of {@code vllm bench throughput} and {@code vllm bench latency}. */
final class OfflineConsole extends PhrasePrinter {
  static final List<String> MARKERS =
      List.of(" requests/s, ", "% percentile latency: ", "Avg latency: ");

  // The first versions print one token rate, which counts the prompts too.
  private static final String PHRASES =
      """
      …Throughput: {requests} requests/s, {total} total tokens/s, {output} output tokens/s
      …Throughput: {requests} requests/s, {total} tokens/s
      Total num prompt tokens: {input_tokens}
      Total num output tokens: {output_tokens}
      …Avg latency: {e2e.mean} seconds
      {#}% percentile latency: {e2e.p#} seconds
      """;
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          requests_per_s = requests
          total_tps = total
          output_tps = output
          input_tokens = input_tokens
          output_tokens = output_tokens
          e2e_ms_* (s) = e2e
          """);
  private static final double LENGTHS_WITHIN = 0.1;

  private Json input = Json.MISSING;
  private Json output = Json.MISSING;

  OfflineConsole(Printout out) {
    super(
        out,
        new ToolCommand(
            "bench", "(?:vllm bench |benchmark_)(?:throughput|latency)(?:\\.py)?(?= ++[-\\\\])"),
        PHRASES);
  }

  @Override
  void read(Json record, Results results) {
    boolean rates = record.has("requests");
    if (!rates && !record.has("e2e")) {
      return;
    }
    Settings flags = command.flags(Engines.VLLM, results);
    if (!rates && record.get("e2e").fields().size() == 1 && flags.isEmpty()) {
      return;
    }
    RunDraft run =
        rates
            ? results.begin("vllm-throughput", Tool.VLLM_THROUGHPUT, record.line())
            : results.begin("vllm-latency", Tool.VLLM_LATENCY, record.line());
    // The rates show whether the last command's lengths still hold.
    input =
        ToolCommand.flag(flags, "arg.random_input_len", Setting.INPUT_LEN)
            .or(rates ? input : Json.MISSING);
    output =
        ToolCommand.flag(flags, "arg.random_output_len", Setting.OUTPUT_LEN)
            .or(rates ? output : Json.MISSING);
    // A dataset brings its own lengths, whatever the flags ask for.
    double asked = (input.number() + output.number()) * record.get("requests").number();
    if (!rates || Math.abs(asked / record.get("total").number() - 1) < LENGTHS_WITHIN) {
      run.positive(Setting.INPUT_LEN, input).positive(Setting.OUTPUT_LEN, output);
    }
    FIELDS
        .fill(run, record)
        .engine(ToolCommand.flag(flags, "arg.backend"))
        .fixed(Setting.ENGINE, Engines.VLLM)
        .positive(Setting.NUM_PROMPTS, ToolCommand.flag(flags, Setting.NUM_PROMPTS))
        .positive(
            Setting.CONCURRENCY, rates ? Json.MISSING : ToolCommand.flag(flags, Setting.BATCH));
    results.add(run);
    command.spent(true);
  }
}
