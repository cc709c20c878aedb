package dev.servelens.internal.read.bench;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** What measured a run. A tool has one id, in whatever shape its output was saved. */
public enum Tool {
  VLLM("vllm-bench", Figure.WHOLE_RUN),
  VLLM_THROUGHPUT("vllm-bench-throughput", Figure.WHOLE_RUN),
  VLLM_LATENCY("vllm-bench-latency", Figure.WHOLE_RUN),
  SGLANG("sglang-bench", Figure.WHOLE_RUN),
  SGLANG_OFFLINE("sglang-bench-offline", Figure.WHOLE_RUN),
  SGLANG_BATCH("sglang-bench-one-batch", Figure.PHASE_ONLY),
  SGLANG_BATCH_SERVER("sglang-bench-one-batch-server", Figure.PHASE_ONLY),
  SGLANG_EVAL("sglang-gsm8k", Figure.WHOLE_RUN),
  SGLANG_ANY_EVAL("sglang-run-eval", Figure.WHOLE_RUN),
  VLLM_EVAL("vllm-gsm8k", Figure.WHOLE_RUN),
  VLLM_GENERATE("vllm-generate", Figure.WHOLE_RUN),
  OLLAMA("ollama", Figure.PHASE_ONLY),
  MLX("mlx-lm", Figure.PHASE_ONLY),
  LMDEPLOY("lmdeploy-profile", Figure.WHOLE_RUN),
  TGI("tgi-benchmark", Figure.PHASE_ONLY),
  HF_BENCHMARKER("inference-benchmarker", Figure.WHOLE_RUN),
  LOCUST("locust", Figure.WHOLE_RUN),
  MLPERF("mlperf-loadgen", Figure.WHOLE_RUN),
  LLAMA_CLI("llama-cli", Figure.PHASE_ONLY),
  LLAMA_SERVER("llama-server", Figure.PHASE_ONLY),
  LLAMA_BENCH("llama-bench", Figure.PHASE_ONLY),
  LLAMA_BATCHED("llama-batched-bench", Figure.PHASE_ONLY),
  LLAMA_SWEEP("llama-sweep-bench", Figure.PHASE_ONLY),
  LLAMA_PARALLEL("llama-parallel", Figure.WHOLE_RUN),
  LLAMA_BENCHY("llama-benchy", Figure.PHASE_ONLY),
  TOOL_EVAL("tool-eval-bench", Figure.PHASE_ONLY),
  AIPERF("aiperf", Figure.WHOLE_RUN),
  GENAI_PERF("genai-perf", Figure.WHOLE_RUN),
  INFERENCEX("inferencex", Figure.WHOLE_RUN),
  GUIDELLM("guidellm", Figure.WHOLE_RUN),
  LLMPERF("llmperf", Figure.WHOLE_RUN),
  INFERENCE_PERF("inference-perf", Figure.WHOLE_RUN),
  TRTLLM("trtllm-bench", Figure.WHOLE_RUN),
  EVALSCOPE("evalscope", Figure.WHOLE_RUN),
  AISBENCH("aisbench", Figure.WHOLE_RUN),
  GENAI_BENCH("genai-bench", Figure.WHOLE_RUN),
  LLM_D("llm-d-benchmark", Figure.WHOLE_RUN),
  /** Saved answers of a server, timed by the server itself. */
  RESPONSES("responses", Figure.PHASE_ONLY),
  /** A user's own script or table, which does not say how it divides. */
  CUSTOM("custom", "");

  private final String id;
  private final String definition;

  Tool(String id, String definition) {
    this.id = id;
    this.definition = definition;
  }

  /** The tool with this id. */
  public static Optional<Tool> named(String id) {
    return Arrays.stream(values()).filter(tool -> tool.id.equalsIgnoreCase(id)).findFirst();
  }

  /** Whether its speed is only a by-product, and so stands in for no benchmark's. */
  public static boolean timesInPassing(String id) {
    return Stream.of(SGLANG_EVAL, SGLANG_ANY_EVAL, VLLM_EVAL, VLLM_GENERATE)
        .anyMatch(tool -> tool.id.equals(id));
  }

  public String id() {
    return id;
  }

  /** The {@link Figure#definition} of one of the tool's figures. */
  String definitionOf(Metric metric, Stat stat) {
    if (metric.equals(Metric.ITL_MS) && this != CUSTOM) {
      // SGLang shares the gap between two chunks among the chunk's tokens.
      return this == SGLANG || this == INFERENCE_PERF ? "per-token" : "per-chunk";
    }
    if (this == INFERENCEX && metric.equals(Metric.USER_OUTPUT_TPS) && stat.equals(Stat.MEAN)) {
      return "harmonic";
    }
    if (this == VLLM_LATENCY && metric.equals(Metric.E2E_MS)) {
      return "whole-batch";
    }
    if (metric.equals(Metric.TOTAL_TPS)) {
      // Prompt and output together always take the whole time.
      return definition.isEmpty() ? "" : Figure.WHOLE_RUN;
    }
    return metric.equals(Metric.OUTPUT_TPS) || metric.equals(Metric.INPUT_TPS) ? definition : "";
  }
}
