package dev.servelens.internal.read.launch;

import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses what Python prints for arguments: {@code Namespace(a=1)}, {@code ServerArgs(...)}, a dict,
 * JSON, or bare {@code a=1, b='x'} pairs parted by commas or spaces.
 *
 * <p>A value is a {@link String}, {@link Long}, {@link Double}, {@link Boolean}, {@link List} or
 * {@link Map}. An enum constant is its name and an object with fields is a map. {@code None},
 * functions and objects known only by their address are left out, as is a value that the text cuts
 * off.
 */
public final class PythonLiterals {
  private static final int DEEPEST = 64;
  private static final char END = '\0';
  private static final Pattern ENUM = Pattern.compile("<\\w++\\.(?<name>\\w++):");

  private final String text;
  private int at;
  private boolean cutOff;

  private PythonLiterals(String text) {
    this.text = text;
  }

  /** The named values of a dump that opens the text, in order; what follows the dump is ignored. */
  public static Map<String, Object> parse(String text) {
    PythonLiterals parser = new PythonLiterals(text);
    parser.skipSeparators();
    int afterName = parser.endOfName(parser.at);
    if (parser.charAt(afterName) == '(' || parser.peek() == '{') {
      parser.at = afterName + 1;
      return parser.pairs(1);
    }
    return parser.pairs(0);
  }

  /** A parsed value in one spelling, with a map's keys sorted: {@code [1,2]} or {@code {a=1}}. */
  public static String text(Object value) {
    List<String> parts = new ArrayList<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> parts.add(key + "=" + text(item)));
      Collections.sort(parts);
      return "{" + String.join(",", parts) + "}";
    }
    if (value instanceof List<?> items) {
      items.forEach(item -> parts.add(text(item)));
      return "[" + String.join(",", parts) + "]";
    }
    return Values.text(value);
  }

  private Map<String, Object> pairs(int depth) {
    Map<String, Object> pairs = new LinkedHashMap<>();
    while (hasItem(depth)) {
      String key = key();
      Object value = value(depth);
      if (key != null && value != null && (!cutOff || value instanceof Map)) {
        pairs.put(key, value);
      }
    }
    return pairs;
  }

  private List<Object> items(int depth) {
    List<Object> items = new ArrayList<>();
    while (hasItem(depth)) {
      Object value = value(depth);
      if (value != null) {
        items.add(value);
      }
    }
    return items;
  }

  /** Moves to the next item, or past the closing bracket when there is none. */
  private boolean hasItem(int depth) {
    skipSeparators();
    if (at >= text.length() || depth > DEEPEST) {
      at = text.length();
      cutOff |= depth > 0;
      return false;
    }
    if (isClosing(peek())) {
      at++;
      return false;
    }
    return true;
  }

  /** Consumes {@code name=} or {@code 'name':}; null, and nothing consumed, for anything else. */
  private @Nullable String key() {
    int from = at;
    String key;
    if (isQuote(peek())) {
      key = quoted();
    } else {
      at = endOfName(at);
      key = text.substring(from, at);
    }
    skipSpaces();
    if (!key.isEmpty() && (peek() == '=' || peek() == ':')) {
      at++;
      return key;
    }
    at = from;
    return null;
  }

  private @Nullable Object value(int depth) {
    skipSpaces();
    char first = peek();
    if (isQuote(first)) {
      return quoted();
    }
    if (first == '<') {
      return described();
    }
    if (first == '[' || first == '(' || (first == '{' && !opensPairs())) {
      at++;
      return items(depth + 1);
    }
    int afterName = endOfName(at);
    if (first == '{' || charAt(afterName) == '(') {
      at = afterName + 1;
      return opensArgument() ? only(items(depth + 1)) : pairs(depth + 1);
    }
    return bare(depth);
  }

  /** Tells a dict from a set. */
  private boolean opensPairs() {
    int from = at++;
    skipSpaces();
    boolean pairs = peek() == '}' || key() != null;
    at = from;
    return pairs;
  }

  /** Whether a call has a positional argument, as {@code PosixPath('/m')} has. */
  private boolean opensArgument() {
    int from = at;
    skipSpaces();
    boolean positional = !isClosing(peek()) && key() == null;
    at = from;
    return positional;
  }

  private static Object only(List<Object> items) {
    return items.size() == 1 ? items.get(0) : items;
  }

  private String quoted() {
    char quote = text.charAt(at++);
    StringBuilder value = new StringBuilder();
    while (at < text.length() && peek() != quote) {
      char next = text.charAt(at++);
      if (next == '\\' && (peek() == '\\' || isQuote(peek()))) {
        next = text.charAt(at++);
      }
      value.append(next);
    }
    cutOff |= at >= text.length();
    at++;
    return value.toString();
  }

  /** Something in angle brackets, of which only an enum constant has a value. */
  private @Nullable String described() {
    Matcher constant = ENUM.matcher(text).region(at, text.length());
    int open = 0;
    do {
      char next = text.charAt(at++);
      open += next == '<' ? 1 : next == '>' ? -1 : 0;
    } while (open > 0 && at < text.length());
    cutOff |= open > 0;
    return constant.lookingAt() ? constant.group("name") : null;
  }

  private @Nullable Object bare(int depth) {
    int from = at;
    while (at < text.length() && peek() != ',' && !isClosing(peek()) && !startsNextPair()) {
      at++;
    }
    cutOff |= at >= text.length() && depth > 0;
    return Values.normalise(text.substring(from, Math.min(at, text.length())));
  }

  private boolean startsNextPair() {
    return peek() == ' ' && endOfName(at + 1) > at + 1 && charAt(endOfName(at + 1)) == '=';
  }

  private int endOfName(int from) {
    int end = from;
    while (Character.isLetterOrDigit(charAt(end)) || charAt(end) == '_' || charAt(end) == '.') {
      end++;
    }
    return end;
  }

  private void skipSeparators() {
    while (peek() == ',' || Character.isWhitespace(peek())) {
      at++;
    }
  }

  private void skipSpaces() {
    while (Character.isWhitespace(peek())) {
      at++;
    }
  }

  private char peek() {
    return charAt(at);
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : END;
  }

  private static boolean isQuote(char c) {
    return c == '\'' || c == '"';
  }

  private static boolean isClosing(char c) {
    return c == ')' || c == ']' || c == '}';
  }
}
