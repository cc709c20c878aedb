package dev.servelens.internal.advise;

import dev.servelens.internal.vocabulary.Engines;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How an engine spells settings on its command line.
 *
 * @param program what starts it, up to the model
 * @param flags by setting. A switch has its flag for on, a bar, and its flag for off
 * @param port where it listens unless told otherwise
 */
record Dialect(String program, Map<String, String> flags, int port) {
  private static final String VLLM =
      """
      tp --tensor-parallel-size
      pp --pipeline-parallel-size
      dp --data-parallel-size
      max_num_seqs --max-num-seqs
      max_num_batched_tokens --max-num-batched-tokens
      gpu_memory_utilization --gpu-memory-utilization
      max_model_len --max-model-len
      block_size --block-size
      kv_cache_dtype --kv-cache-dtype
      quantization --quantization
      chunked_prefill --enable-chunked-prefill|--no-enable-chunked-prefill
      prefix_caching --enable-prefix-caching|--no-enable-prefix-caching
      num_scheduler_steps --num-scheduler-steps
      spec_tokens --speculative-config.num_speculative_tokens
      arg.speculative_method --speculative-config.method
      arg.speculative_model --speculative-config.model
      arg.enable_expert_parallel --enable-expert-parallel|
      arg.enforce_eager --enforce-eager|
      arg.trust_remote_code --trust-remote-code|
      """;

  private static final String SGLANG =
      """
      tp --tp-size
      pp --pp-size
      dp --dp-size
      ep --ep-size
      max_num_seqs --max-running-requests
      max_num_batched_tokens --chunked-prefill-size
      gpu_memory_utilization --mem-fraction-static
      max_model_len --context-length
      block_size --page-size
      kv_cache_dtype --kv-cache-dtype
      quantization --quantization
      chunked_prefill |
      prefix_caching |--disable-radix-cache
      spec_tokens --speculative-num-draft-tokens
      arg.speculative_method --speculative-algorithm
      arg.speculative_model --speculative-draft-model-path
      arg.enable_dp_attention --enable-dp-attention|
      arg.trust_remote_code --trust-remote-code|
      """;

  private static final String LLAMA_CPP =
      """
      max_num_seqs -np
      max_num_batched_tokens -b
      arg.n_ubatch -ub
      max_model_len -c
      kv_cache_dtype -ctk
      arg.cache_type_v -ctv
      arg.n_gpu_layers -ngl
      arg.flash_attn -fa
      arg.n_threads -t
      arg.n_cpu_moe --n-cpu-moe
      spec_tokens --draft-max
      arg.speculative_model -md
      """;

  private static final String TRTLLM =
      """
      tp --tp_size
      pp --pp_size
      ep --ep_size
      max_num_seqs --max_batch_size
      max_num_batched_tokens --max_num_tokens
      max_model_len --max_seq_len
      arg.free_gpu_memory_fraction --kv_cache_free_gpu_memory_fraction
      """;

  private static final String OLLAMA =
      """
      max_num_seqs OLLAMA_NUM_PARALLEL=
      max_model_len OLLAMA_CONTEXT_LENGTH=
      kv_cache_dtype OLLAMA_KV_CACHE_TYPE=
      arg.flash_attn OLLAMA_FLASH_ATTENTION=
      """;

  /** Empty for an engine whose flags are not known. */
  static Optional<Dialect> of(String engine) {
    return switch (engine) {
      case Engines.VLLM -> of("vllm serve", VLLM, 8000);
      case Engines.SGLANG -> of("python3 -m sglang.launch_server --model-path", SGLANG, 30000);
      case Engines.LLAMA_CPP -> of("llama-server -m", LLAMA_CPP, 8080);
      case Engines.TRTLLM -> of("trtllm-serve", TRTLLM, 8000);
      case Engines.OLLAMA -> of("ollama serve", OLLAMA, 11434);
      default -> Optional.empty();
    };
  }

  private static Optional<Dialect> of(String program, String table, int port) {
    Map<String, String> flags = new LinkedHashMap<>();
    table
        .lines()
        .forEach(
            row ->
                flags.put(row.substring(0, row.indexOf(' ')), row.substring(row.indexOf(' ') + 1)));
    return Optional.of(new Dialect(program, flags, port));
  }
}
