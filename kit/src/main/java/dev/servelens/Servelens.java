package dev.servelens;

import dev.servelens.internal.record.Version;
import dev.servelens.internal.vocabulary.Secrets;

/**
 * The way in.
 *
 * <pre>{@code
 * var study = Servelens.read("data/h200-token-budget");
 * study.concurrency();
 * study.fit("output_tps").terms();
 * study.report().language(Language.BOTH).writeTo("reports/today");
 * }</pre>
 */
public final class Servelens {
  private Servelens() {}

  /**
   * Reads files, folders and archives as one study. A damaged or unknown file does not stop the
   * others: see {@code table("files")}.
   *
   * @throws ServelensException if a path is missing, the study file has a mistake, or nothing is
   *     readable
   */
  public static Study read(String... paths) {
    return reader().read(paths);
  }

  /** A reader for what the command line's shared flags say. */
  public static StudyReader reader() {
    return new StudyReader();
  }

  /** The version of this library. */
  public static String version() {
    return Version.NUMBER;
  }

  /** The text with its credentials masked, as they are in every file that is read. */
  public static String masked(String text) {
    return Secrets.mask(text);
  }
}
