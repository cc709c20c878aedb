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
  private static final int BLOCK_GROUPS = 4000;
  private static final int ONES = 0x01010101;
  private static final int LOW_BITS = 0x7f7f7f7f;

  /** The bits that a hash leaves free, which are enough to count a block's lines. */
  private static final int COUNT_BITS = Literals.SHIFT;

  private static final int COUNT = (1 << COUNT_BITS) - 1;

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
    mark(block, size, lineEnding * ONES);
    for (int at = skip(0, size); at < size; at = skip(at + 1, size)) {
      int position = (first + at) * Literals.STRIDE;
      if (openEnd >= 0 && position >= openEnd) {
        parseOpenLine();
      }
      if (literals.confirm(block[at] >>> COUNT_BITS, chunk, position, ids) && openEnd < 0) {
        openLine = lines;
        openEnd = chunk.takeLine(chunk.lineStart(position));
      }
      lines += block[at] & COUNT;
    }
  }

  /** Counts lines up to the next group that may lie in a literal, and returns it or {@code to}. */
  private int skip(int from, int to) {
    int[] marks = block;
    int sum = 0;
    int at = from;
    for (; at < to; at++) {
      int mark = marks[at];
      if (Literals.POSSIBLE[mark >>> COUNT_BITS] != 0) {
        break;
      }
      sum += mark;
    }
    lines += sum & COUNT;
    return at;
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
   * Replaces each group by its hash above the number of its bytes that equal the pattern's. It has
   * no branch and no bit count, so that the compiler turns it into vector code.
   */
  private static void mark(int[] groups, int size, int pattern) {
    for (int at = 0; at < size; at++) {
      int word = groups[at] ^ pattern;
      int equal = ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS) >>> 7;
      groups[at] = ((groups[at] * Literals.SPREAD) & ~COUNT) | ((equal * ONES) >>> 24);
    }
  }
}
