package dev.servelens.internal.vocabulary;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a phrase of {@link Spellings} can mean. One phrase may have several senses. */
public enum Sense {
  /** No meaning of its own: a Traditional character, then the Simplified one that it stands for. */
  TRADITIONAL,
  /** No meaning of its own: in any phrase the word stands for another. Value: that word. */
  SAME,
  /** Names a metric so plainly that a number without a unit may follow. Value: the candidates. */
  METRIC,
  /** Narrows the metric down, but needs a unit to settle it. Value: the candidates. */
  TOPIC,
  /** Names a quantity outside the vocabulary, whose number must not be taken for a metric's. */
  OTHER,
  /** Value: a {@link Dimension} and the factor to its canonical unit. */
  UNIT,
  /** K, M, 万. Value: the factor. */
  SCALE,
  /** Value: a stat, or {@code best} or {@code worst}, which depend on the metric. */
  STAT,
  /** Heads a column of units. */
  UNITS,
  /** How the metric after it is defined. Value: a figure's definition. */
  DEFINITION,
  PER_REQUEST,
  /** Of all requests together. Value: {@code total} where it may also mean input and output. */
  AGGREGATE,
  /** Leaves a column's meaning to its values. Value: one of the questions in {@link Meaning}. */
  QUESTION,
  /** Names a column that is no figure or setting. Value: a {@link Meaning.Kind}. */
  ROLE,
  /** Names something that a GPU reports and that is no metric. Value: a {@link GpuQuantity}. */
  GAUGE,
  /** The name of a GPU's reading settles its unit. Value: the unit. */
  IMPLIES,
  /** A setting's name before its value. Value: the setting. */
  SETTING,
  /** A setting's short name, joined to its value or with an equals sign. */
  PREFIX,
  /** A setting's name after its value. */
  SUFFIX,
  /** A setting's name only as a table's header. */
  COLUMN,
  /** A setting that is on or off. */
  SWITCH,
  /** A setting whose value is a name, as in {@code Model: X}. */
  NAMED,
  /** A whole setting in words. Value: {@code name=value}. */
  FIXED,
  /** Value: {@code true} or {@code false}. */
  STATE,
  /** May stand between a label and its number. */
  FILLER,
  /** A word that says nothing about what was tried, such as "results". */
  NOISE,
  /** May follow a number without being the thing counted. */
  PREPOSITION,
  /** Says at which length: at, @, 下. */
  PLACE,
  ABOUT,
  COLON,
  EQUALS,
  COMMA,
  /** Ends a clause more firmly than a comma. */
  BREAK,
  OPEN,
  CLOSE,
  SLASH,
  DASH,
  PLUS,
  PLUS_MINUS,
  AND,
  OF,
  IN,
  FROM,
  BETWEEN,
  TO,
  ARROW,
  VERSUS,
  /** A limit: under, at least, ≥. */
  BOUND,
  /** Makes the next figure a target. */
  GOAL,
  /** Makes every later figure of the clause a target: should, if, for example. */
  SUPPOSED,
  /** Ends the reach of a goal or a supposition. */
  MEASURED,
  /** Before a number, makes it a difference. Value: its sign, if it has one. */
  CHANGE_BY,
  /** After a number, makes it a difference. Value: its sign, if it has one. */
  COMPARATIVE,
  /** Heads a column of differences. */
  DIFFERENCE,
  /** The figure comes from another run or source. */
  QUOTED,
  NEGATION,
  /** Says that settings were in force, including for the figures above. */
  CURRENT,
  /** Says that the sentence tells how a run was set up. */
  USING,
  /** What a heading or lead-in announces. Value: a theme. */
  THEME,
  /** Value: a timeline outcome. */
  VERDICT,
  /** Something failed. Value: {@code start} when it was plainly a server's start. */
  FAILED,
  /** Value: a failure's kind. */
  CAUSE;

  private static final Map<String, List<Metric>> CANDIDATES = new ConcurrentHashMap<>();

  /** The setting that a phrase with these senses names, or empty. */
  public static String settingIn(Map<Sense, String> senses) {
    for (Sense naming : List.of(SETTING, COLUMN, SWITCH, NAMED)) {
      if (senses.containsKey(naming)) {
        return senses.get(naming);
      }
    }
    return "";
  }

  /** The metrics that a phrase with these senses could mean, the likeliest first. */
  public static List<Metric> metricsIn(Map<Sense, String> senses) {
    String names = senses.getOrDefault(METRIC, senses.get(TOPIC));
    return names == null ? List.of() : CANDIDATES.computeIfAbsent(names, Sense::metrics);
  }

  private static List<Metric> metrics(String names) {
    return Arrays.stream(names.split(" ")).map(name -> Metric.parse(name).orElseThrow()).toList();
  }
}
