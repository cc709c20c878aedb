package dev.servelens;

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
}
