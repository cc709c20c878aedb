package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jfree.svg.SVGGraphics2D;

/**
 * The charts of one page as inline SVG. Their text stays text, which can be searched and copied;
 * their marks are stored once, in {@link #definitions}, however many languages show them.
 */
public final class SvgCharts {
  private static final Pattern NOISE =
      Pattern.compile("<defs>.*?</defs>|</?svg[^>]*+>| ?clip-path=['\"][^'\"]*+['\"]");
  private static final Pattern STYLE = Pattern.compile("style='(?<rules>[^']*+)'");

  private final Palette palette;
  private final Function<List<Origin>, String> originAttributes;
  private final Map<Marks, Integer> marks = new HashMap<>();
  private final Map<String, Integer> styles = new LinkedHashMap<>();
  private final StringBuilder definitions = new StringBuilder();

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
    if (!wide.isGrid()) {
      Layout narrow = Layout.of(chart, palette, words, Layout.NARROW);
      return svg(wide.whole(words), "wide", name) + svg(narrow.whole(words), "narrow", name);
    }
    StringBuilder html = new StringBuilder("<div class=\"keys\">");
    wide.keys().forEach(key -> html.append(svg(key, "key", "")));
    html.append("</div><div class=\"panels by").append(wide.columns()).append("\">");
    wide.panels().forEach(panel -> html.append(svg(panel, "panel", name)));
    html.append("</div>");
    wide.note()
        .ifPresent(
            note ->
                html.append("<p class=\"note\"><small>")
                    .append(Printable.markup(words.text(note)))
                    .append("</small></p>"));
    return html.toString();
  }

  /** The marks of all charts so far. The page must hold them outside anything that it hides. */
  public String definitions() {
    return marks.isEmpty()
        ? ""
        : "<svg class=\"marks\" aria-hidden=\"true\"><defs>\n" + definitions + "</defs></svg>\n";
  }

  /** The style rules of all charts so far. */
  public String css() {
    StringBuilder css = new StringBuilder();
    for (ChartText.Ink ink : ChartText.Ink.values()) {
      css.append('.').append(ink.name()).append("{font-size:").append(ink.size);
      css.append("px;fill:#").append(Integer.toHexString(0x1000000 | ink.rgb), 1, 7).append("}\n");
    }
    styles.forEach(
        (rules, number) -> css.append(".s").append(number).append('{').append(rules).append("}\n"));
    return css.toString();
  }

  private String svg(Drawing drawing, String kind, String name) {
    StringBuilder svg = new StringBuilder("<svg class=\"").append(kind);
    svg.append("\" width=\"")
        .append(drawing.width())
        .append("\" height=\"")
        .append(drawing.height());
    svg.append("\" viewBox=\"0 0 ").append(drawing.width()).append(' ').append(drawing.height());
    svg.append(
        name.isEmpty() ? "\">" : "\" role=\"img\" aria-label=\"" + Printable.markup(name) + "\">");
    for (Drawing.Placed placed : drawing.marks()) {
      svg.append("<use href=\"#marks").append(define(placed.marks()));
      svg.append("\" x=\"").append(placed.x()).append("\" y=\"").append(placed.y()).append("\"/>");
    }
    for (ChartText label : drawing.labels()) {
      svg.append("<text class=\"").append(label.ink().name());
      svg.append("\" x=\"")
          .append(tenths(label.left()))
          .append("\" y=\"")
          .append(tenths(label.y()));
      svg.append("\">").append(Printable.markup(label.text())).append("</text>");
    }
    drawing.spots().forEach(spot -> append(svg, spot));
    return svg.append("</svg>").toString();
  }

  private void append(StringBuilder svg, Spot spot) {
    svg.append("<rect x=\"").append(Math.round(spot.x() - spot.width() / 2.0));
    svg.append("\" y=\"").append(Math.round(spot.y() - spot.height() / 2.0));
    svg.append("\" width=\"").append(spot.width()).append("\" height=\"").append(spot.height());
    svg.append("\" data-tip=\"").append(Printable.markup(spot.text())).append('"');
    svg.append(originAttributes.apply(spot.origins())).append("/>");
  }

  private int define(Marks drawn) {
    Integer known = marks.get(drawn);
    if (known != null) {
      return known;
    }
    int number = marks.size();
    marks.put(drawn, number);
    SVGGraphics2D graphics = new SVGGraphics2D(drawn.width(), drawn.height());
    graphics.setGeomDoubleConverter(SvgCharts::tenths);
    graphics.setTransformDoubleConverter(SvgCharts::tenths);
    drawn.paint(graphics);
    // Nothing needs clipping, since rulers keep every place inside their range.
    String shapes = NOISE.matcher(graphics.getSVGElement()).replaceAll("");
    definitions.append("<g id=\"marks").append(number).append("\">");
    definitions
        .append(STYLE.matcher(shapes).replaceAll(style -> styleClass(style.group(1))))
        .append("</g>\n");
    return number;
  }

  private String styleClass(String rules) {
    styles.putIfAbsent(rules, styles.size());
    return "class='s" + styles.get(rules) + "'";
  }

  private static String tenths(double value) {
    long tenths = Math.round(value * 10);
    return tenths % 10 == 0
        ? Long.toString(tenths / 10)
        : (tenths < 0 ? "-" : "") + Math.abs(tenths / 10) + "." + Math.abs(tenths % 10);
  }
}
