package dev.servelens.internal.read.log.scan;

import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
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

  /** A group's hash is its product with this, less the {@link #SHIFT} lowest bits. */
  static final int SPREAD = 0x9e3779b1;

  static final int SHIFT = 14;
  private static final int HASH_BITS = Integer.SIZE - SHIFT;
  private static final int BUCKETS = 1 << 13;

  /** The hash of the four bytes that stand {@code offset} bytes into a literal. */
  @SuppressWarnings("ArrayRecordComponent") // Probes are never compared.
  private record Probe(int hash, int offset, byte[] literal, int id, @Nullable Probe next) {}

  /**
   * For each hash, 0 if its groups lie in no literal. All searches share it, since a look-up in a
   * constant needs no check of its index; another's entries cost time and change no result.
   */
  static final byte[] POSSIBLE = new byte[1 << HASH_BITS];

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
      int hash = hash(group(literal, offset));
      POSSIBLE[hash] = 1;
      probes[hash % BUCKETS] = new Probe(hash, offset, literal, id, probes[hash % BUCKETS]);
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

  /** Whether the search would stop anywhere in this text, however it lay. */
  public boolean stopsIn(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return IntStream.rangeClosed(0, bytes.length - STRIDE)
        .anyMatch(at -> POSSIBLE[hash(group(bytes, at))] != 0);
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
      confirm(hash(group(bytes, at)), chunk, at, ids);
    }
    return ids;
  }

  /** Sets the ids of the literals that the group at this position lies in; false for none. */
  boolean confirm(int hash, Chunk chunk, int position, BitSet ids) {
    boolean found = false;
    for (Probe probe = probes[hash % BUCKETS]; probe != null; probe = probe.next) {
      if (probe.hash == hash && standsAt(probe.literal, chunk, position - probe.offset)) {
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
