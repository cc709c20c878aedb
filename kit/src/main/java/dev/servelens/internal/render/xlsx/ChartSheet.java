package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.render.chart.Palette;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.ColorScaleFormatting;
import org.apache.poi.ss.usermodel.ConditionalFormattingRule;
import org.apache.poi.ss.usermodel.ConditionalFormattingThreshold;
import org.apache.poi.ss.usermodel.SheetConditionalFormatting;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFDrawing;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/** A document's charts, two to a row, with heat maps as shaded cells under them. */
final class ChartSheet {
  private static final int MOST_CHARTS = 16;
  private static final int CHARTS_A_PAGE = 4;
  private static final int ROWS_A_CHART = 23;
  private static final int COLUMNS_A_CHART = 7;
  private static final int COLUMN_WIDTH = 13;

  private final Book book;
  private final FreeSheet sheet;
  private final NativeCharts painter;
  private final List<Chart> panels = new ArrayList<>();
  private final List<Chart.Heatmap> heatmaps = new ArrayList<>();

  /** Adds the sheet now, to give it its place; {@link #draw} fills it. */
  ChartSheet(Book book, List<Chart> charts, Palette palette) {
    this.book = book;
    sheet =
        new FreeSheet(
            book,
            book.namedSheet(Message.of("book.charts")),
            Collections.nCopies(2 * COLUMNS_A_CHART, COLUMN_WIDTH));
    sheet.sheet().setDefaultColumnWidth(COLUMN_WIDTH);
    painter = new NativeCharts(book.wording(), palette);
    for (Chart chart : charts) {
      if (chart instanceof Chart.Heatmap heatmap) {
        heatmaps.add(heatmap);
      } else {
        panels.addAll(NativeCharts.panels(chart));
      }
    }
  }

  String name() {
    return sheet.sheet().getSheetName();
  }

  /** Draws the charts and adds the sheet that they read, which it returns. */
  TableSheet draw(SummarySheet summary, int mostRows) {
    XSSFSheet dataSheet = book.namedSheet(Message.of("book.chart_data"));
    ChartData data = new ChartData(dataSheet.getSheetName());
    int shown = Math.min(MOST_CHARTS, panels.size());
    for (int i = 0; i < shown; i++) {
      if (i > 0 && i % CHARTS_A_PAGE == 0) {
        sheet.sheet().setRowBreak(i / 2 * ROWS_A_CHART - 1);
      }
      int left = i % 2 * COLUMNS_A_CHART;
      painter.draw(
          panels.get(i), place(sheet, i / 2 * ROWS_A_CHART, left, left + COLUMNS_A_CHART), data);
    }
    sheet.skip((shown + 1) / 2 * ROWS_A_CHART);
    if (shown < panels.size()) {
      caption(
          words -> words.text(Message.of("book.charts_cut").with("n", panels.size() - shown)),
          Look.NOTE);
    }
    heatmaps.stream().filter(heatmap -> !heatmap.tiles().isEmpty()).forEach(this::grid);
    summary.leadChart().ifPresent(lead -> repeat(lead, summary.sheet(), data));
    sheet.print(Printing.Page.WIDE);
    return new TableSheet(book, dataSheet, data.rows(), mostRows, TableSheet.Role.HIDDEN);
  }

  /** Shows the chart's first panels on another sheet too, one in each language's column. */
  private void repeat(Chart chart, FreeSheet other, ChartData data) {
    List<Chart> parts = NativeCharts.panels(chart);
    int columns = book.wording().languages().size();
    int count = Math.min(columns, parts.size());
    other.skip(1);
    for (int i = 0; i < count; i++) {
      painter.draw(parts.get(i), place(other, other.next(), i, count == 1 ? columns : i + 1), data);
    }
    other.skip(count == 0 ? 0 : ROWS_A_CHART - 1);
  }

  private XSSFChart place(FreeSheet on, int top, int left, int right) {
    XSSFDrawing drawing = on.sheet().createDrawingPatriarch();
    return drawing.createChart(
        drawing.createAnchor(0, 0, 0, 0, left, top, right, top + ROWS_A_CHART - 1));
  }

  private void grid(Chart.Heatmap heatmap) {
    double[] columns = heatmap.columns();
    double[] rows = heatmap.rows();
    caption(words -> words.heading(heatmap.title()), Look.HEADING);
    caption(
        words ->
            words.text(
                Message.of("book.grid")
                    .with("value", words.heading(heatmap.value().label(), heatmap.value().unit()))
                    .with("x", heatmap.x().label())
                    .with("y", heatmap.y().label())),
        Look.NOTE);
    List<Entry> header = new ArrayList<>(List.of(Entry.text("", Look.TEXT)));
    Arrays.stream(columns).forEach(x -> header.add(level(heatmap.x(), x)));
    sheet.add(header, TableSheet.LINE_POINTS);
    int top = sheet.next();
    for (double y : rows) {
      List<Entry> line =
          new ArrayList<>(Collections.nCopies(columns.length + 1, Entry.text("", Look.TEXT)));
      line.set(0, level(heatmap.y(), y));
      heatmap.tiles().stream()
          .filter(tile -> Double.compare(tile.y(), y) == 0)
          .forEach(tile -> line.set(1 + Arrays.binarySearch(columns, tile.x()), entry(tile)));
      sheet.add(line, TableSheet.LINE_POINTS);
    }
    shade(new CellRangeAddress(top, sheet.next() - 1, 1, columns.length));
    sheet.skip(1);
  }

  private static Entry level(Chart.Axis axis, double value) {
    return axis.levels().isEmpty()
        ? Entry.number(value, Look.BOLD)
        : Entry.text(axis.levels().get((int) value), Look.BOLD);
  }

  private Entry entry(Chart.Tile tile) {
    return Double.isNaN(tile.value())
        ? Entry.text(book.wording().inline(words -> words.text("chart.failed")), Look.BAD)
        : Entry.number(tile.value(), tile.measured() ? Look.TWO_DECIMALS : Look.PREDICTED);
  }

  private void shade(CellRangeAddress cells) {
    SheetConditionalFormatting formats = sheet.sheet().getSheetConditionalFormatting();
    ConditionalFormattingRule rule = formats.createConditionalFormattingColorScaleRule();
    ColorScaleFormatting scale = rule.getColorScaleFormatting();
    scale.getThresholds()[0].setRangeType(ConditionalFormattingThreshold.RangeType.MIN);
    scale.getThresholds()[1].setRangeType(ConditionalFormattingThreshold.RangeType.PERCENT);
    scale.getThresholds()[1].setValue(50.0);
    scale.getThresholds()[2].setRangeType(ConditionalFormattingThreshold.RangeType.MAX);
    scale.setColors(
        IntStream.of(0xffffd9, 0xa8dcb7, 0x4fb3d0)
            .mapToObj(Look::colour)
            .toArray(XSSFColor[]::new));
    formats.addConditionalFormatting(new CellRangeAddress[] {cells}, rule);
  }

  private void caption(Function<Words, String> text, Look look) {
    sheet.across(Entry.text(book.wording().lines(text), look));
  }
}
