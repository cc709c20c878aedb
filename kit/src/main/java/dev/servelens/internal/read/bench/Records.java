package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Notation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns cells into values and rows into records, so that a table reads as JSON does. */
public final class Records {
  private static final Set<String> BLANKS =
      Set.of("", "-", "--", "—", "–", "/", "n/a", "na", "#n/a", "null", "none", "nan");

  // The sign between them is often garbled by a console's code page.
  private static final Pattern MEAN_AND_SPREAD =
      Pattern.compile(
          "(?<mean>\\d[\\d.,]{0,30}+)(?:[^\\w.,(]{1,9}+(?<spread>\\d[\\d.,]{0,30}+)|\\D.{0,40}+)?");

  // A spreadsheet is kept from running text as a formula by an apostrophe.
  private static final Pattern GUARDED = Pattern.compile("'[-+=@]");

  private Records() {}

  /** A number where the cell holds one, else its text. */
  public static Json value(int line, String cell, Notation notation) {
    if (BLANKS.contains(cell.toLowerCase(Locale.ROOT)) || notation.isAmbiguous(cell)) {
      return Json.MISSING;
    }
    return notation
        .plain(cell)
        .map(digits -> Json.number(line, Double.parseDouble(digits), digits))
        .orElseGet(
            () -> Json.string(line, GUARDED.matcher(cell).lookingAt() ? cell.substring(1) : cell));
  }

  /** A pattern's group as a tool prints it; missing if it took no part in the match. */
  public static Json group(int line, Matcher match, String name) {
    return printed(line, Objects.requireNonNullElse(match.group(name), ""));
  }

  /** Some of a pattern's groups, each under its name. */
  public static Json groups(int line, Matcher match, String... names) {
    Map<String, Json> fields = new LinkedHashMap<>();
    for (String name : names) {
      fields.put(name, group(line, match, name));
    }
    return Json.object(line, fields);
  }

  /** The number that a cell such as {@code 63.36 ± 4.87} or {@code 13.4 GiB} begins with. */
  public static Json mean(Json cell) {
    return cell.isNumber() ? cell : part(cell, "mean");
  }

  /** The number after the sign in a cell such as {@code 63.36 ± 4.87}. */
  public static Json spread(Json cell) {
    return cell.isNumber() ? Json.MISSING : part(cell, "spread");
  }

  private static Json part(Json cell, String name) {
    Matcher match = MEAN_AND_SPREAD.matcher(cell.text());
    return match.matches() ? group(cell.line(), match, name) : Json.MISSING;
  }

  /** The tree of values whose paths are written with dots. */
  public static Json nested(int line, Map<String, Json> byPath) {
    Map<String, Json> fields = new LinkedHashMap<>();
    Map<String, Map<String, Json>> branches = new LinkedHashMap<>();
    byPath.forEach(
        (path, value) -> {
          int dot = path.indexOf('.');
          if (dot < 0) {
            fields.put(path, value);
          } else {
            branches
                .computeIfAbsent(path.substring(0, dot), key -> new LinkedHashMap<>())
                .put(path.substring(dot + 1), value);
          }
        });
    branches.forEach((key, branch) -> fields.put(key, nested(line, branch)));
    return Json.object(line, fields);
  }

  /** The rows of an object that holds an array for each column. */
  public static List<Json> rowsOfColumns(Json columns) {
    List<Map<String, Json>> rows = new ArrayList<>();
    columns
        .fields()
        .forEach(
            (name, column) -> {
              List<Json> cells = column.items();
              for (int i = 0; i < cells.size(); i++) {
                if (rows.size() == i) {
                  rows.add(new LinkedHashMap<>());
                }
                rows.get(i).put(name, cells.get(i));
              }
            });
    return rows.stream().map(row -> Json.object(columns.line(), row)).toList();
  }

  /** A value as a tool prints it, with a decimal point. */
  public static Json printed(int line, String text) {
    return value(line, text.strip(), Notation.POINT);
  }
}
