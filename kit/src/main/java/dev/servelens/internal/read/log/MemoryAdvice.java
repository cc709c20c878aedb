package dev.servelens.internal.read.log;

import static dev.servelens.internal.read.log.QuotedLine.number;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;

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
    this.knobs = new Knobs(settings);
  }

  Message ranOut(Health.Stage stage) {
    return memoryTaken().or(this::poolTooLarge).orElseGet(() -> outOfMemory(stage));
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
                    .with("flag", knobs.flag(knobs.share()))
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
    // Ollama's context is that of one slot, and llama.cpp's that of all.
    double slots = knobs.is(Engines.OLLAMA) ? settings.number(Setting.MAX_NUM_SEQS).orElse(1) : 1;
    long fits = (long) (USABLE * pool / slots * room / Math.max(asked, room)) / 1024 * 1024;
    return asked <= room || fits == 0
        ? Optional.empty()
        : Optional.of(
            withSmallerCache("log.advice.pool_too_large", "log.advice.pool_too_large.no_kv")
                .with("pool", pool)
                .with("asked", asked)
                .with("room", room)
                .with("fix", knobs.flag(Setting.MAX_MODEL_LEN) + " " + fits));
  }

  private Message withSmallerCache(String offering, String plain) {
    return knobs
        .smallerCache()
        .map(words -> Message.of(offering).with("kv", words))
        .orElse(Message.of(plain));
  }

  private Message outOfMemory(Health.Stage stage) {
    Relief relief = new Relief(settings);
    // SGLang's scheduler says this of its pool, which a lower share would only shrink.
    if (evidence.says("(?:Decode|Prefill) out of memory")) {
      return Message.of("log.advice.pool_empty").with("fix", relief.moreCache());
    }
    if (evidence.says("more system memory|bad_alloc|allocate CPU")) {
      return Message.of("log.advice.host_memory").with("fix", relief.lessHostMemory());
    }
    return evidence
        .find("(?i)(?:tried to allocate|allocating) (?<size># ?[KMG]i?B)")
        .map(found -> Message.of("log.advice.oom_size").with("size", found.group("size")))
        .orElse(Message.of("log.advice.oom"))
        .with("when", Message.of("log.stage." + stage.name().toLowerCase(Locale.ROOT)))
        .with("fix", relief.moreMemory(stage));
  }

  private Optional<Message> contextTooLong() {
    return evidence
        .find(
            "max seq len \\((?<length>#)\\).{0,300}?(?:maximum model length is |stored in KV cache \\()(?<fits>#)")
        .map(
            found ->
                withSmallerCache("log.advice.context_too_long", "log.advice.context_too_long.no_kv")
                    .with("length", number(found, "length"))
                    .with("fits", number(found, "fits"))
                    .with("fix", knobs.flag(Setting.MAX_MODEL_LEN) + " " + found.group("fits"))
                    .with("share", knobs.stated(knobs.share())));
  }

  private Message noRoomForCache() {
    Optional<Matcher> blocks = evidence.find("Mamba cache blocks \\((?<blocks>#)\\)");
    if (blocks.isPresent()) {
      return Message.of("log.advice.state_blocks")
          .with("fix", knobs.flag(Setting.MAX_NUM_SEQS) + " " + blocks.get().group("blocks"));
    }
    if (knobs.is(Engines.SGLANG)) {
      // Its cache is the share less the weights, whatever the token budget and the context.
      return Message.of("log.advice.no_cache.share").with("share", knobs.stated(knobs.share()));
    }
    double left = readings.value(Metric.KV_CACHE_GIB);
    return (left < 0
            ? Message.of("log.advice.cache_short").with("gib", -left)
            : Message.of("log.advice.no_cache"))
        .with("share", knobs.stated(knobs.share()))
        .with("budget", knobs.stated(knobs.budget()))
        .with("context", knobs.stated(Setting.MAX_MODEL_LEN));
  }
}
