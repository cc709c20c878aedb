package dev.servelens.internal.read.source;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A large file read through a window that is mapped into memory, which saves the system's copy of
 * every byte. Each window is released before the next, so memory does not grow with the file.
 */
final class Mapped extends InputStream {
  private static final int WINDOW_BYTES = 32 << 20;

  private final FileChannel file;
  private final int windowBytes;
  private final Consumer<ByteBuffer> release;
  private @Nullable ByteBuffer window;
  private long position;

  private Mapped(FileChannel file, int windowBytes, Consumer<ByteBuffer> release) {
    this.file = file;
    this.windowBytes = windowBytes;
    this.release = release;
  }

  /** A plain stream where the file is small, or mappings cannot be made or released. */
  static InputStream open(Path path, long size) throws IOException {
    return size <= WINDOW_BYTES ? Files.newInputStream(path) : inWindows(path, WINDOW_BYTES);
  }

  static InputStream inWindows(Path path, int windowBytes) throws IOException {
    Optional<Consumer<ByteBuffer>> release = releaser();
    if (release.isPresent()) {
      Mapped mapped = new Mapped(FileChannel.open(path), windowBytes, release.get());
      try {
        mapped.advance();
        return mapped;
      } catch (IOException | UnsupportedOperationException unmappable) {
        mapped.close();
      }
    }
    return Files.newInputStream(path);
  }

  /** Java 17 has no supported call for this; later versions warn of it on standard error. */
  private static Optional<Consumer<ByteBuffer>> releaser() {
    if (Runtime.version().feature() > 23) {
      return Optional.empty();
    }
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Method clean = type.getMethod("invokeCleaner", ByteBuffer.class);
      return Optional.of(
          buffer -> {
            try {
              clean.invoke(unsafe, buffer);
            } catch (ReflectiveOperationException e) {
              throw new IllegalStateException(e);
            }
          });
    } catch (ReflectiveOperationException | RuntimeException unavailable) {
      return Optional.empty();
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public synchronized int read(byte[] into, int offset, int length) throws IOException {
    ByteBuffer bytes = window != null && window.hasRemaining() ? window : advance();
    // A rotated log shrinks, and touching a mapped page beyond its end is a fault.
    int count = (int) Math.min(Math.min(length, bytes.remaining()), file.size() - position);
    if (count <= 0) {
      return length == 0 ? 0 : -1;
    }
    bytes.get(into, offset, count);
    position += count;
    return count;
  }

  private ByteBuffer advance() throws IOException {
    dropWindow();
    long size = Math.min(windowBytes, file.size() - position);
    if (size <= 0) {
      return ByteBuffer.allocate(0);
    }
    window = file.map(FileChannel.MapMode.READ_ONLY, position, size);
    return window;
  }

  private void dropWindow() {
    ByteBuffer old = window;
    window = null;
    if (old != null) {
      release.accept(old);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    dropWindow();
    file.close();
  }
}
