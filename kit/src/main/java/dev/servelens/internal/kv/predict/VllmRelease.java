package dev.servelens.internal.kv.predict;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What depends on vLLM's version. An unknown version, or a fork's, counts as the newest. */
record VllmRelease(int number) {
  private static final Pattern RELEASE =
      Pattern.compile("v?0\\.(?<minor>\\d{1,2})\\.(?<patch>\\d{1,2}).*");
  private static final int UNKNOWN = Integer.MAX_VALUE;

  static VllmRelease of(String version) {
    Matcher release = RELEASE.matcher(version);
    return new VllmRelease(
        release.matches()
            ? Integer.parseInt(release.group("minor")) * 100
                + Integer.parseInt(release.group("patch"))
            : UNKNOWN);
  }

  boolean isKnown() {
    return number != UNKNOWN;
  }

  boolean hasHybridAllocator() {
    return number >= 901;
  }

  boolean countsContext() {
    return number >= 2001;
  }

  /** See {@link VllmGroups#of}. */
  double evenEnough() {
    return number >= 1800 ? 1.5 : 1.25;
  }
}
