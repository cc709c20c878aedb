package dev.servelens.internal.read.log.scan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable buffer that holds whole lines, and the operations on its bytes. */
final class Chunk {
  private static final byte ESCAPE = 0x1b;

  /** A byte with none of these bits is a control code. */
  private static final int PRINTABLE = 0xe0;

  private byte[] bytes = new byte[0];
  private IntBuffer groups = IntBuffer.allocate(0);
  private byte[] plain = new byte[0];
  private int length;

  byte[] bytes() {
    return bytes;
  }

  /**
   * Copies bytes, four to an element with the first lowest. The copy costs less than reading each
   * group through a buffer.
   */
  void copyGroups(int firstGroup, int[] into, int count) {
    groups.get(firstGroup, into, 0, count);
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
      groups = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }
  }

  /** Where the line, or the piece of a redrawn line, that holds this position begins. */
  int lineStart(int position) {
    byte[] text = bytes;
    int at = position;
    while (at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
      at--;
    }
    return at;
  }

  int lineEnd(int position) {
    int at = nextControl(position, length);
    while (at < length && bytes[at] != '\n' && bytes[at] != '\r') {
      at = nextControl(at + 1, length);
    }
    return at;
  }

  /** These bytes as text, without colour codes and the zeros that log rotation leaves. */
  String text(int from, int to) {
    if (plain.length < to - from) {
      plain = new byte[2 * (to - from)];
    }
    int size = 0;
    int at = from;
    while (at < to) {
      int control = nextControl(at, to);
      boolean dropped = control < to && (bytes[control] == ESCAPE || bytes[control] == 0);
      int kept = (dropped ? control : Math.min(control + 1, to)) - at;
      System.arraycopy(bytes, at, plain, size, kept);
      size += kept;
      at = dropped && bytes[control] == ESCAPE ? afterSequence(control + 1, to) : control + 1;
    }
    return new String(plain, 0, size, StandardCharsets.UTF_8);
  }

  private int nextControl(int from, int to) {
    byte[] text = bytes;
    int at = from;
    while (at < to && (text[at] & PRINTABLE) != 0) {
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
}
