package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.OLLAMA;

import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ollama's own records. What its runners print is read by {@link LlamaRules}. */
final class OllamaRules {
  private static final Pattern VARIABLE =
      Pattern.compile("\\b(?<name>OLLAMA_[A-Z_]{1,60}+):(?<value>[^\\s\\[\\]]{1,400}+)");
  private static final Pattern FIELD =
      Pattern.compile("\\b(?<name>[A-Za-z]{1,30}+):(?<value>\\w{1,30}+)");

  /** Variables that name places rather than behaviour. */
  private static final Set<String> PLACES =
      Set.of("OLLAMA_MODELS", "OLLAMA_TMPDIR", "OLLAMA_EDITOR", "OLLAMA_DEBUG");

  private OllamaRules() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(OLLAMA, "environment", "env=\"map[")
            .matching("server config\"? env=")
            .as(Rule.Role.EARLY)
            .sample(
                "time=2026-03-09T11:18:02.100+01:00 level=INFO source=routes.go:15 msg=\"server config\" env=\"map[OLLAMA_KV_CACHE_TYPE: OLLAMA_NUM_PARALLEL:3]\"")
            .then(OllamaRules::environment),
        Rule.of(OLLAMA, "listening", "Listening on ")
            .matching("Listening on \\S{1,200}+ \\(version (?<version>[\\w.+-]{1,80}+)\\)")
            .opening((hit, current) -> true)
            .sample(
                "time=2026-03-09T11:18:02.300+01:00 level=INFO source=routes.go:16 msg=\"Listening on 127.0.0.1:11500 (version 0.12.3)\"")
            .sets(Setting.ENGINE_VERSION, "version")
            .then((hit, start) -> start.diagnosis.ready()),
        Rule.of(OLLAMA, "gpu", "msg=\"inference compute\"")
            .matching("(?:description|name)=\"(?<name>[^\"]{1,100}+)\"")
            .sample(
                "time=2026-03-09T11:18:03.000+01:00 level=INFO source=types.go:13 msg=\"inference compute\" id=0 library=cuda name=\"NVIDIA L40S\" total=\"44.4 GiB\"")
            .setsOnce(Setting.HARDWARE, "name"),
        Rule.of(OLLAMA, "no-gpu", "no compatible GPUs were discovered", "id=cpu library=cpu")
            .sample(
                "time=2026-03-09T11:18:03.000+01:00 level=INFO source=gpu.go:13 msg=\"no compatible GPUs were discovered\"")
            .then((hit, start) -> start.placement.noGpu(hit.origin())),
        Rule.of(OLLAMA, "estimate", "layers.offload=")
            .matching(
                "layers\\.requested=(?<asked>-?\\d{1,5}+) layers\\.model=(?<all>\\d{1,5}+) layers\\.offload=(?<layers>\\d{1,5}+) ")
            .sample(
                "time=2026-03-09T11:18:59.000+01:00 level=INFO source=server.go:16 msg=offload library=cuda layers.requested=-1 layers.model=41 layers.offload=30 layers.split=\"\"")
            .then(
                (hit, start) -> {
                  // It loads as many as it is asked for, whatever it thinks will fit.
                  if (hit.number("asked") <= hit.number("layers")) {
                    start.placement.planned(hit.number("layers"), hit.number("all"), hit.origin());
                  }
                }),
        Rule.of(OLLAMA, "processes", "% CPU/GPU", "100% CPU")
            .matching(
                " [\\da-f]{12}\\s++[\\d.]++ [GM]B\\s++(?<cpu>\\d{1,3}+)%(?:/\\d{1,3}+%)?+ CPU")
            .as(Rule.Role.ANYTIME)
            .sample("wren:14b    0a1b2c3d4e5f    12 GB    35%/65% CPU/GPU    4 minutes from now")
            .then((hit, start) -> start.placement.onHost(hit.number("cpu") / 100, hit.origin())),
        Rule.of(OLLAMA, "runner", "msg=\"starting llama", "msg=\"starting runner\"")
            .matching("cmd=\".{0,1000}? (?=--)(?<flags>[^\"]{1,8000}+)")
            .sample(
                "time=2026-03-09T11:19:00.000+01:00 level=INFO source=server.go:40 msg=\"starting llama server\" cmd=\"/opt/ollama runner --model /m/sha256-ab12 --ctx-size 6144 --batch-size 256 --parallel 3 --port 40100\"")
            .then(OllamaRules::runner),
        Rule.of(OLLAMA, "load", "{Operation:commit ")
            .sample(
                "time=2026-03-09T11:19:01.000+01:00 level=INFO source=runner.go:12 msg=load request=\"{Operation:commit LoraPath:[] Parallel:3 BatchSize:256 FlashAttention:true KvSize:6144 KvCacheType:q8_0 NumThreads:8}\"")
            .then(OllamaRules::load),
        Rule.of(OLLAMA, "memory", "msg=\"model weights\"", "msg=\"kv cache\"")
            .matching(
                "msg=\"(?<what>model weights|kv cache)\" (?:device|buffer)=(?<device>\\S{1,40}+) size=\"(?<size>%decimal) (?<unit>[MG])iB")
            .sample(
                "time=2026-03-09T11:19:01.100+01:00 level=INFO source=device.go:25 msg=\"kv cache\" device=CUDA0 size=\"384.0 MiB\"")
            .then(OllamaRules::memory),
        Rule.of(OLLAMA, "runner-ready", "runner started in ", "llama-server started in ")
            .sample(
                "time=2026-03-09T11:19:04.000+01:00 level=INFO source=server.go:13 msg=\"llama runner started in 3.10 seconds\"")
            // It tries layouts until one fits, so an allocation that failed on the way is no
            // failure.
            .then((hit, start) -> start.diagnosis.recovered())
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.SERVING)),
        Rule.of(
                OLLAMA,
                "runner-lost",
                "process has terminated",
                "runner process no longer running",
                "model runner has unexpectedly stopped",
                "error loading llama server",
                "msg=\"Load failed\"")
            .matching("^(?!.{0,800}?context canceled).{0,200}?(?:level=|[Ee]rror)")
            .as(Rule.Role.ANYTIME)
            .sample(
                "time=2026-03-09T11:19:04.000+01:00 level=ERROR source=sched.go:45 msg=\"error loading llama server\" error=\"exit status 2\"")
            .then(OllamaRules::lost),
        Rule.of(OLLAMA, "access", "[GIN] 20")
            .as(Rule.Role.ANYTIME)
            .sample("[GIN] 2026/03/09 - 11:19:30 | 200 |  2.5s | 127.0.0.1 | POST \"/api/chat\"")
            .then((hit, start) -> start.errors.accessed(hit)));
  }

  private static void environment(Hit hit, StartDraft start) {
    Matcher variable = VARIABLE.matcher(hit.rest());
    while (variable.find()) {
      if (!PLACES.contains(variable.group("name"))) {
        start.readings.set(variable.group("name"), variable.group("value"), hit);
      }
    }
  }

  private static void runner(Hit hit, StartDraft start) {
    // A runner without a model only looks for GPUs.
    if (hit.group("flags").contains("--model ")) {
      start.llama.nextRunner();
      start.diagnosis.enter(Health.Stage.LOADING);
      String flags = hit.group("flags").replace("\\\\", "/");
      Settings given = CommandLines.flags(OLLAMA, flags, Basis.LOG, hit.origin());
      LogFacts load = start.llama.load();
      load.settings().putAll(given).remove("arg.n_ctx");
      given.number("arg.n_ctx").ifPresent(tokens -> pool(tokens, hit, load));
    }
  }

  private static void load(Hit hit, StartDraft start) {
    LogFacts load = start.llama.load();
    Matcher field = FIELD.matcher(hit.rest());
    while (field.find()) {
      String value = field.group("value");
      switch (field.group("name")) {
        case "Parallel" -> load.set(Setting.MAX_NUM_SEQS, value, hit);
        case "BatchSize" -> load.set(Setting.MAX_NUM_BATCHED_TOKENS, value, hit);
        case "FlashAttention" -> load.set("flash_attn", value, hit);
        case "KvCacheType" -> load.set(Setting.KV_CACHE_DTYPE, value, hit);
        case "NumThreads" -> load.set("n_threads", value, hit);
        default -> {}
      }
    }
    pool(new Fields(hit.text()).whole("KvSize:"), hit, load);
  }

  private static void lost(Hit hit, StartDraft start) {
    // Ollama says "has terminated" only of a runner that it is waiting for.
    start.diagnosis.presume(
        hit.text().contains("unexpectedly stopped") ? Health.Stage.SERVING : Health.Stage.LOADING);
    if (Stream.of("out of memory", "unable to allocate", "more system memory")
        .anyMatch(hit.text()::contains)) {
      start.diagnosis.found(Failure.Kind.OOM, hit);
    }
    start.diagnosis.died(hit);
  }

  private static void memory(Hit hit, StartDraft start) {
    double scale = hit.group("unit").equals("G") ? 1 : 1024;
    boolean cache = hit.group("what").equals("kv cache");
    Figure size =
        hit.figure(cache ? Metric.KV_CACHE_GIB : Metric.WEIGHTS_GIB, hit.number("size") / scale)
            .roundedTo(Figure.roundingOf(hit.group("size")) / scale);
    if (cache) {
      start.llama.cache(size);
    } else {
      start.llama.weights(size, hit.group("device").startsWith("CPU"));
    }
  }

  private static void pool(double tokens, Hit hit, LogFacts load) {
    if (tokens > 0) {
      load.put(hit.figure(Metric.KV_CAPACITY_TOKENS, tokens));
      double slots = load.number(Setting.MAX_NUM_SEQS);
      if (slots > 0) {
        Message reason =
            Message.of("log.inferred.slot_context").with("pool", tokens).with("n", slots);
        load.settings()
            .infer(Setting.MAX_MODEL_LEN, Math.floor(tokens / slots), reason, hit.origin());
      }
    }
  }
}
