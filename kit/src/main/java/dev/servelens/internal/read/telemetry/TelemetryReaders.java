package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import java.util.List;

/** The readers of GPU samples, power packages and metrics dumps. */
public final class TelemetryReaders {
  public static final List<FormatReader> ALL = List.of();

  private TelemetryReaders() {}
}
