package dev.servelens.internal.render.html;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.ShownTable;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes blocks as plain, meaningful elements, which read well with no style sheet at all. */
record BlockWriter(Prose prose, StringBuilder html) {

  /**
   * Writes blocks that stand under a heading; a table or chart right under it does not repeat it.
   */
  void write(List<Block> blocks, Message under) {
    for (int i = 0; i < blocks.size(); i++) {
      write(blocks.get(i), i == 0 ? under : null);
      html.append('\n');
    }
  }

  private void write(Block block, @Nullable Message under) {
    if (block instanceof Block.Banner banner) {
      html.append("<p class=\"banner ").append(Prose.toneClass(banner.tone())).append("\">");
      element("strong", prose.sentence(banner.text()));
      html.append("</p>");
    } else if (block instanceof Block.Heading heading) {
      element("h3", prose.heading(heading.text()));
    } else if (block instanceof Block.Paragraph paragraph) {
      element("p", prose.sentence(paragraph.text()));
    } else if (block instanceof Block.Note note) {
      note(note.text());
    } else if (block instanceof Block.Bullets bullets) {
      html.append("<ul>");
      bullets.items().forEach(item -> element("li", prose.sentence(item)));
      html.append("</ul>");
    } else if (block instanceof Block.Labelled entry) {
      html.append(
          entry.items().size() > 1 ? "<dl class=\"entry several\">" : "<dl class=\"entry\">");
      element("dt", prose.heading(entry.label()));
      entry.items().forEach(item -> element("dd", prose.sentence(item)));
      html.append("</dl>");
    } else if (block instanceof Block.Tabular tabular) {
      table(ShownTable.of(tabular.rows(), prose.medium().mostRows()), under);
    } else if (block instanceof Block.Picture picture) {
      picture(picture.chart(), under);
    } else if (block instanceof Block.Code code) {
      element("pre", "<code>" + Prose.escape(code.text()) + "</code>");
    } else if (block instanceof Block.Link link && prose.medium().isFile()) {
      html.append("<p><a href=\"").append(Printable.relativeUrl(link.relativePath())).append("\">");
      html.append(prose.sentence(link.text())).append("</a></p>");
    } else if (block instanceof Block.Details details) {
      html.append("<details>");
      element("summary", prose.heading(details.summary()));
      write(details.blocks(), details.summary());
      html.append("</details>");
    }
  }

  private void table(ShownTable table, @Nullable Message under) {
    html.append("<div class=\"table\">");
    html.append(caption(table.title(), under));
    table.sameThroughout(prose.words()).ifPresent(this::note);
    if (table.size() > 0) {
      new TableWriter(prose, table, html).write();
    }
    table.note().ifPresent(this::note);
    html.append("</div>");
  }

  private void picture(Chart chart, @Nullable Message under) {
    html.append("<div class=\"chart\">");
    String caption = caption(chart.title(), under);
    html.append(prose.medium().painter().picture(chart, prose.words(), caption)).append("</div>");
  }

  private String caption(Message title, @Nullable Message under) {
    return title.equals(under)
        ? ""
        : "<p class=\"caption\"><b>" + prose.heading(title) + "</b></p>";
  }

  private void note(Message text) {
    html.append("<p class=\"note\"><small>").append(prose.sentence(text)).append("</small></p>");
  }

  private void element(String tag, String inner) {
    html.append('<').append(tag).append('>').append(inner).append("</").append(tag).append('>');
  }
}
