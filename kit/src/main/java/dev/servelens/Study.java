package dev.servelens;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.join.Dataset;
import dev.servelens.internal.present.tables.Tables;
import java.util.List;
import tech.tablesaw.api.Table;

/** Everything read from an experiment folder. It is immutable, and each table is a fresh copy. */
public final class Study extends Result {
  private final Dataset data;

  Study(Dataset data) {
    super(() -> Document.of(Tables.named("files", data)));
    this.data = data;
  }

  @Override
  public List<String> tableNames() {
    return Tables.NAMES;
  }

  @Override
  public Table table(String name) {
    return ServelensException.guard(() -> Tablesaw.of(Tables.named(name, data)));
  }

  /** A row per benchmark point, with its server's settings. */
  public Table runs() {
    return table("runs");
  }

  /** The runs and starts that meet every condition, such as {@code "concurrency>=8"}. */
  public Study where(String... conditions) {
    return new Study(ServelensException.guard(() -> data.where(List.of(conditions))));
  }

  Dataset data() {
    return data;
  }
}
