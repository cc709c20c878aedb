package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.source.Content;
import dev.servelens.internal.source.OwnOutput;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the tables that a home-made script drew in its output, and none of its other lines. */
final class PrintedBoxes implements FormatReader {
  private static final Pattern OUTPUT =
      Pattern.compile("(?i)[^.]*|.*\\.(?:log|out|stdout|txt)(?:\\.\\w{2,3})?");
  private static final Pattern OPENING = Pattern.compile("[|\\u2500-\\u257f]|\\+[-=]");

  @Override
  public Claim claim(Source source) throws IOException {
    return OUTPUT.matcher(source.fileName()).matches()
            && Content.of(source) == Content.TEXT
            && !OwnOutput.isMarked(source)
            && !source.headText().startsWith("#!")
        ? Claim.MAYBE
        : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    List<String> kept = new ArrayList<>();
    String[] above = {""};
    source.forEachLine(
        line -> {
          String drawn = drawnPart(line.text().stripTrailing());
          if (!drawn.isEmpty()) {
            kept.addAll(Collections.nCopies(Math.max(0, line.number() - 1 - kept.size()), ""));
            // The line above a box is its title.
            if (!above[0].isEmpty() && !Texture.isStamped(above[0])) {
              kept.set(kept.size() - 1, above[0]);
            }
            kept.add(drawn);
          }
          above[0] = drawn.isEmpty() ? line.text() : "";
        });
    Sink found = new Sink();
    if (!kept.isEmpty()) {
      Worklog.read(source, String.join("\n", kept) + "\n", options, found);
    }
    if (found.facts().stream()
        .anyMatch(fact -> fact instanceof BenchRun run && run.kind() == BenchRun.Kind.SUMMARY)) {
      found.formats().forEach(sink::format);
      found.facts().forEach(sink::add);
      found.notes().forEach(sink::damaged);
    }
  }

  /** A line of a box, less any stamp that a logger put before it; empty for any other line. */
  private static String drawnPart(String line) {
    char last = line.isEmpty() ? ' ' : line.charAt(line.length() - 1);
    if (last != '|'
        && last != '+'
        && !Character.UnicodeBlock.BOX_DRAWING.equals(Character.UnicodeBlock.of(last))) {
      return "";
    }
    Matcher opening = OPENING.matcher(line);
    return opening.find()
            && (line.substring(0, opening.start()).isBlank() || Texture.isStamped(line))
        ? line.substring(opening.start())
        : "";
  }
}
