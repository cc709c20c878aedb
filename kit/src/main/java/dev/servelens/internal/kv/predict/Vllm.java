package dev.servelens.internal.kv.predict;

import dev.servelens.internal.kv.CountRule;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** vLLM's paged allocator, for plain models and for hybrids. */
final class Vllm implements Allocator {
  private static final long USUAL_BUDGET = 2048;

  private final ModelShape shape;
  private final Deployment server;
  private final CountRule rule;
  private final VllmPages pages;
  private final VllmGroups groups;
  private final double bytesPerToken;
  private final List<Message> notes = new ArrayList<>();

  Vllm(ModelShape shape, CacheType type, Deployment server) {
    this.shape = shape;
    this.server = server;
    VllmRelease release = VllmRelease.of(server.word(Knob.ENGINE_VERSION, ""));
    if (isHybrid() && !release.hasHybridAllocator()) {
      throw new NoFormula(Message.of("kv.decline.old_vllm"));
    }
    if (shape.has(Layer.SLIDING) && server.count(Knob.DCP, 1) > 1) {
      throw new NoFormula(Message.of("kv.decline.dcp"));
    }
    List<List<Layer>> stages = Stages.split(shape.layers(), (int) server.count(Knob.PP, 1), true);
    stages
        .get(stages.size() - 1)
        .addAll(Collections.nCopies((int) Stages.draftLayers(shape, server), Layer.FULL));
    rule = rule(release);
    pages = VllmPages.of(shape, type, server, shape.state().map(this::stateBytes).orElse(0L));
    groups =
        VllmGroups.of(
            stages,
            shape.has(Layer.RECURRENT) ? Layer.RECURRENT : Layer.SLIDING,
            release.evenEnough());
    long ranks = server.count(Knob.TP, 1);
    double full = type.bytes(shape.full(), ranks);
    double sliding = type.bytes(shape.sliding(), ranks);
    bytesPerToken = Arrays.stream(Stages.bytes(stages, full, sliding)).max().orElseThrow();
    explain(release);
  }

  @Override
  public Capacity allocate(double[] memory) {
    long blocks = Long.MAX_VALUE;
    for (int stage = 0; stage < memory.length; stage++) {
      int width = groups.widths().get(stage);
      blocks =
          width == 0 ? blocks : Math.min(blocks, (long) (memory[stage] / (pages.bytes() * width)));
    }
    blocks = server.count(Knob.NUM_GPU_BLOCKS_OVERRIDE, blocks);
    double length = CapacityPredictor.fullLength(shape, server);
    double concurrency = blocks / blocksFor(length);
    long smallest =
        groups.other() == 0
            ? pages.fullBlock()
            : groups.full() == 0
                ? pages.slidingBlock()
                : Math.min(pages.fullBlock(), pages.slidingBlock());
    long tokens =
        rule == CountRule.CONTEXT && !Double.isNaN(length)
            ? (long) (blocks * length / blocksFor(length))
            : blocks / (groups.full() + groups.other()) * smallest * server.count(Knob.DCP, 1);
    return new Capacity(
        tokens,
        groups.other() == 0 ? CountRule.PLAIN : rule,
        length,
        concurrency,
        requestsFit(blocks, server.number(Knob.REQUEST_TOKENS, Double.NaN)),
        bytesPerToken,
        (double) smallest,
        (double) blocks,
        Double.NaN);
  }

  @Override
  public List<Message> notes() {
    return notes;
  }

  private boolean isHybrid() {
    return shape.has(Layer.RECURRENT) || (shape.has(Layer.SLIDING) && shape.has(Layer.FULL));
  }

  /** The blocks that one request of this length takes from the pool; NaN for no length. */
  private double blocksFor(double length) {
    return groups.full() * fullBlocks(length)
        + groups.other()
            * (shape.has(Layer.RECURRENT) ? stateBlocks(length) : windowBlocks(length, inFlight()));
  }

  /**
   * vLLM's own figure charges every request for the tokens in flight. They belong to the whole
   * batch, so here a sliding model pays for them once.
   */
  private double requestsFit(long blocks, double length) {
    double charged = blocks / blocksFor(length);
    if (!shape.has(Layer.SLIDING)) {
      return Math.floor(charged);
    }
    double once = groups.other() * Math.ceil(inFlight() / pages.slidingBlock());
    double each = groups.full() * fullBlocks(length) + groups.other() * windowBlocks(length, 1);
    return Math.floor(Math.max(charged, (blocks - once) / each));
  }

  private double fullBlocks(double length) {
    return Math.ceil(length / (pages.fullBlock() * server.count(Knob.DCP, 1)));
  }

  private double inFlight() {
    return server.number(Knob.MAX_NUM_BATCHED_TOKENS, USUAL_BUDGET)
        * server.number(Knob.CONCURRENT_BATCHES, 1);
  }

  /** A sliding layer holds its window and the tokens in flight, which may straddle a block. */
  private double windowBlocks(double length, double inFlight) {
    return Math.ceil(Math.min(shape.window() - 1 + inFlight, length) / pages.slidingBlock()) + 1;
  }

  private double stateBlocks(double length) {
    return server.number(Knob.SPEC_TOKENS, 0)
        + switch (pages.mambaMode()) {
          case "all" -> Math.ceil(length / pages.fullBlock());
          case "align" -> 2;
          default -> 1;
        };
  }

  private long stateBytes(RecurrentState state) {
    String type = server.word(Knob.MAMBA_SSM_CACHE_DTYPE, "auto");
    if (type.equals("auto")) {
      // The releases that count by context keep Nemotron's state in 32 bits unless told otherwise.
      boolean wide = shape.type().equals("nemotron_h") && rule == CountRule.CONTEXT;
      type = shape.stateType().isEmpty() && wide ? "float32" : shape.stateType();
    }
    return state.bytes(
        server.count(Knob.TP, 1),
        server.count(Knob.SPEC_TOKENS, 0),
        2,
        type.equals("float32") ? 4 : 2);
  }

  private CountRule rule(VllmRelease release) {
    String asked = server.word(Knob.COUNT_RULE, "");
    if (!asked.isEmpty() && !asked.equals("plain")) {
      return asked.equals("context")
          ? CountRule.CONTEXT
          : isHybrid() ? CountRule.SHARE : CountRule.PLAIN;
    }
    if (isHybrid()) {
      return release.countsContext() ? CountRule.CONTEXT : CountRule.SHARE;
    }
    return release.isKnown() && release.countsContext() ? CountRule.CONTEXT : CountRule.PLAIN;
  }

  private void explain(VllmRelease release) {
    if (groups.other() == 0) {
      return;
    }
    if (rule == CountRule.CONTEXT && Double.isNaN(CapacityPredictor.fullLength(shape, server))) {
      throw new NoFormula(Message.of("kv.decline.no_length"));
    }
    notes.add(
        Message.of(
            rule == CountRule.CONTEXT
                ? "kv.note.context"
                : rule == CountRule.SHARE ? "kv.note.share" : "kv.note.all_sliding"));
    if (isHybrid() && !server.has(Knob.COUNT_RULE) && !release.isKnown()) {
      notes.add(Message.of("kv.note.assumed_rule"));
    }
    if (shape.has(Layer.SLIDING) && !server.has(Knob.MAX_NUM_BATCHED_TOKENS)) {
      notes.add(CapacityPredictor.assumed(Knob.MAX_NUM_BATCHED_TOKENS, USUAL_BUDGET));
    }
    if (shape.has(Layer.SLIDING) && server.has(Knob.REQUEST_TOKENS)) {
      notes.add(Message.of("kv.note.budget_once"));
    }
    if (shape.has(Layer.RECURRENT)
        && !server.has(Knob.PREFIX_CACHING)
        && !server.has(Knob.MAMBA_CACHE_MODE)) {
      notes.add(CapacityPredictor.assumed(Knob.PREFIX_CACHING, "false"));
    }
  }
}
