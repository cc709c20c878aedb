package dev.servelens;

import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.render.files.Updates;
import dev.servelens.internal.study.Dataset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The latest of a folder's numbered progress updates.
 *
 * <pre>{@code
 * var update = study.progress("reports/progress");
 * update.verdict(); // "baseline", "progress", "regression" or "no_change"
 * }</pre>
 */
public final class Progress extends Result {
  private final Updates.Latest latest;

  private Progress(Updates.Latest latest) {
    super(latest.document());
    this.latest = latest;
  }

  static Progress add(Dataset data, Path folder, List<String> metrics) {
    return ServelensException.guard(
        () -> {
          Updates updates =
              new Updates(folder, Terms.DEFAULTS, Language.BOTH.words(), UnaryOperator.identity());
          try {
            return new Progress(updates.add(data.withWishes(data.wishes().withTrack(metrics))));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Counted from 1. */
  public int number() {
    return latest.number();
  }

  /** False when the study held nothing new, so that this is the update that was there already. */
  public boolean isNew() {
    return latest.added();
  }

  /** {@code baseline}, {@code progress}, {@code regression} or {@code no_change}. */
  public String verdict() {
    return latest.verdict();
  }

  /** The update's page. */
  public Path page() {
    return latest.page();
  }

  /** Every update so far, with the trend charts. */
  public Result index() {
    return new Result(latest.index());
  }
}
