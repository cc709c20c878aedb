package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Setting.MAX_MODEL_LEN;
import static dev.servelens.internal.vocabulary.Setting.MAX_NUM_SEQS;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What relieves each shortage in one engine, in that engine's own flags. */
public final class Relief {
  /** A greater share of the memory leaves too little for anything else. */
  private static final double HIGHEST_SHARE = 0.95;

  private static final String ALL_LAYERS = "-ngl 999";

  private final Settings settings;
  private final Knobs knobs;

  public Relief(Settings settings) {
    this.settings = settings;
    this.knobs = new Knobs(settings);
  }

  /** For a KV cache that is full. */
  public Message moreCache() {
    List<Message> steps = new ArrayList<>();
    if (knobs.is(Engines.TGI) && settings.has("arg.max_batch_total_tokens")) {
      steps.add(step("omit", "arg.max_batch_total_tokens"));
    }
    if (knobs.isLayered()) {
      steps.add(step("raise", MAX_MODEL_LEN));
      steps.add(step("lower", MAX_NUM_SEQS));
      return trying(steps);
    }
    // TGI takes all of the memory unless it is told otherwise.
    if (settings.number(knobs.share()).orElse(knobs.is(Engines.TGI) ? 1 : 0) < HIGHEST_SHARE) {
      steps.add(step("raise", knobs.share()));
    }
    smallerCache().ifPresent(steps::add);
    steps.add(step("gpus", Setting.TP));
    return trying(steps);
  }

  /** For requests that were admitted and then put back. */
  public Message fewerPreemptions() {
    Message admit =
        knobs.is(Engines.SGLANG)
            ? step("raise", "arg.schedule_conservativeness")
            : step("lower", MAX_NUM_SEQS);
    return Message.sentences(
        List.of(moreCache(), Message.of("log.relief.admit_fewer").with("step", admit)));
  }

  /** For a queue behind the limit on running requests. */
  public Message moreSequences() {
    return trying(List.of(step("raise", MAX_NUM_SEQS)));
  }

  /** For a queue of which the log does not show the cause. */
  public Message largerBatches() {
    Message limits =
        plain("limits")
            .with("sequences", knobs.stated(MAX_NUM_SEQS))
            .with("budget", knobs.stated(knobs.budget()));
    return Message.sentences(List.of(limits, moreCache()));
  }

  /** For weights of which a part is in the host's memory. */
  public Message moreOnGpu() {
    if (!knobs.isLayered()) {
      return trying(
          List.of(step("omit", "arg.cpu_offload_gb"), step("gpus", Setting.TP), plain("quantise")));
    }
    List<Message> steps = new ArrayList<>();
    if (knobs.is(Engines.LLAMA_CPP)) {
      steps.add(plain("all_layers").with("all", ALL_LAYERS));
    }
    steps.add(step("lower", MAX_MODEL_LEN));
    if (knobs.is(Engines.OLLAMA) && settings.number(MAX_NUM_SEQS).orElse(1) > 1) {
      steps.add(step("lower", MAX_NUM_SEQS));
    }
    smallerCache().ifPresent(steps::add);
    steps.add(plain("quantise"));
    return trying(steps);
  }

  /** For a model of which nothing is on a GPU. */
  public Message anyOnGpu() {
    return knobs.is(Engines.OLLAMA)
        ? plain("no_gpu.ollama")
            .with("layers", knobs.flag(knobs.share()))
            .with("context", knobs.flag(MAX_MODEL_LEN))
            .with("debug", "OLLAMA_DEBUG=1")
        : orInOllama(plain("no_gpu").with("devices", "--list-devices").with("all", ALL_LAYERS));
  }

  /** For an allocation that failed at this stage of a server's life. */
  Message moreMemory(Health.Stage stage) {
    boolean serving = stage == Health.Stage.SERVING;
    List<Message> steps = new ArrayList<>();
    if (knobs.isLayered()) {
      if (stage != Health.Stage.WEIGHTS) {
      steps.add(step("lower", serving ? knobs.budget() : MAX_MODEL_LEN)); steps.add(step("lower", serving ? MAX_MODEL_LEN : knobs.budget()));
      }
      steps.add(step("lower", knobs.share()));
      if (serving && knobs.is(Engines.OLLAMA)) {
        steps.add(plain("reserve").with("variable", "OLLAMA_GPU_OVERHEAD"));
      }
    } else if (stage != Health.Stage.WEIGHTS) {
      // TGI sizes its cache only after a trial of its largest prefill.
      boolean trial = knobs.is(Engines.TGI) && !serving;
      steps.add(step("lower", trial ? knobs.budget() : knobs.share()));
      if (!trial) {
        steps.add(step("lower", knobs.budget()));
        steps.add(step("lower", MAX_NUM_SEQS));
      }
    }
    if (!serving) {
      if (!knobs.isLayered()) {
        steps.add(step("gpus", Setting.TP));
      }
      steps.add(plain("quantise"));
      steps.add(plain("free_gpu"));
    }
    return trying(steps);
  }

  /** For a model that the host's memory cannot hold either. */
  Message lessHostMemory() {
    return trying(
        List.of(step("lower", MAX_MODEL_LEN), step("lower", MAX_NUM_SEQS), plain("quantise")));
  }

  /** For a server that has requests and makes no token. */
  Message unstall() {
    if (knobs.is(Engines.VLLM) || knobs.is(Engines.SGLANG)) {
      return Message.of("log.relief.unstall.graphs")
          .with("eager", knobs.is(Engines.VLLM) ? "--enforce-eager" : "--disable-cuda-graph")
          .with("reduce", "--disable-custom-all-reduce");
    }
    return Message.of("log.relief.unstall");
  }

  private Optional<Message> smallerCache() {
    return knobs.smallerCache().map(words -> plain("smaller_cache").with("words", words));
  }

  private Message step(String verb, String setting) {
    return plain(verb).with("flag", knobs.stated(setting));
  }

  private static Message plain(String step) {
    return Message.of("log.relief." + step);
  }

  private Message trying(List<Message> steps) {
    Message all = steps.get(steps.size() - 1);
    for (int i = steps.size() - 2; i >= 0; i--) {
      all = plain("or").with("step", steps.get(i)).with("rest", all);
    }
    return orInOllama(plain("try").with("steps", all));
  }

  /** The lines of llama.cpp's loader alone do not show which program ran it. */
  private Message orInOllama(Message remedy) {
    if (!knobs.is(Engines.LLAMA_CPP)
        || Stream.of(Setting.ENGINE_VERSION, Setting.MODEL).anyMatch(settings::has)) {
      return remedy;
    }
    Knobs ollama =
        new Knobs(
            Settings.builder().put(Setting.ENGINE, Engines.OLLAMA, Basis.LOG, Origin.NONE).build());
    List<String> options =
        Stream.of(MAX_MODEL_LEN, ollama.budget(), ollama.share()).map(ollama::flag).toList();
    return Message.sentences(List.of(remedy, plain("in_ollama").with("options", options)));
  }
}
