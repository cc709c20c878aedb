package dev.servelens.internal.kv.predict;

import dev.servelens.internal.dialect.VllmDefaults;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Predicts a server's KV capacity from its model's configuration, or says why it cannot. */
public final class CapacityPredictor {
  public static final double GIB = 1 << 30;

  private static final String VLLM = "vllm";
  private static final String SGLANG = "sglang";
  private static final String LLAMA_CPP = "llama.cpp";
  public static final List<String> ENGINES = List.of(VLLM, SGLANG, LLAMA_CPP);

  private static final List<Knob> MEMORY_SOURCES =
      List.of(Knob.KV_CACHE_GIB, Knob.TOKENS, Knob.GPU_GIB, Knob.NUM_GPU_BLOCKS_OVERRIDE);
  private static final double USUAL_UTILIZATION = 0.9;
  private static final long MOST_BYTES = 1L << 52;

  private final ModelConfig config;
  private final Deployment server;
  private final String engine;
  private final List<Message> notes = new ArrayList<>();

  private CapacityPredictor(ModelConfig config, Deployment server) {
    this.config = config;
    this.server = server;
    this.engine =
        server.word(Knob.ENGINE, VLLM).replaceFirst("^llama[-_.]?(?:cpp|server)$", LLAMA_CPP);
  }

  /**
   * The prediction.
   *
   * @throws InputException if the settings contradict each other or the configuration lacks a key
   */
  public static PredictedCapacity predict(ModelConfig config, Deployment server) {
    CapacityPredictor predictor = new CapacityPredictor(config, server);
    predictor.check();
    try {
      return predictor.predict();
    } catch (NoFormula declined) {
      double gib = server.number(Knob.KV_CACHE_GIB, Double.NaN);
      Optional<Message> reason = Optional.of(declined.reason());
      return new PredictedCapacity(
          config.type(), predictor.engine, server, gib, Optional.empty(), reason, List.of());
    }
  }

  static double fullLength(ModelShape shape, Deployment server) {
    return server.number(
        Knob.MAX_MODEL_LEN,
        shape.longest().stream().asDoubleStream().findFirst().orElse(Double.NaN));
  }

  static Message assumed(Knob knob, Object value) {
    return Message.of("kv.note.assumed")
        .with("flag", knob.flag())
        .with("value", Values.text(value));
  }

  private void check() {
    if (!ENGINES.contains(engine) && !Set.of("trtllm", "ollama").contains(engine)) {
      throw new InputException(
          Message.of("kv.option.value")
              .with("flag", Knob.ENGINE.flag())
              .with("value", engine)
              .with("expected", Message.of("kv.expect.word").with("choices", ENGINES)));
    }
    if (MEMORY_SOURCES.stream().filter(server::has).count() != 1) {
      throw new InputException(
          Message.of("kv.option.memory")
              .with("flags", MEMORY_SOURCES.stream().map(Knob::flag).toList()));
    }
    if (server.has(Knob.NUM_GPU_BLOCKS_OVERRIDE) && !engine.equals(VLLM)) {
      throw new InputException(
          Message.of("kv.option.vllm_only").with("flag", Knob.NUM_GPU_BLOCKS_OVERRIDE.flag()));
    }
  }

  private PredictedCapacity predict() {
    ModelShape shape = ModelShape.of(config);
    int stages = engine.equals(LLAMA_CPP) ? 1 : (int) server.count(Knob.PP, 1);
    if (stages > shape.layers().size()) {
      throw new InputException(
          Message.of("kv.option.stages").with("layers", shape.layers().size()));
    }
    Allocator allocator = allocator(shape);
    double[] memory = memory(allocator, shape, stages);
    Capacity capacity = allocator.allocate(memory);
    if (capacity.fullLength() > 0 && !server.has(Knob.MAX_MODEL_LEN)) {
      notes.add(assumed(Knob.MAX_MODEL_LEN, capacity.fullLength()));
    }
    notes.addAll(allocator.notes());
    double gib =
        server.has(Knob.NUM_GPU_BLOCKS_OVERRIDE)
            ? Double.NaN
            : DoubleStream.of(memory).min().orElseThrow() / GIB;
    return new PredictedCapacity(
        config.type(),
        engine,
        server,
        server.number(Knob.KV_CACHE_GIB, gib),
        Optional.of(capacity),
        Optional.empty(),
        List.copyOf(notes));
  }

  private Allocator allocator(ModelShape shape) {
    if (!engine.equals(VLLM) && server.count(Knob.DCP, 1) > 1) {
      throw new NoFormula(Message.of("kv.decline.dcp"));
    }
    return switch (engine) {
      case VLLM -> new Vllm(shape, serverType(shape), server);
      case SGLANG -> new Sglang(shape, serverType(shape), server);
      case LLAMA_CPP ->
          new LlamaCpp(
              shape, CacheType.ofLlamaCpp(server.word(Knob.KV_CACHE_DTYPE, "f16")), server);
      default -> throw new NoFormula(Message.of("kv.decline.engine").with("engine", engine));
    };
  }

  private CacheType serverType(ModelShape shape) {
    String name = server.word(Knob.KV_CACHE_DTYPE, "auto");
    if (name.equals("auto") && config.asksForFp8()) {
      name = "fp8";
      notes.add(Message.of("kv.note.checkpoint_fp8"));
    }
    CacheType type = CacheType.ofServer(name);
    if (shape.full() instanceof Attention.Latent latent
        && latent.indexDim() > 0
        && type.key() == 1
        && !type.packedLatent()) {
      notes.add(Message.of("kv.note.ds_mla"));
    }
    return type;
  }

  /** Bytes on a rank of each stage. */
  private double[] memory(Allocator allocator, ModelShape shape, int stages) {
    if (server.has(Knob.TOKENS)) {
      return each(stages, needed(allocator, stages));
    }
    if (server.has(Knob.NUM_GPU_BLOCKS_OVERRIDE)) {
      return each(stages, 0);
    }
    double[] gib =
        server.has(Knob.GPU_GIB)
            ? new double[] {leftOver(shape)}
            : server.numbers(Knob.KV_CACHE_GIB);
    double rounding = engine.equals(LLAMA_CPP) ? LlamaCpp.PRINTED_ROUNDING : 0;
    double[] bytes = DoubleStream.of(gib).map(amount -> amount * GIB + rounding).toArray();
    if (bytes.length == stages) {
      return bytes;
    }
    if (bytes.length > 1) {
      throw new InputException(
          Message.of("kv.option.per_stage").with("stages", stages).with("given", bytes.length));
    }
    double[] equal = each(stages, bytes[0]);
    if (shape.layers().size() % stages != 0) {
      throw new NoFormula(
          Message.of("kv.decline.uneven")
              .with("layers", shape.layers().size())
              .with("stages", stages)
              .with("tokens", allocator.allocate(equal).tokens()));
    }
    if (stages > 1) {
      notes.add(Message.of("kv.note.stages"));
    }
    return equal;
  }

  /** What the card has left. The engine measures its overhead as it starts, so none is guessed. */
  private double leftOver(ModelShape shape) {
    boolean budgeted = !engine.equals(SGLANG) || shape.has(Layer.RECURRENT);
    if (!server.has(Knob.WEIGHTS_GIB) || (budgeted && !server.has(Knob.OVERHEAD_GIB))) {
      throw new NoFormula(Message.of("kv.decline.overhead"));
    }
    double usual =
        switch (engine) {
          case LLAMA_CPP -> 1;
          case VLLM ->
              VllmDefaults.memoryShare(server.word(Knob.ENGINE_VERSION, ""))
                  .orElse(VllmDefaults.MEMORY_SHARE);
          default -> USUAL_UTILIZATION;
        };
    if (usual < 1 && !server.has(Knob.GPU_MEMORY_UTILIZATION)) {
      notes.add(assumed(Knob.GPU_MEMORY_UTILIZATION, usual));
    }
    notes.add(Message.of("kv.note.budget"));
    return Math.max(
        0,
        server.number(Knob.GPU_GIB, 0) * server.number(Knob.GPU_MEMORY_UTILIZATION, usual)
            - server.number(Knob.WEIGHTS_GIB, 0)
            - server.number(Knob.OVERHEAD_GIB, 0));
  }

  /** The fewest bytes that hold the tokens asked for; capacity never falls as memory grows. */
  private double needed(Allocator allocator, int stages) {
    long tooFew = 0;
    long enough = MOST_BYTES;
    while (enough - tooFew > 1) {
      long middle = (tooFew + enough) / 2;
      if (allocator.allocate(each(stages, (double) middle)).tokens()
          >= server.count(Knob.TOKENS, 0)) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return (double) enough;
  }

  private static double[] each(int stages, double bytes) {
    return DoubleStream.generate(() -> bytes).limit(stages).toArray();
  }
}
