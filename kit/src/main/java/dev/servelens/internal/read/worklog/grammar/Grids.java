package dev.servelens.internal.read.worklog.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds tables in a run of lines: with bars or tabs between the cells, or lined up with blanks. */
final class Grids {
  private static final int WIDEST = 100;
  private static final Pattern RULE = Pattern.compile("[-=+:| \\t\\u2500-\\u257f—–]{3,}+");
  private static final Pattern BAR = Pattern.compile("\\|");
  private static final Pattern TAB = Pattern.compile("\\t");
  private static final Pattern GAP = Pattern.compile(" {2,}+");
  private static final Pattern FIELD = Pattern.compile(": *+\\S*\\d|=\\s*+\\d|:$");

  /** A table, and the index of the first line after it. */
  record Found(TextBlock.Grid grid, int next) {}

  private Grids() {}

  /** The table whose header is the line at this index. */
  static Optional<Found> at(WorklogText page, List<Stretch> lines, int first) {
    String header = page.plain(lines.get(first));
    if (first + 1 == lines.size() || isRule(page, lines.get(first))) {
      return Optional.empty();
    }
    Pattern border = header.contains("|") ? BAR : header.contains("\t") ? TAB : GAP;
    boolean ruled = isRule(page, lines.get(first + 1));
    List<Stretch> heads = cells(page, lines.get(first), border);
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
      if (!isRule(page, lines.get(next))) {
        List<Stretch> row = cells(page, lines.get(next), border);
        if (drawn ? row.size() < 2 : row.size() != heads.size()) {
          break;
        }
        rows.add(padded(row, heads.size()));
      }
    }
    return rows.size() < 2
        ? Optional.empty()
        : Optional.of(new Found(new TextBlock.Grid(rows), next));
  }

  static boolean isRule(WorklogText page, Stretch line) {
    return RULE.matcher(page.plain(line)).matches();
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

  private static Stretch cell(WorklogText page, int start, int end) {
    Stretch cell = page.trim(start, end);
    return new Stretch(cell.start(), Math.min(cell.end(), cell.start() + Sentences.LONGEST));
  }

  private static List<Stretch> padded(List<Stretch> row, int width) {
    int end = row.get(row.size() - 1).end();
    return IntStream.range(0, width)
        .mapToObj(i -> i < row.size() ? row.get(i) : new Stretch(end, end))
        .toList();
  }
}
