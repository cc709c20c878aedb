package dev.servelens.internal.kv.predict;

/**
 * The page that all of vLLM's layers share, and how many tokens it holds in each kind of layer.
 *
 * @param bytes one page of one layer
 * @param mambaMode {@code none}, {@code align} or {@code all}: how often recurrent state is kept
 */
record VllmPages(double bytes, long fullBlock, long slidingBlock, String mambaMode) {
  private static final long DEFAULT_BLOCK = 16;
  private static final long SPARSE_BLOCK = 64;
  private static final long LONGEST_KERNEL_BLOCK = 256;

  static VllmPages of(ModelShape shape, CacheType type, Deployment server, long stateBytes) {
    long ranks = server.count(Knob.TP, 1);
    boolean sparse = shape.full() instanceof Attention.Latent latent && latent.indexDim() > 0;
    long block = server.count(Knob.BLOCK_SIZE, sparse ? SPARSE_BLOCK : DEFAULT_BLOCK);
    double full = type.bytes(shape.full(), ranks);
    if (shape.state().isPresent()) {
      return recurrent(shape.state().get(), server, block, full, stateBytes);
    }
    double sliding = type.bytes(shape.sliding(), ranks);
    double widest =
        Math.max(shape.has(Layer.FULL) ? full : 0, shape.has(Layer.SLIDING) ? sliding : 0);
    return new VllmPages(
        block * widest, stretched(block, widest, full), stretched(block, widest, sliding), "none");
  }

  /** A narrower layer gets a longer block if that fills the page exactly, and else padding. */
  private static long stretched(long block, double widest, double bytes) {
    return widest % bytes == 0 ? block * (long) (widest / bytes) : block;
  }

  /** The block grows until a page holds one layer's state. */
  private static VllmPages recurrent(
      RecurrentState state, Deployment server, long given, double tokenBytes, long stateBytes) {
    // No kernel asks for such a block, so it is the one that a log printed.
    boolean printed = given > LONGEST_KERNEL_BLOCK || Long.bitCount(given) > 1;
    boolean chunked = state.chunk() > 0 && !(printed && given % state.chunk() != 0);
    String mode =
        server.word(
            Knob.MAMBA_CACHE_MODE,
            !server.isOn(Knob.PREFIX_CACHING) ? "none" : chunked ? "all" : "align");
    long step = Math.max(Math.max(given, DEFAULT_BLOCK), mode.equals("all") ? state.chunk() : 0);
    long block = printed ? given : step * (long) Math.ceil(stateBytes / (step * tokenBytes));
    return new VllmPages(block * tokenBytes, block, block, mode);
  }
}
