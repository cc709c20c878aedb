package dev.servelens.internal.read.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits one shell command into words, as far as the first pipe, redirection or line end. */
final class ShellWords {
  private static final Pattern LINE_END = Pattern.compile("[ \\t\\r]*+\\n");
  private static final Pattern FLAG = Pattern.compile("[ \\t]*+--\\p{L}");

  private final String text;
  private final List<String> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private int at;

  private ShellWords(String text, int from) {
    this.text = text;
    this.at = from;
  }

  /** The words from this index on. A line that opens with a flag continues the command. */
  static List<String> of(String text, int from) {
    ShellWords splitter = new ShellWords(text, from);
    splitter.split();
    return splitter.words;
  }

  private void split() {
    while (at < text.length()) {
      char next = text.charAt(at++);
      if ("\\^`".indexOf(next) >= 0 && follows(LINE_END)) {
        endWord();
        skipLine();
      } else if (next == '\'' || next == '"') {
        quoted(next);
      } else if (next == '#' && word.length() == 0) {
        skipLine();
        if (!follows(FLAG)) {
          break;
        }
      } else if (next == '\n' ? !follows(FLAG) : "|;&>`".indexOf(next) >= 0) {
        dropDescriptor(next);
        break;
      } else if (Character.isWhitespace(next)) {
        endWord();
      } else {
        word.append(next);
      }
    }
    endWord();
  }

  /** The 2 of {@code 2>&1} is no argument. */
  private void dropDescriptor(char operator) {
    if (operator == '>' && word.length() == 1 && Character.isDigit(word.charAt(0))) {
      word.setLength(0);
    }
  }

  private void quoted(char quote) {
    if (text.indexOf(quote, at) < 0) {
      at = text.length();
    }
    while (at < text.length() && text.charAt(at) != quote) {
      if (quote == '"' && text.startsWith("\\\"", at)) {
        at++;
      }
      word.append(text.charAt(at++));
    }
    at++;
  }

  private boolean follows(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length()).lookingAt();
  }

  private void skipLine() {
    int end = text.indexOf('\n', at);
    at = end < 0 ? text.length() : end + 1;
  }

  private void endWord() {
    // Dots stand for words that were left out, and after a flag perhaps for its value.
    boolean elided =
        word.toString().matches("\\.{3,}+")
            && (words.isEmpty() || !words.get(words.size() - 1).startsWith("-"));
    if (word.length() > 0 && !elided) {
      words.add(word.toString());
    }
    word.setLength(0);
  }
}
