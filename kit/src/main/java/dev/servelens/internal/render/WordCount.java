package dev.servelens.internal.render;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.vocabulary.Message;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** How much there is to read. */
public final class WordCount {

  private WordCount() {}

  /**
   * A block's words as English Markdown; each border of a table's cell counts as one, being as slow
   * to read.
   */
  public static int of(Block block) {
    String text =
        block instanceof Block.Picture picture
            ? Words.ENGLISH.text(picture.chart().title())
            : String.join(
                " ",
                new MarkdownWriter(Words.ENGLISH, Integer.MAX_VALUE, chart -> Optional.empty())
                    .pieces(Document.of(Message.verbatim(""), block)));
    return StringUtils.split(text).length;
  }
}
