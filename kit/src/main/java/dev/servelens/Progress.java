package dev.servelens;

import dev.servelens.internal.render.Updates;
import dev.servelens.internal.study.Dataset;
import java.nio.file.Path;
import java.util.List;

/**
 * The latest of a folder's numbered progress updates.
 *
 * <pre>{@code
 * var update = study.progress("reports/progress");
 * update.verdict(); // "baseline", "progress", "regression", "trade_off" or "no_change"
 * }</pre>
 */
public final class Progress extends Result {
  private final Updates.Latest latest;

  Progress(Dataset data, Updates.Latest latest) {
    super(List.of(data), latest::document);
    this.latest = latest;
  }

  /** Counted from 1. */
  public int number() {
    return latest.stored().number();
  }

  /** False when the study held nothing new, so that this is the update that was there already. */
  public boolean isNew() {
    return latest.written();
  }

  /** Whether the update has been {@linkplain ProgressLog#amend amended}. */
  public boolean isAmended() {
    return !latest.stored().amended().isEmpty();
  }

  /**
   * {@code baseline}, {@code progress}, {@code regression}, {@code trade_off} or {@code no_change}.
   */
  public String verdict() {
    return latest.stored().verdict();
  }

  /** The update's page. */
  public Path page() {
    return latest.page();
  }

  /** Every update so far, with the trend charts. */
  public Result index() {
    return showing(latest::index);
  }
}
