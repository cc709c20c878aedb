package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.decision.DecisionTable;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which of a document's blocks make its decision page, and which of its tables are in view. */
final class SheetPlan {
  static final int MOST_VISIBLE = 10;

  /** A table, and the section of a report that says the study needs it; empty if it always does. */
  private record Need(String table, String section) {}

  /** The most needed first. */
  private static final List<Need> NEEDS =
      List.of(
          new Need("scorecard", "targets"),
          new Need("plan", "plan"),
          new Need("scores", ""),
          new Need("written_limits", "limits"),
          new Need("comparison", "comparison"),
          new Need("throughput", "throughput"),
          new Need("concurrency", "concurrency"),
          new Need("timeline", "timeline"),
          new Need("causes", "failures"),
          new Need("kv", ""),
          new Need("findings", "findings"),
          new Need("starts", "servers"),
          new Need("measurements", "written"),
          new Need("dropped", "dropped"));

  /** What fills the room that is left, needed or not. */
  private static final List<String> USUAL =
      List.of("scorecard", "concurrency", "throughput", "causes", "findings", "comparison");

  private final Document document;
  private final int pageEnd;
  private final List<Rows> tables;

  SheetPlan(Document document) {
    this.document = document;
    pageEnd = pageEnd(document.lead());
    tables = tables(document);
  }

  /** The page ends with the small print after its last entry. */
  private static int pageEnd(List<Block> lead) {
    int end = lead.size();
    while (end > 0 && !(lead.get(end - 1) instanceof Block.Labelled)) {
      end--;
    }
    int next = end;
    while (next < lead.size() && lead.get(next) instanceof Block.Paragraph) {
      next++;
    }
    return end > 0 && next < lead.size() && lead.get(next) instanceof Block.Note ? next + 1 : end;
  }

  /** The document's full tables, and then those that stand only in its blocks. */
  private static List<Rows> tables(Document document) {
    List<Rows> tables = new ArrayList<>(document.tables());
    for (Rows rows : document.everyTable()) {
      if (document.table(rows.name()).isEmpty() && !tables.contains(rows)) {
        tables.add(rows);
      }
    }
    // An empty table gets no sheet, unless it is all there is.
    List<Rows> filled = tables.stream().filter(rows -> !rows.isEmpty()).toList();
    return filled.isEmpty() ? tables : filled;
  }

  /** Whether the user put this section into a report. */
  static boolean isOwn(Section section) {
    return section.id().startsWith("own-");
  }

  List<Rows> tables() {
    return tables;
  }

  Optional<Rows> table(String name) {
    return tables.stream().filter(rows -> rows.name().equals(name)).findFirst();
  }

  /** Empty for a document that opens otherwise. */
  List<Block> page() {
    return document.lead().subList(0, pageEnd);
  }

  /** The rest of the lead. */
  List<Block> afterPage() {
    return document.lead().subList(pageEnd, document.lead().size());
  }

  /** The table on the decision page. */
  Optional<Rows> decision() {
    return shown(page()).filter(rows -> rows.name().equals(DecisionTable.NAME)).findFirst();
  }

  /** The tables in view: what the user added, then the runs, which come last, then by need. */
  List<Rows> visible(int room) {
    Stream<Block> own =
        Stream.concat(
            document.lead().stream(),
            document.sections().stream()
                .filter(section -> pageEnd == 0 || isOwn(section))
                .flatMap(section -> section.blocks().stream()));
    List<Rows> added =
        shown(own.toList())
            .filter(rows -> !decision().equals(Optional.of(rows)))
            .flatMap(this::fullTables)
            .toList();
    Optional<Rows> runs = table(RunCells.TABLE);
    List<Rows> chosen =
        Stream.of(added.stream(), runs.stream(), pageEnd == 0 ? tables.stream() : needed())
            .flatMap(Function.identity())
            .distinct()
            .limit(room)
            .toList();
    return chosen.stream()
        .sorted(
            Comparator.comparing(rows -> !added.contains(rows) && runs.equals(Optional.of(rows))))
        .toList();
  }

  private Stream<Rows> needed() {
    Set<String> sections =
        document.sections().stream().map(Section::id).collect(Collectors.toSet());
    Stream<String> needed =
        NEEDS.stream()
            .filter(need -> need.section.isEmpty() || sections.contains(need.section))
            .map(Need::table);
    return Stream.concat(needed, USUAL.stream()).flatMap(name -> table(name).stream());
  }

  /** A composed report numbers a table whose name is taken, and the report's own has the name. */
  private Stream<Rows> fullTables(Rows shown) {
    if (tables.contains(shown)) {
      return Stream.of(shown);
    }
    Pattern numbered = Pattern.compile(Pattern.quote(shown.name()) + "_\\d+");
    List<Rows> later =
        tables.stream().filter(rows -> numbered.matcher(rows.name()).matches()).toList();
    boolean isReports = pageEnd > 0 && !later.isEmpty();
    return Stream.concat(table(shown.name()).filter(any -> !isReports).stream(), later.stream());
  }

  private static Stream<Rows> shown(List<Block> blocks) {
    return Block.unfolded(blocks).stream()
        .filter(Block.Tabular.class::isInstance)
        .map(block -> ((Block.Tabular) block).rows());
  }
}
