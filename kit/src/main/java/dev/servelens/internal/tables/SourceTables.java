package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables that say how far the rest can be trusted: {@code files} and {@code settings}. */
public final class SourceTables {
  private SourceTables() {}

  public static Rows files(Dataset data) {
    return Rows.of("files", Message.of("table.title.files"), data.facts(InputFile.class))
        .add(Column.text("file", "vocab.file"), InputFile::file)
        .add(Column.text("format", "table.format"), InputFile::format)
        .add(Columns.STATUS, InputFile::status)
        .add(
            Column.text("note", "table.note"),
            file ->
                file.notes().isEmpty()
                    ? null
                    : Message.of("table.notes").with("notes", file.notes()))
        .add(Column.integer("unread_lines", "table.unread_lines"), InputFile::unreadLines)
        .build();
  }

  /**
   * Each start's settings, and those of each run that its start does not give, with their basis.
   */
  public static Rows settings(Dataset data) {
    List<Held> held = new ArrayList<>();
    for (Start start : data.starts()) {
      start
          .settings()
          .entries()
          .forEach((name, entry) -> held.add(new Held(null, start, name, entry)));
    }
    for (BenchRun run : data.runs()) {
      Settings server = data.startOf(run).map(Start::settings).orElse(Settings.EMPTY);
      run.settings()
          .entries()
          .forEach(
              (name, entry) -> {
                if (!entry.equals(server.entries().get(name))) {
                  held.add(new Held(run.id(), null, name, entry));
                }
              });
    }
    return Rows.of("settings", Message.of("table.title.settings"), held)
        .add(Columns.RUN, Held::run)
        .add(
            Column.text("server_file", "table.server_file"),
            each -> Optional.ofNullable(each.start()).map(start -> start.origin().file()))
        .add(Columns.START, each -> Optional.ofNullable(each.start()).map(Start::number))
        .add(Column.text("setting", "table.setting"), Held::name)
        .add(
            Column.of("value", Message.of("table.value"), Column.Type.SETTING, Unit.NONE),
            each -> each.entry().value())
        .add(Column.text("basis", "table.basis"), each -> each.entry().basis())
        .add(Column.text("reason", "table.reason"), each -> each.entry().reason())
        .addOrigin(each -> each.entry().origin())
        .build();
  }

  private record Held(
      @Nullable String run, @Nullable Start start, String name, Settings.Entry entry) {}
}
