package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Secrets;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A worklog's text twice over, character for character: as written, for quoting, and plain, for
 * parsing. The plain text has half-width punctuation, and blanks in place of links' targets, HTML
 * tags and struck-out words, so one offset gives the line and column in both.
 */
public final class WorklogText {
  private static final int LONGEST_QUOTE = 300;
  private static final Pattern HIDDEN =
      Pattern.compile(
          "(?<=])\\([^()\\s]{1,500}+\\)|~~[^~\\n]{1,300}+~~|\\e\\[[0-9;]{0,20}+m|&nbsp;|\\[\\^\\w{1,20}+]|\\\\(?=[~_*<>])"
              + "|(?i:</?(?:a|b|i|u|p|br|em|strong|span|div|font|img|sub|sup|code|center|details|summary)"
              + "(?: [^<>\\n]{0,300}+)?/?>)");
  private static final Pattern BULLET = Pattern.compile("(?m)^[ \\t]{0,40}+[•●▪◦·‣](?= )");
  private static final Pattern MARKUP =
      Pattern.compile("\\*\\*|`|(?<=])\\([^()\\s]{1,500}+\\)|(?<=\\n)[ >]++");
  private static final Pattern BLANKS = Pattern.compile("[\\s\\u200b]++");
  private static final String WIDE =
      "、‐‑−－–～〜“”‘’【】│┃║\u00a0\u3000\u2009\u202f\u200b\ufeff\ufe0f\r";
  private static final String NARROW = ",----–~~\"\"''[]|||        ";

  private final Origin first;
  private final String written;
  private final char[] plain;
  private final int[] lineStarts;

  public WorklogText(String file, String text) {
    this(new Origin(file, 1, 1), text);
  }

  /** A part of a file, such as a table's cell; a column of 0 means that it has none. */
  WorklogText(Origin first, String text) {
    this.first = first;
    this.written = text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text;
    this.plain = written.toCharArray();
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int i = 0; i < plain.length; i++) {
      plain[i] = narrow(plain[i]);
      if (plain[i] == '\n') {
        starts.add(i + 1);
      }
    }
    this.lineStarts = starts.build().toArray();
    HIDDEN.matcher(written).results().forEach(hit -> blank(new Stretch(hit.start(), hit.end())));
    BULLET.matcher(written).results().forEach(hit -> plain[hit.end() - 1] = '-');
    hideComments();
  }

  /** The half-width form of a character. */
  public static char narrow(char c) {
    if (c < 0x80 && c != '\r') {
      return c;
    }
    int at = WIDE.indexOf(c);
    return at >= 0 ? NARROW.charAt(at) : c >= '！' && c <= '～' ? (char) (c - '！' + '!') : c;
  }

  public int length() {
    return plain.length;
  }

  public int lines() {
    return lineStarts.length;
  }

  /** The plain character, or a blank outside the page. */
  public char at(int offset) {
    return offset >= 0 && offset < plain.length ? plain[offset] : ' ';
  }

  /** Whether a comma here is a Chinese one, which never groups digits. */
  public boolean isWide(int offset) {
    return written.charAt(offset) > 0xff;
  }

  public String plain(Stretch span) {
    return new String(plain, span.start(), span.length());
  }

  public String written(Stretch span) {
    return written.substring(span.start(), span.end());
  }

  /** The author's words on one line, without markup or credentials, shortened if long. */
  public String quote(Stretch span) {
    String bare = MARKUP.matcher(written(span)).replaceAll("");
    String text = Secrets.mask(BLANKS.matcher(bare).replaceAll(" ").strip());
    return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "…";
  }

  /** The 1-based line without its ending. */
  public Stretch line(int number) {
    int end = number < lineStarts.length ? lineStarts[number] - 1 : plain.length;
    return new Stretch(lineStarts[number - 1], end);
  }

  public Origin origin(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    int index = found >= 0 ? found : -found - 2;
    if (first.column() == 0) {
      return first;
    }
    return new Origin(
        first.file(), first.line() + index, offset - lineStarts[index] + first.column());
  }

  /** Where on the page something was read. */
  public int offset(Origin origin) {
    return lineStarts[origin.line() - 1] + origin.column() - 1;
  }

  public Stretch trim(int start, int end) {
    int from = start;
    int to = end;
    while (from < to && Character.isWhitespace(plain[from])) {
      from++;
    }
    while (to > from && Character.isWhitespace(plain[to - 1])) {
      to--;
    }
    return new Stretch(from, to);
  }

  /** Takes a stretch out of the plain text; its line breaks stay. */
  public void blank(Stretch span) {
    for (int i = span.start(); i < span.end(); i++) {
      plain[i] = plain[i] == '\n' ? '\n' : ' ';
    }
  }

  private void hideComments() {
    for (int open = written.indexOf("<!--"); open >= 0; ) {
      int close = written.indexOf("-->", open);
      if (close < 0) {
        return;
      }
      blank(new Stretch(open, close + "-->".length()));
      open = written.indexOf("<!--", close);
    }
  }
}
