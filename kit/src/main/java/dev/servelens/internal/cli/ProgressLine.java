package dev.servelens.internal.cli;

import dev.servelens.internal.read.Reading;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;

/** Shows how far reading has come, on a terminal and once it has taken two seconds. */
final class ProgressLine implements Reading.Progress, AutoCloseable {
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  static final String CLEAR = "\r\u001b[K";

  private final PrintWriter err;
  private final Words words;
  private final java.util.function.LongSupplier clock;
  private long nextDraw;
  private boolean drawn;

  ProgressLine(PrintWriter err, Words words, java.util.function.LongSupplier clock) {
    this.err = err;
    this.words = words;
    this.clock = clock;
    this.nextDraw = clock.getAsLong() + QUIET_NANOS;
  }

  @Override
  public synchronized void reached(long doneBytes, long totalBytes) {
    long now = clock.getAsLong();
    if (now - nextDraw >= 0 && totalBytes > 0) {
      nextDraw = now + REDRAW_NANOS;
      drawn = true;
      double share = Math.floor(100.0 * Math.min(doneBytes, totalBytes) / totalBytes) / 100;
      err.print(
          CLEAR
              + words.text(
                  Message.of("cli.reading").with("share", share).with("mib", totalBytes >> 20)));
      err.flush();
    }
  }

  @Override
  public synchronized void close() {
    if (drawn) {
      err.print(CLEAR);
      err.flush();
    }
  }
}
