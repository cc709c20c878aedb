package dev.servelens.internal.read.log;

import static dev.servelens.internal.read.log.QuotedLine.number;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Optional;
import java.util.regex.Matcher;

/**
 * Words a root cause: its evidence, and the fix with the log's own numbers and the engine's flags.
 */
final class Remedies {
  private final QuotedLine evidence;
  private final Settings settings;
  private final Knobs knobs;
  private final MemoryAdvice memory;

  private Remedies(QuotedLine evidence, Settings settings, LogFacts readings) {
    this.evidence = evidence;
    this.settings = settings;
    this.knobs = new Knobs(settings);
    this.memory = new MemoryAdvice(evidence, settings, readings);
  }

  static Failure failure(Health.Cause cause, int start, Settings settings, LogFacts readings) {
    QuotedLine evidence = QuotedLine.of(cause.line().text());
    Message advice = new Remedies(evidence, settings, readings).of(cause);
    return new Failure(cause.line().origin(), start, cause.kind(), evidence.shortened(), advice);
  }

  private Message of(Health.Cause cause) {
    return switch (cause.kind()) {
      case OOM -> memory.ranOut(cause.stage());
      case STALLED -> new Relief(settings).unstall();
      case KV_TOO_SMALL -> memory.cacheTooSmall();
      case BAD_ARGUMENT -> badArgument();
      case PORT_IN_USE -> portInUse();
      case UNSUPPORTED_CONFIG -> unsupported();
      case NCCL_TIMEOUT ->
          evidence
              .find("Timeout\\(ms\\)=(?<ms>#)")
              .map(
                  found ->
                      Message.of("log.advice.timeout_after")
                          .with("seconds", number(found, "ms") / 1000))
              .orElse(Message.of("log.advice.timeout"));
      case DEVICE_LOST ->
          Message.of("log.advice.device_lost").with("budget", knobs.flag(knobs.budget()));
      case ENGINE_DEAD -> kernelFault().orElse(Message.of("log.advice.engine_dead"));
      case OTHER -> other();
    };
  }

  private Message badArgument() {
    Optional<Matcher> found =
        evidence.find("(?:arguments?|option|for|required):? [\"']?(?<flag>--?\\w[\\w.-]{0,80}+)");
    if (found.isEmpty()) {
      return Message.of("log.advice.arguments");
    }
    String flag = found.get().group("flag");
    if (!evidence.says("unrecognized|invalid argument|unknown argument|No such|has been removed")) {
      return Message.of("log.advice.bad_value").with("flag", flag);
    }
    return knobs.possibleFlags(settingOf(flag)).stream()
        .filter(own -> !own.equals(flag))
        .findFirst()
        .map(own -> Message.of("log.advice.foreign_flag").with("own", own))
        .orElse(Message.of("log.advice.unknown_flag"))
        .with("flag", flag);
  }

  private String settingOf(String flag) {
    String name = Setting.bare(Setting.arg(flag));
    return Vocabulary.flag(flag)
        .orElseGet(() -> Vocabulary.serverFlag(settings.text(Setting.ENGINE).orElse(null), name));
  }

  private Message portInUse() {
    boolean notOurs = evidence.text().contains("EADDRINUSE");
    return evidence
        .find("(?:port: |', |[\\d\\]]:)(?<port>\\d{4,5})\\b")
        .map(found -> found.group("port"))
        .or(() -> notOurs ? Optional.empty() : settings.text("arg.port"))
        .map(port -> Message.of("log.advice.port_named").with("port", port))
        .orElse(Message.of("log.advice.port"));
  }

  private Message unsupported() {
    Optional<Matcher> longer =
        evidence.find(
            "\\((?<asked>#)\\) is greater than the derived \\w{1,20} \\((?:\\w{1,40}=)?(?<most>#)");
    if (longer.isPresent()) {
      return Message.of("log.advice.beyond_model")
          .with("asked", number(longer.get(), "asked"))
          .with(
              "fix", knobs.flag(Setting.MAX_MODEL_LEN) + " " + (long) number(longer.get(), "most"));
    }
    Optional<Matcher> budget =
        evidence.find(
            "(?:max_tokens_per_mm_item|smaller than max_model_len|or equal to max_num_seqs) \\((?<least>#)\\)");
    if (budget.isPresent()) {
      return Message.of("log.advice.budget_too_small")
          .with("fix", knobs.flag(knobs.budget()) + " " + budget.get().group("least"));
    }
    if (evidence.text().contains("Multi-Step")) {
      return Message.of("log.advice.multi_step");
    }
    if (evidence.says("requires (?:flash_attn|Flash Attention)")) {
      return knobs
          .flashAttention()
          .map(words -> Message.of("log.advice.needs_flash_attention.flag").with("fix", words))
          .orElse(Message.of("log.advice.needs_flash_attention"));
    }
    return evidence
        .find("heads \\((?<heads>#)\\) must be divisible")
        .map(found -> Message.of("log.advice.heads").with("heads", number(found, "heads")))
        .orElse(
            Message.of(
                evidence.text().contains("architecture")
                    ? "log.advice.architecture"
                    : "log.advice.unsupported"));
  }

  private Message other() {
    if (evidence.says("(?i)gated|401 Client|403 Client")) {
      return Message.of("log.advice.gated");
    }
    if (evidence.says(
        "magic|GGUF file|failed to load model|No such file|local folder|Repo(?:sitory)? ?(?:id|Not)")) {
      return Message.of("log.advice.model_file");
    }
    if (evidence.says("with signal 9|signal: killed")) {
      return Message.of("log.advice.killed");
    }
    return kernelFault().orElse(Message.of("log.advice.other"));
  }

  private Optional<Message> kernelFault() {
    Message remedy =
        knobs.isLayered()
            ? Message.of("log.advice.kernel_fault.layered")
                .with("layers", knobs.flag(knobs.share()))
            : Message.of("log.advice.kernel_fault");
    return evidence
        .find("(?:CUDA|HIP|ROCm)(?: runtime)? error|Memory access fault")
        .map(found -> remedy);
  }
}
