package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;

/** The totals of {@code llama-parallel}. All three speeds are over the whole run. */
final class LlamaParallel extends PhrasePrinter {
  static final String MARKER = "Total speed (AVG):";

  private static final String PHRASES =
      """
      …n_parallel = {clients}, n_sequences = {sequences}
      Total prompt tokens: {input_tokens}, speed: {input} t/s
      Total gen tokens: {output_tokens}, speed: {output} t/s
      Total speed (AVG): speed: {total} t/s
      """;
  private static final FieldMap FIELDS =
      new FieldMap(
          """
          input_tokens = input_tokens
          output_tokens = output_tokens
          input_tps = input
          output_tps = output
          total_tps = total
          """);

  private String last = "";

  LlamaParallel(Printout out) {
    super(out, new ToolCommand("parallel ", "(?:/|llama-)parallel(?= ++-)"), PHRASES);
  }

  @Override
  void read(Json record, Results results) {
    String totals = record.get("output_tokens").text() + " " + record.get("total").text();
    // People put the totals in front, and then paste the whole output.
    if (!record.has("output", "total") || totals.equals(last)) {
      return;
    }
    last = totals;
    Json typed = command.take();
    results.add(
        FIELDS
            .fill(results.begin(Tool.LLAMA_PARALLEL, record.line()), record)
            .fixed(Setting.ENGINE, Engines.LLAMA_CPP)
            .setting(Setting.MODEL, typed.first("m", "model"))
            .positive(
                Setting.CONCURRENCY,
                record.has("clients") ? record.get("clients") : typed.first("np", "parallel"))
            .positive(
                Setting.NUM_PROMPTS,
                record.has("clients") ? record.get("sequences") : typed.first("ns", "sequences")));
  }
}
