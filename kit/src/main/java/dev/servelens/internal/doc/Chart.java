package dev.servelens.internal.doc;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Tone;
import dev.servelens.internal.vocabulary.Unit;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a chart shows, with nothing about how it is drawn. */
public sealed interface Chart {
  Message title();

  /** How an axis is spaced. */
  enum Scale {
    LINEAR,
    /** For settings that double; ticks stand at the powers of two. */
    LOG2,
    LOG10,
    /** Milliseconds since the Unix epoch, shown as a UTC clock time. */
    TIME
  }

  /**
   * An axis; the renderer adds the unit to the label.
   *
   * @param levels for an axis of words, those that stand at 0, 1, 2 and so on
   * @param span values that bars or shades must reach, so that several charts share a scale
   */
  record Axis(Message label, Unit unit, Scale scale, List<String> levels, List<Double> span) {
    public static final Axis TIME = new Axis(Message.of("chart.time"), Unit.NONE, Scale.TIME);

    public Axis(Message label, Unit unit) {
      this(label, unit, Scale.LINEAR);
    }

    public Axis(Message label, Unit unit, Scale scale) {
      this(label, unit, scale, List.of(), List.of());
    }

    public Axis ofLevels(List<String> words) {
      return new Axis(label, unit, scale, words, span);
    }

    public Axis spanning(double low, double high) {
      return new Axis(label, unit, scale, levels, List.of(low, high));
    }

    public static Axis of(Measure measure) {
      return new Axis(measure.label(), measure.metric().unit());
    }
  }

  /** How a series is drawn. */
  enum Style {
    POINTS,
    /** A line; a y of NaN breaks it. */
    LINE,
    /** Joined points, with a whisker for each interval. */
    LINE_AND_POINTS,
    /** A fitted line inside its shaded interval. */
    BAND,
    /** Crosses where a run or start failed; a y of NaN puts them on the axis. */
    FAILED,
    /** A dashed guide, such as a limit or the diagonal. */
    REFERENCE
  }

  /**
   * A point with an interval on y; {@code low} and {@code high} are NaN without one.
   *
   * @param origins where y was read, which a page shows when the point is pointed at
   * @param label what is written beside it
   */
  record Dot(
      double x, double y, double low, double high, List<Origin> origins, @Nullable Message label) {
    public Dot(double x, double y, double low, double high) {
      this(x, y, low, high, List.of(), null);
    }

    public Dot from(List<Origin> places) {
      return new Dot(x, y, low, high, places, label);
    }

    public static Dot at(double x, double y) {
      return new Dot(x, y, Double.NaN, Double.NaN);
    }
  }

  /** Series with equal names have one colour and one legend entry, in every chart of a document. */
  record Series(Message name, Style style, List<Dot> dots) {}

  /** One panel. Panels whose y axes are equal share their range. */
  record Facet(@Nullable Message title, Axis y, List<Series> series) {}

  /** Panels with one x axis: side by side, or stacked when x is time. */
  record Plot(Message title, Axis x, List<Facet> facets) implements Chart {
    /** A plot of one panel. */
    public Plot(Message title, Axis x, Axis y, List<Series> series) {
      this(title, x, List.of(new Facet(null, y, series)));
    }
  }

  /** One cell of a heat map; NaN marks a failed setting. */
  record Tile(double x, double y, double value, boolean measured) {}

  /** A grid over the distinct x and y values of its tiles. */
  record Heatmap(Message title, Axis x, Axis y, Axis value, List<Tile> tiles) implements Chart {
    /** The distinct x values, in order. */
    public double[] columns() {
      return tiles.stream().mapToDouble(Tile::x).distinct().sorted().toArray();
    }

    /** The distinct y values, in order. */
    public double[] rows() {
      return tiles.stream().mapToDouble(Tile::y).distinct().sorted().toArray();
    }
  }

  /**
   * One horizontal bar; {@code low} and {@code high} are NaN without an interval.
   *
   * @param series gives it the colour of the lines of that name
   * @param box makes it a box: its value is then the median, and its interval the whiskers
   */
  record Bar(
      Message label,
      double value,
      double low,
      double high,
      Tone tone,
      List<Origin> origins,
      @Nullable Message series,
      @Nullable Box box) {
    public Bar(Message label, double value, double low, double high, Tone tone) {
      this(label, value, low, high, tone, List.of(), null, null);
    }

    /** Every value that it marks. */
    public DoubleStream extent() {
      return DoubleStream.concat(
          DoubleStream.of(value, low, high),
          Stream.ofNullable(box)
              .flatMap(each -> each.outliers.stream())
              .mapToDouble(Double::doubleValue));
    }
  }

  /** The quartiles of some values, and those that lie beyond the whiskers. */
  record Box(double lower, double upper, List<Double> outliers) {}

  /** A dashed line across some bars. */
  record Guide(Message name, double value) {}

  /** Bars that grow from {@code base}: 0 for amounts and changes, 1 for ratios, NaN for boxes. */
  record Bars(Message title, Axis value, double base, List<Bar> bars, List<Guide> guides)
      implements Chart {
    /** How many one chart draws. */
    public static final int MOST = 40;

    public Bars(Message title, Axis value, double base, List<Bar> bars) {
      this(title, value, base, bars, List.of());
    }
  }
}
