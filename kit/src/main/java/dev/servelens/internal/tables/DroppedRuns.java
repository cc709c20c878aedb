package dev.servelens.internal.tables;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Selection;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;

/** The runs that the user dropped, each with the reason given. */
public final class DroppedRuns {
  private record Entry(String run, Object reason, Origin origin) {}

  private DroppedRuns() {}

  private static List<Doubt> findings(List<Dataset> studies) {
    return studies.stream()
        .flatMap(data -> data.facts(Doubt.class).stream())
        .filter(finding -> finding.code().equals(Selection.DROPPED))
        .distinct()
        .toList();
  }

  static Rows table(List<Dataset> studies) {
    List<Entry> entries = new ArrayList<>();
    for (Doubt finding : findings(studies)) {
      Message told =
          finding.message().arguments().get("message") instanceof Message stored
              ? stored
              : finding.message();
      for (int i = 0; i < finding.runs().size(); i++) {
        entries.add(
            new Entry(
                finding.runs().get(i),
                told.arguments().getOrDefault("reason", told),
                i < finding.origins().size() ? finding.origins().get(i) : Origin.NONE));
      }
    }
    return Rows.of("dropped", Message.of("shape.title.dropped"), entries)
        .add(Columns.RUN, Entry::run)
        .add(Column.text("reason", "table.reason"), Entry::reason)
        .addOrigin(Entry::origin)
        .build();
  }

  /** Its headlines give the counts and the reasons. */
  public static Part part(List<Dataset> studies) {
    Rows rows = table(studies);
    return rows.isEmpty()
        ? Part.EMPTY
        : new Part(
            findings(studies).stream().map(Doubt::message).toList(),
            List.of(new Section("dropped", rows.title(), List.of(Block.foldedIfLong(rows)))),
            List.of(rows));
  }
}
