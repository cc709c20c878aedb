package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Words;
import java.awt.Rectangle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jfree.svg.SVGGraphics2D;

/**
 * The charts of one page as inline SVG. Their text stays text, which can be searched and copied;
 * their marks are stored once, in {@link #definitions}, however many languages show them.
 */
public final class SvgCharts {
  /** Nothing needs clipping, since rulers keep every place inside their range. */
  private static final Pattern NOISE =
      Pattern.compile("<defs>.*?</defs>|</?svg[^>]*+>| ?clip-path='[^']*+'");

  private static final Pattern STYLE = Pattern.compile("style='(?<rules>[^']*+)'");

  private static final Pattern TEXT = Pattern.compile("<g>(?<text><text .*?</text>)</g>");

  private final Palette palette;
  private final Function<List<Origin>, String> originAttributes;
  private final Map<String, Integer> styles = new LinkedHashMap<>();
  private final Map<String, Integer> marks = new LinkedHashMap<>();

  /**
   * {@code originAttributes} gives the attributes, each after a space, that lead to some origins.
   */
  public SvgCharts(Document document, Function<List<Origin>, String> originAttributes) {
    this.originAttributes = originAttributes;
    palette = Palette.of(document);
  }

  /** A chart as a grid of small panels, or else twice: for a wide and for a narrow screen. */
  public String html(Chart chart, Words words) {
    String name = words.heading(chart.title());
    Layout wide = Layout.of(chart, palette, words, Layout.WIDE);
    StringBuilder html = new StringBuilder();
    if (wide.columns() == 1) {
      wide.panels().forEach(panel -> html.append(svg(panel, "wide", name)));
      Layout.of(chart, palette, words, Layout.NARROW)
          .panels()
          .forEach(panel -> html.append(svg(panel, "narrow", name)));
    } else {
      wide.legend(Layout.WIDE).ifPresent(legend -> html.append(svg(legend, "wide", "")));
      wide.legend(Layout.NARROW).ifPresent(legend -> html.append(svg(legend, "narrow", "")));
      html.append("<div class=\"panels by").append(wide.columns()).append("\">");
      wide.panels().forEach(panel -> html.append(svg(panel, "panel", name)));
      html.append("</div>");
    }
    Optional<String> note = wide.note().map(words::text).map(Printable::markup);
    note.ifPresent(text -> html.append("<p class=\"note\"><small>" + text + "</small></p>"));
    return html.toString();
  }

  /** The marks of all charts so far. The page must hold them outside anything that it hides. */
  public String definitions() {
    StringBuilder svg = new StringBuilder("<svg class=\"marks\" aria-hidden=\"true\"><defs>\n");
    marks.forEach(
        (shapes, number) -> svg.append("<g id=\"marks" + number + "\">" + shapes + "</g>\n"));
    return marks.isEmpty() ? "" : svg + "</defs></svg>\n";
  }

  /** The style rules of all charts so far; the page's policy allows none inline. */
  public String css() {
    StringBuilder css = new StringBuilder();
    styles.forEach((rules, number) -> css.append(".s" + number + "{" + rules + "}\n"));
    return css.toString();
  }

  private String svg(Drawing drawing, String kind, String name) {
    SVGGraphics2D graphics = new SVGGraphics2D(drawing.width(), drawing.height());
    graphics.setGeomDoubleConverter(SvgCharts::tenths);
    graphics.setFontFunction(family -> "sans-serif");
    List<Spot> spots = drawing.paint(graphics);
    String drawn =
        STYLE
            .matcher(NOISE.matcher(graphics.getSVGElement()).replaceAll(""))
            .replaceAll(style -> "class='s" + number(styles, style.group(1)) + "'");

    StringBuilder svg = new StringBuilder();
    svg.append(
        "<svg class=\"%s\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %2$s %3$s\""
            .formatted(kind, drawing.width(), drawing.height()));
    svg.append(name.isEmpty() ? "" : " role=\"img\" aria-label=\"" + Printable.markup(name) + "\"");
    svg.append("><use href=\"#marks" + number(marks, TEXT.matcher(drawn).replaceAll("")) + "\"/>");
    TEXT.matcher(drawn).results().forEach(text -> svg.append(text.group(1)));
    for (Spot spot : spots) {
      Rectangle area = spot.getArea().getBounds();
      String tip = Printable.markup(spot.getToolTipText());
      svg.append(
          "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\""
              .formatted(area.x, area.y, area.width, area.height));
      svg.append(" data-tip=\"" + tip + "\"" + originAttributes.apply(spot.origins()) + "/>");
    }
    return svg.append("</svg>").toString();
  }

  private static int number(Map<String, Integer> seen, String entry) {
    return seen.computeIfAbsent(entry, unseen -> seen.size());
  }

  static String tenths(double value) {
    long tenths = Math.round(value * 10);
    return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
  }
}
