package dev.servelens.internal.present.tables;

import dev.servelens.internal.core.Basis;
import dev.servelens.internal.core.Run;
import dev.servelens.internal.core.Settings;
import dev.servelens.internal.doc.Column;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The columns that several tables share. */
public final class Columns {
  public static final Column RUN = Column.text("run", "vocab.run");
  public static final Column RUNS = Column.text("runs", "vocab.runs").asDetail();
  public static final Column CONFIG = Column.text("config", "vocab.config");
  public static final Column START = Column.integer("start", "table.start");
  public static final Column STATUS = Column.text("status", "table.status");
  public static final Column TOOL = Column.text("tool", "table.tool");
  public static final Column TIME = Column.time("time", "table.time");

  /** The settings whose value no file states. */
  static final Column INFERRED = Column.text("inferred", "table.inferred").asDetail();

  private Columns() {}

  static List<String> inferred(Settings settings) {
    return settings.entries().entrySet().stream()
        .filter(entry -> entry.getValue().basis() == Basis.INFERRED)
        .map(Map.Entry::getKey)
        .toList();
  }

  static List<String> ids(Collection<Run> runs) {
    return runs.stream().map(Run::id).toList();
  }
}
