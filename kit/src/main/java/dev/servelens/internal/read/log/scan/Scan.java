package dev.servelens.internal.read.log.scan;

import dev.servelens.internal.read.source.Limits;
import dev.servelens.internal.read.source.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a source. Each core takes the next chunk, finds and parses its lines, and then
 * waits for its turn to hand them over, so they arrive in order and memory does not grow with the
 * file.
 *
 * @param <T> what a line is parsed into
 */
public final class Scan<T> {
  /** Small enough to stay in a core's cache between being read and being searched. */
  public static final int CHUNK_BYTES = 512 * 1024;

  /** Parses a line that holds the literals with these ids; called from any thread. */
  @FunctionalInterface
  public interface Parser<T> {
    /** Returns null for a line that is of no use after all. The set is not to be kept. */
    @Nullable T parse(String line, BitSet ids);
  }

  /**
   * How the text ended.
   *
   * @param tail its last few kilobytes
   * @param overlongLine the number of the line above the limit at which it stopped, or 0
   */
  public record End(String tail, int overlongLine) {}

  private record Parsed<T>(T value, int linesBefore) {}

  private final Source source;
  private final Literals literals;
  private final Parser<T> parser;
  private final ObjIntConsumer<T> inOrder;
  private final boolean recoded;
  private final Charset charset;
  private final byte counted;
  private CompletableFuture<Integer> nextLine = CompletableFuture.completedFuture(1);

  /** {@code inOrder} is given each parsed line and its number, by one thread at a time. */
  public Scan(Source source, Literals literals, Parser<T> parser, ObjIntConsumer<T> inOrder)
      throws IOException {
    this.source = source;
    this.literals = literals;
    this.parser = parser;
    this.inOrder = inOrder;
    String encoding = source.charset().name();
    recoded =
        encoding.startsWith("UTF-16")
            || encoding.startsWith("UTF-32")
            || source.headText().indexOf('\u00a0') >= 0;
    charset = recoded ? StandardCharsets.UTF_8 : source.charset();
    counted = (byte) (source.headText().indexOf('\n') < 0 ? '\r' : '\n');
  }

  /** Reads to the end. The result is the same for any chunk size and number of threads. */
  public End run(int chunkBytes, int threads) throws IOException {
    try (InputStream in = open()) {
      int size = Math.min(chunkBytes, isSmall() ? source.head().length * 2 + 1 : chunkBytes);
      Chunks chunks = new Chunks(in, size, source.limits().get(Limits.Limit.LINE_BYTES));
      Chunk chunk = new Chunk();
      List<CompletableFuture<Void>> helpers = new ArrayList<>();
      boolean more = step(chunks, chunk) && !chunks.isEnded();
      for (int i = 1; more && i < threads; i++) {
        helpers.add(CompletableFuture.runAsync(() -> drain(chunks, new Chunk()), Scan::start));
      }
      drain(chunks, chunk);
      helpers.forEach(CompletableFuture::join);
      int line = lastTurn();
      Chunk tail = chunks.tail();
      return new End(tail.text(0, tail.length(), charset), chunks.isOverlong() ? line : 0);
    }
  }

  private boolean isSmall() throws IOException {
    return source.head().length < Source.HEAD_BYTES;
  }

  private InputStream open() throws IOException {
    if (recoded) {
      return new Recoded(source.openText());
    }
    InputStream in = isSmall() ? new ByteArrayInputStream(source.head()) : source.open();
    in.readNBytes(source.markBytes());
    return in;
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "servelens-scan");
    thread.setDaemon(true);
    thread.start();
  }

  private void drain(Chunks chunks, Chunk chunk) {
    boolean more = true;
    while (more) {
      more = step(chunks, chunk);
    }
  }

  /** Takes one chunk through. A fault is passed down the turns, and stops every thread. */
  private boolean step(Chunks chunks, Chunk chunk) {
    CompletableFuture<Integer> mine = new CompletableFuture<>();
    try {
      CompletableFuture<Integer> turn;
      boolean filled;
      synchronized (this) {
        turn = nextLine;
        nextLine = mine;
        filled = !turn.isCompletedExceptionally() && chunks.next(chunk);
      }
      List<Parsed<T>> found = new ArrayList<>();
      int lines = filled ? search(chunk, found) : 0;
      int first = turn.join();
      for (Parsed<T> each : found) {
        inOrder.accept(each.value(), first + each.linesBefore());
      }
      mine.complete(first + lines);
      return filled;
    } catch (IOException | RuntimeException | Error fault) {
      mine.completeExceptionally(fault);
      return false;
    }
  }

  private synchronized int lastTurn() throws IOException {
    try {
      return nextLine.join();
    } catch (CompletionException wrapped) {
      Throwable cause = wrapped.getCause();
      if (cause instanceof IOException failure) {
        throw failure;
      }
      if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof RuntimeException fault ? fault : wrapped;
    }
  }

  /** Parses the chunk's lines that hold a literal, and returns how many lines it has. */
  private int search(Chunk chunk, List<Parsed<T>> found) {
    chunk.group();
    BitSet ids = new BitSet();
    int end = chunk.length();
    int lines = 0;
    int countedTo = 0;
    int at = literals.nextCandidate(chunk.groups(), 0, end);
    while (at >= 0) {
      int next = at + Literals.STRIDE;
      if (literals.confirm(chunk.bytes(), at, end, ids)) {
        int start = chunk.lineStart(at);
        int stop = chunk.lineEnd(at);
        confirmRest(chunk, next, stop, ids);
        lines += chunk.count(counted, countedTo, start);
        countedTo = stop;
        T value = parser.parse(chunk.text(start, stop, charset), ids);
        if (value != null) {
          found.add(new Parsed<>(value, lines));
        }
        ids.clear();
        next = stop;
      }
      at = literals.nextCandidate(chunk.groups(), next, end);
    }
    return lines + chunk.count(counted, countedTo, end);
  }

  private void confirmRest(Chunk chunk, int from, int stop, BitSet ids) {
    int at = literals.nextCandidate(chunk.groups(), from, stop);
    while (at >= 0) {
      literals.confirm(chunk.bytes(), at, stop, ids);
      at = literals.nextCandidate(chunk.groups(), at + Literals.STRIDE, stop);
    }
  }
}
