package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.VLLM;

import dev.servelens.internal.read.launch.EngineFlags;
import java.util.List;

/** What vLLM chose for itself: its kernels, its CUDA graphs and its scheduling. */
final class VllmChoices {
  static final String FLASH_ATTN_VERSION = "arg.flash_attn_version";

  private VllmChoices() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(
                VLLM,
                "moe-backend",
                "MoE backend",
                "backend for Unquantized MoE",
                "backend for FP8 MoE")
            .matching(
                "Using '?(?<name>[\\w -]{1,40}?)'? (?:(?:\\w{2,12} )?MoE backend|backend for \\w{2,12} MoE)")
            .sample(
                "INFO 03-09 11:18:14 [fp8.py:33] Using 'TRITON' Fp8 MoE backend out of potential backends: ['TRITON']")
            .sets(EngineFlags.MOE_BACKEND, "name"),
        Rule.of(VLLM, "attention-backend", " backend")
            .matching(
                "(?:Using (?:AttentionBackendEnum\\.)?(?<name>[A-Z][\\w-]{1,40}+(?: (?:Attention|MLA|Flash Attention|FA)){0,2}+)"
                    + "(?: attention)? backend(?:\\.?\\s*+$|\\.? \\[repeated| on V1| out of potential)"
                    + "|Overriding with (?<other>[A-Z_]{2,40}+) out of potential)")
            .sample("INFO 03-09 11:18:13 [cuda.py:32] Using Flash Attention backend on V1 engine.")
            .then(VllmChoices::attention),
        Rule.of(VLLM, "flash-attention-version", "Using FlashAttention version ")
            .matching("version (?<version>\\d)")
            .sample("INFO 03-09 11:18:13 [flash_attn.py:58] Using FlashAttention version 3")
            .setsOnce(FLASH_ATTN_VERSION, "version"),
        Rule.of(VLLM, "cuda-graph-mode", "etting cudagraph_mode", "verriding cudagraph_mode")
            .matching(
                "cudagraph_mode(?:=| (?:from \\w{1,30}+ )?to )(?:CUDAGraphMode\\.)?(?<mode>[A-Z_]{4,30}+)")
            .sample(
                "WARNING 03-09 11:18:42 [compilation.py:7] Full graphs do not suit this backend; setting cudagraph_mode=PIECEWISE")
            .sets(EngineFlags.CUDAGRAPH_MODE, "mode"),
        Rule.of(VLLM, "cuda-graphs", "Graph capturing finished")
            .sample(
                "INFO 03-09 11:18:55 [gpu_model_runner.py:31] Graph capturing finished in 12 secs, took 0.44 GiB")
            .then((hit, start) -> start.readings.setOnce(EngineFlags.CUDAGRAPH_MODE, "ON", hit)),
        Rule.of(VLLM, "async-scheduling", "Asynchronous scheduling is ")
            .matching("scheduling is (?<state>enabled|disabled)")
            .sample("INFO 03-09 11:18:05 [vllm.py:69] Asynchronous scheduling is enabled.")
            .then(
                (hit, start) ->
                    start.readings.set(
                        "async_scheduling", hit.group("state").equals("enabled"), hit)));
  }

  /** The first choice is the model's own; a later one is its draft model's. */
  private static void attention(Hit hit, StartDraft start) {
    if (start.vllm.choosesAttention()) {
      String name = hit.has("name") ? hit.group("name") : hit.group("other");
      start.readings.set(EngineFlags.ATTENTION_BACKEND, flagValue(name), hit);
    }
  }

  /** Older versions print a backend's title rather than the value that selects it. */
  private static String flagValue(String name) {
    return switch (name) {
      case "Flash Attention", "FlashAttention", "FlashAttention-2" -> "FLASH_ATTN";
      case "Triton", "Triton Attention" -> "TRITON_ATTN";
      case "FlexAttention" -> "FLEX_ATTENTION";
      case "ROCmFlashAttention" -> "ROCM_FLASH";
      default -> name;
    };
  }
}
