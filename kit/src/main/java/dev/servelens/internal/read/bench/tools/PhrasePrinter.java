package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers the {@link Phrase phrases} of a tool's result into a record. They are listed in the order
 * in which they are printed, so one that comes again or too early begins the next result. Any may
 * be missing, several may share a line, and foreign lines may stand between them.
 */
abstract class PhrasePrinter implements Printer {
  private static final int LONGEST_GAP = 16;
  private static final int LONGEST_TAG = 80;

  final Printout out;
  final ToolCommand command;

  private final List<Phrase> phrases;
  private Map<String, Json> values = new LinkedHashMap<>();
  private int position;
  private int first;
  private int last;
  private int gap;
  private int leadIn;
  private int leadInPlace;

  /**
   * A printer for one file.
   *
   * @param phrases one a line; dots in their keys nest the record
   */
  PhrasePrinter(Printout out, ToolCommand command, String phrases) {
    this.out = out;
    this.command = command;
    this.phrases = phrases.lines().map(Phrase::new).toList();
  }

  /** Adds the runs of a record, unless it holds too little to be the tool's. */
  abstract void read(Json record, Results results);

  /** Sees each line before its phrases are looked for. */
  void notice(Line line, Row row) {}

  @Override
  public final void accept(Line line, Row row) {
    if (ToolCommand.isFence(line) || command.beginsIn(line)) {
      finish();
    }
    command.accept(line);
    notice(line, row);
    String text = line.text();
    int at = wordAt(text, 0);
    while (at < text.length()) {
      int end = take(line, at);
      if (end < 0 && text.charAt(at) == '[') {
        // A rank, a time or a logger's name.
        end = text.indexOf(']', at) - at < LONGEST_TAG ? text.indexOf(']', at) : -1;
      }
      at = end < 0 ? text.length() : wordAt(text, end);
    }
    if (first > 0
        && last < line.number()
        && text.chars().anyMatch(Character::isLetter)
        && ++gap > LONGEST_GAP) {
      finish();
    }
  }

  @Override
  public final void finish() {
    if (first > 0) {
      Json record = Records.nested(first, values);
      boolean led = leadIn > 0 && leadIn < first && leadInPlace == command.place();
      out.covering(led ? leadIn : first, last, results -> readLed(record, results));
      values = new LinkedHashMap<>();
      first = 0;
      position = 0;
    }
  }

  /** Counts a line among those of the open result, or opens one with it. */
  final void keep(Line line) {
    first = first > 0 ? first : line.number();
    last = line.number();
    gap = 0;
  }

  /**
   * Ends the open result, and counts the lines from here on with the next one: a warm-up or a
   * model's answer is then not taken for a person's notes.
   */
  final void leadIn(Line line) {
    finish();
    leadFrom(line.number());
  }

  /** As {@link #leadIn}, but the open result stays open. */
  final void leadFrom(int line) {
    if (leadIn == 0 || leadInPlace != command.place()) {
      leadIn = line;
      leadInPlace = command.place();
    }
  }

  private void readLed(Json record, Results results) {
    int before = results.runs().size();
    read(record, results);
    leadIn = results.runs().size() > before && leadIn <= last ? 0 : leadIn;
  }

  /** Takes the nearest phrase, and gives its end; -1 if there is none. */
  private int take(Line line, int from) {
    Phrase.Match nearest = null;
    int index = 0;
    for (int step = 0; step < phrases.size(); step++) {
      int next = (position + step) % phrases.size();
      Phrase.Match match = phrases.get(next).at(line, from).orElse(null);
      if (match != null && (nearest == null || match.start() < nearest.start())) {
        nearest = match;
        index = next;
      }
    }
    if (nearest == null) {
      return -1;
    }
    if (index < position || nearest.values().keySet().stream().anyMatch(values::containsKey)) {
      finish();
    }
    keep(line);
    position = index;
    values.putAll(nearest.values());
    return nearest.end();
  }

  private static int wordAt(String text, int from) {
    int at = from;
    while (at < text.length()
        && !Character.isLetterOrDigit(text.charAt(at))
        && "[(\"".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return at;
  }
}
