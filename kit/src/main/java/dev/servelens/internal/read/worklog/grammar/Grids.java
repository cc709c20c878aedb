package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.grid.TwinHeads;
import dev.servelens.internal.vocabulary.Notation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds tables in a run of lines: with bars or tabs between the cells, or lined up with blanks. */
final class Grids {
  private static final int WIDEST = 100;
  private static final char FIRST_WIDE = '\u2e80';
  private static final Pattern RULE = Pattern.compile("[-=+:| \\t\\u2500-\\u257f—–]{3,}+");
  private static final Pattern BAR = Pattern.compile("\\|");
  private static final Pattern TAB = Pattern.compile("\\t");
  private static final Pattern GAP = Pattern.compile(" {2,}+");
  private static final Pattern BREAK = Pattern.compile("(?i)<br ?/?>");
  private static final Pattern STACKED = Pattern.compile("[\\d.,]++ *+" + BREAK + " *+\\d");
  private static final Pattern DECIMAL = Pattern.compile("\\d\\.\\d");
  private static final Pattern UNIT = Pattern.compile("[%×a-zA-Z/]{1,5}+");
  private static final Pattern FIELD = Pattern.compile(": *+\\S*\\d|=\\s*+\\d|:$");

  private static final Pattern SUBHEADING =
      Pattern.compile(
          "(?i)[-|* ]*+(?:time to first token|time per output token(?: \\([^()]*+\\))?|(?:inter-token|end-to-end) latency)[-|* ]*+");
  private static final Pattern UNDER_SUBHEADING =
      Pattern.compile("[|* ]*+\\w++ (?:TTFT|TPOT|ITL|E2E)");

  /** A table, and the index of the first line after it. */
  record Found(Grid grid, int next) {}

  private Grids() {}

  /** The table whose header is the line at this index. */
  static Optional<Found> at(WorklogText page, List<Stretch> lines, int first) {
    String header = page.plain(lines.get(first));
    if (first + 1 == lines.size() || isRule(page, lines.get(first))) {
      return Optional.empty();
    }
    Pattern border = header.contains("|") ? BAR : header.contains("\t") ? TAB : GAP;
    boolean ruled = isRule(page, lines.get(first + 1));
    // Where the rule has no outer bars, a line's first bar closes an empty cell.
    int unframed =
        ruled && border == BAR && !page.plain(lines.get(first + 1)).startsWith("|")
            ? cells(page, lines.get(first + 1), BAR).size()
            : 0;
    List<Stretch> heads = padded(page, lines.get(first), border, unframed);
    boolean fields = heads.stream().anyMatch(cell -> FIELD.matcher(page.plain(cell)).find());
    boolean drawn = border == BAR && (ruled || header.startsWith("|"));
    if (heads.size() < (border == GAP && !ruled ? 3 : 2)
        || heads.size() > WIDEST
        || (fields && !drawn && !ruled)) {
      return Optional.empty();
    }
    List<List<Stretch>> rows = new ArrayList<>(List.of(heads));
    int next = first + 1;
    for (; next < lines.size(); next++) {
      if (!isRule(page, lines.get(next)) && !isSubheading(page, lines, next)) {
        List<Stretch> row = padded(page, lines.get(next), border, unframed);
        if (border == GAP
            && row.size() == heads.size() + 1
            && UNIT.matcher(page.plain(row.get(heads.size()))).matches()) {
          // A padded number is printed apart from its unit.
          Stretch unit = row.remove(heads.size());
          row.add(new Stretch(row.remove(heads.size() - 1).start(), unit.end()));
        }
        if (drawn
            ? row.size() < 2 && !page.plain(lines.get(next)).startsWith("|")
            : row.size() != heads.size()) {
          break;
        }
        rows.addAll(border == BAR ? unstacked(page, row) : List.of(row));
      }
    }
    return rows.size() < 2 ? Optional.empty() : Optional.of(new Found(grid(page, rows), next));
  }

  static boolean isRule(WorklogText page, Stretch line) {
    return RULE.matcher(page.plain(line)).matches();
  }

  /** Whether it is one of a serving block's headings, over rows that name their metric anyway. */
  private static boolean isSubheading(WorklogText page, List<Stretch> lines, int at) {
    return at + 1 < lines.size()
        && SUBHEADING.matcher(page.plain(lines.get(at))).matches()
        && UNDER_SUBHEADING.matcher(page.plain(lines.get(at + 1))).lookingAt();
  }

  private static List<Stretch> padded(WorklogText page, Stretch line, Pattern border, int width) {
    List<Stretch> cells = cells(page, line, border);
    if (cells.size() < width && page.at(line.start()) == '|') {
      cells.add(0, new Stretch(line.start(), line.start()));
    }
    return cells;
  }

  private static List<Stretch> cells(WorklogText page, Stretch line, Pattern border) {
    List<Stretch> cells = new ArrayList<>();
    Matcher cut = border.matcher(page.plain(line));
    int start = line.start();
    while (cut.find()) {
      int at = line.start() + cut.start();
      if (page.at(at - 1) != '\\') {
        if (at > line.start()) {
          cells.add(cell(page, start, at));
        }
        start = line.start() + cut.end();
      }
    }
    if (start < line.end()) {
      cells.add(cell(page, start, line.end()));
    }
    return cells;
  }

  /** Cells that each stack as many numbers, as in {@code 8<br>32}, are those of as many rows. */
  private static List<List<Stretch>> unstacked(WorklogText page, List<Stretch> row) {
    List<List<Stretch>> stacks = row.stream().map(cell -> stack(page, cell)).toList();
    List<Integer> heights = stacks.stream().map(List::size).filter(height -> height > 1).toList();
    if (heights.size() < 2 || heights.stream().distinct().count() > 1) {
      return List.of(row);
    }
    return IntStream.range(0, heights.get(0))
        .mapToObj(at -> stacks.stream().map(stack -> stack.get(stack.size() > 1 ? at : 0)).toList())
        .toList();
  }

  private static List<Stretch> stack(WorklogText page, Stretch cell) {
    String text = page.written(cell);
    if (!STACKED.matcher(text).lookingAt()) {
      return List.of(cell);
    }
    List<Stretch> parts = new ArrayList<>();
    int start = cell.start();
    for (Matcher cut = BREAK.matcher(text); cut.find(); start = cell.start() + cut.end()) {
      parts.add(page.trim(start, cell.start() + cut.start()));
    }
    parts.add(page.trim(start, cell.end()));
    return parts;
  }

  private static Stretch cell(WorklogText page, int start, int end) {
    Stretch cell = page.trim(start, end);
    return new Stretch(cell.start(), Math.min(cell.end(), cell.start() + Sentences.LONGEST));
  }

  private static Grid grid(WorklogText page, List<List<Stretch>> lines) {
    List<Integer> bars =
        bars(page, lines.stream().max(Comparator.comparingInt(List::size)).orElseThrow());
    List<Row> rows = new ArrayList<>();
    List<Grid.Merge> merges = new ArrayList<>();
    for (List<Stretch> cells : lines) {
      int line = cells.isEmpty() ? 0 : page.origin(cells.get(0).start()).line();
      // In a box, a merged cell is drawn by leaving bars out.
      List<Integer> own = bars(page, cells);
      boolean boxed =
          own.size() > 1
              && bars.containsAll(own)
              && own.get(own.size() - 1).equals(bars.get(bars.size() - 1));
      List<String> texts = new ArrayList<>();
      List<Integer> columns = new ArrayList<>();
      for (int i = 0; i < cells.size(); i++) {
        String text = bare(page, cells.get(i));
        int width =
            boxed && i + 1 < own.size()
                ? bars.indexOf(own.get(i + 1)) - bars.indexOf(own.get(i))
                : 1;
        merges.add(new Grid.Merge(line, line, texts.size(), texts.size() + width - 1));
        texts.add(text.strip());
        texts.addAll(Collections.nCopies(width - 1, ""));
        columns.addAll(
            Collections.nCopies(
                width, page.origin(cells.get(i).start()).column() + text.indexOf(text.strip())));
      }
      rows.add(new Row(line, texts, columns));
    }
    List<Row> body = rows.subList(1, rows.size());
    if (TwinHeads.isChange(rows.get(0), body)) {
      rows.set(0, TwinHeads.named(rows.get(0), body));
    }
    Notation shown = Grid.notationOf(rows);
    boolean pointed =
        rows.stream().flatMap(row -> row.cells().stream()).anyMatch(shown::isAmbiguous)
            && DECIMAL.matcher(page.plain(new Stretch(0, page.length()))).find();
    return Grid.of(rows, merges, pointed ? Notation.POINT : shown).asRuled();
  }

  /** Where a row's bars stand on a screen, on which a Chinese character is two wide. */
  private static List<Integer> bars(WorklogText page, List<Stretch> cells) {
    List<Integer> bars = new ArrayList<>();
    Stretch line =
        cells.isEmpty() ? new Stretch(0, 0) : page.line(page.origin(cells.get(0).start()).line());
    int width = 0;
    for (int at = line.start(); at < line.end(); at++) {
      if (page.at(at) == '|') {
        bars.add(width);
      }
      width += page.written(new Stretch(at, at + 1)).charAt(0) >= FIRST_WIDE ? 2 : 1;
    }
    return bars;
  }

  /** A cell as it is written, with blanks in place of its markup. */
  private static String bare(WorklogText page, Stretch cell) {
    char[] text = page.written(cell).toCharArray();
    for (int i = 0; i < text.length; i++) {
      text[i] = page.at(cell.start() + i) == ' ' || text[i] == '`' ? ' ' : text[i];
    }
    // Blanks alone would make thousands of stacked numbers.
    stack(page, cell).stream().skip(1).forEach(part -> text[part.start() - cell.start() - 1] = ';');
    return new String(text).replace("**", "  ");
  }
}
