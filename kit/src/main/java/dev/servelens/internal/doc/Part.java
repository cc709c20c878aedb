package dev.servelens.internal.doc;

import dev.servelens.internal.vocabulary.Message;
import java.util.List;

/**
 * What one analysis adds to the report. It is {@link #EMPTY} when the study has no data for it.
 *
 * @param headlines plain sentences with numbers for the first screen, the most important first
 * @param tables its full tables, for the workbook and {@code report.json}
 */
public record Part(List<Message> headlines, List<Section> sections, List<Rows> tables) {
  public static final Part EMPTY = new Part(List.of(), List.of(), List.of());

  public Part {
    headlines = List.copyOf(headlines);
    sections = List.copyOf(sections);
    tables = List.copyOf(tables);
  }
}
