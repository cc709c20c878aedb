package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.vocabulary.Message;
import java.awt.Color;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.svg.SVGGraphics2D;
import org.jfree.svg.ViewBox;

/**
 * Charts under their titles and above their notes, on white: a picture that can be passed on alone.
 */
public final class Poster {
  private static final int MARGIN = 10;
  private static final int GAP = 6;
  private static final int NOTE_LINES = 6;

  private final List<List<Drawing>> rows = new ArrayList<>();
  private final int width;

  private Poster(List<Chart> charts, List<Layout> layouts, List<Message> notes, Words words) {
    width =
        layouts.stream()
            .mapToInt(
                layout ->
                    layout.panels().isEmpty()
                        ? Layout.NARROW
                        : layout.columns() * (layout.panels().get(0).width() + GAP) - GAP)
            .max()
            .orElseThrow();
    for (int i = 0; i < charts.size(); i++) {
      Layout layout = layouts.get(i);
      List<Drawing> panels = layout.panels();
      rows.add(
          List.of(
              Drawing.of(
                  Ink.HEADING.title(words.heading(charts.get(i).title()), width, 2), width)));
      layout.legend(width).ifPresent(legend -> rows.add(List.of(legend)));
      for (int from = 0; from < panels.size(); from += layout.columns()) {
        rows.add(panels.subList(from, Math.min(panels.size(), from + layout.columns())));
      }
      layout.note().ifPresent(note -> note(words.text(note)));
    }
    notes.forEach(note -> note(words.text(note)));
  }

  static Poster of(Chart chart, Palette palette, Words words) {
    Layout layout = Layout.of(chart, palette, words, Layout.WIDE);
    return new Poster(List.of(chart), List.of(layout), List.of(), words);
  }

  /** A chart in parts that each fit a sheet of paper, and each bear its title and legend. */
  public static List<Poster> sheets(Chart chart, Palette palette, Words words) {
    return Layout.of(chart, palette, words, Layout.WIDE).parted().stream()
        .map(part -> new Poster(List.of(chart), List.of(part), List.of(), words))
        .toList();
  }

  /** The charts of a document, which must have one, and the notes of its lead. */
  public static Poster of(Document document, Words words) {
    List<Chart> charts = Block.charts(document.blocks());
    Palette palette = Palette.of(document);
    List<Layout> layouts =
        charts.stream().map(chart -> Layout.of(chart, palette, words, Layout.WIDE)).toList();
    return new Poster(charts, layouts, document.notes(), words);
  }

  /** Each panel of a document's charts, as JFreeChart has it. */
  public static List<JFreeChart> panels(Document document, Words words) {
    List<JFreeChart> panels = new ArrayList<>();
    Palette palette = Palette.of(document);
    for (Chart chart : Block.charts(document.blocks())) {
      Layout layout = Layout.of(chart, palette, words, Layout.WIDE);
      for (Drawing drawing : layout.panels()) {
        drawing.chart().setBackgroundPaint(Color.WHITE);
        drawing.chart().setTitle(Ink.HEADING.title(words.heading(chart.title()), Layout.WIDE, 2));
        if (!layout.keys().isEmpty()) {
          drawing.chart().addLegend(Legend.of(layout.keys()));
        }
        panels.add(drawing.chart());
      }
    }
    return panels;
  }

  private void note(String text) {
    rows.add(List.of(Drawing.of(Ink.SOFT.title(text, width, NOTE_LINES), width)));
  }

  /** In CSS pixels. */
  public int width() {
    return width + 2 * MARGIN;
  }

  public int height() {
    return rows.stream().mapToInt(row -> row.get(0).height() + GAP).sum() - GAP + 2 * MARGIN;
  }

  void paint(Graphics2D graphics) {
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, width(), height());
    int top = MARGIN;
    for (List<Drawing> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        Drawing drawing = row.get(column);
        int left = MARGIN + column * (drawing.width() + GAP);
        drawing.paint((Graphics2D) graphics.create(left, top, drawing.width(), drawing.height()));
      }
      top += row.get(0).height() + GAP;
    }
  }

  /** Its text stays text, in the shipped font, of which it holds the characters that it uses. */
  public String svg() {
    SVGGraphics2D graphics = new SVGGraphics2D(width(), height());
    graphics.setDefsKeyPrefix("servelens-");
    graphics.setGeomDoubleConverter(SvgCharts::tenths);
    graphics.setFontFunction(family -> "servelens, sans-serif");
    paint(graphics);
    String svg =
        graphics.getSVGElement(null, true, new ViewBox(0, 0, width(), height()), null, null);
    String font =
        "<style>@font-face{font-family:servelens;src:url(data:font/ttf;base64,"
            + Base64.getEncoder().encodeToString(Typeface.subset(svg))
            + ")}</style>";
    return OwnOutput.MARK + "\n" + new StringBuilder(svg).insert(svg.indexOf('>') + 1, font) + "\n";
  }
}
