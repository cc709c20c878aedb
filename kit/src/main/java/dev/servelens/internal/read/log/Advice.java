package dev.servelens.internal.read.log;

import dev.servelens.internal.core.Failure;
import dev.servelens.internal.core.Message;
import dev.servelens.internal.core.Metric;
import dev.servelens.internal.core.Secrets;
import dev.servelens.internal.core.Setting;
import dev.servelens.internal.core.Settings;
import dev.servelens.internal.read.flags.EngineFlags;
import dev.servelens.internal.read.flags.Engines;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Words a root cause: its evidence, and the fix with the log's own numbers and the engine's flags.
 */
final class Advice {
  private static final int LONGEST_EVIDENCE = 320;
  private static final int LONGEST_SEARCHED = 4000;
  private static final String NUMBER = "\\d{1,15}+(?:\\.\\d{1,6}+)?";

  /** Container names, process tags, levels, times and source positions before a message. */
  private static final Pattern PREFIX =
      Pattern.compile(
          "^(?:.{0,200}?\\.(?:py|cpp|ts):\\d{1,6}\\] |.{0,80}?\\w\\[\\d{1,9}\\]: |[\\w.-]{1,60}+ {1,20}+\\| )?"
              + "(?:\\(\\w{1,40}+ pid=\\d{1,9}+[^)]{0,40}+\\) |\\[rank\\d{1,5}\\]: ?|\\[\\d{4}-[^\\]]{0,60}+\\] |[\\d.]{12,18}+ [EWI] ){0,4}+");

  private final String text;
  private final Settings settings;
  private final Readings readings;
  private final Knobs knobs;

  /** What an engine calls the settings that decide its use of memory. */
  private record Knobs(String share, String context, String sequences, String budget, String kv) {
    static Knobs of(String engine) {
      return switch (engine) {
        case Engines.SGLANG ->
            new Knobs(
                "--mem-fraction-static",
                "--context-length",
                "--max-running-requests",
                "--chunked-prefill-size",
                "--kv-cache-dtype fp8_e4m3");
        case Engines.TRTLLM ->
            new Knobs(
                "--kv_cache_free_gpu_memory_fraction",
                "--max_seq_len",
                "--max_batch_size",
                "--max_num_tokens",
                "kv_cache_config.dtype: fp8");
        case Engines.LLAMA_CPP -> new Knobs("-ngl", "-c", "-np", "-ub", "-ctk q8_0 -ctv q8_0");
        case Engines.OLLAMA ->
            new Knobs(
                "num_gpu",
                "num_ctx",
                "OLLAMA_NUM_PARALLEL",
                "num_batch",
                "OLLAMA_KV_CACHE_TYPE=q8_0");
        default ->
            new Knobs(
                "--gpu-memory-utilization",
                "--max-model-len",
                "--max-num-seqs",
                "--max-num-batched-tokens",
                "--kv-cache-dtype fp8");
      };
    }
  }

  private Advice(String text, Settings settings, Readings readings) {
    this.text = text;
    this.settings = settings;
    this.readings = readings;
    this.knobs = Knobs.of(settings.text(Setting.ENGINE).orElse(""));
  }

  static Failure failure(Diagnosis.Cause cause, int start, Settings settings, Readings readings) {
    String line = cause.line().text();
    String head = Secrets.mask(line.substring(0, Math.min(line.length(), LONGEST_SEARCHED)));
    String message = PREFIX.matcher(head).replaceFirst("").strip();
    Message advice = new Advice(message, settings, readings).of(cause.kind());
    return new Failure(cause.line().origin(), start, cause.kind(), shortened(message), advice);
  }

  private static String shortened(String message) {
    if (message.length() <= LONGEST_EVIDENCE) {
      return message;
    }
    int space = message.lastIndexOf(' ', LONGEST_EVIDENCE);
    return message.substring(0, space > LONGEST_EVIDENCE / 2 ? space : LONGEST_EVIDENCE) + " …";
  }

  private Message of(Failure.Kind kind) {
    return switch (kind) {
      case OOM -> memoryTaken().or(this::poolTooLarge).orElseGet(this::outOfMemory);
      case KV_TOO_SMALL -> contextTooLong().orElseGet(this::noRoomForCache);
      case BAD_ARGUMENT -> badArgument();
      case PORT_IN_USE -> portInUse();
      case UNSUPPORTED_CONFIG -> unsupported();
      case NCCL_TIMEOUT ->
          find("Timeout\\(ms\\)=(?<ms>#)")
              .map(
                  found ->
                      Message.of("log.advice.timeout_after")
                          .with("seconds", number(found, "ms") / 1000))
              .orElse(Message.of("log.advice.timeout"));
      case DEVICE_LOST -> Message.of("log.advice.device_lost").with("budget", knobs.budget());
      case ENGINE_DEAD ->
          Message.of(isKernelFault() ? "log.advice.kernel_fault" : "log.advice.engine_dead");
      case OTHER -> other();
    };
  }

  private Optional<Message> memoryTaken() {
    if (text.contains("is unbalanced")) {
      return Optional.of(Message.of("log.advice.unbalanced"));
    }
    return find("\\((?<free>#)/(?<total>#) GiB\\).{0,80}?\\(#, (?<wanted>#) GiB")
        .map(
            found ->
                Message.of("log.advice.memory_taken")
                    .with("free", number(found, "free"))
                    .with("total", number(found, "total"))
                    .with("wanted", number(found, "wanted"))
                    .with("flag", knobs.share())
                    .with(
                        "share",
                        Math.floor(
                                100 * number(found, "free") / Math.max(1, number(found, "total")))
                            / 100));
  }

  /** llama.cpp allocates its whole pool at once, so the size that fits follows by proportion. */
  private Optional<Message> poolTooLarge() {
    Optional<Matcher> found = find("allocating (?<mib>#) MiB");
    double pool = readings.value(LlamaLoads.POOL_ASKED);
    double room = readings.value(LlamaLoads.FREE_GIB) - readings.value(Metric.WEIGHTS_GIB);
    if (found.isEmpty() || !(pool > 0 && room > 0) || settings.number(Setting.GPUS).orElse(1) > 1) {
      return Optional.empty();
    }
    double asked = number(found.get(), "mib") / 1024;
    long fits = (long) (0.9 * pool * room / Math.max(asked, room)) / 1024 * 1024;
    return asked <= room || fits == 0
        ? Optional.empty()
        : Optional.of(
            Message.of("log.advice.pool_too_large")
                .with("pool", pool)
                .with("asked", asked)
                .with("room", room)
                .with("fix", knobs.context() + " " + fits)
                .with("kv", knobs.kv()));
  }

  private Message outOfMemory() {
    boolean loading = !readings.has(Metric.WEIGHTS_GIB) && settings.has(Setting.MODEL);
    boolean layered = knobs.share().equals("-ngl") || knobs.share().equals("num_gpu");
    Message fix =
        loading && !layered
            ? Message.of("log.advice.weights_too_large")
            : Message.of("log.advice.lower").with("flags", layered ? layeredKnobs() : pagedKnobs());
    return find("(?i)(?:tried to allocate|allocating) (?<size># ?[KMG]i?B)")
        .map(found -> Message.of("log.advice.oom_size").with("size", found.group("size")))
        .orElse(Message.of("log.advice.oom"))
        .with("fix", fix);
  }

  private List<Message> layeredKnobs() {
    return Stream.of(knobs.context(), knobs.budget(), knobs.share())
        .map(flag -> Message.of("log.advice.flag").with("flag", flag))
        .toList();
  }

  private List<Message> pagedKnobs() {
    return List.of(
        knob(knobs.share(), Setting.GPU_MEMORY_UTILIZATION),
        knob(knobs.budget(), Setting.MAX_NUM_BATCHED_TOKENS),
        knob(knobs.sequences(), Setting.MAX_NUM_SEQS));
  }

  private Message knob(String flag, String setting) {
    return settings
        .text(setting)
        .map(now -> Message.of("log.advice.flag_now").with("now", now))
        .orElse(Message.of("log.advice.flag"))
        .with("flag", flag);
  }

  private Optional<Message> contextTooLong() {
    return find("max seq len \\((?<length>#)\\).{0,300}?(?:maximum model length is |stored in KV cache \\()(?<fits>#)")
        .map(
            found ->
                Message.of("log.advice.context_too_long")
                    .with("length", number(found, "length"))
                    .with("fits", number(found, "fits"))
                    .with("fix", knobs.context() + " " + found.group("fits"))
                    .with("share", knob(knobs.share(), Setting.GPU_MEMORY_UTILIZATION))
                    .with("kv", knobs.kv()));
  }

  private Message noRoomForCache() {
    Optional<Matcher> blocks = find("Mamba cache blocks \\((?<blocks>#)\\)");
    if (blocks.isPresent()) {
      return Message.of("log.advice.state_blocks")
          .with("fix", knobs.sequences() + " " + blocks.get().group("blocks"));
    }
    double left = readings.value(Metric.KV_CACHE_GIB);
    return (left < 0
            ? Message.of("log.advice.cache_short").with("gib", -left)
            : Message.of("log.advice.no_cache"))
        .with("share", knob(knobs.share(), Setting.GPU_MEMORY_UTILIZATION))
        .with("budget", knob(knobs.budget(), Setting.MAX_NUM_BATCHED_TOKENS))
        .with("context", knob(knobs.context(), Setting.MAX_MODEL_LEN));
  }

  private Message badArgument() {
    Optional<Matcher> found =
        find("(?:arguments?|option|for|required):? [\"']?(?<flag>--?\\w[\\w.-]{0,80}+)");
    if (found.isEmpty()) {
      return Message.of("log.advice.arguments");
    }
    String flag = found.get().group("flag");
    if (find("unrecognized|invalid argument|unknown argument|No such").isEmpty()) {
      return Message.of("log.advice.bad_value").with("flag", flag);
    }
    String own = ownFlag(EngineFlags.canonical(flag).orElse(""));
    return own.isEmpty() || own.equals(flag) || !settings.has(Setting.ENGINE)
        ? Message.of("log.advice.unknown_flag").with("flag", flag)
        : Message.of("log.advice.foreign_flag").with("flag", flag).with("own", own);
  }

  private String ownFlag(String setting) {
    return switch (setting) {
      case Setting.MAX_MODEL_LEN -> knobs.context();
      case Setting.MAX_NUM_SEQS -> knobs.sequences();
      case Setting.MAX_NUM_BATCHED_TOKENS -> knobs.budget().equals("-ub") ? "-b" : knobs.budget();
      default -> "";
    };
  }

  private Message portInUse() {
    return find("(?:port: |', |[\\d\\]]:)(?<port>\\d{4,5})\\b")
        .map(found -> found.group("port"))
        .or(() -> text.contains("EADDRINUSE") ? Optional.empty() : settings.text("arg.port"))
        .map(port -> Message.of("log.advice.port_named").with("port", port))
        .orElse(Message.of("log.advice.port"));
  }

  private Message unsupported() {
    Optional<Matcher> longer =
        find(
            "\\((?<asked>#)\\) is greater than the derived \\w{1,20} \\((?:\\w{1,40}=)?(?<most>#)");
    if (longer.isPresent()) {
      return Message.of("log.advice.beyond_model")
          .with("asked", number(longer.get(), "asked"))
          .with("fix", knobs.context() + " " + (long) number(longer.get(), "most"));
    }
    Optional<Matcher> budget =
        find(
            "(?:max_tokens_per_mm_item|smaller than max_model_len|or equal to max_num_seqs) \\((?<least>#)\\)");
    if (budget.isPresent()) {
      return Message.of("log.advice.budget_too_small")
          .with("fix", knobs.budget() + " " + budget.get().group("least"));
    }
    if (text.contains("Multi-Step")) {
      return Message.of("log.advice.multi_step");
    }
    if (text.contains("requires flash_attn")) {
      return Message.of("log.advice.needs_flash_attention");
    }
    return find("heads \\((?<heads>#)\\) must be divisible")
        .map(found -> Message.of("log.advice.heads").with("heads", number(found, "heads")))
        .orElse(
            Message.of(
                text.contains("architecture")
                    ? "log.advice.architecture"
                    : "log.advice.unsupported"));
  }

  private Message other() {
    if (find("(?i)gated|401 Client|403 Client").isPresent()) {
      return Message.of("log.advice.gated");
    }
    if (find("magic|GGUF file|failed to load model|No such file|local folder|Repo(?:sitory)? ?(?:id|Not)")
        .isPresent()) {
      return Message.of("log.advice.model_file");
    }
    return Message.of(isKernelFault() ? "log.advice.kernel_fault" : "log.advice.other");
  }

  private boolean isKernelFault() {
    return find("(?:CUDA|HIP|ROCm) error|Memory access fault").isPresent();
  }

  /** Searches the message; a {@code #} in the pattern stands for a number. */
  private Optional<Matcher> find(String regex) {
    Matcher matcher = Pattern.compile(regex.replace("#", NUMBER)).matcher(text);
    return matcher.find() ? Optional.of(matcher) : Optional.empty();
  }

  private static double number(Matcher found, String group) {
    return Double.parseDouble(found.group(group));
  }
}
