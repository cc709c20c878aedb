package dev.servelens.internal.read.log.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.servelens.internal.source.Limits;
import dev.servelens.internal.source.Source;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.ObjIntConsumer;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a source. Each core takes the next chunk, and finds and parses its lines. They are
 * handed over in order, and only a few chunks' lines wait at a time, so memory does not grow with
 * the file.
 *
 * @param <T> what a line is parsed into
 */
public final class Scan<T> {
  /** How many of a thread's chunks may await their turn before it stops to wait with them. */
  private static final int MOST_WAITING = 32;

  private static final char HARD_BLANK = 0xa0;
  private static final byte[] ORDER_MARK = "\ufeff".getBytes(UTF_8);

  /**
   * How the work is divided, which changes the speed and never the result.
   *
   * @param loneChunks how many chunks the calling thread takes before the others join it
   */
  public record Plan(int chunkBytes, int loneChunks, int threads) {
    /**
     * A chunk stays in a core's cache between being read and being searched. The first 32 MiB are
     * searched by code that is not yet optimised, and more threads would only delay the compiler.
     */
    public static final Plan STANDARD =
        new Plan(512 * 1024, 64, Runtime.getRuntime().availableProcessors());
  }

  /** Parses a line that holds the literals with these ids; called from any thread. */
  @FunctionalInterface
  public interface Parser<T> {
    /** Returns null for a line that is of no use after all. The set is not to be kept. */
    @Nullable T parse(String line, BitSet ids);
  }

  /**
   * How the text ended.
   *
   * @param tail the lines of its last few kilobytes
   * @param overlongLine the number of the line above the limit at which it stopped, or 0
   */
  public record End(List<String> tail, int overlongLine) {}

  private final Source source;
  private final Literals literals;
  private final Parser<T> parser;
  private final ObjIntConsumer<T> inOrder;
  private final boolean recoded;

  private final byte counted;
  private CompletableFuture<Integer> nextLine = CompletableFuture.completedFuture(1);

  /** {@code inOrder} is given each parsed line and its number, by one thread at a time. */
  public Scan(Source source, Literals literals, Parser<T> parser, ObjIntConsumer<T> inOrder)
      throws IOException {
    this.source = source;
    this.literals = literals;
    this.parser = parser;
    this.inOrder = inOrder;
    recoded = !source.charset().equals(UTF_8) || source.headText().indexOf(HARD_BLANK) >= 0;
    counted = (byte) (source.headText().indexOf('\n') < 0 ? '\r' : '\n');
  }

  /** Reads to the end. */
  public End run(Plan plan) throws IOException {
    try (InputStream in = open()) {
      int most = plan.chunkBytes();
      int size = isSmall() ? Math.min(most, source.head().length * 2 + 1) : most;
      Chunks chunks = new Chunks(in, size, source.limits().get(Limits.Limit.LINE_BYTES));
      Search<T> search = search();
      List<CompletableFuture<Void>> helpers = new ArrayList<>();
      boolean more = true;
      for (int i = 0; more && i < plan.loneChunks(); i++) {
        more = step(chunks, search, new ArrayDeque<>()) && !chunks.isEnded();
      }
      for (int i = 1; more && i < plan.threads(); i++) {
        helpers.add(CompletableFuture.runAsync(() -> drain(chunks, search()), Scan::start));
      }
      drain(chunks, search);
      helpers.forEach(CompletableFuture::join);
      int line = lastTurn();
      return new End(chunks.tail().lines(), chunks.isOverlong() ? line : 0);
    }
  }

  private Search<T> search() {
    return new Search<>(literals, parser, counted);
  }

  private boolean isSmall() throws IOException {
    return source.head().length < Source.HEAD_BYTES;
  }

  /** As UTF-8, so that one byte search serves every encoding. */
  private InputStream open() throws IOException {
    if (recoded) {
      return ReaderInputStream.builder()
          .setReader(withPlainBlanks(source.openText()))
          .setCharset(UTF_8)
          .get();
    }
    InputStream in = isSmall() ? new ByteArrayInputStream(source.head()) : source.open();
    in.readNBytes(
        Arrays.mismatch(source.head(), ORDER_MARK) == ORDER_MARK.length ? ORDER_MARK.length : 0);
    return in;
  }

  /** A log that was copied from a web page has hard blanks, which the literals do not. */
  private static Reader withPlainBlanks(Reader text) {
    return new FilterReader(text) {
      @Override
      public int read(char[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        for (int at = offset; at < offset + count; at++) {
          into[at] = into[at] == HARD_BLANK ? ' ' : into[at];
        }
        return count;
      }
    };
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "servelens-scan");
    thread.setDaemon(true);
    thread.start();
  }

  private void drain(Chunks chunks, Search<T> search) {
    Deque<CompletableFuture<Integer>> waiting = new ArrayDeque<>();
    while (step(chunks, search, waiting)) {
      if (waiting.size() > MOST_WAITING) {
        // A fault is for the next step to notice.
        waiting.remove().exceptionally(fault -> 0).join();
      }
    }
  }

  /**
   * Searches one chunk. Its lines are handed over by whichever thread finishes the later of it and
   * the chunk before. A fault is passed down that chain, and stops every thread.
   */
  private boolean step(Chunks chunks, Search<T> search, Deque<CompletableFuture<Integer>> waiting) {
    CompletableFuture<Search.Result<T>> mine = new CompletableFuture<>();
    try {
      boolean filled;
      synchronized (this) {
        if (nextLine.isCompletedExceptionally()) {
          return false;
        }
        nextLine = nextLine.thenCombine(mine, this::handOver);
        waiting.add(nextLine);
        filled = chunks.next(search.chunk());
      }
      mine.complete(filled ? search.run() : new Search.Result<>(List.of(), 0));
      return filled;
    } catch (IOException | RuntimeException | Error fault) {
      mine.completeExceptionally(fault);
      return false;
    }
  }

  private int handOver(int firstLine, Search.Result<T> result) {
    for (Search.Parsed<T> each : result.found()) {
      inOrder.accept(each.value(), firstLine + each.linesBefore());
    }
    return firstLine + result.lines();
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
}
