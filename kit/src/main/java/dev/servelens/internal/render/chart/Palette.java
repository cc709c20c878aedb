package dev.servelens.internal.render.chart;

import dev.servelens.internal.core.Message;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.render.Blocks;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each series one pen for a whole document, unlike that of any series it is seen beside. */
public final class Palette {
  private final Map<Message, Pen> pens = new HashMap<>();

  private Palette() {}

  public static Palette of(Document document) {
    Map<Message, Set<Message>> neighbours = new LinkedHashMap<>();
    for (Chart chart : Blocks.charts(Blocks.of(document))) {
      if (chart instanceof Chart.Plot plot) {
        for (List<Message> names : seenTogether(plot)) {
          names.forEach(
              name -> neighbours.computeIfAbsent(name, key -> new HashSet<>()).addAll(names));
        }
      }
    }
    Palette palette = new Palette();
    neighbours.forEach(palette::assign);
    return palette;
  }

  public Pen pen(Message series) {
    return pens.getOrDefault(series, Pen.PLAIN);
  }

  private static List<List<Message>> seenTogether(Chart.Plot plot) {
    List<Chart.Facet> panels = Panels.of(plot);
    return Panels.shareLegend(panels)
        ? List.of(Panels.names(panels))
        : panels.stream().map(panel -> Panels.names(List.of(panel))).toList();
  }

  /** Takes the first colour that no neighbour has, and failing that the first free shape. */
  private void assign(Message name, Set<Message> beside) {
    BitSet taken = new BitSet();
    beside.stream()
        .map(this::pen)
        .mapToInt(Pen::slot)
        .filter(slot -> slot >= 0)
        .forEach(taken::set);
    pens.put(name, new Pen(taken.nextClearBit(0)));
  }
}
