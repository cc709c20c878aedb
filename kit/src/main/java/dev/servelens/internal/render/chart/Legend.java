package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.awt.Color;
import java.awt.Paint;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleInsets;

/** The keys that name a chart's series. */
final class Legend {
  private static final int ROOM_FOR_SWATCH = 44;
  private static final Shape SWATCH = new Rectangle2D.Double(-10, -6, 20, 12);

  private Legend() {}

  static LegendTitle of(List<LegendItem> keys) {
    LegendItemCollection items = new LegendItemCollection();
    keys.forEach(items::add);
    LegendTitle legend = new LegendTitle(() -> items);
    legend.setItemFont(Ink.TEXT.font());
    legend.setItemPaint(Ink.TEXT.colour());
    legend.setItemLabelPadding(new RectangleInsets(1, 4, 1, 12));
    legend.setHorizontalAlignment(HorizontalAlignment.LEFT);
    legend.setPadding(0, 0, 4, 0);
    return legend;
  }

  /** A key for each name, but none for a series that its panel's axis or title names already. */
  static List<LegendItem> keys(List<Chart.Facet> panels, Palette palette, Words words, int width) {
    Map<Message, LegendItem> keys = new LinkedHashMap<>();
    for (Chart.Facet panel : panels) {
      boolean alone = panel.series().stream().map(Chart.Series::name).distinct().count() == 1;
      for (Chart.Series series : panel.series()) {
        Pen pen = palette.pen(series.name());
        boolean failed = series.style() == Chart.Style.FAILED && !pen.equals(Pen.PLAIN);
        boolean named =
            series.name().equals(panel.y().label()) || series.name().equals(panel.title());
        if (failed || !(alone && named)) {
          LegendItem key =
              keys.computeIfAbsent(
                  failed ? Message.of("chart.failed") : series.name(),
                  name -> text(words.text(name), width));
          show(key, series.style(), failed ? Pen.PLAIN : pen);
        }
      }
    }
    return List.copyOf(keys.values());
  }

  /** A key for one shade of a heat map. */
  static LegendItem shade(Paint shade, String text, int width) {
    LegendItem key = text(text, width);
    show(key, SWATCH, shade);
    return key;
  }

  /** A key for a dashed line. */
  static LegendItem guide(String text, int width) {
    LegendItem key = text(text, width);
    show(key, Chart.Style.REFERENCE, Pen.PLAIN);
    return key;
  }

  private static LegendItem text(String text, int width) {
    LegendItem key = new LegendItem(Ink.TEXT.wrap(text, width - ROOM_FOR_SWATCH, 3));
    key.setShapeVisible(false);
    return key;
  }

  private static void show(LegendItem key, Chart.Style style, Pen pen) {
    Color colour = new Color(pen.rgb(style));
    if (Pen.isMarked(style)) {
      show(key, pen.marker(style), colour);
    } else if (style == Chart.Style.BAND && !key.isShapeVisible()) {
      show(key, SWATCH, Pen.faded(colour, Pen.BAND_OPACITY));
    }
    if (Pen.isJoined(style)) {
      key.setLineVisible(true);
      key.setLine(new Line2D.Double(-10, 0, 10, 0));
      key.setLineStroke(Pen.stroke(style, false));
      key.setLinePaint(colour);
    }
  }

  private static void show(LegendItem key, Shape shape, Paint paint) {
    key.setShapeVisible(true);
    key.setShape(shape);
    key.setFillPaint(paint);
  }
}
