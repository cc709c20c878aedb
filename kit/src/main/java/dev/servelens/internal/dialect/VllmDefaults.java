package dev.servelens.internal.dialect;

import dev.servelens.internal.vocabulary.Engines;
import java.util.Optional;
import java.util.OptionalDouble;

/** What vLLM takes for a setting that it is not given. */
public final class VllmDefaults {
  /** The memory share since 0.20.0, which also charges the CUDA graphs against it. */
  public static final double MEMORY_SHARE = 0.92;

  private static final double EARLIER_MEMORY_SHARE = 0.9;

  private VllmDefaults() {}

  /** Empty where the version does not tell: a fork's, or a build from the weeks of the change. */
  public static OptionalDouble memoryShare(String version) {
    Optional<Release> release =
        Release.of(Engines.VLLM, version)
            .filter(known -> !known.isBefore("0.2.0") && known.isBefore("1.0.0"));
    if (release.isEmpty() || version.matches("v?0\\.(?:19\\.|20\\.0(?!\\.post)).*dev.*")) {
      return OptionalDouble.empty();
    }
    boolean earlier = release.get().isBefore("0.20.0") || version.contains("0.20.0rc1");
    return OptionalDouble.of(earlier ? EARLIER_MEMORY_SHARE : MEMORY_SHARE);
  }
}
