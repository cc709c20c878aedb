package dev.servelens.internal.report;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;

/**
 * All that a report's files are made from.
 *
 * @param document what people read
 * @param stored the tables of {@code report.json}
 */
public record ReportContent(Document document, Document stored) {
  public static ReportContent of(Dataset data) {
    List<Doubt> findings = Findings.of(data);
    Document document = ReportDocument.of(data, findings, true);
    return new ReportContent(document, StoredTables.of(data, document.tables(), findings));
  }

  /** The chart of the first screen, or a sentence where there is nothing to draw. */
  public static Document chart(Dataset data) {
    Block nothing = new Block.Note(Message.of("report.no_chart"));
    return ReportDocument.chart(Opening.of(data), data)
        .map(Document::of)
        .orElseGet(() -> Document.of(Message.verbatim(data.title()), nothing));
  }

  /** The first screen alone. */
  public Document summary() {
    return new Document(document.title(), document.lead(), List.of(), document.tables());
  }
}
