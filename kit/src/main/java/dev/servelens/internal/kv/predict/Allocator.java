package dev.servelens.internal.kv.predict;

import dev.servelens.internal.vocabulary.Message;
import java.util.List;

/** How one engine turns memory into a KV cache for one model. */
interface Allocator {
  /** The cache that fits; {@code memory} is the bytes on a rank of each pipeline stage. */
  Capacity allocate(double[] memory);

  /** What was assumed, and what the reader should know about the figure. */
  List<Message> notes();
}
