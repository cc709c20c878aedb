package dev.servelens.internal.source;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** A stream that tells how far it has come, and refuses to go beyond a bound. */
final class Counted extends FilterInputStream {
  private final long bound;
  private final Supplier<Message> refusal;
  private final LongConsumer onPosition;
  private long position;

  Counted(InputStream in, long bound, Supplier<Message> refusal, LongConsumer onPosition) {
    super(in);
    this.bound = bound;
    this.refusal = refusal;
    this.onPosition = onPosition;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (position >= bound) {
      if (in.read() < 0) {
        return -1;
      }
      throw new InputException(refusal.get());
    }
    int count = in.read(into, offset, (int) Math.min(length, bound - position));
    position += Math.max(count, 0);
    onPosition.accept(position);
    return count;
  }

  @Override
  public long skip(long bytes) throws IOException {
    byte[] scrap = new byte[(int) Math.max(0, Math.min(bytes, Source.HEAD_BYTES))];
    return Math.max(0, read(scrap, 0, scrap.length));
  }
}
