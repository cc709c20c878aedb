package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads tables. One that lies on its side is turned first. A cell is then read as a sentence,
 * framed by its column's header, its row's first cells and, failing both, the text above the table.
 */
final class WorklogTables {
  private static final Pattern NUMBER =
      Pattern.compile("[*`~≈ ]*+(?<number>\\d[\\d,]{0,15}+(?:\\.\\d{1,15}+)?)");
  private static final double CLEARLY_SMALL = 15;
  private static final double SAME_SCALE = 0.2;

  private final WorklogText page;
  private final Grammar grammar;

  /** The columns of the last table that named its metrics, for one that continues it. */
  private List<Lane> previous = List.of();

  /**
   * A column.
   *
   * @param first the first number in it, or NaN
   * @param least the number that best shows its unit, or NaN
   */
  record Lane(CellHeading header, String title, double first, double least) {
    boolean isNumeric() {
      return !Double.isNaN(first);
    }

    Lane headed(CellHeading other) {
      return new Lane(other, title, first, least);
    }
  }

  WorklogTables(WorklogText page, Grammar grammar) {
    this.page = page;
    this.grammar = grammar;
  }

  List<Parsed> rows(TextBlock.Grid given, Frame caption) {
    TextBlock.Grid grid = isSideways(given) ? given.turned() : given;
    List<Lane> lanes = new ArrayList<>();
    for (List<Stretch> column : grid.turned().rows()) {
      double[] numbers =
          column.stream()
              .skip(1)
              .mapToDouble(this::number)
              .filter(number -> !Double.isNaN(number))
              .toArray();
      lanes.add(
          new Lane(
              header(column, numbers),
              page.quote(column.get(0)),
              numbers.length == 0 ? Double.NaN : numbers[0],
              telling(numbers)));
    }
    List<List<Stretch>> body = new ArrayList<>(grid.rows().subList(1, grid.rows().size()));
    body.removeIf(row -> givesUnits(row, lanes));
    offeredRate(lanes);
    perRequest(lanes);
    if (lanes.stream().anyMatch(lane -> lane.header().namesMetric() && lane.isNumeric())) {
      previous = lanes;
    } else {
      borrowMetric(lanes, caption);
    }
    RowReader reader = new RowReader(page, grammar, lanes, caption);
    return body.stream().map(reader::read).toList();
  }

  /** "GPU util" and "Output" head a setting or a metric, as their cells show. */
  private CellHeading header(List<Stretch> column, double[] numbers) {
    CellHeading header = CellHeading.of(grammar, column.get(0));
    if (!header.isSetting()
        || header.labels().isEmpty()
        || Setting.isTextual(header.setting())
        || column.size() < 2) {
      return header;
    }
    Pieces cell = new Pieces(grammar.tokens(column.get(1)));
    boolean measured =
        IntStream.range(0, cell.size())
            .anyMatch(at -> cell.isUnit(at, Dimension.PERCENT) || cell.isUnit(at, Dimension.SPEED));
    boolean fits =
        Arrays.stream(numbers)
                .allMatch(number -> SettingValues.isPlausible(header.setting(), number))
            || cell.is(1, Sense.SCALE);
    return !measured && fits ? header : header.measuring(header.labels());
  }

  /** A row headed "Unit" gives each column's unit, which goes into the column's header. */
  private boolean givesUnits(List<Stretch> row, List<Lane> lanes) {
    List<Token> head = grammar.tokens(row.get(0));
    if (head.size() != 1 || !head.get(0).is(Sense.UNITS)) {
      return false;
    }
    for (int i = 1; i < row.size(); i++) {
      WrittenUnit unit = new Pieces(grammar.tokens(row.get(i))).unit(0);
      CellHeading header = lanes.get(i).header();
      if (unit != null && !header.isSetting()) {
        List<Label> labels =
            header.labels().isEmpty()
                ? List.of(Label.of(unit))
                : header.labels().stream().map(label -> label.inUnit(unit)).toList();
        lanes.set(i, lanes.get(i).headed(header.measuring(labels)));
      }
    }
    return true;
  }

  /** A small number can only be seconds; failing that, a large one can only be milliseconds. */
  private static double telling(double[] numbers) {
    double least = Arrays.stream(numbers).filter(number -> number > 0).min().orElse(Double.NaN);
    return least < CLEARLY_SMALL ? least : Arrays.stream(numbers).max().orElse(Double.NaN);
  }

  /** Beside a column of aggregate speed, the decode speed is one request's. */
  private static void perRequest(List<Lane> lanes) {
    if (lanes.stream().anyMatch(lane -> lane.header().isSpeed(Label.Reach.AGGREGATE))) {
      lanes.replaceAll(
          lane ->
              lane.header().isSpeed(Label.Reach.UNSAID)
                      && lane.header().labels().get(0).metrics().size() == 2
                  ? lane.headed(
                      lane.header().measuring(List.of(lane.header().labels().get(0).perRequest())))
                  : lane);
    }
  }

  private double number(Stretch cell) {
    Matcher number = NUMBER.matcher(page.plain(cell));
    return number.lookingAt()
        ? Double.parseDouble(number.group("number").replace(",", ""))
        : Double.NaN;
  }

  /** Whether the names of metrics and settings run down the first column. */
  private boolean isSideways(TextBlock.Grid grid) {
    List<Stretch> top = grid.rows().get(0);
    long across =
        top.stream()
            .skip(1)
            .map(cell -> CellHeading.of(grammar, cell))
            .filter(
                header ->
                    (header.namesMetric()
                            || (header.isSetting() && !Setting.isTextual(header.setting())))
                        && header.role() == Role.RESULT)
            .count();
    long down =
        grid.rows().stream()
            .skip(1)
            .map(row -> CellHeading.of(grammar, row.get(0)))
            .filter(
                header ->
                    header.isDefinite() && (header.stated().isEmpty() || header.namesMetric()))
            .count();
    return across == 0 && down > 0 && down * 4 >= grid.rows().size() - 1;
  }

  /**
   * Requests per second in the first column, beside other metrics, are the load that was offered.
   */
  private static void offeredRate(List<Lane> lanes) {
    CellHeading first = lanes.get(0).header();
    if (lanes.size() > 2
        && first.labels().size() == 1
        && first.labels().get(0).metrics().equals(List.of(Metric.REQUESTS_PER_S))) {
      lanes.set(
          0,
          lanes
              .get(0)
              .headed(
                  new CellHeading(
                      Setting.REQUEST_RATE,
                      List.of(),
                      Role.RESULT,
                      first.stated(),
                      false,
                      CellHeading.Cells.OWN)));
    }
  }

  /** Headers that name only variants: the metric is the caption's, or that of the table before. */
  private void borrowMetric(List<Lane> lanes, Frame caption) {
    List<Lane> variants =
        lanes.stream()
            .skip(1)
            .filter(
                lane ->
                    lane.isNumeric()
                        && !lane.header().isDefinite()
                        && lane.header().role() == Role.RESULT)
            .toList();
    if (variants.isEmpty()) {
      return;
    }
    CellHeading source = null;
    if (caption.labels.size() == 1
        && (caption.labels.get(0).firm() || caption.labels.get(0).unit() != null)) {
      source =
          new CellHeading(
              "", caption.labels, Role.RESULT, Settings.EMPTY, false, CellHeading.Cells.OWN);
    } else if (variants.size() > 1
        && !previous.isEmpty()
        && previous.get(0).title().equals(lanes.get(0).title())) {
      List<Lane> like =
          previous.stream()
              .filter(
                  lane ->
                      lane.header().namesMetric()
                          && Math.abs(lane.first() / variants.get(0).first() - 1) < SAME_SCALE
                          && lane.header().labels().get(0).reach() != Label.Reach.PER_REQUEST)
              .toList();
      source = like.size() == 1 ? like.get(0).header() : null;
    }
    for (int i = 1; i < lanes.size() && source != null; i++) {
      CellHeading own = lanes.get(i).header();
      if (variants.contains(lanes.get(i))) {
        Label label =
            source
                .labels()
                .get(0)
                .qualifiedBy(own.labels().isEmpty() ? Label.NONE : own.labels().get(0));
        Settings stated = source.stated().toBuilder().putAll(own.stated()).build();
        lanes.set(
            i,
            lanes
                .get(i)
                .headed(
                    new CellHeading(
                        "", List.of(label), own.role(), stated, own.named(), own.cells())));
      }
    }
  }
}
