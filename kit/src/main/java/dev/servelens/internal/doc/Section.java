package dev.servelens.internal.doc;

import dev.servelens.internal.vocabulary.Message;
import java.util.List;

/**
 * A titled part of a document.
 *
 * @param id unique in its document; the anchor in HTML
 */
public record Section(String id, Message title, List<Block> blocks) {
  public Section {
    blocks = List.copyOf(blocks);
  }
}
