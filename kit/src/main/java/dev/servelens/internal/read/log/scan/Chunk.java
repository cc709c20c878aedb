package dev.servelens.internal.read.log.scan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;

/** A reusable buffer that holds whole lines, and the operations on its bytes. */
final class Chunk {
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;
  private static final byte ESCAPE = 0x1b;

  private byte[] bytes = new byte[0];
  private ByteBuffer words = ByteBuffer.wrap(bytes);
  private int[] groups = new int[0];
  private byte[] plain = new byte[0];
  private int length;

  byte[] bytes() {
    return bytes;
  }

  /** Fills {@link #groups}. The copy costs less than reading each group through a buffer. */
  void group() {
    if (groups.length < length / Integer.BYTES) {
      groups = new int[bytes.length / Integer.BYTES];
    }
    words.asIntBuffer().get(groups, 0, length / Integer.BYTES);
  }

  /** The bytes, four to an element with the first lowest, as of the last {@link #group}. */
  int[] groups() {
    return groups;
  }

  int length() {
    return length;
  }

  void setLength(int length) {
    this.length = length;
  }

  /** Makes room for this many bytes, keeping those that are there. */
  void reserve(int capacity) {
    if (capacity > bytes.length) {
      bytes = Arrays.copyOf(bytes, capacity);
      words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  /** Where the line, or the piece of a redrawn line, that holds this position begins. */
  int lineStart(int position) {
    int at = position;
    while (at >= Long.BYTES && endings(words.getLong(at - Long.BYTES)) == 0) {
      at -= Long.BYTES;
    }
    while (at > 0 && !isEnding(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  int lineEnd(int position) {
    int at = position;
    while (at <= length - Long.BYTES && endings(words.getLong(at)) == 0) {
      at += Long.BYTES;
    }
    while (at < length && !isEnding(bytes[at])) {
      at++;
    }
    return at;
  }

  /** How often a byte occurs in a range of a chunk that has been grouped. */
  int count(byte symbol, int from, int to) {
    int first = (from + Integer.BYTES - 1) / Integer.BYTES;
    int last = to / Integer.BYTES;
    return first >= last
        ? countBytes(symbol, from, to)
        : countBytes(symbol, from, first * Integer.BYTES)
            + countGroups(groups, symbol * (int) ONES, first, last)
            + countBytes(symbol, last * Integer.BYTES, to);
  }

  private int countBytes(byte symbol, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      count += bytes[at] == symbol ? 1 : 0;
    }
    return count;
  }

  /** Written with no branch and no bit count, so that the compiler turns it into vector code. */
  private static int countGroups(int[] groups, int pattern, int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      int word = groups[at] ^ pattern;
      int zeros = ~(((word & (int) LOW_BITS) + (int) LOW_BITS) | word | (int) LOW_BITS);
      count += ((zeros >>> 7) * (int) ONES) >>> 24;
    }
    return count;
  }

  /** These bytes as text, without colour codes and the zeros that log rotation leaves. */
  String text(int from, int to, Charset charset) {
    if (plain.length < to - from) {
      plain = new byte[2 * (to - from)];
    }
    int size = 0;
    int at = from;
    while (at < to) {
      int control = nextControl(at, to);
      System.arraycopy(bytes, at, plain, size, control - at);
      size += control - at;
      at = control < to && bytes[control] == ESCAPE ? afterSequence(control + 1, to) : control + 1;
    }
    return new String(plain, 0, size, charset);
  }

  private int nextControl(int from, int to) {
    int at = from;
    while (at <= to - Long.BYTES && !hasControl(words.getLong(at))) {
      at += Long.BYTES;
    }
    while (at < to && bytes[at] != ESCAPE && bytes[at] != 0) {
      at++;
    }
    return at;
  }

  private int afterSequence(int start, int to) {
    if (start >= to || (bytes[start] != '[' && bytes[start] != '(')) {
      return start;
    }
    int at = start + 1;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '?') {
      at++;
    }
    return at + 1;
  }

  private static boolean hasControl(long word) {
    return (zeros(word) | zeros(word ^ ESCAPE * ONES)) != 0;
  }

  private static boolean isEnding(byte symbol) {
    return symbol == '\n' || symbol == '\r';
  }

  private static long endings(long word) {
    return zeros(word ^ '\n' * ONES) | zeros(word ^ '\r' * ONES);
  }

  /** The high bit of each byte that is zero. */
  private static long zeros(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
  }
}
