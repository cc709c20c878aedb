package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.GridCell;
import dev.servelens.internal.read.grid.GridRow;
import dev.servelens.internal.read.worklog.grammar.CellHeading;
import dev.servelens.internal.read.worklog.grammar.Frame;
import dev.servelens.internal.read.worklog.grammar.Grammar;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the metric of a table of bare numbers that neither its header nor its lead-in names. It is
 * said once for several tables: in the paragraph above, in an outer heading, in the first of a
 * series of like tables, or where a sentence quotes them.
 */
final class Captions {
  /** A header or heading with one of these has a quantity of its own, if an unknown one. */
  private static final Pattern OWN_QUANTITY =
      Pattern.compile(
          "(?i)[%$×]|\\b(?:cost|price|size|speed-?up|ratio|gain|accuracy|quality|score|perplexity|ppl|memory|power|[gm]i?b|time|sec|count|spec)s?\\b");

  /** Beside a test that the paragraph names, such a column compares the others. */
  private static final Pattern COMPARING = Pattern.compile("(?i) *+(?:speed-?up|ratio|gain) *+");

  private static final int FEWEST_REPEATED = 3;
  private static final Pattern SPEED =
      Pattern.compile("(?<![\\d.,])(\\d{2,6}+(?:\\.\\d++)?)[* ]{0,4}+(?:tok(?:ens?)?|t)/s");
  private static final Pattern NUMBER = Pattern.compile("[~≈ ]*+(\\d[\\d.]*+)(?![\\w%×])");

  private static final Pattern GRADE =
      Pattern.compile("(?i)rating|grade|tier|level|.{0,2}[等评評][级級]");

  private static final Pattern ACCURACY =
      Pattern.compile("(?i) *+(?:acc|accuracy|exact_match)(?![a-z]| len|_len)");
  private static final List<String> PARTS = List.of("prefill", "decode", "total");
  private static final List<Metric> PART_SPEEDS =
      List.of(Metric.INPUT_TPS, Metric.OUTPUT_TPS, Metric.TOTAL_TPS);

  private final Grammar grammar;

  /** The numbers that the document gives somewhere in tokens a second. */
  private final Set<String> speeds;

  private Frame ofParagraph = Frame.NONE;
  private boolean promptsAbove;
  private Frame lastNamed = Frame.NONE;
  private @Nullable WorklogSection namedIn;
  private Frame ofSeries = Frame.NONE;
  private List<String> seriesHeader = List.of();
  private @Nullable WorklogSection seriesParent;

  Captions(Grammar grammar, String text) {
    this.grammar = grammar;
    this.speeds =
        SPEED.matcher(text).results().map(found -> found.group(1)).collect(Collectors.toSet());
  }

  /**
   * Whether a table says which figures count as good or poor, and so has none that was measured.
   */
  static boolean grades(Grid grid) {
    return GRADE.matcher(grid.rows().get(0).cells().get(0).text().strip()).matches()
        && grid.rows().stream()
            .flatMap(row -> row.cells().stream())
            .anyMatch(cell -> cell.text().matches(" *+[<>≤≥].*"));
  }

  /** Tells of the sentences just read; none, of any other block. */
  void after(List<Parsed> sentences, WorklogSection section) {
    ofParagraph =
        sentences.stream().anyMatch(Parsed::hasResults)
            ? Frame.NONE
            : sole(sentences.stream().map(Parsed::frame).toList()).orElse(Frame.NONE);
    if (ofParagraph.namesMetric()) {
      lastNamed = ofParagraph;
      namedIn = section;
    }
    promptsAbove =
        sentences.stream()
                .anyMatch(
                    sentence ->
                        sentence.frame().ofPrompts() && sentence.settings().has(Setting.INPUT_LEN))
            && sentences.stream().noneMatch(Captions::goesBeyondPrompts);
  }

  /** What a section names holds for those of its subsections that name no quantity themselves. */
  private boolean isWithin(WorklogSection section) {
    return section == namedIn
        || (section.parent != null
            && !OWN_QUANTITY.matcher(section.title).find()
            && isWithin(section.parent));
  }

  private static boolean goesBeyondPrompts(Parsed sentence) {
    return sentence.hasResults()
        || sentence.settings().has(Setting.OUTPUT_LEN)
        || (sentence.frame().namesPhase() && !sentence.frame().ofPrompts());
  }

  /**
   * The table, with "prefill" before its bare speeds where the words above it are about prompts.
   * Speeds of prefill and decode that add up to a total are those of the whole run.
   */
  Grid phased(Grid grid, Frame above, WorklogSection section) {
    int sum =
        (above.namesMetric() || !isWithin(section) ? above : lastNamed).isOpenSpeed()
            ? grid.sumOf(PARTS)
            : -1;
    if (sum >= 0) {
      Grid named = grid;
      for (int i = 0; i < PARTS.size(); i++) {
        named = named.withHead(sum + i, PART_SPEEDS.get(i).name());
      }
      return named;
    }
    if (hasPhasesAtSide(grid)) {
      // A throughput is that of all requests, though a speed of decoding may be one's.
      String corner = grid.rows().get(0).cell(0).text();
      boolean ofAll = corner.toLowerCase(Locale.ROOT).contains("throughput");
      return grid.withSide(
              phase ->
                  (ofAll ? phase.replaceFirst("(?i)decod(?:e|ing)", "output") : phase)
                      + " "
                      + corner)
          .withHead(0, "Metric");
    }
    GridRow header = grid.rows().get(0);
    boolean ofPrompts = above.ofPrompts() || (!above.namesPhase() && promptsAbove);
    List<Frame> heads = ofPrompts ? heads(header) : List.of();
    if (heads.isEmpty() || heads.stream().anyMatch(Frame::namesPhase)) {
      return grid;
    }
    Grid phased = grid;
    for (int i = 0; i < heads.size(); i++) {
      if (heads.get(i).isOpenSpeed()) {
        phased = phased.withHead(i, "prefill " + header.cells().get(i).text());
      }
    }
    return phased;
  }

  /** Whether the corner gives a speed, the rows its phases, and the other heads no metric. */
  private boolean hasPhasesAtSide(Grid grid) {
    GridRow header = grid.rows().get(0);
    return frameOf(header.cell(0)).isOpenSpeed()
        && grid.rows().stream().skip(1).allMatch(row -> frameOf(row.cell(0)).namesPhase())
        && heads(header).stream().skip(1).noneMatch(Frame::namesMetric);
  }

  private List<Frame> heads(GridRow header) {
    return header.cells().stream().map(this::frameOf).toList();
  }

  private Frame frameOf(GridCell cell) {
    return grammar.cell(cell.text(), Origin.NONE, Frame.NONE).frame();
  }

  /** The frame of the table, which is {@code near} unless that leaves its numbers unnamed. */
  Frame of(Grid grid, WorklogSection section, Frame near) {
    List<String> header = grid.rows().get(0).cells().stream().map(GridCell::text).toList();
    List<Frame> heads = heads(grid.rows().get(0));
    boolean named = heads.stream().anyMatch(head -> CellHeading.of(head).isPresent());
    List<String> own =
        header.stream()
            .filter(head -> !ofParagraph.namesPhase() || !COMPARING.matcher(head).matches())
            .toList();
    boolean open =
        !named
            && !near.namesMetric()
            && !section.frame.namesMetric()
            && !OWN_QUANTITY.matcher(own + section.title).find();
    Frame frame = open ? outer(header, section).or(() -> quoted(grid)).orElse(near) : near;
    if (!named
        && CellHeading.of(frame).isEmpty()
        && !OWN_QUANTITY.matcher(header.toString()).find()
        && IntStream.range(1, header.size()).anyMatch(column -> repeatsSpeeds(grid, column))) {
      frame = speed();
    }
    // Under "E2E test", a table of accuracies holds no latencies.
    if (frame.namesOnly(Metric.E2E_MS)
        && grid.rows().stream()
            .flatMap(row -> row.cells().stream())
            .anyMatch(cell -> ACCURACY.matcher(cell.text()).lookingAt())) {
      frame = Frame.NONE;
    }
    ofSeries = named ? sole(heads).orElse(Frame.NONE) : frame;
    seriesHeader = header;
    seriesParent = section.parent;
    ofParagraph = Frame.NONE;
    promptsAbove = false;
    return frame;
  }

  private Optional<Frame> outer(List<String> header, WorklogSection section) {
    WorklogSection parent = section.parent;
    boolean continues =
        parent == seriesParent
            && header.size() > 2
            && seriesHeader.size() > 2
            && header.subList(0, 2).equals(seriesHeader.subList(0, 2));
    return sole(List.of(ofParagraph))
        .or(() -> sole(List.of(continues ? ofSeries : Frame.NONE)))
        .or(() -> sole(List.of(parent == null || parent.level < 2 ? Frame.NONE : parent.frame)));
  }

  /** Where the text quotes a speed from most of its columns, it is a table of speeds. */
  private Optional<Frame> quoted(Grid grid) {
    Set<Integer> numeric = new HashSet<>();
    Set<Integer> known = new HashSet<>();
    for (GridRow row : grid.rows().subList(1, grid.rows().size())) {
      for (int column = 1; column < row.cells().size(); column++) {
        Matcher number = NUMBER.matcher(row.cells().get(column).text());
        if (number.lookingAt()) {
          numeric.add(column);
          if (speeds.contains(number.group(1))) {
            known.add(column);
          }
        }
      }
    }
    // Columns that are all statistics are of one quantity.
    boolean summary =
        numeric.stream()
            .allMatch(
                column ->
                    column < grid.rows().get(0).cells().size()
                        && Stat.spelt(
                                grid.rows()
                                    .get(0)
                                    .cells()
                                    .get(column)
                                    .text()
                                    .strip()
                                    .toLowerCase(Locale.ROOT))
                            .isPresent());
    return (known.size() > 1 && known.size() * 2 > numeric.size()) || (summary && !known.isEmpty())
        ? Optional.of(speed())
        : Optional.empty();
  }

  private Frame speed() {
    return grammar.cell("tok/s", Origin.NONE, Frame.NONE).frame();
  }

  /** Whether a whole column stands elsewhere as speeds. Whole numbers may do so by chance. */
  private boolean repeatsSpeeds(Grid grid, int column) {
    return grid.rows().size() > FEWEST_REPEATED
        && grid.rows().stream()
            .skip(1)
            .map(row -> row.cell(column).text().strip())
            .allMatch(text -> text.contains(".") && speeds.contains(text));
  }

  /** The frame, if all that name a metric plainly name the same. */
  private static Optional<Frame> sole(List<Frame> frames) {
    List<CellHeading> said =
        frames.stream().flatMap(each -> CellHeading.of(each).stream()).toList();
    return frames.stream()
        .filter(each -> CellHeading.of(each).filter(CellHeading::isTelling).isPresent())
        .findFirst()
        .filter(any -> said.stream().allMatch(said.get(0)::measuresAs));
  }
}
