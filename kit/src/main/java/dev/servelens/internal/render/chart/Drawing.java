package dev.servelens.internal.render.chart;

import java.util.ArrayList;
import java.util.List;

/** Marks and text at their final places, in CSS pixels, ready to become SVG or PNG. */
record Drawing(
    int width, int height, List<Placed> marks, List<ChartText> labels, List<Spot> spots) {
  /** Marks with their top left corner at a point. */
  record Placed(Marks marks, int x, int y) {}

  /** Lines of text, one under the other; no lines take no room. */
  static Drawing text(List<String> lines, ChartText.Ink ink) {
    Builder text = new Builder();
    text.lines(lines, 0, lines.size() * ChartText.LINE / 2.0, ChartText.Anchor.START, ink);
    double width = lines.stream().mapToDouble(ink::width).max().orElse(0);
    return text.build((int) Math.ceil(width), lines.size() * ChartText.LINE);
  }

  /** The parts from left to right, in as many rows as the width asks for. */
  static Drawing flow(List<Drawing> parts, int width, int across, int down) {
    Builder whole = new Builder();
    int x = 0;
    int y = 0;
    int bottom = 0;
    for (Drawing part : parts) {
      if (x > 0 && x + part.width > width) {
        x = 0;
        y = bottom + down;
      }
      whole.add(part, x, y);
      x += part.width + across;
      bottom = Math.max(bottom, y + part.height);
    }
    return whole.build(width, bottom);
  }

  /** The parts that take any room, one under the other. */
  static Drawing stack(List<Drawing> parts, int gap) {
    int width = parts.stream().mapToInt(Drawing::width).max().orElse(0);
    return flow(parts.stream().filter(part -> part.height > 0).toList(), width, width + 1, gap);
  }

  /** Collects the parts of a drawing. */
  static final class Builder {
    private final List<Placed> marks = new ArrayList<>();
    private final List<ChartText> labels = new ArrayList<>();

    private final List<Spot> spots = new ArrayList<>();

    Builder add(Spot spot) {
      spots.add(spot);
      return this;
    }

    Builder add(Marks added, int x, int y) {
      marks.add(new Placed(added, x, y));
      return this;
    }

    Builder add(Drawing part, int x, int y) {
      part.marks.forEach(placed -> add(placed.marks, placed.x + x, placed.y + y));
      part.spots.forEach(spot -> add(spot.moved(x, y)));
      part.labels.forEach(label -> labels.add(label.moved(x, y)));
      return this;
    }

    /** Adds text that is centred on the height {@code middle}. */
    Builder lines(
        List<String> lines, double x, double middle, ChartText.Anchor anchor, ChartText.Ink ink) {
      for (int i = 0; i < lines.size(); i++) {
        double y = middle + (i - (lines.size() - 1) / 2.0) * ChartText.LINE + ChartText.DROP;
        labels.add(new ChartText(lines.get(i), x, y, anchor, ink));
      }
      return this;
    }

    /** Adds the labels of a horizontal ruler under marks that start at {@code left}. */
    Builder ticksUnder(Ruler ruler, int left, int length, int top) {
      for (Ruler.Tick tick : ruler.ticks()) {
        double x = left + ruler.fraction(tick.place()) * length;
        lines(List.of(tick.label()), x, top + 12, ChartText.Anchor.MIDDLE, ChartText.Ink.SOFT);
      }
      return this;
    }

    /** Adds the labels of a vertical ruler beside marks that start at {@code left}. */
    Builder ticksBeside(Ruler ruler, int left, int length, int top) {
      for (Ruler.Tick tick : ruler.ticks()) {
        double y = top + (1 - ruler.fraction(tick.place())) * length;
        lines(List.of(tick.label()), left - 6, y, ChartText.Anchor.END, ChartText.Ink.SOFT);
      }
      return this;
    }

    /** Adds an axis's name, centred under its tick labels. */
    Builder nameUnder(String name, int left, int length, int top) {
      List<String> line = ChartText.Ink.SOFT.wrap(name, length + 24, 1);
      return lines(
          line, left + length / 2.0, top + 30, ChartText.Anchor.MIDDLE, ChartText.Ink.SOFT);
    }

    Drawing build(int width, int height) {
      return new Drawing(
          width, height, List.copyOf(marks), List.copyOf(labels), List.copyOf(spots));
    }
  }
}
