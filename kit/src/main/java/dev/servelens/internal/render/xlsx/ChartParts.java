package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.render.Printable;
import dev.servelens.internal.render.chart.ClockAxis;
import dev.servelens.internal.vocabulary.Message;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.poi.xddf.usermodel.XDDFColor;
import org.apache.poi.xddf.usermodel.XDDFLineProperties;
import org.apache.poi.xddf.usermodel.XDDFSolidFillProperties;
import org.apache.poi.xddf.usermodel.chart.AxisCrossBetween;
import org.apache.poi.xddf.usermodel.chart.AxisTickLabelPosition;
import org.apache.poi.xddf.usermodel.chart.XDDFValueAxis;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTTitle;
import org.openxmlformats.schemas.drawingml.x2006.chart.CTValAx;
import org.openxmlformats.schemas.drawingml.x2006.main.CTRegularTextRun;
import org.openxmlformats.schemas.drawingml.x2006.main.CTTextBody;

/** Titles, axes and colours of native charts. */
record ChartParts(Wording wording) {
  static final int INK = 0x1b2430;

  private static final int GRID = 0xe2e6eb;
  private static final int RULE = 0x98a1ad;
  private static final int LONGEST_TITLE = 200;

  static XDDFSolidFillProperties fill(int rgb) {
    return new XDDFSolidFillProperties(XDDFColor.from(Look.bytes(rgb)));
  }

  static XDDFLineProperties line(int rgb, double points) {
    XDDFLineProperties line = new XDDFLineProperties(fill(rgb));
    line.setWidth(points);
    return line;
  }

  void title(XSSFChart chart, Message title) {
    write(
        chart.getCTChart().addNewTitle(),
        wording.distinct(words -> words.heading(title)),
        11,
        true);
    chart.setAutoTitleDeleted(false);
    chart.getCTChartSpace().addNewRoundedCorners().setVal(false);
    chart
        .getCTChartSpace()
        .addNewSpPr()
        .addNewSolidFill()
        .addNewSrgbClr()
        .setVal(Look.bytes(0xffffff));
  }

  /** Names, spaces and formats the axis that was added last; returns the lowest value it shows. */
  double scale(XSSFChart chart, XDDFValueAxis drawn, Chart.Axis axis, DoubleStream values) {
    CTValAx[] axes = chart.getCTChart().getPlotArea().getValAxArray();
    CTValAx xml = axes[axes.length - 1];
    write(
        xml.addNewTitle(),
        List.of(wording.inline(words -> words.heading(axis.label(), axis.unit())) + key(axis)),
        9,
        false);
    drawn.setCrossBetween(AxisCrossBetween.MIDPOINT_CATEGORY);
    drawn.setTickLabelPosition(AxisTickLabelPosition.LOW);
    drawn.getOrAddMajorGridProperties().setLineProperties(line(GRID, 0.75));
    drawn.getOrAddShapeProperties().setLineProperties(line(RULE, 0.75));
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    drawn.setNumberFormat(format(axis, range));
    xml.getNumFmt().setSourceLinked(false);
    if (axis.scale() == Chart.Scale.TIME && range.getMax() > range.getMin()) {
      drawn.setMinimum(Entry.days(ClockAxis.moment(range.getMin())));
      drawn.setMaximum(Entry.days(ClockAxis.moment(range.getMax())));
    }
    boolean logarithmic = axis.scale() == Chart.Scale.LOG2 || axis.scale() == Chart.Scale.LOG10;
    if (!logarithmic || range.getCount() == 0 || range.getMin() <= 0) {
      return Math.min(0, range.getMin());
    }
    int base = axis.scale() == Chart.Scale.LOG2 ? 2 : 10;
    double floor = Math.pow(base, Math.floor(Math.log(range.getMin()) / Math.log(base) + 1e-9));
    drawn.setLogBase(base);
    drawn.setMinimum(floor);
    // LibreOffice drops a point that stands exactly at the end of a logarithmic axis.
    drawn.setMaximum(range.getMax() * 1.05);
    drawn.setMajorUnit(base);
    return floor;
  }

  /** Excel's scatter charts have no axis of words, so the title says what its numbers stand for. */
  private static String key(Chart.Axis axis) {
    return axis.levels().isEmpty()
        ? ""
        : IntStream.range(0, axis.levels().size())
            .mapToObj(i -> i + " = " + axis.levels().get(i))
            .collect(Collectors.joining(", ", ": ", ""));
  }

  private static String format(Chart.Axis axis, DoubleSummaryStatistics range) {
    if (axis.scale() == Chart.Scale.TIME) {
      return range.getMax() - range.getMin() > Duration.ofDays(1).toMillis()
          ? "mm-dd hh:mm"
          : "hh:mm";
    }
    return switch (axis.unit()) {
      case SHARE -> "0.0%";
      case CHANGE -> "+0.0%;-0.0%;0%";
      case TIMES -> "0.0#\"×\"";
      default -> "General";
    };
  }

  private static void write(CTTitle title, List<String> lines, int points, boolean bold) {
    CTTextBody body = title.addNewTx().addNewRich();
    body.addNewBodyPr();
    for (String line : lines) {
      CTRegularTextRun run = body.addNewP().addNewR();
      run.addNewRPr().setSz(points * 100);
      run.getRPr().setB(bold);
      run.setT(Printable.clipped(Printable.line(line), LONGEST_TITLE));
    }
    title.addNewOverlay().setVal(false);
  }
}
