package dev.servelens.internal.read.log.scan;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * Text of any encoding as a stream of UTF-8 with plain blanks, so that one byte search also serves
 * UTF-16 files and logs copied from a web page.
 */
final class Recoded extends InputStream {
  private final BufferedReader text;
  private final char[] symbols = new char[8192];
  private ByteArrayInputStream ready = new ByteArrayInputStream(new byte[0]);

  Recoded(BufferedReader text) {
    this.text = text;
  }

  @Override
  public int read() throws IOException {
    return refill() ? ready.read() : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return refill() ? ready.read(into, offset, length) : -1;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private boolean refill() throws IOException {
    if (ready.available() > 0) {
      return true;
    }
    int count = text.read(symbols, 0, symbols.length - 1);
    if (count < 0) {
      return false;
    }
    if (Character.isHighSurrogate(symbols[count - 1])) {
      count += Math.max(0, text.read(symbols, count, 1));
    }
    ready =
        new ByteArrayInputStream(
            new String(symbols, 0, count).replace('\u00a0', ' ').getBytes(StandardCharsets.UTF_8));
    return true;
  }
}
