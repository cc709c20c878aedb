package dev.servelens.internal.read.worklog.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a paragraph's lines into sentences, telling a wrapped line from one that ends a thought. */
final class Sentences {
  /** No sentence is longer, which bounds all work that is done within one. */
  static final int LONGEST = 1500;

  private static final int SHORTEST_WRAPPED = 48;
  private static final int LONGEST_WRAPPED = 122;
  private static final Pattern FIELD =
      Pattern.compile("[*`]{0,2}[\\p{L}][\\p{L}\\d _()/-]{0,32}+[*`]{0,2}[:=]|\\w{1,30}_\\w");
  private static final Pattern ABBREVIATION =
      Pattern.compile("(?i)(?<![a-z])(?:vs|e\\.g|i\\.e|approx|avg|incl|est|ca|cf|max|no)$");

  private Sentences() {}

  static List<Stretch> of(WorklogText page, List<Stretch> lines) {
    boolean wrapped = lines.stream().allMatch(line -> line.length() <= LONGEST_WRAPPED);
    List<Stretch> sentences = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < lines.size(); i++) {
      if (i + 1 == lines.size() || !wrapped || !runsOn(page, lines.get(i), lines.get(i + 1))) {
        split(page, new Stretch(lines.get(first).start(), lines.get(i).end()), sentences);
        first = i + 1;
      }
    }
    return sentences;
  }

  private static boolean runsOn(WorklogText page, Stretch line, Stretch next) {
    char last = page.at(line.end() - 1);
    char first = page.at(next.start());
    if (last == ',' || last == '\\') {
      return true;
    }
    boolean field = FIELD.matcher(page.plain(next)).lookingAt();
    boolean fresh = Character.isUpperCase(first) && (Character.isDigit(last) || last == ')');
    boolean open = Character.isLowerCase(first) && Character.isLetter(last);
    return line.length() >= SHORTEST_WRAPPED && !fresh && (!field || (open && isPlain(page, line)));
  }

  private static boolean isPlain(WorklogText page, Stretch line) {
    return !FIELD.matcher(page.plain(line)).lookingAt();
  }

  private static void split(WorklogText page, Stretch text, List<Stretch> into) {
    int start = text.start();
    for (int i = start; i < text.end(); i++) {
      int length = i + 1 - start;
      boolean tooLong = length >= LONGEST || (length > LONGEST - 100 && page.at(i) == ' ');
      if (i + 1 == text.end() || tooLong || endsAt(page, start, i)) {
        Stretch sentence = page.trim(start, i + 1);
        if (sentence.length() > 0) {
          into.add(sentence);
        }
        start = i + 1;
      }
    }
  }

  private static boolean endsAt(WorklogText page, int start, int at) {
    char c = page.at(at);
    if (c == '。' || ((c == '!' || c == '?') && page.isWide(at))) {
      return true;
    }
    if (c == ' ') {
      // Markdown that has lost its line breaks still shows where its headings and bullets began.
      char next = page.at(at + 1);
      return (next == '#' && page.at(at + 2) == '#')
          || (next == '-' && page.at(at + 2) == ' ' && "*`[".indexOf(page.at(at + 3)) >= 0);
    }
    int after = page.at(at + 1) == '*' && page.at(at + 2) == '*' ? at + 3 : at + 1;
    if ((c != '.' && c != '!' && c != '?') || !Character.isWhitespace(page.at(after))) {
      return false;
    }
    boolean numbering = at - start <= 2 && Character.isDigit(page.at(at - 1));
    return !numbering
        && !ABBREVIATION.matcher(page.plain(new Stretch(Math.max(start, at - 8), at))).find();
  }
}
