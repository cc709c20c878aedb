package dev.servelens.internal.read.log.scan;

import java.nio.charset.StandardCharsets;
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
  private static final int SHIFT = Integer.SIZE - HASH_BITS;
  private static final int SPREAD = 0x9e3779b1;
  private static final int BUCKETS = 1 << 13;

  /** A group of four bytes that stands {@code offset} bytes into a literal. */
  @SuppressWarnings("ArrayRecordComponent") // Probes are never compared.
  private record Probe(int group, int offset, byte[] literal, int id, @Nullable Probe next) {}

  private final byte[] possible = new byte[1 << HASH_BITS];
  private final @Nullable Probe[] probes = new Probe[BUCKETS];

  /**
   * Prepares the search.
   *
   * @param literals for each id, the literals that stand for it
   * @param chatter text like the lines that are to be rejected; each literal is probed where it is
   *     least like it, which changes the speed and never the result
   */
  public Literals(List<List<String>> literals, String chatter) {
    byte[] common = new byte[1 << HASH_BITS];
    byte[] noise = chatter.getBytes(StandardCharsets.US_ASCII);
    for (int at = 0; at + STRIDE <= noise.length; at++) {
      int hash = hash(group(noise, at));
      common[hash] = (byte) Math.min(common[hash] + 1, Byte.MAX_VALUE);
    }
    for (int id = 0; id < literals.size(); id++) {
      for (String literal : literals.get(id)) {
        add(literal.getBytes(StandardCharsets.UTF_8), id, common);
      }
    }
  }

  private void add(byte[] literal, int id, byte[] common) {
    if (literal.length < SHORTEST) {
      throw new IllegalArgumentException(
          "too short to search for: " + new String(literal, StandardCharsets.UTF_8));
    }
    int window = rarestWindow(literal, common);
    for (int offset = window; offset < window + STRIDE; offset++) {
      int group = group(literal, offset);
      possible[hash(group)] = 1;
      int bucket = hash(group) % BUCKETS;
      probes[bucket] = new Probe(group, offset, literal, id, probes[bucket]);
    }
  }

  private static int rarestWindow(byte[] literal, byte[] common) {
    int best = 0;
    int fewest = Integer.MAX_VALUE;
    for (int window = 0; window + SHORTEST <= literal.length && fewest > 0; window++) {
      int count = 0;
      for (int offset = window; offset < window + STRIDE; offset++) {
        count += common[hash(group(literal, offset))];
      }
      if (count < fewest) {
        fewest = count;
        best = window;
      }
    }
    return best;
  }

  /** The ids of the literals that one line holds. */
  public BitSet in(String line) {
    byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
    Chunk chunk = new Chunk();
    chunk.reserve(bytes.length);
    System.arraycopy(bytes, 0, chunk.bytes(), 0, bytes.length);
    chunk.setLength(bytes.length);
    BitSet ids = new BitSet();
    for (int at = 0; at + STRIDE <= bytes.length; at += STRIDE) {
      confirm(group(bytes, at), chunk, at, ids);
    }
    return ids;
  }

  /** Hashes groups in a pass of its own, which the compiler turns into vector code. */
  static void hash(int[] groups, int[] hashes, int count) {
    for (int at = 0; at < count; at++) {
      hashes[at] = hash(groups[at]);
    }
  }

  /** The first hash from {@code from} on whose group may lie in a literal, or {@code to}. */
  int nextCandidate(int[] hashes, int from, int to) {
    byte[] table = possible;
    int at = from;
    while (at < to && table[hashes[at]] == 0) {
      at++;
    }
    return at;
  }

  /** Sets the ids of the literals that the group at this position lies in; false for none. */
  boolean confirm(int group, Chunk chunk, int position, BitSet ids) {
    boolean found = false;
    for (Probe probe = probes[hash(group) % BUCKETS]; probe != null; probe = probe.next) {
      if (probe.group == group && standsAt(probe.literal, chunk, position - probe.offset)) {
        ids.set(probe.id);
        found = true;
      }
    }
    return found;
  }

  private static boolean standsAt(byte[] literal, Chunk chunk, int start) {
    if (start < 0 || start + literal.length > chunk.length()) {
      return false;
    }
    byte[] text = chunk.bytes();
    int same = 0;
    while (same < literal.length && text[start + same] == literal[same]) {
      same++;
    }
    return same == literal.length;
  }

  private static int group(byte[] bytes, int at) {
    return (bytes[at] & 0xff)
        | (bytes[at + 1] & 0xff) << 8
        | (bytes[at + 2] & 0xff) << 16
        | bytes[at + 3] << 24;
  }

  private static int hash(int group) {
    return (group * SPREAD) >>> SHIFT;
  }
}
