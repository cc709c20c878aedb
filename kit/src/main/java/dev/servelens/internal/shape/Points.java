package dev.servelens.internal.shape;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Factor;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.study.TellingSettings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says what tells a study's points apart. */
public final class Points {
  private Points() {}

  /** The fewest names that tell these cells apart, as tables show them. */
  public static List<String> differences(List<Cell> cells) {
    Stream<String> settings =
        TellingSettings.telling(cells.stream().map(Cell::settings).toList()).stream()
            .map(RunFields::shown);
    return Stream.concat(
            settings,
            Stream.of("tool").filter(any -> cells.stream().map(Cell::tool).distinct().count() > 1))
        .toList();
  }

  /** As {@link #differences}, with the load first and the server last. */
  public static List<String> factors(List<Cell> cells) {
    return differences(cells).stream()
        .sorted(
            Comparator.comparing(
                name -> !Setting.isOfLoad(name) ? Setting.isOfServer(name) ? 2 : 1 : 0))
        .toList();
  }

  /**
   * The configuration, and whatever else varies among the cells: study, tool, workload and load.
   */
  public static List<String> keys(List<Cell> cells) {
    List<String> keys = new ArrayList<>(List.of("config"));
    if (cells.stream().map(Cell::tool).distinct().count() > 1) {
      keys.add("tool");
    }
    Factor.among(cells).stream()
        .map(Factor::name)
        .filter(name -> !Setting.isOfServer(name))
        .forEach(keys::add);
    if (cells.stream().anyMatch(cell -> cell.settings().has(Setting.STUDY))) {
      keys.add(0, RunFields.shown(Setting.STUDY));
    }
    return keys;
  }
}
