package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time whose energy is wanted: a power package's window, or a row of a table of them.
 *
 * @param id stable, like a run's
 * @param key the benchmark type and concurrency in a package; empty outside one
 * @param result the result file's path from the package's log folder, or empty
 * @param durationSeconds as stated, or NaN
 * @param counterJoules what the GPU's own counter gave, or NaN
 */
public record PowerWindow(
    Origin origin,
    String id,
    String label,
    String key,
    @Nullable Moment start,
    @Nullable Moment end,
    double durationSeconds,
    String result,
    double counterJoules,
    List<PowerFault> faults)
    implements Fact {
  public boolean isPackaged() {
    return !key.isEmpty();
  }
}
