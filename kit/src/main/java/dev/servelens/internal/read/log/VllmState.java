package dev.servelens.internal.read.log;

import dev.servelens.internal.dialect.VllmDefaults;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import org.jspecify.annotations.Nullable;

/** What a vLLM start has printed so far, and what follows from it that it does not print. */
final class VllmState {

  /** The opening lines of a start, in the order in which they come. */
  enum Step {
    NONE,
    BANNER,
    ARGUMENTS,
    ENGINE
  }

  private Step step = Step.NONE;
  private @Nullable Stamp announced;
  private boolean server;
  private boolean versionOne;
  private Settings given = Settings.EMPTY;
  private Origin arguments = Origin.NONE;
  private @Nullable Hit blocks;
  private double fullLength = Double.NaN;
  private boolean attentionChosen;

  boolean reached(Step other) {
    return step.compareTo(other) >= 0;
  }

  void banner(Hit hit) {
    step = step == Step.NONE ? Step.BANNER : step;
    announced = hit.stamp();
    server = true;
  }

  /** Whether this banner is the same one again, as from a second log handler. */
  boolean repeats(Hit hit) {
    return step == Step.BANNER && announced != null && announced.equals(hit.stamp());
  }

  void arguments(Settings settings, Hit hit) {
    step = reached(Step.ARGUMENTS) ? step : Step.ARGUMENTS;
    given = settings;
    arguments = hit.origin();
  }

  boolean wasGiven(String setting) {
    return given.has(setting);
  }

  void engine(boolean isVersionOne) {
    step = Step.ENGINE;
    versionOne = isVersionOne;
  }

  boolean isServer() {
    return server;
  }

  /** True the first time that it is asked. */
  boolean choosesAttention() {
    boolean first = !attentionChosen;
    attentionChosen = true;
    return first;
  }

  void blocks(Hit hit) {
    blocks = hit;
  }

  boolean hasBlocks() {
    return blocks != null;
  }

  void fullLength(double tokens) {
    fullLength = tokens;
  }

  void report(LogFacts into) {
    if (blocks != null && !into.has(Metric.KV_CAPACITY_TOKENS)) {
      capacityOfBlocks(blocks, into);
    }
    if (arguments.isKnown()) {
      inferShare(into);
    }
    if (arguments.isKnown() && server && versionOne) {
      inferSequences(into);
    }
  }

  /** Where the block size is not printed, the printed concurrency gives it away. */
  private void capacityOfBlocks(Hit line, LogFacts into) {
    double count = line.number("blocks");
    double implied = into.value(Start.MAX_CONCURRENCY) * fullLength / count;
    if (Double.isFinite(implied)
        && Math.rint(implied) > 0
        && Math.abs(implied / Math.rint(implied) - 1) < 0.02) {
      into.settings()
          .infer(
              Setting.BLOCK_SIZE,
              Math.rint(implied),
              Message.of("log.inferred.block_size"),
              line.origin());
    }
    double size = into.number(Setting.BLOCK_SIZE);
    if (size > 0) {
      into.put(line.figure(Metric.KV_CAPACITY_TOKENS, count * size).asDerived());
    }
  }

  /** A fork's version number says nothing of its age, so its default stays unknown. */
  private void inferShare(LogFacts into) {
    String version = into.settings().build().text(Setting.ENGINE_VERSION).orElse("");
    Message reason = Message.of("log.inferred.default").with("version", version);
    VllmDefaults.memoryShare(version)
        .ifPresent(
            share ->
                into.settings().infer(Setting.GPU_MEMORY_UTILIZATION, share, reason, arguments));
  }

  /**
   * V1 chooses both of its default limits by the GPU, so the one that it prints gives the other.
   */
  private void inferSequences(LogFacts into) {
    Settings known = into.settings().build();
    double budget = known.number(Setting.MAX_NUM_BATCHED_TOKENS).orElse(Double.NaN);
    boolean chosen =
        !wasGiven(Setting.MAX_NUM_BATCHED_TOKENS)
            && known.flag(Setting.CHUNKED_PREFILL).orElse(true);
    boolean hopper = known.number(VllmChoices.FLASH_ATTN_VERSION).orElse(0) >= 3;
    double used = into.value(Metric.KV_CACHE_GIB) + into.value(Metric.WEIGHTS_GIB);
    double memory = used / known.number(Setting.GPU_MEMORY_UTILIZATION).orElse(Double.NaN);
    boolean large = (chosen && (budget == 8192 || budget == 16384)) || (hopper && memory > 60);
    boolean small = chosen ? budget == 2048 : memory < 50;
    if (large != small && known.text("arg.device_config").orElse("").equals("cuda")) {
      Message reason = Message.of(large ? "log.inferred.large_gpu" : "log.inferred.small_gpu");
      into.settings().infer(Setting.MAX_NUM_SEQS, large ? 1024 : 256, reason, arguments);
    }
  }
}
