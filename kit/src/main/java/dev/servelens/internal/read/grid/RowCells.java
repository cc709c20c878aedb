package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the cells of a settled sheet: a number by its column, and anything more as a sentence. */
final class RowCells {

  private static final Pattern FOOTER =
      Pattern.compile(
          "(?i)(?:total|sum|average|avg|mean|median|min|max|std|stdev|overall|aggregated|平均值?|合计|总计)[:：]?");
  private static final Pattern SLUG = Pattern.compile("[\\w.-]++");

  // Tools write -1 for "unknown".
  private static final Pattern SIGNED = Pattern.compile("(?!-1$)[-+−]\\d");

  private static final List<Metric> NEVER_ZERO =
      List.of(Metric.SPEC_ACCEPT_LENGTH, Metric.INPUT_TPS, Metric.VRAM_GIB);

  private final Sheet sheet;
  private final Headings headings;
  private final Frame caption;
  private final String file;
  private final Map<GridColumn, Double> telling = new HashMap<>();
  private final List<GridColumn> describing;
  private final Set<GridColumn> narrowing;
  private final List<GridColumn> numbered;
  private final List<GridColumn> counting;
  private final IntToDoubleFunction load;
  private final boolean aggregate;

  RowCells(Sheet sheet, Headings headings, Frame caption, String file) {
    this.sheet = sheet;
    this.headings = headings;
    this.caption = caption;
    this.file = file;
    describing =
        sheet.columns().stream()
            .takeWhile(column -> !column.isWorded() && !column.named().isMeasured())
            .filter(
                column ->
                    column.meaning().kind() == Meaning.Kind.LABEL
                        || column.meaning().sets(Setting.WORKLOAD)
                        || (column.meaning().kind() == Meaning.Kind.SETTING
                            && column.named().kind() == Meaning.Kind.UNKNOWN
                            && !column.isNumeric()))
            .toList();
    // One run that is called "peak" or "prefill" has a name, and says nothing of its figures.
    narrowing =
        describing.stream()
            .filter(
                column ->
                    sheet.table().turned()
                        || IntStream.range(0, sheet.size())
                                    .filter(
                                        row ->
                                            !headings.said(column.written(row)).labels().isEmpty())
                                    .count()
                                * 2
                            > sheet.size())
            .collect(Collectors.toSet());
    counting = sheet.of(Meaning.Kind.SETTING).stream().filter(GridColumn::isNumeric).toList();
    numbered =
        describing.stream().filter(column -> isNumbered(column) || holdsIds(column)).toList();
    load = Sheet.either(sheet.values(Setting.CONCURRENCY), sheet.values(Setting.REQUEST_RATE));
    aggregate =
        sheet.has(Metric.OUTPUT_TPS)
            || sheet.columns().stream().anyMatch(column -> column.wording().isAggregateSpeed());
  }

  /**
   * What the words before a row's figures say of them all: settings, a role, a metric or a stat.
   */
  CellHeading lead(int row) {
    CellHeading lead = CellHeading.NONE;
    for (GridColumn column : describing) {
      CellHeading said = numbered.contains(column) ? CellHeading.NONE : said(column, row);
      lead =
          lead.and(
              narrowing.contains(column) || isFooter(row) ? said : said.roleOnly(),
              sheet.table().turned());
    }
    boolean signed =
        sheet.table().turned()
            && sheet.columns().stream()
                .anyMatch(
                    column ->
                        column.named().isMeasured()
                            && SIGNED.matcher(column.written(row).text()).lookingAt());
    boolean ran = !sheet.table().turned() && load.applyAsDouble(row) > 0;
    return signed || ran ? lead.as(signed ? Role.DELTA : Role.RESULT) : lead;
  }

  /** A program's name is no sentence: "gpu_p6" is no percentile, nor "decode_scaling" a ratio. */
  private CellHeading said(GridColumn column, int row) {
    GridCell cell = column.written(row);
    CellHeading said = headings.said(cell);
    // An "estimated" under token_source speaks of that field, and not of the row.
    if (column.meaning().kind() == Meaning.Kind.SETTING
        && Headings.isIdentifier(column.header())
        && !column.header().matches("(?i)(?:row|record|result|data|value)_.*")) {
      said = said.as(Role.RESULT);
    }
    if (sheet.table().turned()
        || !Headings.isIdentifier(cell.text())
        || Flattened.isNotMeasured(cell.text())) {
      return said;
    }
    boolean ranked = said.stat(Metric.E2E_MS).isPresent() && !Vocabulary.isFamiliar(cell.text());
    return (ranked ? said.roleOnly() : said).as(Role.RESULT);
  }

  /** Whether a row sums up the others, or quotes another source. */
  boolean isAside(int row, CellHeading lead) {
    return lead.cells() == CellHeading.Cells.HEARSAY
        || lead.cells() == CellHeading.Cells.REMARKS
        || isFooter(row)
        || counting.stream().map(column -> column.value(row)).anyMatch(this::isStray);
  }

  /** In a column that counts, the name of a statistic or a metric begins a row of another kind. */
  private boolean isStray(Json cell) {
    if (cell.isNumber()) {
      return false;
    }
    Meaning meaning = headings.meaningOf(cell.text());
    return meaning.isMeasured()
        || meaning.is(Meaning.Kind.OPEN, Meaning.QPS)
        || (FOOTER.matcher(cell.text()).matches() && !cell.text().equalsIgnoreCase("max"));
  }

  private boolean isFooter(int row) {
    return FOOTER.matcher(sheet.columns().get(0).value(row).text()).matches();
  }

  /** The role of a row's figures. */
  Role role(CellHeading lead) {
    return lead.role() == Role.RESULT ? caption.role() : lead.role();
  }

  /** Whether a row's name in this column tells it from others by more than its settings. */
  boolean isName(GridColumn column, int row) {
    CellHeading said = headings.said(column.written(row));
    String words = column.value(row).text();
    // The one column of a list of figures is headed "Value" or the like.
    boolean idle =
        (sheet.table().turned() && (sheet.size() == 1 || Vocabulary.subject(words).isEmpty()))
            || (!said.stated().isEmpty() && (said.namesMetric() || !SLUG.matcher(words).matches()));
    return !words.isEmpty() && !(idle && said.name().isEmpty());
  }

  /**
   * The figures of a cell that holds a number in a unit of its column's metric, perhaps with its
   * spread; empty for any other cell. They may be negative.
   */
  Optional<List<Figure>> plain(GridColumn column, int row, CellHeading lead) {
    CellNumber cell = column.cell(row);
    if (column.meaning().kind() != Meaning.Kind.FIGURE
        || !cell.number().isNumber()
        || isNarrowed(column, lead)) {
      return Optional.empty();
    }
    Metric metric = column.meaning().metric();
    Stat stat =
        column.meaning().stat().isPlain()
            ? lead.stat(metric).orElse(column.meaning().stat())
            : column.meaning().stat();
    GridCell written = column.written(row);
    if (cell.outOf().isNumber()
        && (metric.equals(Metric.SUCCESS_RATE) || metric.equals(Metric.COMPLETED_REQUESTS))) {
      return Optional.of(
          figure(Metric.COMPLETED_REQUESTS, Stat.VALUE, cell.number(), 1, written, 0).stream()
              .toList());
    }
    double factor = WrittenUnit.factor(metric, column.unit(row));
    // Zero stands for "not measured" where nothing can be zero.
    if (column.raw(row) == 0
        && !stat.equals(Stat.STD)
        && (metric.unit() == Unit.MS || NEVER_ZERO.contains(metric))) {
      return Optional.of(List.of());
    }
    if (Double.isNaN(factor) || cell.outOf().isNumber()) {
      return Optional.empty();
    }
    boolean spread = stat.isPlain() && cell.spread().isNumber();
    return Optional.of(
        Stream.concat(
                figure(metric, spread ? Stat.MEAN : stat, cell.number(), factor, written, 0)
                    .stream(),
                figure(
                    metric,
                    Stat.STD,
                    spread ? cell.spread() : Json.MISSING,
                    factor,
                    written,
                    Math.max(written.text().indexOf('±'), written.text().indexOf('+')))
                    .stream())
            .toList());
  }

  /**
   * A cell as a sentence under its column's and its row's heads. A difference is of the figure to
   * its left.
   */
  Parsed sentence(GridColumn column, int row, CellHeading lead, List<Claim> left) {
    Meaning meaning = column.meaning();
    CellHeading head =
        column.isWorded()
            ? column.wording()
            : meaning.kind() == Meaning.Kind.FIGURE
                    && meaning.metric().isCanonical()
                    && !isNarrowed(column, lead)
                ? CellHeading.of(meaning)
                : headings.said(column.head());
    boolean figures =
        column.holdsAmounts()
            && meaning.kind() != Meaning.Kind.SETTING
            && !describing.contains(column);
    double least =
        lead.isDefinite() ? Double.NaN : telling.computeIfAbsent(column, GridColumn::telling);
    Frame frame =
        (aggregate && column.isWorded() ? head.ofOneRequest() : head)
            .frame(figures ? lead : lead.roleOnly(), caption, left, least);
    return headings.sentence(column.written(row), frame);
  }

  /** Under "tok/s", the row "pp512" says which speed it is. */
  private static boolean isNarrowed(GridColumn column, CellHeading lead) {
    return lead.namesMetric()
        && column.named().isMeasured()
        && column.named().kind() == Meaning.Kind.OPEN
        && !column.named().name().equals(Meaning.DECODE_RATE);
  }

  private Optional<Figure> figure(
      Metric metric, Stat stat, Json number, double factor, GridCell cell, int from) {
    int digit =
        cell.column() == 0
            ? 0
            : IntStream.range(Math.max(0, from), cell.text().length())
                .filter(i -> Character.isDigit(cell.text().charAt(i)))
                .findFirst()
                .orElse(0);
    return RunDraft.signed(
        metric, stat, number, factor, new Origin(file, cell.line(), cell.column() + digit));
  }

  /**
   * Ids that end in several odd numbers after an "@" state no loads, as people choose even ones.
   */
  private static boolean holdsIds(GridColumn column) {
    return column.named().is(Meaning.Kind.LABEL, "id")
        && column.texts().stream()
                .filter(id -> id.matches("[^\\s@]++@\\d{2,9}+"))
                .map(id -> Double.parseDouble(id.substring(id.indexOf('@') + 1)))
                .filter(number -> number % 2 == 1)
                .distinct()
                .count()
            > 2;
  }

  /**
   * C1, C2, C3 and so on number the configurations, as P1 and P2 do; loads and percentiles take
   * longer steps.
   */
  private static boolean isNumbered(GridColumn column) {
    List<String> names =
        column.texts().stream().map(text -> text.split("[ :_-]", 2)[0]).distinct().toList();
    return names.stream().allMatch(name -> name.matches("[Pp]\\d"))
        || (names.size() > 2
            && IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("C" + (i + 1))));
  }
}
