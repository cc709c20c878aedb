package dev.servelens.internal.kv.predict;

import dev.servelens.internal.kv.CountRule;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;

/**
 * llama.cpp's cells, over all devices. The sliding layers' cache and the recurrent state are
 * buffers beside the main cache, and its log prints them apart.
 */
final class LlamaCpp implements Allocator {
  /** The log rounds to 0.01 MiB, which must not cost a whole step of cells. */
  static final double PRINTED_ROUNDING = 0.006 * (1 << 20);

  private static final long STEP = 256;
  private static final long USUAL_UBATCH = 512;

  private final ModelShape shape;
  private final Deployment server;
  private final double cellBytes;
  private final double slidingCellBytes;
  private final long slots;

  LlamaCpp(ModelShape shape, CacheType type, Deployment server) {
    if (shape.full() instanceof Attention.Latent latent && latent.indexDim() > 0) {
      throw new NoFormula(Message.of("kv.decline.key").with("key", "index_head_dim"));
    }
    this.shape = shape;
    this.server = server;
    slots = server.count(Knob.MAX_NUM_SEQS, 1);
    double full = shape.count(Layer.FULL) * type.bytes(shape.full(), 1);
    double sliding = shape.count(Layer.SLIDING) * type.bytes(shape.sliding(), 1);
    boolean apart = full > 0 && !server.isOn(Knob.SWA_FULL);
    cellBytes = apart ? full : full + sliding;
    slidingCellBytes = apart ? sliding : 0;
  }

  @Override
  public Capacity allocate(double[] memory) {
    boolean unified = server.isOn(Knob.KV_UNIFIED);
    long streams = unified ? 1 : slots;
    long perStream = (long) (memory[0] / cellBytes) / streams / STEP * STEP;
    long cells = perStream * streams;
    long ubatch =
        server.count(
            Knob.UBATCH,
            Math.min(USUAL_UBATCH, server.count(Knob.MAX_NUM_BATCHED_TOKENS, USUAL_UBATCH)));
    long slidingCells = Math.min(perStream, shape.window() * (unified ? slots : 1) + ubatch);
    long stateBytes =
        shape.state().map(state -> state.bytes(1, 0, Float.BYTES, Float.BYTES)).orElse(0L);
    double sliding = Math.ceil(slidingCells / (double) STEP) * STEP * streams * slidingCellBytes;
    double extra = sliding + shape.count(Layer.RECURRENT) * slots * stateBytes;
    double length = server.number(Knob.MAX_MODEL_LEN, Double.NaN);
    return new Capacity(
        cells,
        CountRule.PLAIN,
        length,
        cells / length,
        requestsFit(perStream, streams),
        cellBytes,
        Double.NaN,
        Double.NaN,
        extra > 0 ? extra : Double.NaN);
  }

  @Override
  public List<Message> notes() {
    return slidingCellBytes > 0 || shape.has(Layer.RECURRENT)
        ? List.of(Message.of("kv.note.llama_extra").with("slots", slots))
        : List.of();
  }

  /** A request needs a slot, and must fit into that slot's cells. */
  private double requestsFit(long perStream, long streams) {
    double fit = Math.floor(perStream / server.number(Knob.REQUEST_TOKENS, Double.NaN)) * streams;
    return Math.min(fit, server.number(Knob.MAX_NUM_SEQS, Double.POSITIVE_INFINITY));
  }
}
