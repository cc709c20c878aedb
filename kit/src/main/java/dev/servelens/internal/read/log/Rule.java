package dev.servelens.internal.read.log;

import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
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

  /** A count, with or without thousands commas. */
  private static final String COUNT = "\\d[\\d,]{0,18}+";

  private static final String DECIMAL = "-?\\d{1,15}+(?:\\.\\d{1,20}+)?";
  private static final double[] NO_VALUES = {};

  private final String name;
  private final @Nullable String engine;
  private final String[] literals;
  private String sample = "";
  private String regex = "";
  private @Nullable Parser parser;
  private Role role = Role.LOADING;
  private boolean continued;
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

  /**
   * The pattern, in which {@code %count} and {@code %decimal} stand for numbers. It is compiled
   * when a line first needs it.
   */
  Rule matching(String regex) {
    this.regex = regex.replace("%count", COUNT).replace("%decimal", DECIMAL);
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

  /** Its fields may stand on the lines that follow; see {@link Continuations}. */
  Rule continued() {
    continued = true;
    return this;
  }

  boolean isContinued() {
    return continued;
  }

  /** Opens a new start whenever the line cannot belong to the current one. */
  Rule opening(BiPredicate<Hit, StartDraft> opens) {
    this.opens = opens;
    return as(Role.OPENING);
  }

  /** Adds to what the line does to its start. */
  Rule then(BiConsumer<Hit, StartDraft> next) {
    action = action.andThen(next);
    return this;
  }

  /** A group of the pattern is a setting's value. */
  Rule sets(String setting, String group) {
    return then((hit, start) -> start.readings.set(setting, hit.group(group), hit));
  }

  /** As {@link #sets}, where the first statement is the one that holds. */
  Rule setsOnce(String setting, String group) {
    return then((hit, start) -> start.readings.setOnce(setting, hit.group(group), hit));
  }

  /** As {@link #sets}, for the model that llama.cpp is loading. */
  Rule setsOfModel(String setting, String group) {
    return then((hit, start) -> start.llama.load().set(setting, hit.group(group), hit));
  }

  /** A group of the pattern is a figure, of which a start keeps the greatest. */
  Rule keepsGreatest(Metric metric, String group) {
    return then((hit, start) -> start.readings.putGreatest(hit.figure(metric, group)));
  }

  /** The line as this rule reads it, or null. */
  @Nullable Hit read(String printed) {
    String line = Engines.LLAMA_CPP.equals(engine) ? Fields.withDecimalPoints(printed) : printed;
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
