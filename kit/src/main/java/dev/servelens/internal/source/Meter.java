package dev.servelens.internal.source;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** How far into one file reading has come. Reading a part twice counts once. */
public final class Meter {
  private final long size;
  private final LongConsumer onMore;
  private final AtomicLong furthest = new AtomicLong();
  private final AtomicLong advanced = new AtomicLong();

  /** {@code onMore} is told each gain in bytes, from any thread; the gains add up to the size. */
  public Meter(long size, LongConsumer onMore) {
    this.size = size;
    this.onMore = onMore;
  }

  static Meter silent() {
    return new Meter(0, more -> {});
  }

  public void finish() {
    reach(size);
  }

  void advance(long bytes) {
    reach(advanced.addAndGet(bytes));
  }

  void reach(long position) {
    long reached = Math.min(position, size);
    long gain = reached - furthest.getAndAccumulate(reached, Math::max);
    if (gain > 0) {
      onMore.accept(gain);
    }
  }
}
