package dev.servelens;

import dev.servelens.internal.record.Version;
import dev.servelens.internal.shape.GivenStudy;
import dev.servelens.internal.vocabulary.Secrets;
import java.nio.file.Path;
import tech.tablesaw.api.Table;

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

  /**
   * A study of a table's rows. A column with the exact name of a setting or a metric is taken as it
   * is, and {@code file} and {@code line} give the origins, so a study's own {@code runs()} come
   * back as they were. A table with no exact metric is read as it would be from a CSV file.
   *
   * @throws ServelensException if no run is found in it
   */
  public static Study of(Table table) {
    Result result = Tablesaw.result(table);
    return new Study(
        ServelensException.guard(
            () -> GivenStudy.of(Tablesaw.rows(table, false), result.studies())));
  }

  /** Saves any table as a formatted sheet, a page or Markdown; see {@link Result#save(String)}. */
  public static Path save(Table table, String file) {
    return Tablesaw.result(table).save(file);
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
