package dev.servelens.internal.source;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** How a text's bytes are to be decoded, told from the bytes alone. */
record Encoding(Charset charset, int markBytes) {
  private static final int FIRST_COMMON_HANZI_BYTE = 0xa1;

  /** A byte-order mark decides; then UTF-16 by its zeros, UTF-8, GBK, and lastly Latin-1. */
  static Encoding of(byte[] bytes) {
    if (Magic.opens(bytes, 0xef, 0xbb, 0xbf)) {
      return new Encoding(StandardCharsets.UTF_8, 3);
    }
    if (Magic.opens(bytes, 0xff, 0xfe, 0, 0)) {
      return new Encoding(Charset.forName("UTF-32LE"), 4);
    }
    if (Magic.opens(bytes, 0, 0, 0xfe, 0xff)) {
      return new Encoding(Charset.forName("UTF-32BE"), 4);
    }
    if (Magic.opens(bytes, 0xff, 0xfe)) {
      return new Encoding(StandardCharsets.UTF_16LE, 2);
    }
    if (Magic.opens(bytes, 0xfe, 0xff)) {
      return new Encoding(StandardCharsets.UTF_16BE, 2);
    }
    return new Encoding(unmarked(bytes), 0);
  }

  String decode(byte[] bytes) {
    return new String(bytes, markBytes, bytes.length - markBytes, charset);
  }

  private static Charset unmarked(byte[] bytes) {
    int[] zeros = new int[2];
    int seen = Math.min(bytes.length, Source.HEAD_BYTES);
    for (int i = 0; i < seen; i++) {
      if (bytes[i] == 0) {
        zeros[i & 1]++;
      }
    }
    int most = Math.max(zeros[0], zeros[1]);
    if (most > 1 && most * 40 > seen && most > 4 * Math.min(zeros[0], zeros[1])) {
      return zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
    }
    if (isMostlyUtf8(bytes)) {
      return StandardCharsets.UTF_8;
    }
    return Charset.forName(isMostlyHanzi(bytes) ? "GB18030" : "windows-1252");
  }

  /** Interleaved writers cut some characters of a real log in two, so a few faults are allowed. */
  private static boolean isMostlyUtf8(byte[] bytes) {
    int whole = 0;
    int broken = 0;
    int at = 0;
    while (at < bytes.length) {
      int lead = bytes[at++] & 0xff;
      if (lead < 0x80) {
        continue;
      }
      int lacking = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
      boolean leads = lead >= 0xc2 && lead <= 0xf4;
      while (leads && lacking > 0 && at < bytes.length && (bytes[at] & 0xc0) == 0x80) {
        at++;
        lacking--;
      }
      if (lacking == 0) {
        whole++;
      } else if (!leads || at < bytes.length) {
        broken++;
      }
    }
    return broken == 0 || whole > broken;
  }

  /** Common Chinese characters are two high bytes; an accent or a degree sign stands alone. */
  private static boolean isMostlyHanzi(byte[] bytes) {
    int pairs = 0;
    int others = 0;
    int at = 0;
    while (at + 1 < bytes.length) {
      int lead = bytes[at++] & 0xff;
      if (lead >= 0x80) {
        int trail = bytes[at++] & 0xff;
        if (lead >= FIRST_COMMON_HANZI_BYTE && trail >= FIRST_COMMON_HANZI_BYTE) {
          pairs++;
        } else {
          others++;
        }
      }
    }
    return pairs > 2 * others;
  }
}
