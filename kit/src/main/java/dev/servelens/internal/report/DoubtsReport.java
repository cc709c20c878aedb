package dev.servelens.internal.report;

import dev.servelens.internal.check.Folded;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.doc.Sourced;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The findings: the worst as headlines, and all of them with what to do. */
public final class DoubtsReport {
  private static final int MOST_OPEN = 12;

  private DoubtsReport() {}

  /** A sentence for each grave kind of doubt among those wanted, the worst first. */
  public static List<Message> headlines(List<Doubt> all, Predicate<Doubt> wanted) {
    Set<String> told = new HashSet<>();
    return Folded.findings(all).stream()
        .filter(each -> Findings.isGrave(each) && wanted.test(each) && told.add(each.code()))
        .map(Doubt::message)
        .toList();
  }

  /** The findings come with the worst first. */
  static Part of(List<Doubt> all) {
    List<Doubt> findings = Folded.findings(all);
    List<Doubt> doubts =
        findings.stream().filter(each -> each.severity() != Doubt.Severity.INFO).toList();
    Set<String> told = new HashSet<>();
    List<Doubt> distinct = doubts.stream().filter(each -> told.add(each.code())).toList();
    if (findings.isEmpty()) {
      return Part.EMPTY;
    }
    List<Doubt> open = doubts.isEmpty() ? findings : doubts.size() <= MOST_OPEN ? doubts : distinct;
    open = open.subList(0, Math.min(open.size(), MOST_OPEN));
    Set<Doubt> shown = new HashSet<>(open);
    List<Doubt> rest = findings.stream().filter(each -> !shown.contains(each)).toList();
    List<Block> blocks = new ArrayList<>(List.of(table(open)));
    if (!rest.isEmpty()) {
      blocks.add(
          new Block.Details(
              Message.of("report.more_findings").with("count", rest.size()), table(rest)));
    }
    return new Part(
        List.of(),
        List.of(new Section("findings", Message.of("report.findings"), blocks)),
        List.of());
  }

  private static Block table(List<Doubt> findings) {
    return new Block.Tabular(
        Rows.of("findings", Message.of("table.title.findings"), findings)
            .add(Column.text("severity", "table.severity"), Doubt::severity)
            .add(
                Column.text("message", "table.message"),
                each -> new Sourced(each.message(), each.origins()))
            .add(Column.text("advice", "table.advice"), Doubt::advice)
            .build());
  }
}
