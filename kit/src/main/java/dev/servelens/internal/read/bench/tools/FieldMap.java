package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which of a tool's fields is which figure or setting, by the tool's definition of it.
 *
 * <p>A row is {@code meaning (unit) = path | path}. The meaning is a setting, a column such as
 * {@code ttft_ms_mean}, {@code ttft_ms_*} for an object of stats, {@code began} or {@code ended}.
 * The unit is given where it is not the metric's own. A path is keys joined by dots, and the first
 * that has a value counts.
 */
final class FieldMap {
  private static final Pattern ROW =
      Pattern.compile("(?<meaning>\\S+?)(?<stats>_\\*)?(?: \\((?<unit>.+?)\\))? = (?<paths>.+)");

  private final String table;
  private @Nullable List<BiConsumer<RunDraft, Json>> rows;

  /** The table is parsed when first used: every file is offered to every tool's reader. */
  FieldMap(String table) {
    this.table = table;
  }

  RunDraft fill(RunDraft run, Json record) {
    rows().forEach(row -> row.accept(run, record));
    return run;
  }

  private synchronized List<BiConsumer<RunDraft, Json>> rows() {
    if (rows == null) {
      rows = table.lines().map(FieldMap::row).toList();
    }
    return rows;
  }

  private static BiConsumer<RunDraft, Json> row(String line) {
    Matcher row = ROW.matcher(line);
    if (!row.matches()) {
      throw new IllegalArgumentException(line);
    }
    List<String[]> paths =
        Arrays.stream(row.group("paths").split(" \\| ")).map(path -> path.split("\\.")).toList();
    BiConsumer<RunDraft, Json> taker =
        taker(row.group("meaning"), row.group("stats") != null, row.group("unit"));
    return (run, record) ->
        taker.accept(run, paths.stream().map(record::at).reduce(Json.MISSING, Json::or));
  }

  private static BiConsumer<RunDraft, Json> taker(
      String meaning, boolean stats, @Nullable String unit) {
    if (meaning.equals("began") || meaning.equals("ended")) {
      return meaning.equals("began") ? RunDraft::began : RunDraft::ended;
    }
    if (Setting.isValid(meaning)) {
      // Tools write 0 or -1 for a count that was not set; a depth of 0 is one that was.
      boolean count =
          Setting.isCanonical(meaning)
              && !Setting.isTextual(meaning)
              && !meaning.equals(Setting.DEPTH);
      return count
          ? (run, value) -> run.positive(meaning, value)
          : (run, value) -> run.setting(meaning, value);
    }
    Meaning figure = Meaning.canonical(meaning).orElseThrow();
    Metric metric = figure.metric();
    double factor = unit == null ? 1 : WrittenUnit.of(unit).orElseThrow().factorFor(metric);
    return stats
        ? (run, value) -> run.statistics(metric, value, factor)
        : (run, value) -> run.figure(metric, figure.stat(), value, factor);
  }
}
