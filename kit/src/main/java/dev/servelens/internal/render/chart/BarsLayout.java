package dev.servelens.internal.render.chart;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Numbers;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.vocabulary.Message;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.CategoryItemRendererState;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.text.TextBlock;
import org.jfree.chart.text.TextBlockAnchor;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.DefaultCategoryDataset;

/** Bars with their names to the left, or above on a narrow page, and values to the right. */
final class BarsLayout {
  private static final int MOST_LINES = 3;
  private static final int LONGEST_VALUE = 18;
  private static final int ROOM_FOR_AXIS = 40;
  private static final double THICKNESS = 15;
  private static final double SHARE_FOR_NAMES = 0.42;

  /** An interval may take the axis to this many times the longest bar, and no further. */
  private static final double MOST_STRETCH = 4;

  private final Chart.Bars chart;
  private final List<Chart.Bar> bars;
  private final Palette palette;
  private final Words words;
  private final int width;
  private final boolean above;
  private final List<String> names;
  private final int row;
  private final Ruler ruler;

  private BarsLayout(Chart.Bars chart, Palette palette, Words words, int width) {
    this.palette = palette;
    this.chart = chart;
    this.words = words;
    this.width = width;
    bars = chart.bars().stream().limit(Chart.Bars.MOST).toList();
    above = width == Layout.NARROW;
    double room = above ? width - 24 : width * SHARE_FOR_NAMES;
    names =
        bars.stream()
            .map(bar -> Ink.TEXT.wrap(words.heading(bar.label()), room, MOST_LINES))
            .toList();
    int lines = (int) names.stream().mapToLong(name -> name.lines().count()).max().orElse(1);
    row = lines * Ink.LINE + (above ? 27 : 13);
    ruler = Ruler.along(chart.value(), reach());
  }

  static Layout of(Chart.Bars chart, Palette palette, Words words, int width) {
    return chart.bars().isEmpty()
        ? Layout.EMPTY
        : new Layout(
            List.of(),
            List.of(new BarsLayout(chart, palette, words, width).drawing()),
            1,
            Layout.cut(Message.of("chart.bars_cut"), chart.bars().size() - Chart.Bars.MOST));
  }

  private Drawing drawing() {
    DefaultCategoryDataset data = new DefaultCategoryDataset();
    for (int i = 0; i < bars.size(); i++) {
      double place = ruler.place(bars.get(i).value());
      Number length = Double.isNaN(place) ? null : place;
      data.addValue(length, "", i);
    }
    ruler
        .axis()
        .setLabel(
            Ink.SOFT.wrap(
                words.heading(chart.value().label(), chart.value().unit()),
                above ? width - 70 : width / 2.0,
                1));
    CategoryPlot plot = new CategoryPlot(data, labels(names), ruler.axis(), new Painter());
    plot.getDomainAxis().setVisible(!above);
    plot.setDomainAxis(1, labels(bars.stream().map(this::value).toList()));
    plot.mapDatasetToDomainAxes(0, List.of(0, 1));
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
    plot.setInsets(new RectangleInsets(above ? row / 2.0 - 12 : 2, above ? 14 : 0, 0, 0));
    plot.setRangeGridlinePaint(Drawing.GRID);
    plot.setRangeGridlineStroke(Drawing.HAIRLINE);
    if (!Double.isNaN(chart.base())) {
      plot.addRangeMarker(
          new ValueMarker(ruler.place(chart.base()), Ink.SOFT.colour(), Drawing.HAIRLINE));
    }
    for (Chart.Guide guide : chart.guides()) {
      plot.addRangeMarker(
          new ValueMarker(
              guide.value(), Ink.TEXT.colour(), Pen.stroke(Chart.Style.REFERENCE, false)));
    }
    List<LegendItem> keys =
        chart.guides().stream()
            .map(guide -> Legend.guide(words.text(guide.name()), width))
            .toList();
    return Drawing.of(
        keys.isEmpty() ? List.of() : List.of(Legend.of(keys)),
        plot,
        width,
        row * bars.size() + (int) plot.getInsets().getTop() + ROOM_FOR_AXIS);
  }

  /** An axis that writes a text at each bar; the categories are the bars' positions. */
  private static CategoryAxis labels(List<String> texts) {
    CategoryAxis axis =
        new CategoryAxis() {
          @Override
          @SuppressWarnings("rawtypes") // As JFreeChart declares it.
          protected TextBlock createLabel(
              Comparable category, float width, RectangleEdge edge, Graphics2D graphics) {
            return block(texts.get((Integer) category), HorizontalAlignment.RIGHT);
          }
        };
    axis.setLowerMargin(0);
    axis.setUpperMargin(0);
    axis.setCategoryMargin(0);
    return Ink.TEXT.labelling(axis);
  }

  private static TextBlock block(String text, HorizontalAlignment alignment) {
    TextBlock block = new TextBlock();
    text.lines().forEach(line -> block.addLine(line, Ink.TEXT.font(), Ink.TEXT.colour()));
    block.setLineAlignment(alignment);
    return block;
  }

  /** An absurdly long number is given with an exponent, so that it leaves room for the bars. */
  private String value(Chart.Bar bar) {
    String text = Numbers.inUnit(bar.value(), chart.value().unit());
    return text.length() > LONGEST_VALUE ? Ruler.label(bar.value(), chart.value()) : text;
  }

  private double[] reach() {
    DoubleStream asked =
        Stream.concat(
                chart.value().span().stream(), chart.guides().stream().map(Chart.Guide::value))
            .mapToDouble(Double::doubleValue);
    return DoubleStream.concat(
            asked,
            Double.isNaN(chart.base())
                ? bars.stream().flatMapToDouble(Chart.Bar::extent)
                : reachOfBars())
        .toArray();
  }

  private DoubleStream reachOfBars() {
    double base = chart.base();
    double limit =
        MOST_STRETCH
            * bars.stream()
                .mapToDouble(bar -> Math.abs(bar.value() - base))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    DoubleUnaryOperator held =
        end -> limit > 0 ? Math.max(base - limit, Math.min(base + limit, end)) : end;
    return bars.stream()
        .flatMapToDouble(
            bar ->
                DoubleStream.of(
                    base,
                    bar.value(),
                    held.applyAsDouble(bar.low()),
                    held.applyAsDouble(bar.high())));
  }

  private String tip(Chart.Bar bar) {
    Object figure = Spot.figure(bar.value(), bar.low(), bar.high(), chart.value().unit());
    return words.heading(bar.label())
        + "\n"
        + words.text(Message.of("vocab.verbatim").with("text", figure));
  }

  /** Gives each bar its tone, its interval and its spot. */
  private final class Painter extends BarRenderer {
    private static final long serialVersionUID = 1;

    Painter() {
      setBase(ruler.place(chart.base()));
      setMaximumBarWidth(THICKNESS / (row * bars.size()));
      setBarPainter(new StandardBarPainter());
      setShadowVisible(false);
    }

    @Override
    public Paint getItemPaint(int series, int item) {
      return new Color(palette.rgb(bars.get(item)));
    }

    /** The box between the quartiles, its median, and a ring for each place that has an outlier. */
    private void drawBox(
        Graphics2D graphics, Chart.Bar bar, Chart.Box box, double middle, DoubleUnaryOperator at) {
      double top = middle - THICKNESS / 2;
      double left = at.applyAsDouble(box.lower());
      Color colour = new Color(palette.rgb(bar));
      graphics.setPaint(colour);
      graphics.fill(
          new Rectangle2D.Double(
              left, top, Math.max(1, at.applyAsDouble(box.upper()) - left), THICKNESS));
      box.outliers().stream()
          .mapToLong(value -> Math.round(at.applyAsDouble(value)))
          .distinct()
          .forEach(x -> graphics.draw(new Ellipse2D.Double(x - 2.5, middle - 2.5, 5, 5)));
      graphics.setPaint(Ink.TEXT.colour());
      graphics.fill(
          new Rectangle2D.Double(at.applyAsDouble(bar.value()) - 1, top - 2, 2, THICKNESS + 4));
    }

    @Override
    public void drawItem(
        Graphics2D graphics,
        CategoryItemRendererState state,
        Rectangle2D area,
        CategoryPlot plot,
        CategoryAxis categories,
        ValueAxis values,
        CategoryDataset data,
        int series,
        int item,
        int pass) {
      Chart.Bar bar = bars.get(item);
      Chart.Box box = bar.box();
      if (box == null) {
        super.drawItem(graphics, state, area, plot, categories, values, data, series, item, pass);
      }
      double middle =
          categories.getCategoryMiddle(item, bars.size(), area, plot.getDomainAxisEdge());
      if (bar.low() < bar.high()) {
        graphics.setPaint(Ink.TEXT.colour());
        Trace.drawInterval(
            graphics,
            middle,
            ruler.place(bar.low()),
            ruler.place(bar.high()),
            values,
            area,
            plot.getRangeAxisEdge());
      }
      if (box != null) {
        drawBox(
            graphics,
            bar,
            box,
            middle,
            value -> values.valueToJava2D(value, area, plot.getRangeAxisEdge()));
      }
      if (above) {
        Graphics2D unclipped = (Graphics2D) graphics.create();
        unclipped.setClip(null);
        block(names.get(item), HorizontalAlignment.LEFT)
            .draw(
                unclipped,
                (float) area.getX() + 3,
                (float) middle - 9,
                TextBlockAnchor.BOTTOM_LEFT);
      }
      double top = above ? middle + 13 - row : middle - row / 2.0;
      state
          .getEntityCollection()
          .add(new Spot(new Rectangle2D.Double(0, top, width, row), tip(bar), bar.origins()));
    }
  }
}
