package dev.servelens.internal.check;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Columns;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Findings as a table or as sentences: how grave, what was seen, where, and what to do. */
public final class FindingBlocks {
  private FindingBlocks() {}

  public static List<Block> of(List<Doubt> findings) {
    return findings.isEmpty()
        ? List.of(new Block.Paragraph(Message.of("check.findings.none")))
        : List.of(
            new Block.Bullets(
                Folded.findings(findings).stream().map(FindingBlocks::sentence).toList()));
  }

  private static Message sentence(Doubt finding) {
    List<Message> parts = new ArrayList<>(List.of(finding.message()));
    Stream.ofNullable(finding.advice()).forEach(parts::add);
    if (finding.origin().isKnown()) {
      parts.add(Message.of("check.findings.see").with("origin", finding.origin()));
    }
    return Message.of("check.findings.item")
        .with("severity", finding.severity())
        .with("parts", parts);
  }

  /** A row per finding; {@code run} lists every run that shares it. */
  public static Rows table(List<Doubt> findings) {
    return Rows.of("findings", Message.of("table.title.findings"), findings)
        .add(Column.text("code", "table.code"), Doubt::code)
        .add(Column.text("severity", "table.severity"), Doubt::severity)
        .add(Columns.RUN.asDetail(), Doubt::runs)
        .add(Column.text("message", "table.message"), Doubt::message)
        .add(Column.text("advice", "table.advice"), Doubt::advice)
        .addOrigin(Doubt::origin)
        .build();
  }
}
