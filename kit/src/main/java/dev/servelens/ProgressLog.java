package dev.servelens;

import dev.servelens.internal.compare.Terms;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Updates;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Wishes;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/**
 * A folder of numbered progress updates, with the options of the {@code progress} command.
 *
 * <pre>{@code
 * ProgressLog.in("reports/progress").track("output_tps").margin("5%").redacted().add(study);
 * }</pre>
 */
public final class ProgressLog {
  private final Path folder;
  private List<String> metrics = List.of();
  private OptionalDouble margin = OptionalDouble.empty();
  private Language language = Language.BOTH;
  private boolean redacted;

  private ProgressLog(Path folder) {
    this.folder = folder;
  }

  /** The updates in this folder, which need not exist yet. */
  public static ProgressLog in(String folder) {
    return new ProgressLog(Path.of(folder));
  }

  /** The columns of {@link Study#runs} to follow, the deciding one first. */
  public ProgressLog track(String... names) {
    metrics = List.of(names);
    return this;
  }

  /** A change within this share, such as {@code "5%"}, counts as none. The default is 3%. */
  public ProgressLog margin(String share) {
    margin =
        OptionalDouble.of(
            ServelensException.guard(() -> Terms.DEFAULTS.withMargin(share)).margin());
    return this;
  }

  /** The language of the pages. The default is both. */
  public ProgressLog language(Language chosen) {
    language = chosen;
    return this;
  }

  /** Writes placeholders for addresses, host names, user names and local paths. */
  public ProgressLog redacted() {
    redacted = true;
    return this;
  }

  /**
   * Adds the study's next update, unless nothing in it is new.
   *
   * @throws java.io.UncheckedIOException if it cannot be written; earlier updates stay as they were
   */
  public Progress add(Study study) {
    Dataset data = data(study);
    return new Progress(data, ServelensException.guard(() -> updates(study).add(data)));
  }

  /**
   * Makes the latest update anew from this study, under the same number. The pins, targets and
   * tracked metrics that it was given hold wherever none is given now. The update as it was is kept
   * in its folder, below {@code earlier/}.
   *
   * @throws ServelensException if there is no update, or a person has edited one of its files
   * @throws java.io.UncheckedIOException if it cannot be written; nothing is lost
   */
  public Progress amend(Study study) {
    Dataset data = data(study);
    return new Progress(data, ServelensException.guard(() -> updates(study).amend(data)));
  }

  private Dataset data(Study study) {
    Wishes wishes = study.data().wishes().withTrack(metrics);
    return study
        .data()
        .withWishes(margin.isPresent() ? wishes.withMargin(margin.getAsDouble()) : wishes);
  }

  private Updates updates(Study study) {
    UnaryOperator<Document> sharing = redacted ? study.redaction()::of : UnaryOperator.identity();
    return new Updates(folder, language.words(), sharing);
  }
}
