package dev.servelens.internal.fit;

import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Delimited;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.study.Assignment;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A point to predict, as the user gave it.
 *
 * @param values by setting name; {@link Inputs#UNSET} for a blank cell
 * @param cells as they were written
 */
public record Query(Map<String, Object> values, Map<String, ?> cells, Origin origin) {
  /** Columns of the product's own tables, so that one of those can be handed back as points. */
  private static final Set<String> IGNORED =
      Set.of(
          """
          run runs config tool time status file line label start server_file linked_by inferred
          repeats target scope method predicted low high extrapolated outside known_to_fail reason
          measured fitted residual held_out held_out_error"""
              .split("\\s"));

  /** A comma or space before the next name; a value may hold either. */
  private static final Pattern BETWEEN = Pattern.compile("[,;\\s]{1,16}+(?=[\\w.-]{1,80}+\\s?+=)");

  /**
   * From cells by their column's name, which is a setting or an engine's flag. Results are passed
   * over.
   */
  public static Query of(Map<String, ?> cells, Origin origin) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Map.Entry<String, ?> cell : cells.entrySet()) {
      String name = cell.getKey().strip().toLowerCase(Locale.ROOT);
      boolean capacity = name.equals(Inputs.KV_CAPACITY);
      if (capacity || !isResult(name)) {
        String setting =
            capacity || Setting.isValid(name)
                ? name
                : name.equals(Setting.bare(Setting.STUDY))
                    ? Setting.STUDY
                    : Vocabulary.flag(name).orElse(Setting.arg(name));
        Object value = Values.normalise(cell.getValue());
        boolean textual = value != null && Setting.isTextual(setting);
        values.put(
            setting,
            textual
                ? Values.text(cell.getValue()).strip()
                : Objects.requireNonNullElse(value, Inputs.UNSET));
      }
    }
    return new Query(values, cells, origin);
  }

  /** Whether a column of this name says nothing of a point. */
  public static boolean isResult(String name) {
    return name.isEmpty() || IGNORED.contains(name) || Measure.parse(name).isPresent();
  }

  /** From text such as {@code concurrency=32, max_num_seqs=64}. */
  public static Query parse(String text) {
    Map<String, String> cells = new LinkedHashMap<>();
    BETWEEN
        .splitAsStream(text.strip())
        .map(pair -> Assignment.parse("predict", pair))
        .forEach(pair -> cells.put(pair.name(), pair.value()));
    return of(cells, Origin.NONE);
  }

  /** The rows of a CSV file, whose first row names the settings. */
  public static List<Query> read(String path) {
    List<Row> rows = rowsOf(path);
    if (rows.size() < 2) {
      throw new InputException(Origin.of(path, 0), Message.of("model.points.empty"));
    }
    List<String> header = rows.get(0).cells();
    Notation notation = Notation.of(rows.stream().flatMap(row -> row.cells().stream()).toList());
    List<Query> queries = new ArrayList<>();
    for (Row row : rows.subList(1, rows.size())) {
      Origin origin = Origin.of(path, row.line());
      if (row.cells().stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
        throw new InputException(
            origin, Message.of("model.points.cells").with("count", header.size()));
      }
      Map<String, String> cells = new LinkedHashMap<>();
      for (int i = 0; i < header.size(); i++) {
        cells.put(
            header.get(i),
            Setting.isTextual(header.get(i))
                ? row.cell(i)
                : notation.plain(row.cell(i)).orElse(row.cell(i)));
      }
      queries.add(of(cells, origin));
    }
    return queries;
  }

  /** Unlike a result file, a file of points is used whole or not at all. */
  private static List<Row> rowsOf(String path) {
    try {
      Source source =
          Source.of(path, Source.of(path, Files.readAllBytes(Path.of(path))).text() + "\n");
      Sink sink = new Sink();
      List<Row> rows = Delimited.read(source, sink);
      if (sink.isDamaged()) {
        throw new InputException(sink.notes().get(0));
      }
      return rows.stream().filter(row -> !row.cell(0).startsWith("#")).toList();
    } catch (IOException | InvalidPathException e) {
      throw new InputException(Origin.of(path, 0), Message.of("model.points.unreadable"));
    }
  }
}
