package dev.servelens.internal.read.log;

import static dev.servelens.internal.read.log.QuotedLine.number;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** What to change when memory ran out or the KV cache came out too small. */
final class MemoryAdvice {
  /** The share of free memory offered to a cache, leaving the rest for compute buffers. */
  private static final double USABLE = 0.9;

  private final QuotedLine evidence;
  private final Settings settings;
  private final LogFacts readings;
  private final Knobs knobs;

  MemoryAdvice(QuotedLine evidence, Settings settings, LogFacts readings) {
    this.evidence = evidence;
    this.settings = settings;
    this.readings = readings;
    this.knobs = Knobs.of(settings);
  }

  Message ranOut() {
    return memoryTaken().or(this::poolTooLarge).orElseGet(this::outOfMemory);
  }

  Message cacheTooSmall() {
    return contextTooLong().orElseGet(this::noRoomForCache);
  }

  private Optional<Message> memoryTaken() {
    if (evidence.text().contains("is unbalanced")) {
      return Optional.of(Message.of("log.advice.unbalanced"));
    }
    return evidence
        .find("\\((?<free>#)/(?<total>#) GiB\\).{0,80}?\\(#, (?<wanted>#) GiB")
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
    Optional<Matcher> found = evidence.find("allocating (?<mib>#) MiB");
    double pool = readings.value(LlamaLoads.POOL_ASKED);
    double room = readings.value(LlamaLoads.FREE_GIB) - readings.value(Metric.WEIGHTS_GIB);
    if (found.isEmpty() || !(pool > 0 && room > 0) || settings.number(Setting.GPUS).orElse(1) > 1) {
      return Optional.empty();
    }
    double asked = number(found.get(), "mib") / 1024;
    long fits = (long) (USABLE * pool * room / Math.max(asked, room)) / 1024 * 1024;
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
    boolean layered = knobs.isLayered();
    Message fix =
        loading && !layered
            ? Message.of("log.advice.weights_too_large")
            : Message.of("log.advice.lower").with("flags", layered ? layeredKnobs() : pagedKnobs());
    return evidence
        .find("(?i)(?:tried to allocate|allocating) (?<size># ?[KMG]i?B)")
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
    return evidence
        .find(
            "max seq len \\((?<length>#)\\).{0,300}?(?:maximum model length is |stored in KV cache \\()(?<fits>#)")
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
    Optional<Matcher> blocks = evidence.find("Mamba cache blocks \\((?<blocks>#)\\)");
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
}
