package dev.servelens.internal.render.pdf;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import com.openhtmltopdf.extend.FSTextBreaker;

/**
 * Where a line may end: by Unicode's rules, which keep a number with its sign and Chinese
 * punctuation with its word, and also after an underscore.
 */
final class LineBreaks implements FSTextBreaker {
  private final BreakIterator breaks = BreakIterator.getLineInstance(ULocale.ROOT);

  @Override
  public void setText(String text) {
    // A line may end after a vertical bar, and the length stays the same.
    breaks.setText(text.replace('_', '|'));
  }

  @Override
  public int next() {
    return breaks.next();
  }
}
