package dev.servelens.internal.doc;

import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes every piece of the user's own text in a document: cells, arguments, paths and labels. The
 * function is called whenever a cell is read, from any thread.
 */
public record Rewriter(UnaryOperator<String> text) {

  public Document document(Document document) {
    return new Document(
        message(document.title()),
        blocks(document.lead()),
        sections(document.sections()),
        document.tables().stream().map(this::rows).toList(),
        sections(document.appendix()));
  }

  private List<Section> sections(List<Section> sections) {
    return sections.stream()
        .map(each -> new Section(each.id(), message(each.title()), blocks(each.blocks())))
        .toList();
  }

  public Message message(Message message) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    message.arguments().forEach((name, value) -> arguments.put(name, value(value)));
    return new Message(message.key(), arguments);
  }

  private List<Block> blocks(List<Block> blocks) {
    return blocks.stream().map(this::block).toList();
  }

  private Block block(Block block) {
    if (block instanceof Block.Banner banner) {
      return new Block.Banner(banner.tone(), message(banner.text()));
    } else if (block instanceof Block.Heading heading) {
      return new Block.Heading(message(heading.text()));
    } else if (block instanceof Block.Paragraph paragraph) {
      return new Block.Paragraph(message(paragraph.text()));
    } else if (block instanceof Block.Note note) {
      return new Block.Note(message(note.text()));
    } else if (block instanceof Block.Bullets bullets) {
      return new Block.Bullets(bullets.items().stream().map(this::message).toList());
    } else if (block instanceof Block.Labelled entry) {
      return new Block.Labelled(
          message(entry.label()), entry.items().stream().map(this::message).toList());
    } else if (block instanceof Block.Tabular table) {
      return new Block.Tabular(rows(table.rows()));
    } else if (block instanceof Block.Picture picture) {
      return new Block.Picture(chart(picture.chart()));
    } else if (block instanceof Block.Code code) {
      return new Block.Code(text.apply(code.text()));
    } else if (block instanceof Block.Link link) {
      return new Block.Link(message(link.text()), link.relativePath());
    }
    Block.Details details = (Block.Details) block;
    return new Block.Details(message(details.summary()), blocks(details.blocks()));
  }

  private Rows rows(Rows rows) {
    return rows.titled(message(rows.title()))
        .rewritten(column -> column.labelled(message(column.label())), this::value);
  }

  private Chart chart(Chart chart) {
    Message title = message(chart.title());
    if (chart instanceof Chart.Plot plot) {
      return new Chart.Plot(
          title, axis(plot.x()), plot.facets().stream().map(this::facet).toList());
    } else if (chart instanceof Chart.Heatmap map) {
      return new Chart.Heatmap(title, axis(map.x()), axis(map.y()), axis(map.value()), map.tiles());
    }
    Chart.Bars bars = (Chart.Bars) chart;
    return new Chart.Bars(
        title,
        axis(bars.value()),
        bars.base(),
        bars.bars().stream().map(this::bar).toList(),
        bars.guides().stream()
            .map(guide -> new Chart.Guide(message(guide.name()), guide.value()))
            .toList());
  }

  private Chart.Facet facet(Chart.Facet facet) {
    return new Chart.Facet(
        optional(facet.title()),
        axis(facet.y()),
        facet.series().stream().map(this::series).toList());
  }

  private Chart.Bar bar(Chart.Bar bar) {
    List<Origin> places = origins(bar.origins());
    return new Chart.Bar(
        message(bar.label()),
        bar.value(),
        bar.low(),
        bar.high(),
        bar.tone(),
        places,
        optional(bar.series()),
        bar.box());
  }

  private Chart.Series series(Chart.Series series) {
    List<Chart.Dot> dots =
        series.dots().stream()
            .map(
                dot ->
                    new Chart.Dot(
                        dot.x(),
                        dot.y(),
                        dot.low(),
                        dot.high(),
                        origins(dot.origins()),
                        optional(dot.label())))
            .toList();
    return new Chart.Series(message(series.name()), series.style(), dots);
  }

  private Chart.Axis axis(Chart.Axis axis) {
    return new Chart.Axis(
        message(axis.label()),
        axis.unit(),
        axis.scale(),
        axis.levels().stream().map(text).toList(),
        axis.span());
  }

  private @Nullable Message optional(@Nullable Message message) {
    return message == null ? null : message(message);
  }

  private Object value(Object value) {
    if (value instanceof String string) {
      return text.apply(string);
    } else if (value instanceof Message message) {
      return message(message);
    } else if (value instanceof List<?> items) {
      return items.stream().map(this::value).toList();
    } else if (value instanceof Origin origin) {
      return origin(origin);
    } else if (value instanceof Figure figure) {
      return value(figure.quantity());
    } else if (value instanceof Quantity quantity) {
      return new Quantity(quantity.value(), quantity.unit(), origins(quantity.origins()));
    } else if (value instanceof Sourced sourced) {
      return new Sourced(value(sourced.value()), origins(sourced.origins()));
    } else if (value instanceof Settings settings) {
      Settings.Builder changed = Settings.builder();
      for (String name : settings.names()) {
        Settings.Entry old = settings.entry(name).orElseThrow();
        changed.put(
            name, new Settings.Entry(value(old.value()), old.basis(), origin(old.origin()), null));
      }
      return changed.build();
    }
    return value;
  }

  private List<Origin> origins(List<Origin> origins) {
    return origins.stream().map(this::origin).toList();
  }

  private Origin origin(Origin origin) {
    return new Origin(text.apply(origin.file()), origin.line(), origin.column());
  }
}
