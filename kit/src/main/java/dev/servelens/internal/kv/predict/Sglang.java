package dev.servelens.internal.kv.predict;

import dev.servelens.internal.kv.CountRule;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** SGLang's token pools. Recurrent state has a pool of its own, which is not counted here. */
final class Sglang implements Allocator {
  private static final double USUAL_SLIDING_SHARE = 0.8;

  private final ModelShape shape;
  private final Deployment server;
  private final double[] tokenBytes;

  Sglang(ModelShape shape, CacheType type, Deployment server) {
    this.shape = shape;
    this.server = server;
    long copies = server.isOn(Knob.DP_ATTENTION) ? server.count(Knob.DP, 1) : 1;
    long ranks = Math.max(1, server.count(Knob.TP, 1) / copies);
    double full = type.bytes(shape.full(), ranks);
    double sliding = type.bytes(shape.sliding(), ranks) * slidingShare();
    tokenBytes =
        Stages.bytes(
            Stages.split(shape.layers(), (int) server.count(Knob.PP, 1), false), full, sliding);
    // The log prints a draft model's pool apart, but a share of the card must pay for both.
    if (!server.has(Knob.KV_CACHE_GIB)) {
      tokenBytes[tokenBytes.length - 1] += Stages.draftLayers(shape, server) * full;
    }
  }

  @Override
  public Capacity allocate(double[] memory) {
    long page = server.count(Knob.BLOCK_SIZE, 1);
    long pages =
        IntStream.range(0, memory.length)
            .filter(stage -> tokenBytes[stage] > 0)
            .mapToLong(stage -> (long) (memory[stage] / tokenBytes[stage]) / page)
            .min()
            .orElseThrow();
    double length = CapacityPredictor.fullLength(shape, server);
    return new Capacity(
        pages * page,
        CountRule.PLAIN,
        length,
        requests(pages, page, length),
        Math.floor(requests(pages, page, server.number(Knob.REQUEST_TOKENS, Double.NaN))),
        DoubleStream.of(tokenBytes).max().orElseThrow(),
        (double) page,
        (double) pages,
        Double.NaN);
  }

  @Override
  public List<Message> notes() {
    if (shape.has(Layer.RECURRENT)) {
      return List.of(Message.of("kv.note.sglang_state"));
    }
    return hasTwoPools()
        ? List.of(Message.of("kv.note.sglang_sliding").with("ratio", slidingShare()))
        : List.of();
  }

  /** Short requests fill the smaller, sliding pool first. */
  private double requests(long pages, long page, double length) {
    double full = pages / Math.ceil(length / page);
    return hasTwoPools()
        ? Math.min(
            full,
            pages * slidingShare() / Math.ceil(Math.min(length, (double) shape.window()) / page))
        : full;
  }

  private boolean hasTwoPools() {
    return shape.has(Layer.SLIDING) && shape.has(Layer.FULL);
  }

  private double slidingShare() {
    return hasTwoPools() ? server.number(Knob.SWA_FULL_TOKENS_RATIO, USUAL_SLIDING_SHARE) : 1;
  }
}
