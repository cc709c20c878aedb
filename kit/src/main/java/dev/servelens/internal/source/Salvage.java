package dev.servelens.internal.source;

import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/**
 * Turns a stream's failure into its end. It reads a little ahead, so that it can drop the line that
 * the failure cut: half a number would be read as a smaller one.
 */
final class Salvage extends InputStream {
  private static final int HELD_BYTES = 4096;

  private final InputStream in;
  private final Consumer<Message> onProblem;
  private final byte[] buffer;
  private int next;
  private int filled;
  private boolean ended;

  Salvage(InputStream in, long expectedBytes, Consumer<Message> onProblem) {
    this.in = in;
    this.onProblem = onProblem;
    this.buffer = new byte[2 * HELD_BYTES + (int) Math.min(expectedBytes, Source.HEAD_BYTES)];
  }

  @Override
  public int read() {
    return ready() > 0 ? buffer[next++] & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (length == 0) {
      return 0;
    }
    if (!ended && length > 2 * buffer.length) {
      int direct = readPast(into, offset, length);
      if (direct > 0) {
        return direct;
      }
    }
    int count = Math.min(length, ready());
    System.arraycopy(buffer, next, into, offset, count);
    next += count;
    return count == 0 ? -1 : count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int ready() {
    while (!ended && filled - next <= HELD_BYTES) {
      System.arraycopy(buffer, next, buffer, 0, filled - next);
      filled -= next;
      next = 0;
      fill();
    }
    return filled - next - (ended ? 0 : HELD_BYTES);
  }

  /** A large read goes straight to the caller, and only its end is copied, to be held back. */
  private int readPast(byte[] into, int offset, int length) {
    int held = filled - next;
    int count = take(into, offset + held, length - held);
    if (ended) {
      return 0;
    }
    System.arraycopy(buffer, next, into, offset, held);
    next = 0;
    filled = Math.min(held + count, HELD_BYTES);
    System.arraycopy(into, offset + held + count - filled, buffer, 0, filled);
    return held + count - filled;
  }

  private void fill() {
    int count = take(buffer, filled, buffer.length - filled);
    filled += count;
  }

  /** Reads what it can; 0 at the end, and after a failure, which shortens what is held. */
  private int take(byte[] into, int offset, int length) {
    try {
      int count = in.read(into, offset, length);
      ended = count < 0;
      return Math.max(count, 0);
    } catch (IOException | RuntimeException failure) {
      ended = true;
      filled = endOfWhole();
      onProblem.accept(Faults.ofStream(failure));
      return 0;
    }
  }

  /** After the last line feed or, in a very long line, before the last number. */
  private int endOfWhole() {
    for (int i = filled - 1; i >= next; i--) {
      if (buffer[i] == '\n') {
        return i + 1 < filled && buffer[i + 1] == 0 ? i + 2 : i + 1;
      }
    }
    int end = filled;
    while (end > next && "0123456789.eE+-".indexOf(buffer[end - 1]) >= 0) {
      end--;
    }
    return end;
  }
}
