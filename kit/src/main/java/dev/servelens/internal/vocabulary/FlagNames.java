package dev.servelens.internal.vocabulary;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which flags and configuration keys are the same setting. */
public final class FlagNames {
  /** Each row is a setting, then its other names, none of which means anything else elsewhere. */
  private static final Map<String, String> SHARED =
      table(
          """
          model model_path model_tag model_id hf_repo hf
          tp tensor_parallel_size tp_size tensor_parallel tensor_parallelism num_shard
          pp pipeline_parallel_size pp_size pipeline_parallel
          dp data_parallel_size dp_size data_parallel
          ep ep_size expert_parallel_size moe_expert_parallel_size
          max_model_len max_seq_len context_length context_len session_len n_ctx_per_seq
          max_model_len n_ctx_seq n_ctx_slot
          max_num_seqs max_running_requests max_batch_size n_parallel n_slots n_seq_max np
          max_num_batched_tokens chunked_prefill_size max_num_tokens n_batch
          max_num_batched_tokens max_prefill_token_num max_batch_prefill_tokens
          gpu_memory_utilization mem_fraction_static
          block_size page_size tokens_per_block cache_block_seq_len kv_cache_config.tokens_per_block
          kv_cache_dtype cache_type_k type_k ctk kv_cache_config.dtype
          quantization quantize
          chunked_prefill enable_chunked_prefill chunked_prefill_enabled
          prefix_caching enable_prefix_caching enable_block_reuse kv_cache_config.enable_block_reuse
          spec_tokens num_speculative_tokens num_spec_tokens max_draft_len draft_max spec_draft_n_max
          spec_tokens speculative_config.num_speculative_tokens speculative_config.num_spec_tokens
          spec_tokens speculative_config.max_draft_len
          arg.speculative_model speculative_draft_model_path speculative_draft_model model_draft md
          arg.speculative_model speculative_config.model
          arg.speculative_method speculative_algorithm speculative_algo speculative_config.method
          arg.attention_backend attn_backend attention_config.backend vllm_attention_backend
          arg.moe_backend moe_runner_backend moe_config.backend kernel_config.moe_backend
          arg.cudagraph_mode compilation_config.cudagraph_mode
          arg.max_cudagraph_capture_size compilation_config.max_cudagraph_capture_size
          arg.decode_context_parallel_size dcp dcp_size
          arg.free_gpu_memory_fraction kv_cache_free_gpu_memory_fraction
          arg.free_gpu_memory_fraction kv_cache_config.free_gpu_memory_fraction
          arg.config_file config extra_llm_api_options
          arg.n_ubatch ubatch_size ub
          arg.n_gpu_layers gpu_layers ngl
          arg.n_ctx ctx_size
          arg.cache_type_v type_v ctv
          arg.flash_attn fa
          arg.n_cpu_moe ncmoe
          arg.kv_unified kvu
          """);

  private static final Map<String, String> LLAMA_CPP =
      table(
          """
          model m
          max_num_batched_tokens b batch_size
          max_num_seqs parallel
          spec_tokens draft draft_n
          arg.n_ctx c
          arg.n_threads t threads
          arg.n_threads_batch tb threads_batch
          arg.n_predict n predict
          arg.alias a
          arg.verbose v
          arg.log_verbosity lv
          arg.split_mode sm
          arg.tensor_split ts
          arg.main_gpu mg
          arg.override_tensor ot
          arg.cont_batching cb
          """);

  private static final Map<String, String> VLLM =
      table(
          """
          quantization q
          arg.enable_expert_parallel ep
          arg.compilation_config cc o
          """);

  private FlagNames() {}

  /** The flag in lower case with underscores, as in {@code max_num_seqs}. */
  public static String spelling(String flag) {
    String name = Setting.arg(flag).substring(Setting.ARG.length());
    return name.startsWith("cc.") ? "compilation_config" + name.substring("cc".length()) : name;
  }

  /** The setting for a flag in its {@link #spelling}. */
  public static String setting(@Nullable String engine, String name) {
    Map<String, String> own =
        Engines.VLLM.equals(engine)
            ? VLLM
            : Engines.LLAMA_CPP.equals(engine) || Engines.OLLAMA.equals(engine)
                ? LLAMA_CPP
                : Map.of();
    String known = own.getOrDefault(name, SHARED.get(name));
    return known != null ? known : Setting.isValid(name) ? name : Setting.ARG + name;
  }

  private static Map<String, String> table(String rows) {
    Map<String, String> table = new HashMap<>();
    for (String row : rows.split("\n")) {
      String[] names = row.split(" ");
      for (int i = 1; i < names.length; i++) {
        table.put(names[i], names[0]);
      }
    }
    return table;
  }
}
