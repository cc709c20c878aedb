package dev.servelens.internal.source;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The compressed streams, told by their first bytes. */
enum Compression {
  GZIP,
  ZSTD,
  XZ,
  BZIP2;

  static final int SIGNATURE_BYTES = 10;

  private static final int BUFFER_BYTES = 64 * 1024;

  /** Four times what the strongest xz preset needs; a header may ask for gigabytes. */
  private static final int XZ_MEMORY_KIB = 256 * 1024;

  static Optional<Compression> of(byte[] start) {
    if (Magic.opens(start, 0x1f, 0x8b)) {
      return Optional.of(GZIP);
    }
    if (Magic.opens(start, 0x28, 0xb5, 0x2f, 0xfd)) {
      return Optional.of(ZSTD);
    }
    if (Magic.opens(start, 0xfd, '7', 'z', 'X', 'Z', 0)) {
      return Optional.of(XZ);
    }
    boolean bzip2 = Magic.holds(start, 0, "BZh") && Magic.holds(start, 4, "1AY&SY");
    return bzip2 ? Optional.of(BZIP2) : Optional.empty();
  }

  /** The decompressed stream, over every member of a file that was appended to. */
  InputStream open(InputStream packed) throws IOException {
    return switch (this) {
      case GZIP -> new GZIPInputStream(neverIdle(packed), BUFFER_BYTES);
      case ZSTD -> Libraries.zstd(packed);
      case XZ -> Libraries.xz(new BufferedInputStream(packed, BUFFER_BYTES));
      case BZIP2 -> Libraries.bzip2(new BufferedInputStream(packed, BUFFER_BYTES));
    };
  }

  /** The JDK looks for a further gzip member only when bytes are said to be available. */
  private static InputStream neverIdle(InputStream in) {
    return new PushbackInputStream(in) {
      @Override
      public int available() {
        return 1;
      }
    };
  }

  /** Apart, so that reading gzip loads none of them. */
  private static final class Libraries {
    static InputStream zstd(InputStream in) {
      return new ZstdInputStream(in);
    }

    static InputStream xz(InputStream in) throws IOException {
      return new XZInputStream(in, XZ_MEMORY_KIB);
    }

    static InputStream bzip2(InputStream in) throws IOException {
      return new BZip2CompressorInputStream(in, true);
    }
  }
}
