package dev.servelens.internal.study.gpu;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.read.telemetry.PowerManifest;
import dev.servelens.internal.read.telemetry.PowerWindow;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Origin;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run, or a window that stands for none, with the GPUs that were sampled during it.
 *
 * @param id the run's, or else the window's
 * @param idle how many recorded GPUs were left out because the run did not use them
 * @param faults what is already known to void its energy
 * @param stated the window as a file gives it
 * @param manifest that of the power package that it belongs to
 */
public record Metered(
    Origin origin,
    String id,
    boolean isRun,
    @Nullable LoadWindow window,
    List<Series> devices,
    int idle,
    List<PowerFault> faults,
    @Nullable PowerWindow stated,
    @Nullable PowerManifest manifest)
    implements Fact {
  /** A run for which nothing was sampled. */
  public static Metered without(BenchRun run) {
    return new Metered(run.origin(), run.id(), true, null, List.of(), 0, List.of(), null, null);
  }

  /** What the producer of its power package said of it. */
  public Optional<PowerManifest.Verdict> storedVerdict() {
    return manifest == null || stated == null ? Optional.empty() : manifest.verdictOn(stated);
  }

  /** The devices that count and that did no work in the window. */
  public List<Series> idleDevices() {
    return devices.stream()
        .filter(series -> window != null && !Devices.isBusy(series, window))
        .toList();
  }
}
