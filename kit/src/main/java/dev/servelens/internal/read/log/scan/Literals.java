package dev.servelens.internal.read.log.scan;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for many ASCII literals at once by probing four bytes at every fourth position.
 *
 * <p>Seven bytes of a literal hold four overlapping groups of four, and wherever the literal lies,
 * exactly one of those groups starts at a probed position. A table of their hashes therefore
 * rejects nearly every position with one look-up, however many literals there are.
 */
public final class Literals {
  /** The least length of a literal. */
  public static final int SHORTEST = 7;

  static final int STRIDE = 4;
  private static final int HASH_BITS = 18;
  private static final int SPREAD = 0x9e3779b1;

  /** A group of four bytes that stands {@code offset} bytes into a literal. */
  private record Probe(int group, int offset, int literal, int id, @Nullable Probe next) {}

  private final List<byte[]> spellings = new ArrayList<>();
  private final byte[] possible = new byte[1 << HASH_BITS];
  private final @Nullable Probe[] probes = new Probe[1 << HASH_BITS];

  /**
   * Prepares the search.
   *
   * @param literals for each id, the literals that stand for it
   * @param chatter text like the lines that are to be rejected; each literal is probed where it is
   *     least like it, which changes the speed and never the result
   */
  public Literals(List<List<String>> literals, String chatter) {
    boolean[] common = new boolean[1 << HASH_BITS];
    byte[] noise = chatter.getBytes(StandardCharsets.US_ASCII);
    for (int at = 0; at + STRIDE <= noise.length; at++) {
      common[hash(group(noise, at))] = true;
    }
    for (int id = 0; id < literals.size(); id++) {
      for (String literal : literals.get(id)) {
        add(literal.getBytes(StandardCharsets.UTF_8), id, common);
      }
    }
  }

  private void add(byte[] literal, int id, boolean[] common) {
    if (literal.length < SHORTEST) {
      throw new IllegalArgumentException(
          "too short to search for: " + new String(literal, StandardCharsets.UTF_8));
    }
    int window = rarestWindow(literal, common);
    for (int offset = window; offset < window + STRIDE; offset++) {
      int group = group(literal, offset);
      possible[hash(group)] = 1;
      probes[hash(group)] = new Probe(group, offset, spellings.size(), id, probes[hash(group)]);
    }
    spellings.add(literal);
  }

  private static int rarestWindow(byte[] literal, boolean[] common) {
    int best = 0;
    int fewest = Integer.MAX_VALUE;
    for (int window = 0; window + SHORTEST <= literal.length && fewest > 0; window++) {
      int count = 0;
      for (int offset = window; offset < window + STRIDE; offset++) {
        count += common[hash(group(literal, offset))] ? 1 : 0;
      }
      if (count < fewest) {
        fewest = count;
        best = window;
      }
    }
    return best;
  }

  /**
   * The first probed position from {@code from} on that may lie in a literal, or -1.
   *
   * @param groups the text, four bytes to an element
   */
  int nextCandidate(int[] groups, int from, int end) {
    byte[] table = possible;
    int last = end / STRIDE;
    int at = (from + STRIDE - 1) / STRIDE;
    for (; at < last - 3; at += 4) {
      if ((table[hash(groups[at])]
              | table[hash(groups[at + 1])]
              | table[hash(groups[at + 2])]
              | table[hash(groups[at + 3])])
          != 0) {
        break;
      }
    }
    for (; at < last; at++) {
      if (table[hash(groups[at])] != 0) {
        return at * STRIDE;
      }
    }
    return -1;
  }

  /**
   * Sets the ids of the literals that this probed position finds, and says whether it found any.
   */
  boolean confirm(byte[] bytes, int at, int end, BitSet ids) {
    int group = group(bytes, at);
    boolean found = false;
    for (Probe probe = probes[hash(group)]; probe != null; probe = probe.next()) {
      int start = at - probe.offset();
      byte[] literal = spellings.get(probe.literal());
      int stop = start + literal.length;
      if (probe.group() == group
          && start >= 0
          && stop <= end
          && Arrays.equals(bytes, start, stop, literal, 0, stop - start)) {
        ids.set(probe.id());
        found = true;
      }
    }
    return found;
  }

  private static int group(byte[] bytes, int at) {
    return (bytes[at] & 0xff)
        | (bytes[at + 1] & 0xff) << 8
        | (bytes[at + 2] & 0xff) << 16
        | bytes[at + 3] << 24;
  }

  private static int hash(int group) {
    return (group * SPREAD) >>> (Integer.SIZE - HASH_BITS);
  }
}
