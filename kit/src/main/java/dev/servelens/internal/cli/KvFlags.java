package dev.servelens.internal.cli;

import dev.servelens.internal.kv.predict.CapacityPredictor;
import dev.servelens.internal.kv.predict.Deployment;
import dev.servelens.internal.kv.predict.Knob;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A flag of the {@code kv} command for each setting that the prediction reads. */
final class KvFlags {
  private KvFlags() {}

  static void addTo(CommandSpec command) {
    for (Knob knob : Knob.values()) {
      OptionSpec.Builder option =
          OptionSpec.builder(knob.flag())
              .type(String.class)
              .paramLabel(label(knob))
              .description(help(knob));
      List<String> choices = knob == Knob.ENGINE ? CapacityPredictor.ENGINES : knob.choices();
      if (!choices.isEmpty()) {
        option.completionCandidates(choices);
      }
      if (knob.kind() == Knob.Kind.SWITCH) {
        option.arity("0..1").fallbackValue("true");
      }
      command.addOption(option.build());
    }
  }

  /** What the command line said. */
  static Deployment read(CommandSpec command) {
    Deployment server = Deployment.NONE;
    for (Knob knob : Knob.values()) {
      String value = command.findOption(knob.flag()).getValue();
      server = value == null ? server : server.with(knob, value);
    }
    return server;
  }

  private static String label(Knob knob) {
    return switch (knob.kind()) {
      // Completion keeps one list of words for each label.
      case WORD -> knob.name().replaceFirst("^(?:KV_CACHE|MAMBA|COUNT|ENGINE)_", "");
      case SWITCH -> "BOOL";
      case COUNT, COUNT_OR_ZERO -> "N";
      case SHARE -> "SHARE";
      case AMOUNT, AMOUNTS -> "GIB";
    };
  }

  private static String help(Knob knob) {
    return switch (knob) {
      case ENGINE -> "vllm (default), sglang or llama.cpp.";
      case ENGINE_VERSION -> "vLLM's version, which decides the count rule.";
      case KV_CACHE_GIB ->
          "KV memory per rank, as the log prints it; with --pp, one for each stage: 30.1,29.4.";
      case TOKENS -> "Find the memory that this capacity needs (llama.cpp's -c).";
      case NUM_GPU_BLOCKS_OVERRIDE -> "vLLM: a fixed number of blocks, in place of memory.";
      case GPU_GIB -> "The card's memory, from which the KV memory is worked out.";
      case GPU_MEMORY_UTILIZATION -> "With --gpu-gib; SGLang's mem_fraction_static (default: 0.9).";
      case WEIGHTS_GIB -> "With --gpu-gib: the weights on one rank.";
      case OVERHEAD_GIB ->
          "With --gpu-gib: activation peak, non-torch memory and CUDA graphs, from a log.";
      case TP -> "Tensor-parallel size (default: 1).";
      case PP -> "Pipeline-parallel size (default: 1).";
      case DCP -> "vLLM: decode context-parallel size (default: 1).";
      case DP -> "SGLang: data-parallel size, with --dp-attention.";
      case DP_ATTENTION -> "SGLang: heads are divided by tp / dp.";
      case KV_CACHE_DTYPE ->
          "auto (default), fp8, fp8_ds_mla; for llama.cpp f16, q8_0, q8_0/q4_0 and the like.";
      case MAX_MODEL_LEN -> "The context length (default: the model's).";
      case MAX_NUM_BATCHED_TOKENS ->
          "The token budget, which sliding layers pay for (default: 2048).";
      case MAX_NUM_SEQS -> "llama.cpp: slots (default: 1).";
      case REQUEST_TOKENS -> "Also say how many requests of this length, prompt plus answer, fit.";
      case BLOCK_SIZE -> "Tokens in a block or page; prefer the one that the log prints.";
      case SPEC_TOKENS -> "Draft tokens of speculative decoding (default: 0).";
      case DRAFT_LAYERS -> "Attention layers that drafting adds (default: the model's MTP layers).";
      case PREFIX_CACHING -> "It matters to recurrent layers (default: false).";
      case COUNT_RULE -> "What vLLM prints for a hybrid: share (to 0.20.0) or context (default).";
      case CONCURRENT_BATCHES ->
          "vLLM after 0.25: batches in flight, by which the budget is multiplied.";
      case MAMBA_CACHE_MODE -> "vLLM: none, align or all.";
      case MAMBA_SSM_CACHE_DTYPE -> "vLLM: the recurrent state's type (default: the model's).";
      case SWA_FULL_TOKENS_RATIO -> "SGLang: the sliding pool against the full one (default: 0.8).";
      case UBATCH -> "llama.cpp: the physical batch (default: 512).";
      case KV_UNIFIED -> "llama.cpp: all slots share one cache.";
      case SWA_FULL -> "llama.cpp: sliding layers keep the whole context.";
    };
  }
}
