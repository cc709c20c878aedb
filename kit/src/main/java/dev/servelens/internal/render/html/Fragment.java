package dev.servelens.internal.render.html;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.render.chart.Png;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A document inside someone else's page: no script, and styles that reach only its own elements.
 */
record Fragment(Document document) {
  private static final int MOST_ROWS = 40;
  private static final int MOST_PLACES = 2;

  private static String originAttributes(List<Origin> origins) {
    List<Origin> places = OriginIndex.known(origins);
    if (places.isEmpty()) {
      return "";
    }
    String named =
        places.stream().limit(MOST_PLACES).map(Origin::toString).collect(Collectors.joining(", "));
    String more = places.size() > MOST_PLACES ? " (+" + (places.size() - MOST_PLACES) + ")" : "";
    return " title=\"" + Prose.escape(named + more) + "\"";
  }

  private String picture(Chart chart, Words words, String caption) {
    Png png = Png.of(chart, Palette.of(document), words);
    return "<img alt=\""
        + Prose.escape(words.heading(chart.title()))
        + "\" width=\""
        + png.width()
        + "\" src=\"data:image/png;base64,"
        + Base64.getEncoder().encodeToString(png.bytes())
        + "\">";
  }

  /** Whether the document opens with a chart whose picture bears the title already. */
  private boolean isOneChart() {
    return !document.lead().isEmpty()
        && document.lead().get(0) instanceof Block.Picture picture
        && picture.chart().title().equals(document.title());
  }

  String html(List<Words> languages) {
    StringBuilder html = new StringBuilder("<div class=\"servelens\"><style scoped>");
    html.append(Html.asset("cell.css")).append("</style>\n");
    Medium cell =
        new Medium(
            MOST_ROWS,
            false,
            " align=\"right\"",
            Fragment::originAttributes,
            this::picture,
            new Reflow());
    for (Words words : languages) {
      Prose prose = new Prose(words, cell);
      BlockWriter blocks = new BlockWriter(prose, html);
      html.append("<div lang=\"").append(Page.tag(words)).append("\">");
      if (!isOneChart()) {
        html.append("<h3>").append(prose.heading(document.title())).append("</h3>\n");
      }
      blocks.write(document.lead(), document.title());
      for (Section section : document.sections()) {
        html.append("<h4>").append(prose.heading(section.title())).append("</h4>\n");
        blocks.write(section.blocks(), section.title());
      }
      html.append("</div>");
    }
    return html.append("</div>").toString();
  }
}
