package dev.servelens.internal.read.log;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One kind of log line: the literals by which others are rejected unread, the pattern that reads
 * it, a sample, and what it does to a start. Recognising a line needs no state.
 */
final class Rule {
  /** Which start a line belongs to. */
  enum Role {
    /** It may open a start. */
    OPENING,
    /** As {@link #OPENING}, and nothing of worth is printed before it. */
    LEADING,
    /** It may be printed before the line that opens its start. */
    EARLY,
    /** It is printed while a start loads. */
    LOADING,
    /** It belongs to the start in progress, at any time. */
    ANYTIME,
    /** It tells of a launch whose command line was refused. */
    REFUSAL,
    /** It tells that a port was taken, from the start that is loading or from a new launch. */
    COLLISION,
    /** It shows that a benchmark tool printed into the same file. */
    CONSOLE,
    /** It looks relevant, yet no other rule read it. */
    UNREAD
  }

  /** Takes the numbers of a frequent line; null when the line is not whole. */
  @FunctionalInterface
  interface Parser {
    double @Nullable [] parse(String line);
  }

  private static final double[] NO_VALUES = {};

  private final String name;
  private final @Nullable String engine;
  private final String[] literals;
  private String sample = "";
  private String regex = "";
  private @Nullable Parser parser;
  private Role role = Role.LOADING;
  private BiPredicate<Hit, StartDraft> opens = (hit, current) -> false;
  private BiConsumer<Hit, StartDraft> action = (hit, start) -> {};
  private volatile @Nullable Pattern pattern;

  private Rule(String name, @Nullable String engine, String[] literals) {
    this.name = name;
    this.engine = engine;
    this.literals = literals;
  }

  /** A rule for one engine's lines that hold any of the literals. */
  static Rule of(String engine, String name, String... literals) {
    return new Rule(engine + "." + name, engine, literals);
  }

  /** A rule for lines that any engine may print, at any time. */
  static Rule common(String name, String... literals) {
    return new Rule(name, null, literals).as(Role.ANYTIME);
  }

  /** The pattern is compiled when a line first needs it. */
  Rule matching(String regex) {
    this.regex = regex;
    return this;
  }

  Rule parsing(Parser parser) {
    this.parser = parser;
    return as(Role.ANYTIME);
  }

  Rule sample(String line) {
    this.sample = line;
    return this;
  }

  Rule as(Role role) {
    this.role = role;
    return this;
  }

  /** Opens a new start whenever the line cannot belong to the current one. */
  Rule opening(BiPredicate<Hit, StartDraft> opens) {
    this.opens = opens;
    return as(Role.OPENING);
  }

  Rule then(BiConsumer<Hit, StartDraft> action) {
    this.action = action;
    return this;
  }

  /** The line as this rule reads it, or null. */
  @Nullable Hit read(String line) {
    int at = position(line);
    if (at < 0) {
      return null;
    }
    double[] values = parser == null ? NO_VALUES : parser.parse(line);
    Matcher matcher = regex.isEmpty() ? null : pattern().matcher(line);
    if (values == null || (matcher != null && !matcher.find())) {
      return null;
    }
    return new Hit(this, line, at, matcher, values);
  }

  private int position(String line) {
    for (String literal : literals) {
      int at = line.indexOf(literal);
      if (at >= 0) {
        return at;
      }
    }
    return -1;
  }

  private Pattern pattern() {
    Pattern known = pattern;
    if (known == null) {
      known = Pattern.compile(regex);
      pattern = known;
    }
    return known;
  }

  String name() {
    return name;
  }

  @Nullable String engine() {
    return engine;
  }

  List<String> literals() {
    return List.of(literals);
  }

  String sampleLine() {
    return sample;
  }

  Role role() {
    return role;
  }

  boolean opens(Hit hit, StartDraft current) {
    return opens.test(hit, current);
  }

  void apply(Hit hit, StartDraft start) {
    action.accept(hit, start);
  }
}
