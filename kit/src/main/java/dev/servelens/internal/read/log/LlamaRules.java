package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.LLAMA_CPP;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** The start-up lines of {@code llama-server}, which Ollama's runners print too. */
final class LlamaRules {
  private static final double MIB_PER_GIB = 1024;

  private LlamaRules() {}

  static List<Rule> starting() {
    return List.of(
        Rule.of(
                LLAMA_CPP,
                "build",
                "build: ",
                "main: build = ",
                "build_info: ",
                "print_info: build ",
                "build info")
            .matching(
                "\\bbuild(?:_info: b|:? | = | info.{0,20}?build\"?[=:])(?<number>\\d{1,7}+)(?: \\(|-|[ ,]\"?commit\"?[=:]\")(?<hash>[0-9a-f]{6,40}+|unknown|(?<=\\()[^()]{0,40}+(?=\\)))")
            .as(Rule.Role.EARLY)
            .sample("build: 6123 (0a1b2c3d) with cc 13.2.0 for x86_64-linux-gnu")
            .then(LlamaRules::build),
        Rule.of(LLAMA_CPP, "threads", "system_info: n_threads")
            .matching("n_threads = (?<threads>\\d{1,5}+)")
            .as(Rule.Role.EARLY)
            .sample("system_info: n_threads = 12 (n_threads_batch = 12) / 24 | CPU : AVX2 = 1 |")
            .setsOfModel("n_threads", "threads"),
        Rule.of(
                LLAMA_CPP,
                "gpu",
                ", compute capability ",
                ", VMM: ",
                "ggml_vulkan: 0 = ",
                " | uma: ")
            .matching(
                "(?:Device 0:|ggml_vulkan: 0 =|Vulkan0:) (?<name>[^,|(]{1,100}+(?:\\((?:TM|R)\\)[^,|(]{0,60}+){0,3}+)")
            .as(Rule.Role.EARLY)
            .sample("  Device 0: NVIDIA L40S, compute capability 8.9, VMM: yes")
            .setsOnce(Setting.HARDWARE, "name"),
        Rule.of(LLAMA_CPP, "main-gpu", ") as main device")
            .matching("device \\d{1,3}+ \\((?<name>.{1,100}?)\\) as main device")
            .as(Rule.Role.EARLY)
            .sample("Using device 1 (Intel(R) Arc(TM) B580 Graphics) as main device")
            .sets(Setting.HARDWARE, "name"),
        Rule.of(LLAMA_CPP, "model", "loading model '")
            .matching("load_model: loading model '(?<path>.{1,4000})'")
            .opening((hit, current) -> true)
            .sample("srv    load_model: loading model 'models/tiny-7b-Q4_K_M.gguf'")
            .setsOfModel(Setting.MODEL, "path"),
        Rule.of(LLAMA_CPP, "header", "loaded meta data with ")
            .matching("tensors from (?<path>.{1,4000}?) \\(version ")
            .opening((hit, current) -> current.diagnosis.isReady() || current.diagnosis.isOver())
            .sample(
                "llama_model_loader: loaded meta data with 30 key-value pairs and 291 tensors from models/tiny-7b-Q4_K_M.gguf (version GGUF V3 (latest))")
            .then((hit, start) -> start.llama.header(hit.group("path")))
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.LOADING))
            .then(
                (hit, start) -> start.llama.load().setOnce(Setting.MODEL, hit.group("path"), hit)),
        Rule.of(LLAMA_CPP, "draft-model", "loading draft model")
            .matching("loading draft model(?: '(?<path>.{1,4000})')?")
            .sample("srv    load_model: loading draft model 'models/tiny-1b.gguf'")
            .setsOfModel("model_draft", "path")
            .then((hit, start) -> start.llama.draftModel()),
        Rule.of(LLAMA_CPP, "slots", "n_slots = ", "n_slots=", "\"n_slots\":", "new slot")
            .matching(
                "initializing.{0,100}?n_slots\"? ?[=:] ?(?<slots>\\d{1,6}+)|new slot.{0,100}?n_ctx")
            .sample(
                "srv    load_model: initializing, n_slots = 6, n_ctx_slot = 2048, kv_unified = 'false'")
            .then(LlamaRules::slots),
        Rule.of(LLAMA_CPP, "speculation", "adding speculative implementation '", "- n_max=")
            .matching("implementation '(?<method>[\\w-]{1,40}+)'|- n_max=(?<tokens>\\d{1,5}+)")
            .sample("common_speculative_init: - n_max=4, n_min=0, p_min=0.00")
            .then(
                (hit, start) ->
                    start.llama.main().setOnce("arg.speculative_method", hit.group("method"), hit))
            .then(
                (hit, start) ->
                    start.llama.main().setOnce(Setting.SPEC_TOKENS, hit.group("tokens"), hit)),
        Rule.of(LLAMA_CPP, "exit", "cleaning up before exit")
            .as(Rule.Role.ANYTIME)
            .sample("srv    operator(): operator(): cleaning up before exit...")
            .then(LlamaRules::exit),
        Rule.of(
                LLAMA_CPP,
                "ready",
                ": model loaded",
                "] model loaded",
                "server is listening on",
                "llama_server: listening on",
                "\"msg\":\"model loaded")
            .matching(
                "(?:main|llama_server)[:\\]] (?:model loaded|server is listening on|listening on)|:\"model loaded")
            .as(Rule.Role.ANYTIME)
            .sample("main: server is listening on http://127.0.0.1:8100 - starting the main loop")
            .then((hit, start) -> start.ready()));
  }

  static List<Rule> loading() {
    return List.of(
        Rule.of(LLAMA_CPP, "device", "using device ")
            .matching(
                "using device (?<id>\\w{1,20}+) \\((?<name>(?:\\((?:TM|R)\\)|[^()]){1,100}+).{0,160}? - (?<mib>\\d{1,9}+) MiB free")
            .sample(
                "llama_model_load_from_file_impl: using device CUDA0 (NVIDIA L40S) (0000:01:00.0) - 45100 MiB free")
            .setsOnce(Setting.HARDWARE, "name")
            .then(
                (hit, start) -> start.llama.device(hit.group("id"), gib(hit, LlamaLoads.FREE_GIB))),
        Rule.of(LLAMA_CPP, "file-type", "file type ", "model ftype ")
            .matching(
                "(?<!gguf: )(?:file type|model ftype) {1,20}+= (?:all |mostly )?(?<type>\\w{1,20}+)(?: - (?<size>[SML])(?:mall|edium|arge))?")
            .sample("print_info: file type   = Q4_K - Medium")
            .then(
                (hit, start) ->
                    start.llama.load().set(Setting.QUANTIZATION, quantization(hit), hit)),
        Rule.of(LLAMA_CPP, "tensors", "loading model tensors")
            .opening((hit, current) -> current.diagnosis.isReady())
            .sample("load_tensors: loading model tensors, this can take a while... (mmap = true)")
            .then((hit, start) -> start.diagnosis.enter(Health.Stage.WEIGHTS)),
        Rule.of(LLAMA_CPP, "gpu-layers", "layers to GPU")
            .matching("offloaded (?<layers>\\d{1,5}+)/(?<all>\\d{1,5}+) ")
            .sample("load_tensors: offloaded 33/33 layers to GPU")
            .setsOfModel("n_gpu_layers", "layers")
            .then(LlamaRules::placed),
        Rule.of(LLAMA_CPP, "no-gpu", "no usable GPU found", "not compiled with GPU offload")
            .as(Rule.Role.EARLY)
            .sample("warning: no usable GPU found, --gpu-layers option will be ignored")
            .then((hit, start) -> start.placement.noGpu(hit.origin())),
        Rule.of(LLAMA_CPP, "cache-full", "failed to find free space in the KV cache")
            .as(Rule.Role.ANYTIME)
            .sample(
                "srv  update_slots: failed to find free space in the KV cache, retrying with smaller batch size, n_batch = 256")
            .then((hit, start) -> start.readings.add(hit.figure(Start.CACHE_REFUSALS, 1))),
        Rule.of(LLAMA_CPP, "nan", "[1]nan,", "0]nan,[", "]-nan,[", "]-nan(ind),[")
            .matching("\\[\\d{1,6}+]-?nan")
            .as(Rule.Role.ANYTIME)
            .sample("[1]6.1024,[2]-nan,[3]-nan,")
            .then((hit, start) -> start.nans.add(hit)),
        Rule.of(LLAMA_CPP, "weights", "load_tensors: ")
            .matching(
                "load_tensors: {1,20}+(?<buffer>\\S{1,60}+) (?:model )?buffer size = {1,12}+(?<mib>%decimal) MiB")
            .sample("load_tensors:        CUDA0 model buffer size =  4096.00 MiB")
            .then(
                (hit, start) -> {
                  String buffer = hit.group("buffer");
                  boolean host =
                      buffer.startsWith("CPU") || buffer.endsWith("_Host") || buffer.equals("AMX");
                  start.llama.weights(gib(hit, Metric.WEIGHTS_GIB), host);
                  start.diagnosis.enter(Health.Stage.LOADING);
                }),
        Rule.of(LLAMA_CPP, "constructing", "constructing llama_context")
            .sample("llama_context: constructing llama_context")
            .then((hit, start) -> start.llama.context()),
        Rule.of(
                LLAMA_CPP,
                "context",
                "llama_context: ",
                "context_with_model: ",
                "init_from_model: ")
            .matching(
                ": (?<key>n_seq_max|n_ctx|n_ctx_per_seq|n_ctx_seq|n_batch|n_ubatch|flash_attn|kv_unified) {1,20}+= (?<value>\\d{1,12}+|[a-z]{2,10}+)\\s*+$")
            .sample("llama_context: n_ctx         = 12288")
            .then(LlamaRules::context)
            .then((hit, start) -> start.diagnosis.pastWeights()),
        Rule.of(LLAMA_CPP, "flash-attention", "Flash Attention was auto")
            .matching("set to (?<state>enabled|disabled)")
            .sample("llama_context: Flash Attention was auto, set to enabled")
            .setsOfModel("flash_attn", "state"),
        Rule.of(LLAMA_CPP, "kv-cache", "MiB, K (", "seqs), K (", "layers), K (", "KV self size")
            .matching(
                "size {1,3}+= {1,12}+(?<mib>%decimal) Mi?B(?:.{0,80}?K \\((?<k>\\w{1,12}+)\\):.{0,30}?V \\((?<v>\\w{1,12}+)\\))?")
            .sample(
                "llama_kv_cache: size =  816.00 MiB (  2048 cells,  32 layers,  6/6 seqs), K (q8_0):  408.00 MiB, V (q8_0):  408.00 MiB")
            .then((hit, start) -> start.llama.cache(gib(hit, Metric.KV_CACHE_GIB)))
            .setsOfModel("type_k", "k")
            .setsOfModel("type_v", "v"),
        Rule.of(LLAMA_CPP, "prompt-cache", "prompt cache is ")
            .matching("prompt cache is (?<state>enabled|disabled)")
            .sample("srv    load_model: prompt cache is enabled, size limit: 4096 MiB")
            .then(
                (hit, start) ->
                    start
                        .llama
                        .main()
                        .set("host_prompt_cache", hit.group("state").equals("enabled"), hit)));
  }

  /**
   * A build outside a clone is numbered 0 or 1, and only its commit identifies it. A packager may
   * put any word in place of the commit.
   */
  private static void build(Hit hit, StartDraft start) {
    boolean numbered = hit.number("number") > 1;
    if (!start.is(Engines.OLLAMA) && (numbered || hit.group("hash").matches("[0-9a-f]{6,}"))) {
      String version = numbered ? "b" + hit.group("number") : hit.group("hash");
      start.readings.set(Setting.ENGINE_VERSION, version, hit);
    }
  }

  /** The name by which a file type is asked for. The medium Q2_K has no suffix. */
  private static String quantization(Hit hit) {
    if (hit.text().contains("IQ3_S mix")) {
      return "IQ3_M";
    }
    boolean plain = !hit.has("size") || hit.text().contains("Q2_K - M");
    return hit.group("type") + (plain ? "" : "_" + hit.group("size"));
  }

  /** A start that fails to load cleans up too; one that had served is leaving in good order. */
  private static void exit(Hit hit, StartDraft start) {
    if (start.diagnosis.isReady() && !start.is(Engines.OLLAMA)) {
      start.diagnosis.recovered();
      start.diagnosis.stop();
    }
  }

  private static void placed(Hit hit, StartDraft start) {
    boolean hosted = start.is(Engines.OLLAMA);
    if (hosted || start.llama.isMain()) {
      start.placement.loaded(hit.number("layers"), hit.number("all"), hit.origin(), hosted);
    }
    start.diagnosis.enter(Health.Stage.LOADING);
  }

  private static void context(Hit hit, StartDraft start) {
    if (!hit.group("key").equals("n_ctx")) {
      start.llama.load().set(hit.group("key"), hit.group("value"), hit);
    } else if (Character.isDigit(hit.group("value").charAt(0))) {
      start.llama.load().put(hit.figure(Metric.KV_CAPACITY_TOKENS, "value"));
    }
  }

  /** A slot's {@code n_ctx} is the limit of one request, not the pool. */
  private static void slots(Hit hit, StartDraft start) {
    LogFacts load = start.llama.main();
    String text = hit.text();
    load.set(Setting.MAX_NUM_SEQS, hit.group("slots"), hit);
    for (String label : List.of("n_ctx_slot = ", "n_ctx_slot=", "n_ctx_slot\":", "n_ctx = ")) {
      load.set(Setting.MAX_MODEL_LEN, new Fields(text).number(label), hit);
    }
    if (text.contains("kv_unified = '")) {
      load.set("kv_unified", text.contains("kv_unified = 'true"), hit);
    }
  }

  private static Figure gib(Hit hit, Metric metric) {
    return hit.figure(metric, hit.number("mib") / MIB_PER_GIB)
        .roundedTo(Figure.roundingOf(hit.group("mib")) / MIB_PER_GIB);
  }
}
