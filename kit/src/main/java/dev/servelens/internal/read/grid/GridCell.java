package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cell's number with what people write around it: {@code 85 ms}, {@code 97%}, {@code 51.2 ± 0.4}
 * or {@code 58/60}.
 *
 * @param outOf the number after a slash
 */
record GridCell(Json number, Json spread, Json outOf, String unit) {
  private static final Pattern WRITTEN =
      Pattern.compile(
          "[~≈]? ?(?<number>\\d[\\d.,]{0,30}+)(?: ?(?:±|\\+/-) ?(?<spread>\\d[\\d.,]{0,30}+)| ?/ ?(?<outOf>\\d{1,12}+))? ?(?<unit>[%\\p{L}][\\p{L}/]{0,12}+)?");

  static GridCell of(Json value) {
    if (value.isNumber() || !value.isScalar()) {
      return new GridCell(value, Json.MISSING, Json.MISSING, "");
    }
    Matcher written = WRITTEN.matcher(value.text());
    if (!written.matches()) {
      return of(Json.MISSING);
    }
    return new GridCell(
        Records.group(value.line(), written, "number"),
        Records.group(value.line(), written, "spread"),
        Records.group(value.line(), written, "outOf"),
        Objects.requireNonNullElse(written.group("unit"), ""));
  }
}
