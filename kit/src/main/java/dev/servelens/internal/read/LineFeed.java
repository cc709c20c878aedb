package dev.servelens.internal.read;

import java.io.IOException;
import java.io.Reader;

/**
 * Hands text to a parser no more than a line at a time, so that each token's line is known and
 * reading can go on from a line that broke the value before it.
 */
final class LineFeed extends Reader {
  private static final int BUFFER = 4096;

  private final Reader in;
  private final char[] buffer = new char[BUFFER];
  private int position;
  private int limit;
  private int line = 1;
  private long column;
  private boolean afterLineEnd;
  private boolean ended;

  LineFeed(Reader in) {
    this.in = in;
  }

  /** The line of the last character handed out. */
  int line() {
    return line;
  }

  /** How many characters of that line have been handed out. */
  long column() {
    return column;
  }

  /** Whether more was asked for than there is. */
  boolean hasEnded() {
    return ended;
  }

  @Override
  public int read() throws IOException {
    return take(1) < 0 ? -1 : buffer[position - 1];
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = take(length);
    if (count > 0) {
      System.arraycopy(buffer, position - count, into, offset, count);
    }
    return count;
  }

  /** Takes back the end of what was last handed out. */
  void giveBack(int count) {
    if (count > 0) {
      position -= count;
      column -= count;
      afterLineEnd = false;
    }
  }

  /** Goes back to the start of the line, if it is still at hand. */
  void restartLine() {
    if (column <= position) {
      giveBack((int) column);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private int take(int most) throws IOException {
    if (position == limit && !fill()) {
      ended = true;
      return -1;
    }
    if (afterLineEnd) {
      line++;
      column = 0;
      afterLineEnd = false;
    }
    int start = position;
    int end = Math.min(limit, position + most);
    while (position < end && !afterLineEnd) {
      afterLineEnd = buffer[position++] == '\n';
    }
    column += position - start;
    return position - start;
  }

  /** Reads on, keeping the line's start while the line is short. */
  private boolean fill() throws IOException {
    int kept = column <= Math.min(position, BUFFER / 2) ? (int) column : 0;
    System.arraycopy(buffer, position - kept, buffer, 0, kept);
    int count = in.read(buffer, kept, BUFFER - kept);
    position = kept;
    limit = kept + Math.max(count, 0);
    return count > 0;
  }
}
