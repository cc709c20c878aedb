package dev.servelens.internal.read.source;

import dev.servelens.internal.core.Origin;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One input: a file, an archive's entry or standard input, already decompressed. It can be opened
 * many times.
 */
public abstract class Source {
  /** How much of the start a reader sees when it decides whether the file is its own. */
  public static final int HEAD_BYTES = 64 * 1024;

  private final String name;
  private final String path;
  private final Limits limits;
  private byte @Nullable [] head;
  private @Nullable String headText;

  protected Source(String name, String path, Limits limits) {
    this.name = name;
    this.path = path;
    this.limits = limits;
  }

  /** A source held in memory. */
  public static Source of(String name, byte[] bytes) {
    return new Source(name, name, Limits.DEFAULTS) {
      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }
    };
  }

  public static Source of(String name, String text) {
    return of(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** The decompressed bytes; the caller closes the stream. */
  public abstract InputStream open() throws IOException;

  /** The file on disk, when its bytes are those of {@link #open}: for random access. */
  public Optional<Path> plainFile() {
    return Optional.empty();
  }

  /** The path as reached from the argument given. */
  public String name() {
    return name;
  }

  /** The path within the study, with forward slashes. */
  public String path() {
    return path;
  }

  public Limits limits() {
    return limits;
  }

  public Origin origin(int line) {
    return Origin.of(name, line);
  }

  /** The stable id of the run at this 1-based position in the file. */
  public String runId(int position) {
    return path + "#" + position;
  }

  /** The first {@link #HEAD_BYTES} bytes, not to be changed. */
  public byte[] head() throws IOException {
    if (head == null) {
      try (InputStream in = open()) {
        head = in.readNBytes(HEAD_BYTES);
      }
    }
    return head;
  }

  /** The head as text, without a byte-order mark. */
  public String headText() throws IOException {
    if (headText == null) {
      headText = new String(head(), charset());
    }
    return headText;
  }

  /** The encoding, told from the head. */
  public Charset charset() throws IOException {
    return StandardCharsets.UTF_8;
  }

  /** The decoded text, without a byte-order mark; the caller closes the reader. */
  public BufferedReader openText() throws IOException {
    return new BufferedReader(new InputStreamReader(open(), charset()));
  }

  /** The whole text, without a byte-order mark and with its line endings as they are. */
  public String text() throws IOException {
    try (InputStream in = open()) {
      return new String(in.readAllBytes(), charset());
    }
  }

  /**
   * Streams the lines with colour codes removed. A bare carriage return, as in a progress bar, also
   * ends a line, and the pieces share a number.
   */
  public void forEachLine(Consumer<Line> action) throws IOException {
    int number = 0;
    for (String line : text().split("\n")) {
      number++;
      for (String piece : line.replaceAll("\u001b\\[[0-9;?]*[A-Za-z]", "").split("\r")) {
        action.accept(new Line(number, piece));
      }
    }
  }
}
