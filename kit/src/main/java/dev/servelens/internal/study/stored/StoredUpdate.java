package dev.servelens.internal.study.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.StoredReport;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A progress update as its {@code update.json} holds it: a stored report of the standing
 * configuration, with the tables {@code update}, {@code tracked} and {@code seen}.
 *
 * @param verdict its code
 * @param facts the standing configuration's records, below the name of the update that read them
 * @param seen the fingerprints of the records that were new in it
 * @param pending the fingerprints of runs that it left for the next update to judge
 */
public record StoredUpdate(
    int number,
    Moment time,
    String verdict,
    Message headline,
    String config,
    List<Value> tracked,
    List<Fact> facts,
    List<String> seen,
    List<String> pending) {
  private static final Pattern FOLDER = Pattern.compile("update-(?<number>\\d{4,9})");

  /**
   * One tracked metric.
   *
   * @param key the same for the metric at one workload and load in every update
   */
  public record Value(String key, Measure measure, Message context, double value) {}

  /** The name of an update's folder. */
  public static String folderOf(int number) {
    return String.format(Locale.ROOT, "update-%04d", number);
  }

  /** The number in a folder's name, if it is an update's. */
  public static OptionalInt numberOf(String folder) {
    Matcher name = FOLDER.matcher(folder);
    return name.matches()
        ? OptionalInt.of(Integer.parseInt(name.group("number")))
        : OptionalInt.empty();
  }

  /**
   * Reads an {@code update.json}.
   *
   * @throws InputException if it is damaged, or of a later format
   */
  public static StoredUpdate read(Path file) throws IOException {
    Origin origin = Origin.of(file.toString(), 0);
    InputException damaged = new InputException(origin, Message.of("progress.damaged"));
    if (!Files.isRegularFile(file)) {
      throw damaged;
    }
    StoredReport report =
        StoredReport.of(
            origin,
            Json.parse(new String(Files.readAllBytes(file), UTF_8)).orElseThrow(() -> damaged));
    StoredRow tables =
        new StoredRow(report.content(), origin, UnaryOperator.identity()).get("tables");
    StoredRow head = tables.rows("update").stream().findFirst().orElseThrow(() -> damaged);
    String folder = folderOf(head.integer("number"));
    List<StoredRow> seen = tables.rows("seen");
    return new StoredUpdate(
        head.integer("number"),
        head.required(Optional.ofNullable(head.time("time")), "time"),
        head.text("verdict"),
        head.requiredMessage("headline"),
        head.text("config"),
        tables.rows("tracked").stream().map(StoredUpdate::value).toList(),
        StoredStudy.of(
                report, path -> FOLDER.matcher(path).lookingAt() ? path : folder + "/" + path)
            .facts(),
        seen.stream().flatMap(row -> row.texts("new").stream()).toList(),
        seen.stream().flatMap(row -> row.texts("pending").stream()).toList());
  }

  private static Value value(StoredRow row) {
    Measure named =
        row.required(
            Measure.parse(row.text("metric"))
                .or(() -> Optional.of(Measure.of(Metric.other(row.text("metric"))))),
            "metric");
    Metric metric =
        new Metric(
            named.metric().name(),
            row.constant(Unit.class, "unit_code"),
            named.metric().direction());
    return new Value(
        row.text("key"),
        new Measure(metric, named.stat()),
        Objects.requireNonNullElse(row.message("context"), Message.verbatim("")),
        row.number("value"));
  }
}
