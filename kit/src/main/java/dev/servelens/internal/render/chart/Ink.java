package dev.servelens.internal.render.chart;

import dev.servelens.internal.render.Printable;
import java.awt.Color;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.List;
import java.util.stream.Collectors;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.text.TextBlock;
import org.jfree.chart.text.TextLine;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;

/** The size and colour of a kind of text. */
enum Ink {
  HEADING(16, 0x1b2430),
  TITLE(14, 0x1b2430),
  TEXT(12, 0x1b2430),
  SOFT(12, 0x586373);

  /** From one baseline to the next, for ordinary text. */
  static final int LINE = 15;

  private static final int LONGEST = 400;
  private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

  private final int size;
  private final int rgb;

  Ink(int size, int rgb) {
    this.size = size;
    this.rgb = rgb;
  }

  Font font() {
    return Typeface.font().deriveFont((float) size);
  }

  Color colour() {
    return new Color(rgb);
  }

  double width(String text) {
    return font().getStringBounds(text, SMOOTH).getWidth();
  }

  /** Text that stands flush left above a plot. */
  TextTitle title(String text, int width, int mostLines) {
    TextTitle title = new TextTitle(wrap(text, width - 12, mostLines), font());
    title.setPaint(colour());
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(1, 0, 3, 0);
    return title;
  }

  /** Makes an axis bare but for its labels, which are in this ink. */
  <A extends Axis> A labelling(A axis) {
    axis.setLabelFont(font());
    axis.setLabelPaint(colour());
    axis.setTickLabelFont(font());
    axis.setTickLabelPaint(colour());
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
    return axis;
  }

  /**
   * The text with line breaks that make it fit. What is too much is dropped from its middle, since
   * names that begin alike tend to differ at their end.
   */
  String wrap(String text, double width, int mostLines) {
    int[] whole = Printable.line(text).strip().codePoints().toArray();
    for (int kept = Math.min(whole.length, LONGEST); ; kept = kept * 15 / 16) {
      String shown =
          kept == whole.length
              ? new String(whole, 0, kept)
              : new String(whole, 0, kept / 2)
                  + "…"
                  + new String(whole, whole.length - kept / 2, kept / 2);
      if (kept == 0 || width(shown) <= width) {
        return shown;
      }
      TextBlock block =
          TextUtils.createTextBlock(
              shown,
              font(),
              colour(),
              (float) width,
              (line, from, to) -> (float) width(line.substring(from, to)));
      if (block.getLines().size() <= mostLines) {
        List<?> lines = block.getLines();
        return lines.stream()
            .map(line -> ((TextLine) line).getFirstTextFragment().getText().strip())
            .collect(Collectors.joining("\n"));
      }
    }
  }
}
