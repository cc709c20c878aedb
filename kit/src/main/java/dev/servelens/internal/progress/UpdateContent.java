package dev.servelens.internal.progress;

import dev.servelens.internal.doc.Document;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * All that an update's files are made from.
 *
 * @param document what people read
 * @param stored the tables of {@code update.json}
 * @param others those of {@code others.json}, if anything was tried that does not stand
 */
public record UpdateContent(Document document, Document stored, Optional<Document> others) {
  /** This content as it may be passed on, with the same placeholders in every file. */
  public UpdateContent shared(UnaryOperator<Document> redaction) {
    return new UpdateContent(
        redaction.apply(document), redaction.apply(stored), others.map(redaction));
  }
}
