package dev.servelens.internal.report;

import dev.servelens.internal.decision.DecisionPage;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.opening.Opening;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.Findings;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * All that a report's files are made from.
 *
 * @param document what people read
 * @param stored the tables of {@code report.json}
 * @param idle the sections that the study's decision has no need of
 */
public record ReportContent(Document document, Document stored, Set<String> idle) {
  public static ReportContent of(Dataset data) {
    List<Doubt> findings = Findings.of(data);
    Document document = ReportDocument.of(data, findings, true);
    return new ReportContent(
        document,
        StoredTables.of(data, document.tables(), findings),
        Abridged.idle(data, findings));
  }

  /** The decision page alone. */
  public static Document decision(Dataset data) {
    Document whole = ReportDocument.of(data, Findings.of(data), false);
    return new Document(
        whole.title(),
        whole.lead().stream().filter(block -> !(block instanceof Block.Picture)).toList(),
        List.of(),
        List.of(DecisionPage.of(data, Opening.of(data)).table()));
  }

  /** The chart of the first screen, or a sentence where there is nothing to draw. */
  public static Document chart(Dataset data) {
    Block nothing = new Block.Note(Message.of("report.no_chart"));
    return ReportDocument.chart(Opening.of(data), data)
        .map(Document::of)
        .orElseGet(() -> Document.of(Message.verbatim(data.title()), nothing));
  }

  /**
   * The report as its files hold it: the decision on one page, and a short body unless it is to be
   * full.
   *
   * @param length a block's words
   */
  public Document filed(boolean full, ToIntFunction<Block> length) {
    Document paged = Abridged.paged(document, length);
    return full ? paged : Abridged.of(paged, idle, length);
  }

  /** The first screen alone. */
  public Document summary() {
    return new Document(document.title(), document.lead(), List.of(), document.tables());
  }
}
