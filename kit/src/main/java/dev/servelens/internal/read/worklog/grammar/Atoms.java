package dev.servelens.internal.read.worklog.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into the smallest parts: numbers, runs of letters, Chinese characters and marks. */
final class Atoms {
  private static final int LONGEST_NUMBER = 24;
  private static final Pattern FILE =
      Pattern.compile(
          "(?i)\\.(?:jsonl?|csv|tsv|log|txt|md|py|sh|ya?ml|toml|gguf|env|out|png|html|xlsx|\\*)$"
              + "|://|^[~.]{0,2}/[\\w.-]++/|^(?:[a-z][\\w.-]{3,80}+/){2,12}+[a-z\\d.-]{1,80}+_");
  private static final Pattern DATE_OR_VERSION =
      Pattern.compile(
          "20\\d\\d([-/])\\d\\d?\\1\\d\\d?|\\d\\d?:\\d\\d(?::\\d\\d)?(?![\\d.])"
              + "|\\d++(?:\\.\\d++){2,9}+|#\\d++");

  private final WorklogText page;
  private final int end;
  private final Predicate<String> known;
  private final List<Token> atoms = new ArrayList<>();
  private int plainUntil;

  private Atoms(WorklogText page, int end, Predicate<String> known) {
    this.page = page;
    this.end = end;
    this.known = known;
  }

  /** Digits mixed with letters that are not {@code known} stay together as one name. */
  static List<Token> of(WorklogText page, Stretch span, Predicate<String> known) {
    Atoms cutter = new Atoms(page, span.end(), known);
    for (int at = span.start(); at < span.end(); ) {
      at = cutter.next(at);
    }
    return cutter.atoms;
  }

  private int next(int at) {
    char c = page.at(at);
    if (Character.isWhitespace(c) || "*`\"_\\".indexOf(c) >= 0) {
      return at + 1;
    }
    int opaque = at >= plainUntil ? opaque(at) : at;
    if (opaque > at) {
      return opaque;
    }
    if (isFlag(at)) {
      return add(Token.Type.FLAG, at, skip(at, "-_."), false);
    }
    if (isLetter(c) || isDigit(c)) {
      return compound(at);
    }
    return add(Character.isLetter(c) ? Token.Type.WORD : Token.Type.MARK, at, at + 1, false);
  }

  /** Takes a path, a date, a time of day or a version whole. */
  private int opaque(int at) {
    int stop = skip(page.at(at) == '#' ? at + 1 : at, "-_./:~");
    if (stop - at < 2) {
      return at;
    }
    String text = page.plain(new Stretch(at, stop));
    if (text.indexOf('.') + text.indexOf('/') > -2 && FILE.matcher(text).find() && !isFlag(at)) {
      return add(Token.Type.FILE, at, stop, false);
    }
    if (!isLetter(text.charAt(0))) {
      Matcher shape = DATE_OR_VERSION.matcher(text);
      if (shape.lookingAt()) {
        return add(Token.Type.NAME, at, at + shape.end(), false);
      }
    }
    plainUntil = stop;
    return at;
  }

  private boolean isFlag(int at) {
    char before = page.at(at - 1);
    return page.at(at) == '-'
        && (Character.isWhitespace(before)
            || "`(\"'".indexOf(before) >= 0
            || page.at(at + 1) == '-')
        && !isLetter(before)
        && isLetter(page.at(page.at(at + 1) == '-' ? at + 2 : at + 1));
  }

  /** The end of the letters, digits and inner marks that begin here. */
  private int skip(int from, String marks) {
    int stop = from;
    for (int at = from; at < end; at++) {
      char c = page.at(at);
      if (isLetter(c) || isDigit(c)) {
        stop = at + 1;
      } else if (marks.indexOf(c) < 0) {
        break;
      }
    }
    return stop;
  }

  private int compound(int from) {
    int first = atoms.size();
    boolean digits = false;
    boolean strange = false;
    int at = from;
    while (true) {
      boolean number = isDigit(page.at(at));
      int stop = number ? numberEnd(at) : wordEnd(at);
      at = add(number ? Token.Type.NUMBER : Token.Type.WORD, at, stop, at > from);
      Token atom = atoms.get(atoms.size() - 1);
      digits |= number;
      strange |= number ? atom.text().length() > LONGEST_NUMBER : !known.test(atom.text());
      // The V of "SpecV2" marks a version.
      strange |= atom.joined() && atom.text().equals("v") && isDigit(page.at(at));
      char mark = page.at(at);
      char after = page.at(at + 1);
      boolean range = mark == '-' && isDigit(after) && isDigit(page.at(from)) && !strange;
      boolean joins = mark == '_' || (mark == '-' && !range) || (mark == '.' && strange && digits);
      if (at + 1 < end && joins && (isLetter(after) || isDigit(after))) {
        at++;
      } else if (at >= end || !(isLetter(mark) || isDigit(mark)) || endsLostCell(atom, from)) {
        break;
      }
    }
    if (digits && strange) {
      atoms.subList(first, atoms.size()).clear();
      add(Token.Type.NAME, from, at, false);
    }
    return at;
  }

  /** Whether this is the "Serving" of {@code ServingTP2}, where a table has lost its borders. */
  private boolean endsLostCell(Token atom, int from) {
    return atom.start() == from
        && atom.type() == Token.Type.WORD
        && atom.text().length() > 4
        && Character.isUpperCase(page.at(atom.end()))
        && known.test(atom.text());
  }

  private int numberEnd(int from) {
    int at = digitsEnd(from);
    boolean grouped = at - from <= 3 && page.at(from) != '0' && !isLetter(page.at(from - 1));
    while (grouped && digitsEnd(at + 1) == at + 4 && groups(from, at)) {
      at += 4;
    }
    return page.at(at) == '.' && digitsEnd(at + 1) > at + 1 ? digitsEnd(at + 1) : at;
  }

  /**
   * A comma groups thousands, as does a thin blank, and any blank in a hedged number or a count of
   * tokens.
   */
  private boolean groups(int from, int mark) {
    return page.at(mark) == ','
        ? !page.isWide(mark)
        : page.at(mark) == ' '
            && ("\u2009\u202f".contains(page.written(new Stretch(mark, mark + 1)))
                || (mark - from == 3
                    && page.plain(new Stretch(mark + 4, Math.min(end, mark + 11)))
                        .equals(" tokens"))
                || ("~≈".indexOf(page.at(from - 1)) >= 0 && !isDigit(page.at(from - 2))));
  }

  private int digitsEnd(int from) {
    int at = from;
    while (at < end && isDigit(page.at(at))) {
      at++;
    }
    return at;
  }

  /**
   * A word that the lexicon lacks ends where a capital follows small letters; "vLLM" stays whole.
   */
  private int wordEnd(int from) {
    int at = from;
    int hump = 0;
    while (at < end && (isLetter(page.at(at)) || isApostrophe(at))) {
      boolean rises = Character.isLowerCase(page.at(at)) && Character.isUpperCase(page.at(at + 1));
      at++;
      hump = hump == 0 && rises && (at > from + 1 || isDigit(page.at(from - 1))) ? at : hump;
    }
    return hump == 0 || known.test(lower(from, at)) || !known.test(lower(from, hump)) ? at : hump;
  }

  private boolean isApostrophe(int at) {
    return page.at(at) == '\'' && isLetter(page.at(at + 1));
  }

  private int add(Token.Type type, int start, int stop, boolean joined) {
    String text =
        switch (type) {
          case NUMBER -> page.plain(new Stretch(start, stop)).replace(",", "").replace(" ", "");
          case WORD, MARK -> page.at(start) == '|' ? ";" : lower(start, stop);
          default -> page.plain(new Stretch(start, stop));
        };
    atoms.add(new Token(type, text, start, stop, joined, Map.of()));
    return stop;
  }

  private String lower(int start, int stop) {
    return page.plain(new Stretch(start, stop)).toLowerCase(Locale.ROOT);
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
