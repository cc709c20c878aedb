package dev.servelens.internal.source;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Message;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One input: a file, an archive's entry or standard input, already decompressed. It can be opened
 * many times.
 *
 * <p>Damage below the text, such as a compressed stream that is cut off, does not reach readers:
 * they see the input end after its last whole line, and the cause is kept in {@link #problems}.
 */
public abstract class Source {
  /** How much of the start a reader sees when it decides whether the file is its own. */
  public static final int HEAD_BYTES = 64 * 1024;

  private static final char ORDER_MARK = 0xfeff;

  private final String name;
  private final String path;
  private final Limits limits;
  private final Map<Message, Origin> problems = new LinkedHashMap<>();
  private byte @Nullable [] head;
  private @Nullable String headText;
  private @Nullable Charset charset;
  private @Nullable Content content;
  private int runsBefore;

  protected Source(String name, String path, Limits limits) {
    this.name = name;
    this.path = path;
    this.limits = limits;
  }

  /** A source held in memory, whose bytes are taken as they are. */
  public static Source of(String name, byte[] bytes) {
    return held(name, name, Limits.DEFAULTS, bytes);
  }

  /** A part of this source's text, under its name. */
  public Source excerpt(String text) {
    return excerpt(text, runsBefore);
  }

  /** As {@link #excerpt(String)}, where other parts have used up so many ids of runs. */
  public Source excerpt(String text, int runs) {
    Source part = held(name, path, limits, text.getBytes(StandardCharsets.UTF_8));
    part.runsBefore = runs;
    return part;
  }

  private static Source held(String name, String path, Limits limits, byte[] bytes) {
    return new Source(name, path, limits) {
      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      long packedBytes() {
        return bytes.length;
      }

      @Override
      OptionalLong size() {
        return OptionalLong.of(bytes.length);
      }
    };
  }

  public static Source of(String name, String text) {
    return of(name, text.getBytes(StandardCharsets.UTF_8));
  }

  /** The decompressed bytes, with any byte-order mark; the caller closes the stream. */
  public abstract InputStream open() throws IOException;

  /** The file on disk, when its bytes are those of {@link #open}: for random access. */
  public Optional<Path> plainFile() {
    return Optional.empty();
  }

  /**
   * Reports, from any thread, that this many more bytes of {@link #plainFile} are done. What is
   * read through {@link #open} is counted without it.
   */
  public void advance(long bytes) {}

  /** The size as stored, where that is known. */
  long packedBytes() {
    return Long.MAX_VALUE;
  }

  /** The length of {@link #open}, where that is known without unpacking it all. */
  OptionalLong size() throws IOException {
    return isAllInHead() ? OptionalLong.of(head().length) : OptionalLong.empty();
  }

  /** The limit at which unpacking has stopped, if it has. */
  public synchronized Optional<Message> unpackingRefusal() {
    return problems.entrySet().stream()
        .filter(problem -> problem.getValue().line() == 0 && Limits.isRefusal(problem.getKey()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Several readers ask, so the answer is kept. */
  Content content() throws IOException {
    if (content == null) {
      content = Content.judge(this);
    }
    return content;
  }

  /** The path as reached from the argument given. */
  public String name() {
    return name;
  }

  /** The path within the study, with forward slashes. */
  public String path() {
    return path;
  }

  /** The last name of {@link #path}. */
  public String fileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public Limits limits() {
    return limits;
  }

  public Origin origin(int line) {
    return Origin.of(name, line);
  }

  /** The stable id of the run at this 1-based position in the file. */
  public String runId(int position) {
    return path + "#" + (runsBefore + position);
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

  /** The head as text, without a byte-order mark; empty when it is no text, as in a workbook. */
  public String headText() throws IOException {
    if (headText == null) {
      try {
        headText = decoded(head());
      } catch (CharacterCodingException undecodable) {
        headText = "";
      }
    }
    return headText;
  }

  /**
   * The encoding, told from the head. UTF-16 and UTF-32 name their byte order.
   *
   * @throws CharacterCodingException when the head is no text in any encoding that is read
   */
  public Charset charset() throws IOException {
    if (charset == null) {
      charset = Decoder.charsetOf(head()).orElseThrow(CharacterCodingException::new);
    }
    return charset;
  }

  /**
   * The decoded text, without a byte-order mark; the caller closes the reader, and asks {@link
   * Admission} first if it keeps what it reads.
   */
  public BufferedReader openText() throws IOException {
    Charset known = charset();
    InputStream in = isAllInHead() ? new ByteArrayInputStream(head()) : open();
    BufferedReader text = new BufferedReader(new InputStreamReader(in, known));
    text.mark(1);
    if (text.read() != ORDER_MARK) {
      text.reset();
    }
    return text;
  }

  /**
   * The whole text, without a byte-order mark and with its line endings as they are.
   *
   * @throws InputException when it exceeds a limit
   */
  public String text() throws IOException {
    new Admission(this).requireText();
    return isAllInHead() ? headText() : decoded(bytes());
  }

  /** All the bytes of a source that was admitted. */
  byte[] bytes() throws IOException {
    try (InputStream in = open()) {
      return in.readAllBytes();
    }
  }

  /**
   * Streams the lines with colour codes removed. A bare carriage return, as in a progress bar, also
   * ends a line, and the pieces share a number. A line above the limit ends the input.
   *
   * @return false when the last line has no ending, and so may be cut off
   */
  public boolean forEachLine(Consumer<Line> action) throws IOException {
    boolean onlyReturns = headText().indexOf('\n') < 0;
    Lines lines = new Lines(action, limits.get(Limits.Limit.LINE_BYTES), onlyReturns);
    try (BufferedReader text = openText()) {
      if (!lines.split(text)) {
        report(lines.number(), limits.exceeded(Limits.Limit.LINE_BYTES));
      }
    }
    return lines.endedWhole();
  }

  /** Why the input ended early, as far as it has been read: each cause and its place. */
  public synchronized Map<Message, Origin> problems() {
    return new LinkedHashMap<>(problems);
  }

  final synchronized void report(int line, Message problem) {
    problems.putIfAbsent(problem, origin(line));
  }

  private boolean isAllInHead() throws IOException {
    return head().length < HEAD_BYTES;
  }

  private String decoded(byte[] bytes) throws IOException {
    String text = new String(bytes, charset());
    return text.indexOf(ORDER_MARK) == 0 ? text.substring(1) : text;
  }
}
