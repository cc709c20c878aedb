package dev.servelens.internal.render;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.render.docx.Docx;
import dev.servelens.internal.render.pdf.Pdf;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A report's further file types: for reviewers who comment and sign, and for programs. Their
 * libraries load only on writing.
 */
public enum PrintedType {
  DOCX,
  PDF,
  /** A folder with a file for each table. */
  PARQUET;

  /** The type of this name, in any case. */
  public static PrintedType named(String name) {
    return Stream.of(values())
        .filter(type -> type.ending().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Message.of("page.unknown_type")
                        .with("type", name)
                        .with("types", Stream.of(values()).map(PrintedType::ending).toList())));
  }

  /** Its name in a report's folder. */
  public String reportFile() {
    return this == PARQUET ? "report-tables" : "report." + ending();
  }

  private String ending() {
    return name().toLowerCase(Locale.ROOT);
  }

  AtomicFiles.Content of(Document document, List<Words> languages) {
    return switch (this) {
      case DOCX -> out -> Docx.write(document, languages, out);
      case PDF -> out -> Pdf.write(document, languages, out);
      case PARQUET -> out -> ParquetRows.write(document.tables().get(0), languages.get(0), out);
    };
  }
}
