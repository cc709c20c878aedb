package dev.servelens.internal.report;

import dev.servelens.internal.study.Dataset;
import java.util.List;
import dev.servelens.internal.record.LostJobs;
import dev.servelens.internal.record.Quote;
import dev.servelens.internal.doc.Rows;
import java.util.stream.Stream;
import dev.servelens.internal.record.WrittenLimit;
/** The tables of {@code report.json} that hold what a study's documents say. */
final class StoredWords {
  private record Loss(LostJobs tally, LostJobs.Group group) {}

  private StoredWords() {}

  /** Only those that have rows. */
  static List<Rows> tables(Dataset data) {
    return Stream.of(quotes(data), limits(data), losses(data)).filter(rows -> !rows.isEmpty()).toList();
  }

  private static Rows quotes(Dataset data) {
    return StoredTables.table("quotes", data.facts(Quote.class))
        .add(StoredTables.column("kind"), Quote::kind)
        .add(StoredTables.column("text"), Quote::text)
        .addOrigin(Quote::origin)
        .build();
  }

  private static Rows limits(Dataset data) {
    return StoredTables.table("stated_limits", data.facts(WrittenLimit.class))
        .add(StoredTables.column("metric"), limit -> limit.figure().measure().column())
        .add(StoredTables.column("value"), limit -> limit.figure().value())
        .add(StoredTables.column("upper"), WrittenLimit::upper)
        .add(StoredTables.column("inclusive"), WrittenLimit::inclusive)
        .add(StoredTables.column("binding"), WrittenLimit::binding)
        .add(StoredTables.column("text"), WrittenLimit::text)
        .addOrigin(WrittenLimit::origin)
        .addSettings(WrittenLimit::load)
        .build();
  }

  private static Rows losses(Dataset data) {
    List<Loss> all = data.facts(LostJobs.class).stream().flatMap(tally -> tally.groups().stream().map(group -> new Loss(tally, group))).toList();
    return StoredTables.table("lost_jobs", all)
        .add(StoredTables.column("failed"), loss -> loss.tally.failed())
        .add(StoredTables.column("all"), loss -> loss.tally.all())
        .add(StoredTables.column("tally_line"), loss -> loss.tally.origin().line())
        .via(Loss::group)
        .add(StoredTables.column("cause"), LostJobs.Group::cause)
        .add(StoredTables.column("count"), LostJobs.Group::count)
        .add(StoredTables.column("remainder"), LostJobs.Group::remainder)
        .add(StoredTables.column("text"), LostJobs.Group::text)
        .addOrigin(LostJobs.Group::origin)
        .build();
  }
}
