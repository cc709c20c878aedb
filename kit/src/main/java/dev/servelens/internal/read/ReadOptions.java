package dev.servelens.internal.read;

import dev.servelens.internal.record.Glob;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.source.Limits;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about how to read a study's files.
 *
 * @param zone the zone of times that name none
 * @param aliases the user's own words for a metric's column name or a setting, in lower case
 * @param ignored files that are listed but not read
 * @param kept files whose records count as runs, whatever else they seem to be or to restate
 */
public record ReadOptions(
    ZoneId zone,
    List<ColumnRule> columns,
    Map<String, String> aliases,
    List<Glob> ignored,
    List<Glob> kept,
    Limits limits,
    Additions additions) {
  public static final ReadOptions DEFAULTS =
      new ReadOptions(ZoneOffset.UTC, List.of(), Map.of(), List.of(), List.of(), Limits.DEFAULTS);

  public ReadOptions(
      ZoneId zone,
      List<ColumnRule> columns,
      Map<String, String> aliases,
      List<Glob> ignored,
      List<Glob> kept,
      Limits limits) {
    this(zone, columns, aliases, ignored, kept, limits, Additions.NONE);
  }

  /**
   * What one column of a home-made table means.
   *
   * @param meaning a metric's column name, a setting, {@code label}, {@code time}, {@code status}
   *     or {@code ignore}; null when only the unit is stated
   * @param unit as the user wrote it, such as {@code s} or {@code chars/s}
   */
  public record ColumnRule(
      Glob files, String column, @Nullable String meaning, @Nullable String unit, Origin origin) {}

  /** The rule for a column of the file at this path within the study; the last that fits wins. */
  public Optional<ColumnRule> ruleFor(String path, String column) {
    return columns.stream()
        .filter(
            rule -> rule.column().equalsIgnoreCase(column.strip()) && rule.files().matches(path))
        .reduce((earlier, later) -> later);
  }

  /** Whether the user vouches for the file at this path within the study. */
  public boolean keeps(String path) {
    return kept.stream().anyMatch(glob -> glob.matches(path));
  }
}
