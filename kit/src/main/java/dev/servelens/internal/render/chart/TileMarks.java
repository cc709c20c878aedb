package dev.servelens.internal.render.chart;

import java.awt.Color;
import java.awt.Paint;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.PaintScale;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.data.xy.DefaultXYZDataset;

/** A grid of shaded cells; row 0 is at the bottom. */
record TileMarks(int width, int height, int columns, int rows, List<Cell> cells) implements Marks {
  /** ColorBrewer's yellow-green-blue, whose lightness falls steadily. */
  private static final int[] RAMP = {0xffffd9, 0xc7e9b4, 0x7fcdbb, 0x2f9fc2, 0x225ea8, 0x1c2d83};

  private static final int FAILED = 0xeceef1;

  /** A cell whose shade runs from 0 to 1, or is NaN for a failure. */
  record Cell(int column, int row, double shade) {
    boolean isDark() {
      return shade > 0.62;
    }
  }

  @Override
  public void fill(XYPlot plot) {
    plot.setDomainAxis(new RulerAxis(Ruler.between(-0.5, columns - 0.5, List.of())));
    plot.setRangeAxis(new RulerAxis(Ruler.between(-0.5, rows - 0.5, List.of())));
    DefaultXYZDataset dataset = new DefaultXYZDataset();
    dataset.addSeries(
        "",
        new double[][] {
          cells.stream().mapToDouble(Cell::column).toArray(),
          cells.stream().mapToDouble(Cell::row).toArray(),
          cells.stream().mapToDouble(Cell::shade).toArray()
        });
    XYBlockRenderer renderer = new XYBlockRenderer();
    renderer.setBlockWidth(Math.max(0.5, 1 - 2.5 * columns / width));
    renderer.setBlockHeight(Math.max(0.5, 1 - 2.5 * rows / height));
    renderer.setPaintScale(new Shades());
    plot.setDataset(dataset);
    plot.setRenderer(renderer);
  }

  private static final class Shades implements PaintScale {
    @Override
    public double getLowerBound() {
      return 0;
    }

    @Override
    public double getUpperBound() {
      return 1;
    }

    @Override
    public Paint getPaint(double shade) {
      if (Double.isNaN(shade)) {
        return new Color(FAILED);
      }
      double along = shade * (RAMP.length - 1);
      int stop = Math.min(RAMP.length - 2, (int) along);
      int rgb = 0;
      for (int shift = 0; shift <= 16; shift += 8) {
        int from = (RAMP[stop] >> shift) & 0xff;
        int to = (RAMP[stop + 1] >> shift) & 0xff;
        rgb |= (int) Math.round(from + (to - from) * (along - stop)) << shift;
      }
      return new Color(rgb);
    }
  }
}
