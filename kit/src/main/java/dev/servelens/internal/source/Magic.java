package dev.servelens.internal.source;

import java.nio.charset.StandardCharsets;

/** Compares the first bytes of a file with a signature. */
final class Magic {
  private Magic() {}

  static boolean opens(byte[] bytes, int... signature) {
    return holds(bytes, 0, new String(signature, 0, signature.length));
  }

  static boolean holds(byte[] bytes, int offset, String signature) {
    int length = signature.length();
    return bytes.length >= offset + length
        && new String(bytes, offset, length, StandardCharsets.ISO_8859_1).equals(signature);
  }
}
