package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what the head of each column of an upright table names, and which variant it belongs to. */
final class ColumnHeads {
  private static final double SAME_SCALE = 0.2;
  private static final Pattern REPEAT =
      Pattern.compile("(?i)(?:run|trial|rep|round|iter\\w*|r)[ _#]*+\\d++|第.{1,2}[次轮]");
  private static final Pattern WITH_CHANGE =
      Pattern.compile("\\d[^()]{0,20}+\\([^()]{1,20}[%x×]\\)");

  /** One GPU's share of a rate is not the server's. */
  private static final Pattern RATE_PER_GPU =
      Pattern.compile(
          "(?i)(?=.*(?:/s|tps|throughput|tput)).*(?:\\bper[- ]|/ ?)(?:gpu|card|device|rank)\\b.*");

  private static final Pattern OF_OUTPUT =
      Pattern.compile("(?i)\\boutput (?:token )?(?:throughput|tput)(?!.*(?:user|request|stream))");
  private static final Pattern OF_TOTAL =
      Pattern.compile("(?i)\\btotal (?:token )?(?:throughput|tput)");
  private static final Pattern OF_CHANGE = Pattern.compile("(?i)speed_?up|ratio|gain|improve");
  private static final int CELLS_TRIED = 5;
  private static final int FEWEST_CLIENTS_AT_THE_TOP = 16;
  private static final int MOST_CLIENTS = 1024;

  private final Headings headings;

  /** The columns of the last table that named its metrics, for one that continues it. */
  private List<GridColumn> previous = List.of();

  ColumnHeads(Headings headings) {
    this.headings = headings;
  }

  /** The caption is what the text above the table says about its numbers. */
  List<GridColumn> columns(GridTable table, Frame caption) {
    Map<List<String>, GridColumn> byName = new LinkedHashMap<>();
    for (int i = 0; i < table.heads().size(); i++) {
      List<GridCell> path = table.heads().get(i);
      List<GridCell> naming = naming(path);
      String variant =
          GridTable.joined(path.stream().filter(part -> !naming.contains(part)).toList());
      GridCell head =
          naming.isEmpty()
              ? GridCell.EMPTY
              : ofValues(naming.get(0).holding(GridTable.joined(naming)), table.column(i));
      for (GridColumn column : columns(head, variant, table.column(i), caption)) {
        // Of two columns with one name, the first counts.
        byName.putIfAbsent(
            List.of(
                path.isEmpty() ? Integer.toString(i) : GridTable.joined(path),
                column.meaning().name()),
            column);
      }
    }
    List<GridColumn> columns = withTotals(List.copyOf(byName.values()));
    if (columns.stream()
        .anyMatch(
            column ->
                column.holdsAmounts() && (column.isWorded() || column.meaning().isMeasured()))) {
      previous = columns;
      return columns;
    }
    return borrowing(columns, caption);
  }

  /** Beside an "output throughput", the "total throughput" counts the prompts too. */
  private static List<GridColumn> withTotals(List<GridColumn> columns) {
    if (columns.stream()
        .noneMatch(column -> column.isWorded() && OF_OUTPUT.matcher(column.header()).find())) {
      return columns;
    }
    CellHeading total = CellHeading.of(Meaning.canonical(Metric.TOTAL_TPS.name()).orElseThrow());
    return columns.stream()
        .map(
            column ->
                column.isWorded() && OF_TOTAL.matcher(column.header()).find()
                    ? column.measuring(column.wording().under(total, column.wording().name()))
                    : column)
        .toList();
  }

  /** Over "171 (1.8x)", the bracket of "tok/s (speed-up)" is of the cell's bracket alone. */
  private GridCell ofValues(GridCell head, List<GridCell> cells) {
    int bracket = head.words().lastIndexOf('(');
    return bracket > 0
            && cells.stream().anyMatch(cell -> WITH_CHANGE.matcher(cell.words()).matches())
            && headings.said(head.holding(head.words().substring(bracket))).role() == Role.DELTA
        ? head.holding(head.words().substring(0, bracket).strip())
        : head;
  }

  /** The parts of a header of several rows that name the column; the others name a variant. */
  private List<GridCell> naming(List<GridCell> path) {
    if (path.size() < 2 || isKnown(path)) {
      return path;
    }
    GridCell last = path.get(path.size() - 1);
    List<GridCell> parts =
        path.stream()
            .filter(
                part ->
                    Headings.isQualifier(part)
                        || part.text().endsWith("%")
                        || headings.meaningOf(part.words()).isMeasured())
            .toList();
    if (!parts.isEmpty() && isKnown(parts)) {
      // "Prompt phase" over "tok/s" is no variant of the output speed.
      boolean narrowed =
          headings.meaningOf(GridTable.joined(parts)).kind() == Meaning.Kind.OPEN
              && path.stream()
                  .anyMatch(
                      part ->
                          !parts.contains(part)
                              && headings.said(part).narrows(headings.said(last)));
      return narrowed ? path : parts;
    }
    if (Headings.isQualifier(last)) {
      return path.subList(path.size() - 2, path.size());
    }
    boolean overVariants =
        last.isAmount() || (headings.isMetric(path.get(0)) && !headings.isName(last));
    return overVariants ? path.stream().filter(headings::isMetric).toList() : List.of(last);
  }

  private boolean isKnown(List<GridCell> parts) {
    return headings.meaningOf(GridTable.joined(parts)).kind() != Meaning.Kind.UNKNOWN;
  }

  /** One column, or several for settings that are packed as in "ISL/OSL". */
  private List<GridColumn> columns(
      GridCell head, String variant, List<GridCell> cells, Frame caption) {
    Meaning meaning = headings.meaningOf(head.words());
    boolean stated = headings.names().isStated(head.words());
    List<GridCell> sample =
        cells.stream().filter(cell -> cell.value().isPresent()).limit(CELLS_TRIED).toList();
    boolean amounts = !stated && !sample.isEmpty() && sample.stream().allMatch(GridCell::isAmount);
    boolean counts = meaning.kind() == Meaning.Kind.OPEN && !meaning.isMeasured();
    if (amounts
        && meaning.kind() != Meaning.Kind.FIGURE
        && RATE_PER_GPU.matcher(head.words()).matches()) {
      GridColumn share = new GridColumn(head, variant, cells, meaning, true, CellHeading.NONE);
      share.setAside();
      return List.of(share);
    }
    // "Prefill" heads a count of tokens, or a speed if its cells or the caption say so.
    if (counts
        && amounts
        && (!sample.get(0).value().isNumber()
            || (!caption.equals(Frame.NONE) && !areLengths(head, sample)))
        && figures(headings.said(head), sample, caption)
            .anyMatch(metric -> metric.unit() == Unit.TOKENS_PER_S)) {
      return List.of(
          new GridColumn(
              head,
              variant,
              cells,
              Meaning.of(Meaning.Kind.UNKNOWN, Vocabulary.plain(head.words())),
              false,
              headings.said(head)));
    }
    // "Prompt" heads private text, or its length.
    boolean length =
        meaning.kind() == Meaning.Kind.IGNORED && amounts && headings.said(head).isSetting();
    CellHeading wording = length ? headings.said(head) : headings.guessed(head);
    // "Dataset/Model type" is one name; only numbers are packed.
    boolean packedNames =
        wording.setting().contains("/")
            && !amounts
            && sample.stream().noneMatch(cell -> cell.text().contains("/"));
    // "Engine initialization" heads a time.
    boolean noEngines = wording.setting().equals(Setting.ENGINE) && amounts;
    if (wording.isSetting()
        && !noEngines
        && !packedNames
        && wording.sets(headings.grammar(), sample.stream().map(GridCell::text).toList())) {
      String[] settings = wording.setting().split("/", -1);
      return IntStream.range(0, settings.length)
          .mapToObj(
              i ->
                  new GridColumn(
                      head,
                      variant,
                      cells.stream()
                          .map(
                              cell ->
                                  asValue(
                                      settings.length == 1
                                          ? cell
                                          : part(cell, i, !head.text().contains("/")),
                                      settings[i]))
                          .toList(),
                      Meaning.of(Meaning.Kind.SETTING, settings[i]),
                      false,
                      CellHeading.NONE))
          .toList();
    }
    wording = wording.measuring();
    // A gloss in brackets, as in "Tuned (v2)", does not make a name a quantity's.
    if (wording.isDefinite() && !wording.namesMetric() && head.words().indexOf('(') > 0) {
      CellHeading bare =
          headings.guessed(head.holding(head.words().substring(0, head.words().indexOf('('))));
      wording =
          bare.isDefinite() || bare.name().isEmpty() || wording.role() != Role.RESULT
              ? wording
              : bare;
    }
    if (length
        || (wording.namesMetric()
            && !(wording.isFirm() && amounts)
            && figures(wording, sample, caption).findAny().isEmpty())) {
      wording = wording.roleOnly();
    }
    String setting =
        meaning.kind() == Meaning.Kind.SETTING
            ? Vocabulary.setting(meaning.name()).orElse(meaning.name())
            : Setting.arg(meaning.name());
    boolean set =
        meaning.kind() == Meaning.Kind.SETTING
            || counts
            || (meaning.kind() == Meaning.Kind.UNKNOWN && !wording.namesMetric() && amounts);
    return List.of(
        new GridColumn(
            head,
            variant,
            set ? cells.stream().map(cell -> asValue(cell, setting)).toList() : cells,
            meaning,
            stated,
            wording));
  }

  /** Round numbers under "Input" or "Output" are lengths, whatever unit the caption gives. */
  private boolean areLengths(GridCell head, List<GridCell> sample) {
    return headings.said(head).isSetting()
        && sample.stream()
            .mapToDouble(cell -> cell.value().number())
            .allMatch(count -> count % 50 == 0 || count % 32 == 0);
  }

  /** The metrics that the grammar finds in some cells under a head. */
  private Stream<Metric> figures(CellHeading head, List<GridCell> cells, Frame caption) {
    Frame frame = head.measuring().frame(CellHeading.NONE, caption, List.of(), Double.NaN);
    return cells.stream()
        .flatMap(cell -> headings.sentence(cell, frame).claims().stream())
        .map(claim -> claim.figure().metric());
  }

  private static GridCell part(GridCell cell, int index, boolean shared) {
    String[] parts = cell.words().split("[/:×]|(?<=[\\dkK ])x(?= ?\\d)", -1);
    return parts.length == 1 && shared
        ? cell
        : cell.holding(index < parts.length ? parts[index].strip() : "");
  }

  /** The number or the switch that a cell such as "4K", "90%" or "64 (default)" sets. */
  private GridCell asValue(GridCell cell, String setting) {
    if (!cell.value().isScalar() || cell.value().isNumber() || Setting.isTextual(setting)) {
      return cell;
    }
    // A batch of "4x" is one of four.
    if ((setting.endsWith(Meaning.BATCH) || setting.equals(Setting.CONCURRENCY))
        && cell.words().matches("\\d{1,6}[x×]")) {
      return cell.holding(CellNumber.leading(cell.words()));
    }
    // A cell may repeat the name of its column, as "bs=16" does.
    Settings stated = cell.words().contains("=") ? headings.said(cell).stated() : Settings.EMPTY;
    if (setting.endsWith(Meaning.BATCH)
        && stated.names().size() == 1
        && stated.has(Setting.CONCURRENCY)) {
      return cell.holding(stated.number(Setting.CONCURRENCY).orElseThrow());
    }
    Object value = Vocabulary.value(setting, cell.words());
    if (value instanceof String
        && Values.normalise(value) instanceof String
        && (Setting.isCanonical(setting) || setting.equals(Setting.CONTEXT))) {
      value =
          Objects.requireNonNullElse(
              CellHeading.valueOf(headings.grammar(), cell.text(), setting), value);
    }
    return value instanceof String ? cell : cell.holding(value);
  }

  /** Headers that name only variants: the metric is the caption's, or that of the table before. */
  private List<GridColumn> borrowing(List<GridColumn> columns, Frame caption) {
    List<GridColumn> variants = variants(columns);
    Optional<CellHeading> source = variants.isEmpty() ? Optional.empty() : CellHeading.of(caption);
    if (source.isEmpty()
        && variants.size() > 1
        && !previous.isEmpty()
        && previous.get(0).header().equals(columns.get(0).header())) {
      double first = CellNumber.leading(variants.get(0).written(0).text());
      List<CellHeading> alike =
          previous.stream()
              .filter(
                  column ->
                      Math.abs(CellNumber.leading(column.written(0).text()) / first - 1)
                          < SAME_SCALE)
              .map(column -> headings.said(column.head()))
              .filter(said -> said.namesMetric() && !said.isPerRequest())
              .toList();
      source = alike.size() == 1 ? Optional.of(alike.get(0)) : source;
    }
    if (source.isEmpty() && variants.size() > 1) {
      source = ofCells(variants, caption).or(() -> ofSameVariants(variants, caption));
    }
    if (source.isEmpty()) {
      return columns;
    }
    String axis = axisOf(columns, caption);
    boolean loads = axis.isEmpty() && isLadder(variants);
    List<GridColumn> kept = new ArrayList<>();
    for (GridColumn column : columns) {
      // Words to the right of the variants are a verdict on them all, such as the winner.
      boolean verdict =
          variants.size() > 1
              && columns.indexOf(column) > columns.indexOf(variants.get(1))
              && !column.holdsAmounts()
              && column.meaning().kind() == Meaning.Kind.UNKNOWN;
      // Beside "Run 1" and "Run 2", their median is no further run.
      boolean summed =
          Headings.statOf(column.head()).isPresent()
              && variants.stream()
                      .filter(variant -> REPEAT.matcher(variant.header()).matches())
                      .count()
                  > 1;
      if (!verdict && !summed) {

        kept.add(
            variants.contains(column)
                ? under(source.get(), loads ? atLoad(column) : column, axis)
                : column);
      }
    }
    return kept;
  }

  /** Settings stand left of the figures; among them, "FP8 + MTP" is one more variant. */
  private List<GridColumn> variants(List<GridColumn> columns) {
    List<GridColumn> variants = new ArrayList<>();
    for (GridColumn column : columns.subList(Math.min(1, columns.size()), columns.size())) {
      boolean plain =
          column.meaning().kind() == Meaning.Kind.UNKNOWN && !column.wording().isDefinite();
      boolean unknown = headings.meaningOf(column.header()).kind() == Meaning.Kind.UNKNOWN;
      boolean guessed =
          unknown
              && !column.isWorded()
              && headings.said(column.head()).isSetting()
              && (!variants.isEmpty() || column.header().contains("+"));
      boolean rival =
          unknown
              && !column.wording().namesMetric()
              && NameValues.subjectsIn(column.header()).size() > 1;
      if (column.holdsAmounts()
          && (plain || guessed || rival)
          && column.wording().role() == Role.RESULT
          && !(Headings.isIdentifier(column.header())
              && OF_CHANGE.matcher(column.header()).lookingAt())) {
        variants.add(column);
      }
    }
    return variants;
  }

  /**
   * The metric under which the table before had some of these variants, unless the text names
   * another.
   */
  private Optional<CellHeading> ofSameVariants(List<GridColumn> variants, Frame caption) {
    Set<String> names =
        variants.stream()
            .map(column -> Vocabulary.plain(column.header()))
            .collect(Collectors.toSet());
    List<GridColumn> same =
        previous.stream()
            .filter(
                column ->
                    column.meaning().isMeasured()
                        && names.contains(Vocabulary.plain(column.variant())))
            .toList();
    boolean one =
        same.size() > 1
            && previous.stream()
                    .map(GridColumn::meaning)
                    .filter(Meaning::isMeasured)
                    .distinct()
                    .count()
                == 1;
    return one && !caption.namesMetric()
        ? Optional.of(headings.said(same.get(0).head()))
        : Optional.empty();
  }

  /** The one speed or latency that the cells' own units make of them all. */
  private Optional<CellHeading> ofCells(List<GridColumn> variants, Frame caption) {
    List<GridCell> cells =
        variants.stream().map(column -> column.written(0)).filter(GridCell::isAmount).toList();
    List<Figure> figures =
        cells.stream()
            .filter(cell -> !cell.value().isNumber())
            .flatMap(cell -> headings.sentence(cell, caption).claims().stream().limit(1))
            .filter(claim -> claim.isMeasured() && Likeness.isTiming(claim.figure()))
            .map(Claim::figure)
            .toList();
    List<Measure> measures = figures.stream().map(Figure::measure).distinct().toList();
    return measures.size() == 1 && figures.size() == cells.size()
        ? Meaning.canonical(measures.get(0).column()).map(CellHeading::of)
        : Optional.empty();
  }

  /** The setting whose values head the columns: the corner's second name, else the caption's. */
  private String axisOf(List<GridColumn> columns, Frame caption) {
    GridCell corner = columns.get(0).head();
    int stroke = corner.text().lastIndexOf('\\');
    String axis =
        stroke < 0
            ? caption.axis()
            : headings.said(corner.holding(corner.text().substring(stroke + 1).strip())).setting();
    return columns.stream().anyMatch(column -> column.meaning().sets(axis)) ? "" : axis;
  }

  private GridColumn under(CellHeading metric, GridColumn column, String axis) {
    GridCell head = column.head();
    Object value =
        axis.isEmpty() || !head.isAmount()
            ? null
            : CellHeading.valueOf(headings.grammar(), head.text(), axis);
    CellHeading wording =
        value == null || !column.wording().stated().isEmpty()
            ? column.wording()
            : column
                .wording()
                .stating(
                    Settings.builder()
                        .put(axis, value, Basis.PROSE, head.origin(headings.file()))
                        .build());
    String name = column.header().replaceFirst("^\\d++$", "[$0]");
    return new GridColumn(
        column.head(),
        column.variant(),
        IntStream.range(0, column.size()).mapToObj(column::written).toList(),
        Meaning.of(Meaning.Kind.UNKNOWN, Vocabulary.plain(column.header())),
        column.isStated(),
        wording.under(metric, name));
  }

  /** Bare numbers that climb from one or two to more than a machine has GPUs count clients. */
  private static boolean isLadder(List<GridColumn> variants) {
    double[] heads =
        variants.stream().mapToDouble(column -> column.head().value().number()).toArray();
    return heads.length > 2
        && heads[0] <= 2
        && heads[heads.length - 1] >= FEWEST_CLIENTS_AT_THE_TOP
        && heads[heads.length - 1] <= MOST_CLIENTS
        && IntStream.range(1, heads.length)
            .allMatch(
                i ->
                    heads[i] % 1 == 0
                        && heads[i] >= heads[i - 1] * Identities.SAME
                        && heads[i - 1] >= 1);
  }

  private GridColumn atLoad(GridColumn column) {
    return column.measuring(headings.said(column.head().holding("c=" + column.header())));
  }
}
