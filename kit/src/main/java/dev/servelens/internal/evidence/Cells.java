package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sorts a study's runs into cells, by their {@link RunIdentity}. */
final class Cells {
  private final List<Cell> all = new ArrayList<>();

  /** By configuration, then tool, workload and load. */
  static List<Cell> of(Dataset data, Spoilers spoilers) {
    return data.once(Cells.class, Cells::new).all.stream()
        .map(cell -> cell.under(spoilers))
        .toList();
  }

  private Cells(Dataset data) {
    for (ServerConfig config : data.configurations()) {
      List<Cell> cells =
          Performance.grouped(config.runs(), RunIdentity::of).stream()
              .map(runs -> new Cell(config.name(), inOrder(runs), Spoilers.NONE))
              .toList();
      cells.stream()
          .sorted(
              Comparator.comparing(Cell::tool)
                  .thenComparing(
                      Cell::workload, Settings.order(cells.stream().map(Cell::workload).toList()))
                  .thenComparing(
                      Cell::load, Settings.order(cells.stream().map(Cell::load).toList())))
          .forEach(all::add);
    }
  }

  /** By time where every run has one, else as they were read. */
  private static List<BenchRun> inOrder(List<BenchRun> runs) {
    return runs.stream().allMatch(run -> run.time().isPresent())
        ? runs.stream().sorted(Comparator.comparing(run -> run.time().orElseThrow())).toList()
        : runs;
  }
}
