package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each series one pen for a whole document. Series in one panel differ in colour, and series
 * in one chart at least in shape.
 */
public final class Palette {
  private final Map<Message, Pen> pens = new HashMap<>();

  private Palette() {}

  public static Palette of(Document document) {
    Map<Message, Set<Message>> inChart = new LinkedHashMap<>();
    Map<Message, Set<Message>> inPanel = new HashMap<>();
    for (Chart chart : Block.charts(document.blocks())) {
      if (chart instanceof Chart.Plot plot) {
        List<Chart.Facet> panels = Panels.of(plot);
        meet(inChart, Panels.names(panels));
        panels.forEach(panel -> meet(inPanel, Panels.names(List.of(panel))));
      } else if (chart instanceof Chart.Bars bars) {
        List<Message> names =
            bars.bars().stream()
                .flatMap(bar -> Stream.ofNullable(bar.series()))
                .distinct()
                .toList();
        meet(inChart, names);
        meet(inPanel, names);
      }
    }
    Palette palette = new Palette();
    inChart.forEach(
        (name, near) -> palette.assign(name, near, inPanel.getOrDefault(name, Set.of())));
    return palette;
  }

  public Pen pen(Message series) {
    return pens.getOrDefault(series, Pen.PLAIN);
  }

  /** The colour of a bar as 0xRRGGBB: that of its series, unless its tone has something to say. */
  public int rgb(Chart.Bar bar) {
    Message series = bar.series();
    return series == null || bar.tone() != Tone.NEUTRAL
        ? Pen.rgb(bar.tone())
        : pen(series).rgb(Chart.Style.POINTS);
  }

  private static void meet(Map<Message, Set<Message>> met, List<Message> names) {
    // Past the number of pens nothing more can be kept apart.
    List<Message> company = names.subList(0, Math.min(names.size(), Pen.KINDS));
    names.forEach(name -> met.computeIfAbsent(name, key -> new HashSet<>()).addAll(company));
  }

  /**
   * Takes the first pen that clashes least: a colour in the panel is worse than a pen elsewhere.
   */
  private void assign(Message name, Set<Message> inChart, Set<Message> inPanel) {
    int[] clashes = new int[Pen.KINDS];
    slots(inChart).forEach(slot -> clashes[slot]++);
    for (int taken : slots(inPanel).toArray()) {
      for (int slot = taken % Pen.DISTINCT; slot < Pen.KINDS; slot += Pen.DISTINCT) {
        clashes[slot] += Pen.KINDS;
      }
    }
    int best = 0;
    for (int slot = 1; slot < Pen.KINDS; slot++) {
      best = clashes[slot] < clashes[best] ? slot : best;
    }
    pens.put(name, new Pen(best));
  }

  private IntStream slots(Set<Message> names) {
    return names.stream().map(this::pen).mapToInt(Pen::slot).filter(slot -> slot >= 0);
  }
}
