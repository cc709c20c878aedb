package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A power package's {@code manifest.json}.
 *
 * @param roles each expected device, as {@code host/index}, and its worker's role or empty
 * @param expectedWindows each as {@link PowerWindow#key}
 * @param intervalSeconds the sampling interval, or NaN
 * @param publishable the producer's verdict on the whole package
 * @param faults what voids every window
 */
public record PowerManifest(
    Origin origin,
    Map<String, String> roles,
    List<String> expectedWindows,
    List<Verdict> verdicts,
    double intervalSeconds,
    boolean publishable,
    List<PowerFault> faults)
    implements Fact {
  /**
   * The producer's verdict on one window.
   *
   * @param largestGapSeconds over all devices, or NaN
   */
  public record Verdict(
      Origin origin, String key, boolean valid, List<String> reasons, double largestGapSeconds) {}

  public Optional<Verdict> verdictOn(PowerWindow window) {
    return verdicts.stream().filter(verdict -> verdict.key().equals(window.key())).findFirst();
  }
}
