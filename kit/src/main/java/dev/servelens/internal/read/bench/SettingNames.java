package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Map;
import java.util.Optional;

/** The names that people give to settings in metadata and in their own tables. */
public final class SettingNames {
  /** Each row is a setting, then its other names. */
  private static final Map<String, String> ALIASES =
      WordTable.of(
          """
          engine framework inference_engine serving_engine server 引擎 框架 推理框架 推理引擎
          engine_version vllm_version sglang_version framework_version server_version
          model model_name model_id 模型 模型名称
          hardware hw gpu gpu_name gpu_type gpu_model accelerator device_name 硬件 显卡 gpu型号
          workload workload_name scenario scenario_name prompt_type 场景 负载
          gpus num_gpus n_gpus ngpus gpu_count total_gpu_count total_gpus num_gpu gpu_num cards 卡数 gpu数量
          concurrency max_concurrency conc concurrent concurrent_requests concurrency_level users
          concurrency concurrent_users num_users n_users num_concurrent num_concurrent_requests clients
          concurrency num_clients streams num_streams parallel parallelism n_concurrent parallel_requests vus max_request_concurrency
          concurrency concurrent_streams simultaneous_requests
          concurrency maximum_request_concurrency number_of_concurrency 并发 并发数 并发量 并发度 最大并发数
          request_rate rate req_rate target_qps target_rps offered_rps offered_qps arrival_rate
          request_rate traffic_request_rate requested_rate 请求速率
          num_prompts prompts num_requests n_requests requests total_requests n_prompts 请求数 总请求数
          input_len input_length isl prompt_len prompt_length prompt_size in_len random_input_len
          input_len input_seq_len input_sequence_length input_size 输入长度
          output_len output_length osl out_len gen_len random_output_len max_tokens max_new_tokens
          output_len max_output_tokens output_seq_len output_sequence_length output_size 输出长度
          depth context_tokens context_depth n_depth
          max_num_seqs max_seqs 最大序列数
          max_num_batched_tokens max_batched_tokens batched_tokens token_budget
          gpu_memory_utilization gpu_mem_util gpu_memory_util gpu_mem_utilization 显存利用率
          kv_cache_dtype kv_dtype kv_cache_type kv_type
          quantization quant precision 量化 精度
          prefix_caching prefix_cache
          spec_tokens speculative_tokens mtp_tokens
          arg.dataset dataset dataset_name 数据集
          arg.repeat repeat rep repetition trial iteration iter round run_index run_idx 轮次
          """);

  private SettingNames() {}

  /** The setting that a name in lower case with underscores stands for. */
  public static Optional<String> of(String name) {
    if (Setting.isValid(name)) {
      return Optional.of(name);
    }
    return Optional.ofNullable(ALIASES.get(name)).or(() -> EngineFlags.canonical(name));
  }

  /** Sets what a field says: under its setting if it has one, else as a kept flag. */
  public static void put(RunDraft run, String name, Json value) {
    String setting = ALIASES.getOrDefault(name, name);
    switch (setting) {
      case Setting.ENGINE -> {
        run.engine(value);
        // Two builds of one engine, such as vllm and vllm-fp8, are not repeats.
        if (RunDraft.isEngine(value.text())
            && !value
                .text()
                .matches(
                    "(?i)vllm|sglang|llama[-._ ]?(?:cpp|server)|(?:trt|tensorrt)[-_ ]?(?:llm)?|ollama|lmdeploy|tgi")) {
          run.setting("arg.framework", value);
        }
      }
      case Setting.CONCURRENCY,
          Setting.REQUEST_RATE,
          Setting.NUM_PROMPTS,
          Setting.INPUT_LEN,
          Setting.OUTPUT_LEN,
          Setting.GPUS ->
          run.positive(setting, value);
      default -> {
        if (Setting.isTextual(setting) || setting.startsWith(Setting.ARG)) {
          run.setting(setting, value);
        } else {
          run.flag(null, setting, value);
        }
      }
    }
  }
}
