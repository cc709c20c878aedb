package dev.servelens.internal.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;

/**
 * A zip entry's bytes, checked at their end against its checksum, which the library does not do.
 */
final class Checked extends CheckedInputStream {
  private final long expected;

  /** {@code expected} is negative when the zip does not give it before the data. */
  Checked(InputStream in, long expected) {
    super(in, new CRC32());
    this.expected = expected;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = super.read(into, offset, length);
    if (count < 0 && expected >= 0 && getChecksum().getValue() != expected) {
      throw new ZipException("wrong checksum");
    }
    return count;
  }
}
