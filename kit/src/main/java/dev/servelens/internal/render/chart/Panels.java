package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parts a plot's facets into panels that have few enough lines to be read. */
public final class Panels {
  private static final int LINES_WHEN_SPLIT = 6;

  private Panels() {}

  /** The facets that have any point, with each crowded one split. Guides go into all its parts. */
  public static List<Chart.Facet> of(Chart.Plot plot) {
    List<Chart.Facet> panels = new ArrayList<>();
    for (Chart.Facet facet : plot.facets()) {
      List<Chart.Series> drawn =
          facet.series().stream().filter(series -> !series.dots().isEmpty()).toList();
      if (!drawn.isEmpty()) {
        panels.addAll(split(new Chart.Facet(facet.title(), facet.y(), drawn)));
      }
    }
    return panels;
  }

  /** The names that need a colour, in order of appearance. */
  static List<Message> names(List<Chart.Facet> panels) {
    return panels.stream()
        .flatMap(panel -> panel.series().stream())
        .filter(
            series ->
                series.style() != Chart.Style.REFERENCE && series.style() != Chart.Style.FAILED)
        .map(Chart.Series::name)
        .distinct()
        .toList();
  }

  static boolean shareLegend(List<Chart.Facet> panels) {
    return names(panels).size() <= Pen.DISTINCT;
  }

  private static List<Chart.Facet> split(Chart.Facet facet) {
    List<Message> names = names(List.of(facet));
    if (names.size() <= Pen.DISTINCT) {
      return List.of(facet);
    }
    Set<Message> coloured = new HashSet<>(names);
    int count = (names.size() + LINES_WHEN_SPLIT - 1) / LINES_WHEN_SPLIT;
    List<Chart.Facet> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Message> own = names.subList(i * names.size() / count, (i + 1) * names.size() / count);
      Message title =
          facet.title() == null
              ? null
              : Message.of("chart.panel_part")
                  .with("title", facet.title())
                  .with("n", i + 1)
                  .with("total", count);
      List<Chart.Series> series =
          facet.series().stream()
              .filter(each -> own.contains(each.name()) || !coloured.contains(each.name()))
              .toList();
      parts.add(new Chart.Facet(title, facet.y(), series));
    }
    return parts;
  }
}
