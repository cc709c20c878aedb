package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Lexicon;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Notation;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The one interpreter of tables, whatever they were saved in. It finds the tables of a grid, sets
 * them upright, parts their variants, settles what each column holds, and makes runs of the rows.
 * An instance serves one file.
 */
public final class TableReader {
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)(?:\\w{1,20}_)?(?:summary|aggregate)");
  private static final Pattern PREFILL =
      Pattern.compile(
          "(?i)(?:^|\\.)(?:(?:bench|results?)_)?prefill(?:[-_](?:tests?|results?|sweep|speed|bench\\w*))?(?:\\.|$)");

  /** A histogram's rows are ranges of one figure, and its numbers counts. */
  private static final Pattern BUCKET = Pattern.compile("(?i)le|(?:bucket|bin) ?\\((?:le|m?s)\\)");

  private static final Pattern SPEED = Pattern.compile("\\d *+(?:tok(?:ens?)?|t)/s");

  /** lm-evaluation-harness prints a task's version and shots beside its accuracy, and no speed. */
  private static final List<String> OF_LM_EVAL = List.of("Filter", "Metric", "Value", "Stderr");

  private static final List<String> KINDS = List.of("kind", "type", "record_type", "event");

  private final Results out;
  private final Headings headings;
  private final ColumnHeads heads;
  private boolean hadResults;
  private String place;

  public TableReader(Results out) {
    this(out, () -> new Grammar(new WorklogText("", ""), Lexicon.with(out.options().aliases())));
  }

  /** For a worklog, whose grammar remembers what the text has said so far. */
  public TableReader(Results out, Supplier<Grammar> grammar) {
    this.out = out;
    this.place = out.source().fileName();
    this.headings = new Headings(out, grammar);
    this.heads = new ColumnHeads(headings);
  }

  /** Reads a file's grid; a table that a known tool wrote goes to that tool's shape. */
  public void read(Grid grid, Function<Json, Optional<Shape>> tools) {
    Function<List<String>, Optional<Shape>> toolOf =
        names -> tools.apply(GridTable.record(names, new GridRow(0, List.of())));
    List<GridTable> homeMade = new ArrayList<>();
    for (GridTable table :
        TableFinder.tables(grid, names -> toolOf.apply(names).isPresent() || isHeader(names))) {
      List<String> whole = table.names();
      List<String> lowest =
          table.heads().stream()
              .map(head -> head.isEmpty() ? "" : head.get(head.size() - 1).words())
              .toList();
      List<String> names = toolOf.apply(whole).isPresent() ? whole : lowest;
      Optional<Shape> tool = toolOf.apply(names);
      if (tool.isPresent()) {
        tool.get().announce(out);
        out.naming(
            table.name(),
            () ->
                sound(table, grid.notation())
                    .rows()
                    .forEach(row -> tool.get().read(GridTable.record(names, row), out)));
      } else if (!isOtherwiseRead(
          GridTable.record(
              whole, table.rows().isEmpty() ? new GridRow(0, List.of()) : table.rows().get(0)))) {
        homeMade.add(table);
      }
    }
    // Sentences have commas too, so a text that may be no table must have known names.
    boolean sure = out.medium() != Results.Medium.CSV || Delimited.isNamedSo(out.source());
    for (GridTable table : new Upright(headings).all(homeMade)) {
      Frame caption = captionOf(table, Frame.NONE);
      List<GridColumn> columns = heads.columns(table, caption);
      if (sure ? areResults(columns) : areNamedResults(columns)) {
        out.format(Tool.CUSTOM.id());
        runs(sound(table, grid.notation()), caption);
      }
    }
  }

  /**
   * Reads a worklog's table under the text that introduces it. Every row gives a statement, and a
   * row of results its run as well.
   */
  public List<Parsed> statements(WorklogText page, Grid grid, Frame lead) {
    List<Parsed> statements = new ArrayList<>();
    RowStatements rows = new RowStatements(page);
    for (GridTable upright : new Upright(headings).all(TableFinder.tables(grid, this::isHeader))) {
      GridTable found = Misnomers.mended(upright, names());
      if (found.names().containsAll(OF_LM_EVAL)) {
        continue;
      }
      Frame caption = withUnitOfCells(found, captionOf(found, lead));
      List<GridColumn> columns = heads.columns(found, caption);
      // Any server has latencies, but below a table of a model's results they are that model's.
      boolean results =
          areResults(columns)
              || (hadResults
                  && !isHistogram(columns)
                  && caption.namesMetric()
                  && columns.stream()
                      .anyMatch(column -> column.isWorded() && column.holdsAmounts()));
      hadResults |= results;
      for (Sheet sheet : sheets(results ? sound(found, grid.notation()) : found, caption)) {
        if (!results) {
          ColumnRoles.settleNames(sheet);
        }
        Map<Integer, BenchRun> runs = results ? runs(sheet, caption) : Map.of();
        RowCells cells = cellsOf(sheet, caption);
        statements.addAll(rows.of(sheet, cells, new RunRows(sheet, cells, out), runs, results));
      }
    }
    return statements;
  }

  Names names() {
    return headings.names();
  }

  /** Our own other tables restate runs, and a monitor's samples are moments, not runs. */
  static boolean isOtherwiseRead(Json record) {
    return record.has("file", "line")
        || (record.has("config") && record.get("runs").text().contains("#"))
        || record.has("running", "waiting")
        || record.has("num_requests_running");
  }

  /** Whether some flat records are single requests. */
  boolean holdsRequests(List<Json> records) {
    List<Sheet> sheets = sheets(GridTable.of(records), Frame.NONE);
    sheets.forEach(ColumnRoles::settle);
    return sheets.stream().allMatch(RequestGroups::fits);
  }

  /** Adds the runs of a list of flat records, which some keys lead to. */
  void runs(List<Json> records, String path) {
    place = path.isEmpty() ? out.source().fileName() : path;
    GridTable table = LongForm.widened(GridTable.of(records), headings);
    if (names().areResults(table.names())) {
      runs(table, Frame.NONE);
    }
  }

  private void runs(GridTable table, Frame caption) {
    sheets(table, caption).forEach(sheet -> runs(sheet, caption));
  }

  /** Settles a sheet's columns and adds its runs, which are returned by their first rows. */
  private Map<Integer, BenchRun> runs(Sheet sheet, Frame caption) {
    UnsettledColumns doubts = new UnsettledColumns(out);
    Supplier<RunRows> settled = () -> new RunRows(sheet, cellsOf(sheet, caption), out);
    if (out.medium() != Results.Medium.TEXT
        && Vocabulary.stated(out.source().fileName()).get(Setting.CONCURRENCY)
            instanceof Number users) {
      sheet.assume(users.doubleValue());
    }
    LooseNames.settle(sheet, names());
    ColumnRoles.settle(sheet);
    if (Monitoring.isSampled(sheet)) {
      out.sink().note(Message.of("bench.samples").with("count", sheet.size()));
      return Map.of();
    }
    Map<Integer, BenchRun> runs;
    if (RequestGroups.fits(sheet)) {
      runs = RequestRows.read(sheet, settled, doubts, out);
    } else {
      RowCells cells = cellsOf(sheet, caption);
      sheet.name(
          IntStream.range(0, sheet.size()).mapToObj(row -> cells.lead(row).stated()).toList());
      settleFigures(sheet, caption, doubts);
      runs = settled.get().read();
    }
    if (!runs.isEmpty()) {
      doubts.account(sheet);
    }
    // A worklog numbers its runs only when all its text is read.
    doubts.report(out.medium() == Results.Medium.TEXT ? List.of() : List.copyOf(runs.values()));
    return runs;
  }

  private List<Sheet> sheets(GridTable whole, Frame caption) {
    GridTable table =
        LooseNames.parted(
            RequestClocks.timed(PackedCells.unpacked(withoutDetail(whole)), names()), names());
    return table.rows().isEmpty()
        ? List.of()
        : new SideBySide(headings).sheets(table, heads.columns(table, caption));
  }

  private RowCells cellsOf(Sheet sheet, Frame caption) {
    return new RowCells(sheet, headings, caption, out.origin(0).file());
  }

  private Frame captionOf(GridTable table, Frame around) {
    return table.title().isEmpty() ? around : headings.sentence(table.title(), around).frame();
  }

  /** Where metrics stand down the side, the unit that one "decode" has is that of its like. */
  private Frame withUnitOfCells(GridTable table, Frame caption) {
    boolean speeds =
        table.turned()
            && CellHeading.of(caption).filter(CellHeading::isTelling).isEmpty()
            && table.rows().stream()
                .flatMap(row -> row.cells().stream())
                .anyMatch(cell -> SPEED.matcher(cell.text()).find());
    return speeds ? headings.sentence(GridCell.EMPTY.holding("tok/s"), caption).frame() : caption;
  }

  /** A rate's meaning can show a latency's unit, and the other way round. */
  private void settleFigures(Sheet sheet, Frame caption, UnsettledColumns doubts) {
    if (caption.namesOnly(Metric.INPUT_TPS)
        || PREFILL.matcher(place).find()
        || namesPromptTests(sheet.table())) {
      Rates.ofPrefill(sheet);
    }
    LoadColumns.settleRates(sheet);
    TokenCounts.settle(sheet);
    TimeUnits.settleLatencies(sheet);
    LoadColumns.settleCounts(sheet);
    Rates.settle(sheet);
    TimeUnits.settle(sheet);
    Quotients.settle(sheet);
    if (out.medium() == Results.Medium.TEXT) {
      HandTimed.settle(sheet);
      for (GridColumn column : sheet.of(Meaning.Kind.FIGURE)) {
        headings
            .grammar()
            .timeUnitOf(column.meaning().metric())
            .filter(unit -> column.lacksUnit())
            .ifPresent(unit -> column.take(column.meaning().in(unit)));
      }
    } else {
      doubts.assumed(sheet);
    }
    doubts.settle(sheet);
  }

  /** Whether some column calls every row a test of the prompts alone. */
  private static boolean namesPromptTests(GridTable table) {
    return IntStream.range(0, table.heads().size())
        .anyMatch(i -> table.rows().stream().allMatch(row -> Keys.isPrefill(row.cell(i).text())));
  }

  private boolean isHeader(List<String> names) {
    return names().areResults(names)
        && names.stream()
            .skip(1)
            .filter(name -> headings.meaningOf(name).kind() != Meaning.Kind.UNKNOWN)
            .anyMatch(name -> !Outcomes.namesFailure(Json.string(0, name)));
  }

  private boolean areNamedResults(List<GridColumn> columns) {
    return names()
        .areResults(
            columns.stream()
                .map(
                    column ->
                        column.meaning().kind() == Meaning.Kind.SETTING
                            ? column.meaning().name()
                            : column.header())
                .toList());
  }

  private static boolean isHistogram(List<GridColumn> columns) {
    return columns.stream().limit(1).anyMatch(column -> BUCKET.matcher(column.header()).matches());
  }

  private boolean areResults(List<GridColumn> columns) {
    if (isHistogram(columns)) {
      return false;
    }
    return areNamedResults(columns)
        || columns.stream()
            .anyMatch(
                column ->
                    column.meaning().is(Meaning.Kind.OPEN, Meaning.THROUGHPUT)
                        && column.size() > 0
                        && Dimension.of(column.unit(0)) == Dimension.SPEED)
        || columns.stream()
            .anyMatch(column -> column.meaning().isTelling() && column.holdsAmounts())
        || columns.stream()
            .anyMatch(
                column ->
                    column.isWorded() && column.holdsAmounts() && column.wording().isTelling());
  }

  /** A row that is wider than its header has slipped; a number that reads two ways is left out. */
  private GridTable sound(GridTable table, Notation notation) {
    int width = table.heads().size();
    List<GridRow> rows = new ArrayList<>();
    for (GridRow row : table.rows()) {
      if (row.cells().stream().skip(width).anyMatch(cell -> cell.value().isNumber())) {
        out.sink()
            .damaged(
                out.origin(row.line()),
                Message.of("bench.row_too_wide")
                    .with("cells", row.cells().size())
                    .with("columns", width));
        continue;
      }
      GridRow kept = row;
      for (int i = 0; i < row.cells().size(); i++) {
        GridCell cell = row.cell(i);
        if (notation.isAmbiguous(cell.text())) {
          out.sink()
              .damaged(
                  out.origin(cell.line()),
                  Message.of("bench.which_decimal").with("cell", cell.text()));
          kept = kept.with(i, GridCell.EMPTY);
        } else if (out.medium() != Results.Medium.TEXT && cell.text().startsWith("[")) {
          kept = kept.with(i, cell.asList());
        }
      }
      rows.add(kept);
    }
    return table.with(table.heads(), rows);
  }

  /**
   * Where rows say whether they are a request or a summary of requests, the summaries are the runs.
   */
  private static GridTable withoutDetail(GridTable table) {
    List<String> names = table.names().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    int kind =
        KINDS.stream().mapToInt(names::indexOf).filter(index -> index >= 0).findFirst().orElse(-1);
    List<GridRow> summaries =
        table.rows().stream()
            .filter(row -> SUMMARY.matcher(row.cell(kind).text()).matches())
            .toList();
    return !summaries.isEmpty()
            && table.column(kind).stream().anyMatch(cell -> cell.text().equalsIgnoreCase("request"))
        ? table.with(table.heads(), summaries)
        : table;
  }
}
