package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.chart.ClockAxis;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.render.chart.Panels;
import dev.servelens.internal.render.chart.Pen;
import dev.servelens.internal.render.chart.Thinning;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.poi.xddf.usermodel.PresetLineDash;
import org.apache.poi.xddf.usermodel.XDDFLineProperties;
import org.apache.poi.xddf.usermodel.XDDFNoFillProperties;
import org.apache.poi.xddf.usermodel.XDDFPresetLineDash;
import org.apache.poi.xddf.usermodel.XDDFShapeProperties;
import org.apache.poi.xddf.usermodel.chart.AxisCrossBetween;
import org.apache.poi.xddf.usermodel.chart.AxisOrientation;
import org.apache.poi.xddf.usermodel.chart.AxisPosition;
import org.apache.poi.xddf.usermodel.chart.AxisTickLabelPosition;
import org.apache.poi.xddf.usermodel.chart.BarDirection;
import org.apache.poi.xddf.usermodel.chart.ChartTypes;
import org.apache.poi.xddf.usermodel.chart.DisplayBlanks;
import org.apache.poi.xddf.usermodel.chart.LegendPosition;
import org.apache.poi.xddf.usermodel.chart.MarkerStyle;
import org.apache.poi.xddf.usermodel.chart.ScatterStyle;
import org.apache.poi.xddf.usermodel.chart.XDDFBarChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFCategoryAxis;
import org.apache.poi.xddf.usermodel.chart.XDDFNumericalDataSource;
import org.apache.poi.xddf.usermodel.chart.XDDFScatterChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFValueAxis;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTBarSer;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTErrBars;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTNumDataSource;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTNumRef;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTScatterSer;
import org.openxmlformats.schemas.drawingml.x2006.chart.STErrBarType;
import org.openxmlformats.schemas.drawingml.x2006.chart.STErrDir;
import org.openxmlformats.schemas.drawingml.x2006.chart.STErrValType;

/** Draws plots and bars as Excel's own charts, which a reviewer can restyle and copy. */
final class NativeCharts {
  private static final int COLUMNS_OF_POINTS = 120;
  private static final int LONGEST_NAME = 200;
  private static final List<MarkerStyle> MARKERS =
      List.of(MarkerStyle.CIRCLE, MarkerStyle.SQUARE, MarkerStyle.TRIANGLE, MarkerStyle.DIAMOND);

  private final Wording wording;
  private final Palette palette;
  private final ChartParts parts;

  NativeCharts(Wording wording, Palette palette) {
    this.wording = wording;
    this.palette = palette;
    this.parts = new ChartParts(wording);
  }

  /** The charts that {@link #draw} takes: bars, or plots of one panel each. */
  static List<Chart> panels(Chart chart) {
    if (!(chart instanceof Chart.Plot plot)) {
      return chart instanceof Chart.Bars bars && !bars.bars().isEmpty()
          ? List.of(chart)
          : List.of();
    }
    List<Chart> panels = new ArrayList<>();
    for (Chart.Facet panel : Panels.of(plot)) {
      Message title =
          panel.title() == null
              ? plot.title()
              : Message.of("book.panel").with("chart", plot.title()).with("panel", panel.title());
      panels.add(new Chart.Plot(title, plot.x(), List.of(panel)));
    }
    return panels;
  }

  void draw(Chart panel, XSSFChart chart, ChartData data) {
    boolean boxes = panel instanceof Chart.Bars bars && Double.isNaN(bars.base());
    parts.title(
        chart, boxes ? Message.of("book.boxes").with("title", panel.title()) : panel.title());
    chart.displayBlanksAs(DisplayBlanks.GAP);
    if (panel instanceof Chart.Plot plot) {
      plot(plot, chart, data);
    } else {
      bars((Chart.Bars) panel, chart, data);
    }
  }

  private void plot(Chart.Plot plot, XSSFChart chart, ChartData data) {
    Chart.Facet panel = plot.facets().get(0);
    List<Chart.Dot> dots =
        panel.series().stream().flatMap(series -> series.dots().stream()).toList();
    XDDFValueAxis x = chart.createValueAxis(AxisPosition.BOTTOM);
    parts.scale(chart, x, plot.x(), dots.stream().mapToDouble(Chart.Dot::x));
    XDDFValueAxis y = chart.createValueAxis(AxisPosition.LEFT);
    double floor = parts.scale(chart, y, panel.y(), dots.stream().mapToDouble(Chart.Dot::y));
    XDDFScatterChartData scatter =
        (XDDFScatterChartData) chart.createData(ChartTypes.SCATTER, x, y);
    scatter.setStyle(ScatterStyle.LINE_MARKER);
    scatter.setVaryColors(false);
    for (Chart.Series series : panel.series()) {
      List<ChartData.Point> points = points(plot, series, floor);
      if (!points.isEmpty()) {
        ChartData.Range range = data.add(points);
        XDDFScatterChartData.Series drawn =
            (XDDFScatterChartData.Series) scatter.addSeries(range.x(), range.y());
        drawn.setTitle(points.get(0).series(), null);
        style(drawn, series, range);
        drawn.plot();
      }
    }
    if (panel.series().size() > 1 || !panel.series().get(0).name().equals(panel.y().label())) {
      chart.getOrAddLegend().setPosition(LegendPosition.BOTTOM);
    }
  }

  /** A failure without a value is drawn on the floor; its series' name says that it has none. */
  private List<ChartData.Point> points(Chart.Plot plot, Chart.Series series, double floor) {
    boolean failed = series.style() == Chart.Style.FAILED;
    boolean ofALine = failed && palette.pen(series.name()).slot() >= 0;
    Message label =
        ofALine ? Message.of("book.failed_series").with("name", series.name()) : series.name();
    boolean floored = failed && series.dots().stream().anyMatch(dot -> Double.isNaN(dot.y()));
    String name = name(floored ? Message.of("book.no_value").with("name", label) : label);
    String title = name(plot.title());
    List<ChartData.Point> points = new ArrayList<>();
    for (Chart.Dot dot : Thinning.of(series, plot.x().scale(), COLUMNS_OF_POINTS)) {
      // One cell of text among the x values would make Excel number the points 1, 2, 3 instead.
      if (Double.isFinite(dot.x())) {
        Object x =
            plot.x().scale() == Chart.Scale.TIME
                ? ClockAxis.moment(dot.x())
                : Double.valueOf(dot.x());
        double y = Double.isFinite(dot.y()) ? dot.y() : failed ? floor : Double.NaN;
        points.add(new ChartData.Point(title, name, x, y, y - dot.low(), dot.high() - y));
      }
    }
    return points;
  }

  private void style(
      XDDFScatterChartData.Series drawn, Chart.Series series, ChartData.Range range) {
    Chart.Style style = series.style();
    Pen pen = palette.pen(series.name());
    int rgb = pen.rgb(style);
    XDDFLineProperties line =
        Pen.isJoined(style)
            ? ChartParts.line(rgb, 1.75)
            : new XDDFLineProperties(new XDDFNoFillProperties());
    if (style == Chart.Style.REFERENCE) {
      line.setPresetDash(new XDDFPresetLineDash(PresetLineDash.DASH));
    }
    drawn.setSmooth(false);
    drawn.setLineProperties(line);
    drawn.setMarkerStyle(
        switch (style) {
          case POINTS, LINE_AND_POINTS -> MARKERS.get(pen.slot() % MARKERS.size());
          case FAILED -> MarkerStyle.X;
          default -> MarkerStyle.NONE;
        });
    XDDFShapeProperties marker = new XDDFShapeProperties();
    marker.setFillProperties(
        style == Chart.Style.FAILED ? new XDDFNoFillProperties() : ChartParts.fill(rgb));
    marker.setLineProperties(ChartParts.line(rgb, 1));
    CTScatterSer xml = drawn.getCTScatterSer();
    xml.getMarker().setSpPr(marker.getXmlObject());
    if (range.hasIntervals() && style != Chart.Style.BAND) {
      CTErrBars whiskers = xml.addNewErrBars();
      whiskers.addNewErrDir().setVal(STErrDir.Y);
      intervals(whiskers, range, rgb);
    }
  }

  private void bars(Chart.Bars bars, XSSFChart chart, ChartData data) {
    String title = name(bars.title());
    List<Chart.Bar> shown = bars.bars().stream().limit(Chart.Bars.MOST).toList();
    String series = name(bars.value().label());
    List<ChartData.Point> points = new ArrayList<>();
    for (Chart.Bar bar : shown) {
      double y = bar.value();
      points.add(
          new ChartData.Point(title, series, name(bar.label()), y, y - bar.low(), bar.high() - y));
    }
    ChartData.Range range = data.add(points);
    XDDFCategoryAxis names = chart.createCategoryAxis(AxisPosition.LEFT);
    names.setOrientation(AxisOrientation.MAX_MIN);
    names.setTickLabelPosition(AxisTickLabelPosition.LOW);
    XDDFValueAxis values = chart.createValueAxis(AxisPosition.BOTTOM);
    double floor =
        parts.scale(
            chart,
            values,
            bars.value(),
            DoubleStream.concat(
                DoubleStream.of(bars.base()), shown.stream().mapToDouble(Chart.Bar::value)));
    values.setCrossBetween(AxisCrossBetween.BETWEEN);
    values.setTickLabelPosition(AxisTickLabelPosition.HIGH);
    var crossing = chart.getCTChart().getPlotArea().getCatAxArray(0);
    crossing.unsetCrosses();
    crossing.addNewCrossesAt().setVal(Double.isNaN(bars.base()) ? floor : bars.base());
    XDDFBarChartData plot = (XDDFBarChartData) chart.createData(ChartTypes.BAR, names, values);
    plot.setBarDirection(BarDirection.BAR);
    plot.setVaryColors(false);
    plot.setGapWidth(60);
    XDDFBarChartData.Series drawn =
        (XDDFBarChartData.Series) plot.addSeries(range.names(), range.y());
    drawn.setTitle(series, null);
    drawn.setInvertIfNegative(false);
    drawn.setFillProperties(ChartParts.fill(Pen.rgb(Tone.NEUTRAL)));
    CTBarSer xml = drawn.getCTBarSer();
    for (int i = 0; i < shown.size(); i++) {
      if (palette.rgb(shown.get(i)) != Pen.rgb(Tone.NEUTRAL)) {
        drawn.getDataPoint(i).setFillProperties(ChartParts.fill(palette.rgb(shown.get(i))));
        drawn.getDataPoint(i).setInvertIfNegative(false);
      }
    }
    if (range.hasIntervals()) {
      intervals(xml.addNewErrBars(), range, ChartParts.INK);
    }
    drawn.plot();
  }

  private static void intervals(CTErrBars whiskers, ChartData.Range range, int rgb) {
    whiskers.addNewErrBarType().setVal(STErrBarType.BOTH);
    whiskers.addNewErrValType().setVal(STErrValType.CUST);
    whiskers.addNewNoEndCap().setVal(false);
    refer(whiskers.addNewPlus(), range.above());
    refer(whiskers.addNewMinus(), range.below());
    XDDFShapeProperties shape = new XDDFShapeProperties();
    shape.setLineProperties(ChartParts.line(rgb, 1));
    whiskers.setSpPr(shape.getXmlObject());
  }

  private static void refer(CTNumDataSource target, XDDFNumericalDataSource<Double> cells) {
    CTNumRef reference = target.addNewNumRef();
    reference.setF(cells.getDataRangeReference());
    cells.fillNumericalCache(reference.addNewNumCache());
  }

  private String name(Message message) {
    return Printable.clipped(
        Printable.line(wording.inline(words -> words.heading(message))), LONGEST_NAME);
  }
}
