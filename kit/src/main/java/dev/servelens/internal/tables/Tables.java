package dev.servelens.internal.tables;

import dev.servelens.internal.check.FindingBlocks;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.energy.EnergyReport;
import dev.servelens.internal.energy.EnergyTables;
import dev.servelens.internal.kv.KvTables;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.study.Condition;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.RunFields;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Every table by its name. */
public final class Tables {
  public static final List<String> NAMES =
      List.of(
          "files",
          "measurements",
          "runs",
          "starts",
          "samples",
          "requests",
          "failures",
          "gpu",
          "concurrency",
          "throughput",
          "kv",
          "energy",
          "efficiency",
          "energy_devices",
          "timeline",
          "settings",
          "dropped",
          "findings");

  private Tables() {}

  /** Refuses a name that is no table's, before any file is read. */
  public static void check(String name) {
    if (!NAMES.contains(name)) {
      throw new InputException(
          Message.of("table.unknown")
              .with("name", name)
              .with("nearest", Spelling.nearest(name, NAMES))
              .with("names", NAMES));
    }
  }

  public static Rows named(String name, Dataset data) {
    check(name);
    return switch (name) {
      case "files" -> SourceTables.files(data);
      case "measurements" -> RunTables.measurements(data);
      case "runs" -> RunTables.runs(data);
      case "starts" -> ServerTables.starts(data);
      case "samples" -> ServerTables.samples(data);
      case "requests" -> RunTables.requests(data);
      case "failures" -> ServerTables.failures(data);
      case "settings" -> SourceTables.settings(data);
      case "concurrency" -> ConcurrencyTable.of(data);
      case "throughput" -> ThroughputTable.of(data);
      case "gpu" -> EnergyTables.gpu(data);
      case "energy" -> EnergyTables.energy(data);
      case "efficiency", "energy_devices" -> new EnergyReport(data).document().required(name);
      case "dropped" -> DroppedRuns.table(List.of(data));
      case "timeline" -> Timeline.rows(data);
      case "kv" -> KvTables.kv(data);
      default -> FindingBlocks.table(Findings.of(data));
    };
  }

  /**
   * A table under some conditions. A condition on a setting selects runs and starts before anything
   * is aggregated; one on another column of the table selects its rows.
   */
  public static Rows named(String name, Dataset data, List<String> where) {
    if (where.isEmpty()) {
      return named(name, data);
    }
    Rows whole = named(name, data);
    List<String> onStudy = new ArrayList<>();
    List<Condition> onRows = new ArrayList<>();
    for (String text : where) {
      Condition condition = Condition.parse(text);
      boolean isColumn = whole.indexOf(condition.name()) >= 0;
      if (isColumn && (!isSetting(condition.name(), data) || name.equals("measurements"))) {
        onRows.add(condition);
      } else {
        RunFields.of(data)
            .required(condition.name(), whole.columns().stream().map(Column::name).toList());
        onStudy.add(text);
      }
    }
    Rows rows = onStudy.isEmpty() ? whole : named(name, data.where(onStudy));
    return rows.select(
        IntStream.range(0, rows.size())
            .filter(
                row ->
                    onRows.stream()
                        .allMatch(
                            condition -> condition.accepts(rows.value(row, condition.name()))))
            .toArray());
  }

  private static boolean isSetting(String name, Dataset data) {
    return Setting.isValid(name)
        || RunFields.of(data).find(name).filter(Setting::isTag).isPresent();
  }
}
