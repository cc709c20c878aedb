package dev.servelens.internal.render.html;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Words;
import java.util.List;
import java.util.function.Function;

/**
 * What differs between a page of its own and a notebook cell.
 *
 * @param isFile whether it is a file among others, so that a relative link leads somewhere
 * @param flushRight the attribute, after a space, that sets a cell flush right even where styles
 *     are stripped
 * @param origins gives the attributes, each after a space, that show where a figure was read
 */
record Medium(
    int mostRows,
    boolean isFile,
    String flushRight,
    Function<List<Origin>, String> origins,
    Painter painter,
    Reflow reflow) {
  /** Gives the markup that shows a chart; a picture that bears its own title drops the caption. */
  interface Painter {
    String picture(Chart chart, Words words, String caption);
  }
}
