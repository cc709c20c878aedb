package dev.servelens.internal.render.html;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Words;
import java.util.List;

/** What differs between a page of its own and a notebook cell. */
interface Medium {
  int mostRows();

  /** Whether it is a file among others, so that a relative link leads somewhere. */
  boolean isFile();

  /** Attributes, each after a space, that show where a figure was read. */
  String originAttributes(List<Origin> origins);

  /** The attribute, after a space, that sets a cell flush right even where styles are stripped. */
  String flushRight();

  /** The markup that shows a chart; a picture that bears its own title drops the caption. */
  String picture(Chart chart, Words words, String caption);
}
