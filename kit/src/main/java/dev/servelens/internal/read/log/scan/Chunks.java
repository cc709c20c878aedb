package dev.servelens.internal.read.log.scan;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Cuts a stream into chunks that end where a line does. Not safe for use by two threads at once.
 */
final class Chunks {
  private static final int TAIL_BYTES = 16 * 1024;
  private static final int LONGEST_LINE = 1 << 29;

  private final InputStream in;
  private final int size;
  private final long longestLine;
  private byte[] carried = new byte[0];
  private byte[] tail = new byte[0];
  private boolean ended;
  private boolean overlong;

  Chunks(InputStream in, int size, long longestLine) {
    this.in = in;
    this.size = size;
    this.longestLine = Math.min(longestLine, LONGEST_LINE);
  }

  /** Fills the chunk with the next lines; false when there are none. */
  boolean next(Chunk chunk) throws IOException {
    if (ended) {
      return false;
    }
    int filled = carried.length;
    chunk.reserve(filled);
    System.arraycopy(carried, 0, chunk.bytes(), 0, filled);
    int whole = 0;
    while (whole == 0 && !ended) {
      int wanted = (int) Math.min(Math.max(size, 2L * filled), longestLine + 1) - filled;
      chunk.reserve(filled + wanted);
      filled += fill(chunk, filled, wanted);
      whole = ended ? filled : chunk.lineStart(filled);
      overlong = filled - whole > longestLine;
      ended |= overlong;
    }
    carried = Arrays.copyOfRange(chunk.bytes(), whole, overlong ? whole : filled);
    chunk.setLength(whole);
    keepTail(chunk);
    return whole > 0;
  }

  /** Reads at least half of what is wanted: asking again for the last few bytes costs a copy. */
  private int fill(Chunk chunk, int from, int wanted) throws IOException {
    int filled = 0;
    while (!ended && 2L * filled < wanted) {
      int read = in.read(chunk.bytes(), from + filled, wanted - filled);
      ended = read < 0;
      filled += Math.max(read, 0);
    }
    return filled;
  }

  boolean isEnded() {
    return ended;
  }

  /** Whether it stopped at a line that is longer than the limit. */
  boolean isOverlong() {
    return overlong;
  }

  /** The last few kilobytes that were handed out. */
  Chunk tail() {
    Chunk chunk = new Chunk();
    chunk.reserve(tail.length);
    System.arraycopy(tail, 0, chunk.bytes(), 0, tail.length);
    chunk.setLength(tail.length);
    return chunk;
  }

  private void keepTail(Chunk chunk) {
    int fresh = Math.min(chunk.length(), TAIL_BYTES);
    int kept = Math.min(tail.length, TAIL_BYTES - fresh);
    byte[] next = kept + fresh == tail.length ? tail : new byte[kept + fresh];
    System.arraycopy(tail, tail.length - kept, next, 0, kept);
    System.arraycopy(chunk.bytes(), chunk.length() - fresh, next, kept, fresh);
    tail = next;
  }
}
