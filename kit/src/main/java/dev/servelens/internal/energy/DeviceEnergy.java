package dev.servelens.internal.energy;

import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.study.gpu.Series;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One GPU in one window.
 *
 * @param origin its first sample in or just before the window
 * @param role its worker's in a power package, or empty
 * @param coverage empty when its samples do not bracket the window, and the figures are then NaN
 * @param errorJoules its range of power times {@link Coverage#blindSeconds}
 */
public record DeviceEnergy(
    Origin origin,
    String device,
    String role,
    Optional<Coverage> coverage,
    double joules,
    double errorJoules) {
  static DeviceEnergy of(Series all, LoadWindow window, @Nullable PowerManifest manifest) {
    Series series = all.powered();
    String role = manifest == null ? "" : manifest.roles().getOrDefault(series.device(), "");
    Origin origin = all.reading(Math.max(0, all.atOrBefore(window.start()))).origin();
    Optional<Coverage> coverage =
        Coverage.of(series, window, manifest == null ? Double.NaN : manifest.intervalSeconds());
    return new DeviceEnergy(
        origin,
        series.device(),
        role,
        coverage,
        coverage.isPresent() ? PowerCurve.joules(series, window) : Double.NaN,
        coverage.map(known -> series.powerRange() * known.blindSeconds()).orElse(Double.NaN));
  }
}
