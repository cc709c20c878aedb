package dev.servelens.internal.vocabulary;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What a column's name says by itself. A name with a word that is not known here says nothing. */
public final class Vocabulary {
  /** Each row is a metric or an open question, then the {@link Header#key}s that stand for it. */
  private static final Map<String, String> MEASURED =
      WordTable.of(
          """
          ttft_ms ttft latency_ttft request_ttft
          tpot_ms tpot latency_tpot
          itl_ms itl itl_latency chunk_itl chunk_inter_latency
          e2e_ms e2e latency e2e_latency latency_request latency_total e2e_time e2e_latency_request request_time latency_user
          duration_s duration duration_time duration_total
          requests_per_s request_throughput request_rps_throughput rps_throughput qps_throughput request_rps
          requests_per_s rpm aggregate_rps aggregate_request_throughput
          completed_requests completed completed_request success request_success completed_total
          failed_requests failed failed_request failed_total
          input_tokens input_token_total
          output_tokens output_token_total
          cached_tokens cached_token cached_token_total cached_input_token
          success_rate rate_success ratio_success
          x.error_rate failed_rate
          cache_hit_rate cache_hit_rate cache_hit_prefix_rate hit_prefix_rate cache_hit cache_hit_ratio hit_prefix
          spec_accept_rate accept_rate accept_rate_spec accept_draft_rate accept_mtp_rate accept_decode_rate_spec
          spec_accept_rate accept_rate_server_spec accept
          spec_accept_length accept_length accept_length_spec accept_decode_length_spec accept_length_server_spec
          kv_capacity_tokens cache_kv_token capacity_kv_token capacity_kv kv_token
          kv_cache_gib cache_kv cache_kv_memory
          vram_gib vram gpu_memory gpu_memory_used used_vram usage_vram peak_vram gpu_memory_peak
          vram_gib memory_used gpu_memory_usage
          gpu_util gpu_util
          gpu_power_w gpu_power power draw_power
          gpu_temp_c gpu_temp gpu_temperature c_gpu_temp
          throughput throughput aggregate_throughput
          qps qps rps
          input input_token input
          output output_token output
          x.input_len input_length input_length_seq input_token_user
          x.output_len length_output length_output_seq output_token_user
          """);

  /** The same for rates of tokens, by the words that are left without those for the rate. */
  private static final Map<String, String> RATES =
      WordTable.of(
          """
          token_rate - output
          decode_rate decode decode_output
          output_tps aggregate aggregate_output output_total aggregate_decode decode_total
          output_tps aggregate_output_total output_server
          total_tps total aggregate_total input_output
          input_tps input aggregate_input input_total input_processing eval_input
          user_output_tps user request output_user output_request decode_user decode_request
          """);

  private static final Map<String, String> ROLES =
      WordTable.of(
          """
          LABEL label name config configuration config_name config_id experiment experiment_id experiment_name
          LABEL variant case case_name test test_name test_case tag setup run run_id run_name id 配置 名称 方案
          BEGAN start_time started_at started start_timestamp start_ts start 开始时间
          BEGAN start_time_unix benchmark_start_time_unix benchmark_start_time
          ENDED end_time_unix benchmark_end_time_unix benchmark_end_time
          ENDED timestamp time date datetime end_time ended_at finished_at end_timestamp end_ts end created_at
          ENDED 时间 日期 结束时间 测试时间
          STATUS status result outcome error error_message error_msg status_code http_status 状态 结果
          REQUEST_ID request_id req_id request_index request_idx req_idx request_num request_no prompt_id rid 请求id
          FINISH_REASON finish_reason stop_reason
          IGNORED notes note comment comments description remarks source first_error prompt answer response
          IGNORED question content text completion output_text index idx unnamed_0 warmup reps runs repeats
          IGNORED is_warmup repetitions n_runs num_runs tokenizer_id endpoint_type 备注 序号 说明
          """);
  private static final Set<String> BATCHES = Set.of("batch_size", "batch", "bs", "batchsize");

  // As a flag these set the longest context; in a table they are as often the prompt's length.
  private static final Set<String> NOT_FLAGS =
      Set.of("context_length", "context_len", "max_seq_len");
  private static final Set<String> RATE_WORDS = Set.of("tps", "throughput", "token");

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

  private Vocabulary() {}

  /** The setting that a column's or a field's name stands for. */
  public static Optional<String> setting(String name) {
    if (Setting.isValid(name)) {
      return Optional.of(name);
    }
    return Optional.ofNullable(ALIASES.get(name)).or(() -> flag(name));
  }

  public static String alias(String name) {
    return ALIASES.getOrDefault(name, name);
  }

  /** A name in lower case with underscores. */
  public static String plain(String text) {
    return Header.of(text).plain();
  }

  /** What a header names beside a stat and a unit; empty if nothing. */
  public static String subject(String header) {
    return Header.of(header).key();
  }

  /** What a written value means for a setting: 4K is 4096. Anything else stays text. */
  public static Object value(String setting, String text) {
    double number =
        Setting.isTextual(setting)
            ? Double.NaN
            : WrittenAmount.of(text, Notation.POINT)
                .map(amount -> amount.asSetting(setting))
                .orElse(Double.NaN);
    return Double.isNaN(number) ? text : Objects.requireNonNull(Values.normalise(number));
  }

  public static Meaning header(String text) {
    Optional<Meaning> canonical =
        Meaning.canonical(text).or(() -> Meaning.canonical(text.toLowerCase(Locale.ROOT)));
    if (canonical.isPresent()
        && !text.equalsIgnoreCase("input_tokens")
        && !text.equalsIgnoreCase("output_tokens")) {
      return canonical.get();
    }
    Header header = Header.of(text);
    String plain = header.plain();
    String bare = PrintedLabel.of(text).name();
    String role = ROLES.get(plain);
    if (role != null) {
      return Meaning.of(Meaning.Kind.valueOf(role), plain);
    }
    if (BATCHES.contains(plain)) {
      return Meaning.of(Meaning.Kind.OPEN, Meaning.BATCH);
    }
    boolean setting = !NOT_FLAGS.contains(plain) && Vocabulary.setting(plain).isPresent();
    if (setting) {
      return Meaning.of(Meaning.Kind.SETTING, plain);
    }
    return measured(header)
        .or(
            () ->
                Vocabulary.setting(bare)
                    .filter(name -> !NOT_FLAGS.contains(bare) && !bare.equals("requests"))
                    .map(name -> Meaning.of(Meaning.Kind.SETTING, bare)))
        .orElseGet(() -> new Meaning(Meaning.Kind.UNKNOWN, plain, header.stat(), header.unit()));
  }

  private static Optional<Meaning> measured(Header header) {
    String name = MEASURED.getOrDefault(header.key(), rate(header));
    String unit = header.words().contains("rpm") ? "req/min" : header.unit();
    if (name.isEmpty()) {
      return Optional.empty();
    }
    Optional<Metric> metric = Metric.parse(name);
    boolean fits =
        unit.isEmpty()
            || metric.filter(each -> !Double.isNaN(Scales.factor(each, unit))).isPresent();
    boolean needsUnit = name.equals(Metric.KV_CACHE_GIB.name()) || header.key().equals("power");
    // The greatest rate of a run is a peak, not a statistic over requests.
    boolean peak = header.stat().equals(Stat.MAX) && name.equals(Metric.OUTPUT_TPS.name());
    if (!fits || peak || (needsUnit && unit.isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        new Meaning(
            metric.isPresent() ? Meaning.Kind.FIGURE : Meaning.Kind.OPEN,
            name,
            header.stat(),
            unit));
  }

  private static String rate(Header header) {
    Set<String> words = header.words();
    if (!words.contains("tps") && !words.contains("throughput")) {
      return "";
    }
    String key =
        words.stream().filter(word -> !RATE_WORDS.contains(word)).collect(Collectors.joining("_"));
    // "Output throughput" is everywhere the rate of all requests together.
    if (key.equals("output")
        && words.contains("throughput")
        && header.stat().isPlain()
        && !header.plain().matches(".*(?:speed|速度).*")) {
      return Metric.OUTPUT_TPS.name();
    }
    return RATES.getOrDefault(key.isEmpty() ? "-" : key, "");
  }

  /** The setting of the vocabulary that a flag sets, whatever its dashes and letter case. */
  public static Optional<String> flag(String flag) {
    String name = FlagNames.spelling(flag);
    return switch (name) {
      case "disable_radix_cache" -> Optional.of(Setting.PREFIX_CACHING);
      case "speculative_num_draft_tokens" -> Optional.of(Setting.SPEC_TOKENS);
      default ->
          Optional.of(FlagNames.setting(null, name.startsWith("no_") ? name.substring(3) : name))
              .filter(Setting::isCanonical);
    };
  }
}
