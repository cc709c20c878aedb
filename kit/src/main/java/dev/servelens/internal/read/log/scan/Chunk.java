package dev.servelens.internal.read.log.scan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A reusable buffer that holds whole lines, and the operations on its bytes. */
final class Chunk {
  private static final byte ESCAPE = 0x1b;

  /** A byte with none of these bits is a control code. */
  private static final int PRINTABLE = 0xe0;

  private byte[] bytes = new byte[0];
  private IntBuffer groups = IntBuffer.allocate(0);
  private byte[] plain = new byte[256];
  private int kept;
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
    while (at > 0 && (text[at - 1] > '\r' || (text[at - 1] != '\n' && text[at - 1] != '\r'))) {
      at--;
    }
    return at;
  }

  /**
   * Keeps the line that begins here as {@link #line}, without colour codes and the zeros that log
   * rotation leaves, and returns where it ends.
   */
  int takeLine(int start) {
    kept = 0;
    int at = start;
    while (!endsLine(at)) {
      int control = nextControl(at);
      if (endsLine(control)) {
        keep(at, control);
        return control;
      }
      boolean escape = bytes[control] == ESCAPE;
      keep(at, escape || bytes[control] == 0 ? control : control + 1);
      at = escape ? afterSequence(control + 1) : control + 1;
    }
    return at;
  }

  String line() {
    return new String(plain, 0, kept, StandardCharsets.UTF_8);
  }

  /** All its lines, each as {@link #takeLine} keeps it. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    int at = 0;
    while (at < length) {
      at = takeLine(at) + 1;
      lines.add(line());
    }
    return lines;
  }

  private boolean endsLine(int at) {
    return at >= length || bytes[at] == '\n' || bytes[at] == '\r';
  }

  private void keep(int from, int to) {
    if (plain.length < kept + to - from) {
      plain = Arrays.copyOf(plain, 2 * (kept + to - from));
    }
    System.arraycopy(bytes, from, plain, kept, to - from);
    kept += to - from;
  }

  private int nextControl(int from) {
    byte[] text = bytes;
    int to = length;
    int at = from;
    while (at < to && (text[at] & PRINTABLE) != 0) {
      at++;
    }
    return at;
  }

  private int afterSequence(int start) {
    if (start >= length || (bytes[start] != '[' && bytes[start] != '(')) {
      return start;
    }
    int at = start + 1;
    while (at < length && bytes[at] >= '0' && bytes[at] <= '?') {
      at++;
    }
    return endsLine(at) ? at : at + 1;
  }
}
