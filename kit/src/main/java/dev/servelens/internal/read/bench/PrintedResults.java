package dev.servelens.internal.read.bench;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.grid.Aligned;
import dev.servelens.internal.read.grid.Grid;
import dev.servelens.internal.read.grid.PrintedRecords;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Content;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Notation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a home-made script printed: {@code name: value} lines, or a table lined up with blanks.
 *
 * @param whole whether only a short text with little else in it is taken, before it is read as
 *     notes
 */
record PrintedResults(boolean whole) implements FormatReader {
  private static final Pattern OUTPUT =
      Pattern.compile("(?i)[^.]*|.*\\.(?:log|out|stdout|txt)(?:\\.\\w{2,3})?");
  private static final Pattern STAMP =
      Pattern.compile(
          "^\\[?(?:\\d{4}-\\d\\d-\\d\\d[ T])?\\d\\d:\\d\\d:\\d\\d[.,\\dZ]*+]?(?:[-| ]*+(?:[\\w.]++ - )?\\[?INFO]?)?[-|: ]?[-|]? ?|^\\[?INFO]?(?::\\w++)?[: ]");
  private static final int LONGEST_LINE = 400;
  private static final int MOST_LINES = 200_000;

  @Override
  public Claim claim(Source source) throws IOException {
    boolean text =
        OUTPUT.matcher(source.fileName()).matches()
            && Content.of(source) == Content.TEXT
            && !OwnOutput.isMarked(source)
            && !source.headText().startsWith("#!");
    return text
            && (!whole
                || (source.head().length < Source.HEAD_BYTES
                    && !source.fileName().contains(".log")))
        ? Claim.MAYBE
        : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    List<Line> lines = new ArrayList<>();
    source.forEachLine(
        line -> {
          if (line.text().length() <= LONGEST_LINE && lines.size() < MOST_LINES) {
            lines.add(new Line(line.number(), STAMP.matcher(line.text()).replaceFirst("")));
          }
        });
    if (lines.stream().noneMatch(line -> Fruitless.namesResult(line.text()))) {
      return;
    }
    Sink blocks = new Sink();
    Sink tables = new Sink();
    int understood;
    try (Results out = new Results(source, options, blocks, Results.Medium.CONSOLE)) {
      understood = PrintedRecords.read(lines, out);
    }
    List<Row> rows = Aligned.rows(lines);
    try (Results out = new Results(source, options, tables, Results.Medium.CONSOLE)) {
      Shapes.read(Grid.of(rows, List.of(), Notation.POINT), out);
    }
    // A table at the end sums up the blocks above it, which say more.
    Sink found =
        blocks.facts(BenchRun.class).size() >= tables.facts(BenchRun.class).size()
            ? blocks
            : tables;
    long written = lines.stream().filter(line -> !line.text().isBlank()).count();
    if (!found.facts(BenchRun.class).isEmpty()
        && (!whole || (understood + rows.size()) * 4L >= written * 3)) {
      found.formats().forEach(sink::format);
      found.facts().forEach(sink::add);
      found.notes().forEach(sink::damaged);
    } else if (!whole) {
      Fruitless.note(source, sink);
    }
  }
}
