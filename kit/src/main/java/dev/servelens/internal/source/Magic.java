package dev.servelens.internal.source;

import java.nio.charset.StandardCharsets;

/** Compares the first bytes of a file with a signature. */
final class Magic {
  private Magic() {}

  static boolean opens(byte[] bytes, int... signature) {
    if (bytes.length < signature.length) {
      return false;
    }
    for (int i = 0; i < signature.length; i++) {
      if ((bytes[i] & 0xff) != signature[i]) {
        return false;
      }
    }
    return true;
  }

  static boolean holds(byte[] bytes, int offset, String ascii) {
    return bytes.length >= offset + ascii.length()
        && new String(bytes, offset, ascii.length(), StandardCharsets.ISO_8859_1).equals(ascii);
  }
}
