package dev.servelens.internal.read.log.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * One thread's search of chunks for the lines that hold a literal. It goes through a chunk in
 * blocks that stay in the core's nearest cache while they are probed and their lines are counted.
 *
 * @param <T> what a line is parsed into
 */
final class Search<T> {
  private static final int BLOCK_GROUPS = 4096;
  private static final int ONES = 0x01010101;
  private static final int LOW_BITS = 0x7f7f7f7f;

  /** A parsed line, and how many lines of its chunk lie before it. */
  record Parsed<T>(T value, int linesBefore) {}

  /** What a chunk held, and how many lines it has. */
  record Result<T>(List<Parsed<T>> found, int lines) {}

  private final Literals literals;
  private final Scan.Parser<T> parser;

  private final byte lineEnding;
  private final Chunk chunk = new Chunk();
  private final BitSet ids = new BitSet();
  private int[] block = new int[0];
  private int[] hashes = new int[0];
  private List<Parsed<T>> found = new ArrayList<>();
  private int lines;

  /** Where the line whose literals are being gathered ends, or -1 between such lines. */
  private int openEnd = -1;

  private int openLine;

  Search(Literals literals, Scan.Parser<T> parser, byte lineEnding) {
    this.literals = literals;
    this.parser = parser;

    this.lineEnding = lineEnding;
  }

  /** The buffer to fill before each {@link #run}. */
  Chunk chunk() {
    return chunk;
  }

  Result<T> run() {
    found = new ArrayList<>();
    lines = 0;
    int groups = chunk.length() / Literals.STRIDE;
    if (block.length < Math.min(groups, BLOCK_GROUPS)) {
      block = new int[Math.min(groups, BLOCK_GROUPS)];
      hashes = new int[block.length];
    }
    for (int first = 0; first < groups; first += BLOCK_GROUPS) {
      searchBlock(first, Math.min(BLOCK_GROUPS, groups - first));
    }
    if (openEnd >= 0) {
      parseOpenLine();
    }
    for (int at = groups * Literals.STRIDE; at < chunk.length(); at++) {
      lines += chunk.bytes()[at] == lineEnding ? 1 : 0;
    }
    return new Result<>(found, lines);
  }

  private void searchBlock(int first, int size) {
    chunk.copyGroups(first, block, size);
    Literals.hash(block, hashes, size);
    int counted = 0;
    for (int at = literals.nextCandidate(hashes, 0, size);
        at < size;
        at = literals.nextCandidate(hashes, at + 1, size)) {
      int position = (first + at) * Literals.STRIDE;
      if (openEnd >= 0 && position >= openEnd) {
        parseOpenLine();
      }
      if (literals.confirm(block[at], chunk, position, ids) && openEnd < 0) {
        lines += count(block, lineEnding * ONES, counted, at);
        counted = at;
        openLine = lines;
        openEnd = chunk.takeLine(chunk.lineStart(position));
      }
    }
    lines += count(block, lineEnding * ONES, counted, size);
  }

  private void parseOpenLine() {
    T value = parser.parse(chunk.line(), ids);
    if (value != null) {
      found.add(new Parsed<>(value, openLine));
    }
    ids.clear();
    openEnd = -1;
  }

  /**
   * How many bytes of these groups equal the pattern's. It has no branch and no bit count, so that
   * the compiler turns it into vector code. Summing a vector is its dearest step, so the two halves
   * of the range share one.
   */
  private static int count(int[] groups, int pattern, int from, int to) {
    int half = (to - from) / 2;
    int count = (to - from) % 2 == 0 ? 0 : sumOfBytes(equalBytes(groups[to - 1], pattern));
    for (int at = from; at < from + half; at++) {
      count += sumOfBytes(equalBytes(groups[at], pattern) + equalBytes(groups[at + half], pattern));
    }
    return count;
  }

  /** Each byte is 1 where the two agree, and otherwise 0. */
  private static int equalBytes(int group, int pattern) {
    int word = group ^ pattern;
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS) >>> 7;
  }

  private static int sumOfBytes(int word) {
    return (word * ONES) >>> 24;
  }
}
