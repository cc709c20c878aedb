package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a cell at the head of a column or row says about the cells that it heads.
 *
 * @param setting the setting whose values they are, or empty
 * @param labels the metric that they measure; several when they are packed
 * @param stated settings that hold for all of them, as in {@code pp512} and {@code c=4}
 * @param name its other words, which may name a variant
 */
public record CellHeading(
    String setting, List<Label> labels, Role role, Settings stated, String name, Cells cells) {
  public static final CellHeading NONE = measuring(List.of());

  /** Whose words the cells hold. */
  public enum Cells {
    OWN,
    UNITS,
    REMARKS,
    HEARSAY
  }

  private static final Set<Sense> TELLING_APART =
      EnumSet.of(Sense.QUOTED, Sense.STATE, Sense.MEASURED, Sense.PREPOSITION, Sense.NEGATION);
  private static final List<Sense> NAMING =
      List.of(Sense.SETTING, Sense.COLUMN, Sense.SWITCH, Sense.NAMED);

  public static CellHeading of(Grammar around, String text, Origin origin) {
    Grammar grammar = around.of(text, origin);
    List<Token> tokens = grammar.tokens(new Stretch(0, text.length()));
    Pieces in = grammar.fold(tokens);
    Role role = Role.RESULT;
    List<String> words = new ArrayList<>();
    Cells cells = in.size() == 1 && in.is(0, Sense.UNITS) ? Cells.UNITS : Cells.OWN;
    for (int at = 0; at < in.size(); at++) {
      role =
          in.is(at, Sense.DIFFERENCE)
              ? Role.DELTA
              : in.is(at, Sense.GOAL) && role == Role.RESULT ? Role.TARGET : role;
      if (in.unknownWords(at) > 0 || (in.isAny(at, TELLING_APART) && !in.is(at, Sense.PLACE))) {
        words.add(text.substring(in.token(at).start(), in.token(at).end()));
      } else if (in.get(at) instanceof Amount amount) {
        words.add(Values.text(amount.low().value()));
      }
      if (in.value(at, Sense.THEME).equals("notes") && in.size() == 1) {
        cells = Cells.REMARKS;
      } else if (in.value(at, Sense.QUOTED).equals("source")) {
        cells = Cells.HEARSAY;
      }
    }
    Settings stated = new Ties(in, List.of()).overall().settings();
    String setting = stated.isEmpty() ? settingOf(new Pieces(tokens)) : "";
    return new CellHeading(setting, labels(in), role, stated, String.join(" ", words), cells);
  }

  /** The head of a column whose metric is settled. */
  public static CellHeading of(Meaning meaning) {
    Metric metric = meaning.metric();
    double factor = WrittenUnit.factor(metric, meaning.unit());
    WrittenUnit unit =
        Arrays.stream(Dimension.values())
            .filter(each -> each.suits(metric) && !meaning.unit().isEmpty())
            .map(each -> new WrittenUnit(each, factor / new WrittenUnit(each, 1).factorFor(metric)))
            .findFirst()
            .orElse(null);
    return measuring(
        List.of(
            new Label(
                List.of(metric),
                true,
                false,
                meaning.stat().equals(Stat.VALUE) ? null : meaning.stat(),
                Label.Reach.UNSAID,
                unit)));
  }

  /** The one metric that the text above a table plainly names. */
  public static Optional<CellHeading> of(Frame caption) {
    return Optional.of(measuring(caption.labels))
        .filter(said -> said.labels.size() == 1 && said.isFirm());
  }

  /** The one number or switch that a cell such as "64 (default)" gives a setting; null if none. */
  public static @Nullable Object valueOf(Grammar grammar, String cell, String setting) {
    Pieces in = pieces(grammar, cell);
    int at = 0;
    while (at < in.size()
        && !in.is(at, Token.Type.NUMBER)
        && !in.is(at, Sense.STATE)
        && !in.is(at, Sense.NEGATION)) {
      at++;
    }
    // The number in "Tuned (6 experts)" belongs to a variant's name.
    if (in.is(at - 1, Sense.OPEN)
        && at > 1
        && in.unknownWords(at + 1) + in.unknownWords(at + 2) > 0) {
      return null;
    }
    if (!in.is(at, Token.Type.NUMBER)) {
      return (SettingValues.isSwitch(setting) && at < in.size())
          ? in.value(at, Sense.STATE).equals("true")
          : null;
    }
    double number = Double.parseDouble(in.token(at).text());
    int next = in.is(at + 1, Sense.SCALE) ? at + 2 : at + 1;
    number =
        next > at + 1
            ? SettingValues.scaled(number, Double.parseDouble(in.value(at + 1, Sense.SCALE)))
            : number;
    number = in.isUnit(next, Dimension.PERCENT) ? number / 100 : number;
    if (in.isUnit(next, Dimension.FOREIGN) && in.touches(next) && !in.token(next).isChinese()) {
      return null;
    }
    boolean several = in.is(next + 1, Token.Type.NUMBER) && !in.is(next, Sense.OPEN);
    return several || in.is(at - 1, Sense.BOUND) || !SettingValues.isPlausible(setting, number)
        ? null
        : number;
  }

  private static Pieces pieces(Grammar grammar, String cell) {
    return new Pieces(grammar.of(cell, Origin.NONE).tokens(new Stretch(0, cell.length())));
  }

  /** A setting's name, with nothing beside it but a unit of tokens or a gloss in brackets. */
  private static String settingOf(Pieces in) {
    String setting = "";
    for (int at = 0; at < in.size() && !(in.is(at, Sense.OPEN) && !setting.isEmpty()); at++) {
      String name = in.is(at, Token.Type.FLAG) ? flag(in.token(at).text()) : "";
      for (Sense sense : NAMING) {
        name = name.isEmpty() ? in.value(at, sense) : name;
      }
      boolean idle =
          in.is(at, Token.Type.MARK)
              || in.is(at, Sense.NOISE)
              || in.is(at, Sense.OF)
              || in.isUnit(at, Dimension.TOKENS)
              || in.isUnit(at, Dimension.REQUESTS);
      if ((name.isEmpty() && !idle && in.unknownWords(at) == 0)
          || (in.unknownWords(at - 1) > 0 && in.token(at).joined())) {
        return "";
      }
      setting =
          setting.isEmpty()
              ? name
              : in.is(at - 1, Sense.SLASH) && !name.isEmpty() ? setting + "/" + name : setting;
    }
    boolean speed =
        IntStream.range(0, in.size())
            .anyMatch(
                at ->
                    in.isUnit(at, Dimension.SPEED)
                        || in.isUnit(at, Dimension.TIME)
                        || in.isUnit(at, Dimension.PERCENT));
    return speed ? "" : setting;
  }

  private static String flag(String flag) {
    return Vocabulary.flag(flag).orElse(Setting.arg(flag));
  }

  private static List<Label> labels(Pieces in) {
    List<Label> labels = new ArrayList<>();
    boolean fresh = true;
    for (int at = 0; at < in.size(); at++) {
      if (in.get(at) instanceof Label label) {
        Label last = fresh ? Label.NONE : labels.remove(labels.size() - 1);
        // Words in brackets gloss a name; they do not overrule it.
        boolean gloss =
            last.firm()
                && last.names()
                && label.unit() == null
                && (last.excludes(label) || label.foreign())
                && (in.is(at - 1, Sense.OPEN) || (!label.firm() && !label.foreign()));
        labels.add(gloss ? last : last.and(label));
        fresh = false;
      }
      fresh |= in.is(at, Sense.SLASH) && in.get(at + 1) instanceof Label;
    }
    // Only a speed is that of one request's decode, or of all together.
    labels.replaceAll(
        label ->
            label.reach() != Label.Reach.UNSAID
                    && label.metrics().equals(List.of(Metric.OUTPUT_TPS, Metric.USER_OUTPUT_TPS))
                    && label.unit() == null
                ? label.asFirm()
                : label);
    return labels;
  }

  private static CellHeading measuring(List<Label> labels) {
    return new CellHeading("", labels, Role.RESULT, Settings.EMPTY, "", Cells.OWN);
  }

  /** "GPU util" and "Output" head a setting or a metric, as their cells show. */
  public boolean sets(Grammar grammar, List<String> sample) {
    return labels.isEmpty()
        || Setting.isTextual(setting)
        || setting.contains("/")
        || sample.stream()
            .allMatch(
                cell -> {
                  Pieces in = pieces(grammar, cell);
                  return (!in.is(0, Token.Type.NUMBER) || valueOf(grammar, cell, setting) != null)
                      && IntStream.range(0, in.size())
                          .noneMatch(
                              at ->
                                  in.isUnit(at, Dimension.PERCENT)
                                      || in.isUnit(at, Dimension.SPEED));
                });
  }

  /** This head, taken for a metric's and not a setting's. */
  public CellHeading measuring() {
    return with(labels);
  }

  /**
   * This head of a variant, with the metric and the settings of another. Unless it states a setting
   * or a stat, its words are the variant's name, whatever they mean elsewhere.
   */
  public CellHeading under(CellHeading metric, String words) {
    return new CellHeading(
        "",
        List.of(metric.label().qualifiedBy(label())),
        role,
        metric.stated.with(stated),
        stated.isEmpty() && label().stat() == null ? words : name,
        cells);
  }

  public CellHeading named(String words) {
    return new CellHeading(setting, labels, role, stated, words, cells);
  }

  /** This head, which is only a value of a setting. */
  public CellHeading stating(Settings value) {
    return new CellHeading("", labels, role, value, "", cells);
  }

  /** Beside a column of aggregate speed, the decode speed is one request's. */
  public CellHeading ofOneRequest() {
    return isSpeed(Label.Reach.UNSAID) && label().metrics().size() == 2
        ? with(List.of(label().perRequest()))
        : this;
  }

  /**
   * What a row's first cells say, with one more of them. Only a cell that was written as a column's
   * head keeps its role beside other words: the row "budget-8192" is no target.
   */
  public CellHeading and(CellHeading cell, boolean wasHead) {
    boolean plain = wasHead || cell.name.isEmpty();
    boolean supposed =
        cell.role == Role.TARGET
            && cell.stated.isEmpty()
            && cell.name.chars().noneMatch(Character::isDigit);
    boolean narrows =
        cell.labels.size() == 1
            && (cell.name.chars().noneMatch(Character::isLetter) || cell.label().firm())
            && !cell.label().foreign();
    return new CellHeading(
        "",
        narrows ? List.of(label().and(cell.label())) : labels,
        cell.role != Role.RESULT && (plain || supposed) ? cell.role : role,
        stated.with(cell.stated),
        "",
        wasHead ? cell.cells : cells);
  }

  public CellHeading as(Role other) {
    return new CellHeading(setting, labels, other, stated, name, cells);
  }

  /** This head without its metric. */
  public CellHeading roleOnly() {
    return with(List.of());
  }

  /**
   * The frame of a cell under this head, narrowed by its row's.
   *
   * @param left the row's figures so far, of which a difference is taken
   * @param least the number of the column that best shows its unit
   */
  public Frame frame(CellHeading row, Frame caption, List<Claim> left, double least) {
    List<Metric> all = left.stream().map(claim -> claim.figure().metric()).distinct().toList();
    List<Metric> before =
        all.size() > 1 && name.isEmpty()
            ? all.stream().filter(Differences::isOfPace).toList()
            : all;
    List<Label> framed =
        labels.stream()
            .filter(label -> !isSetting() || !label.firm())
            .map(
                label ->
                    label.excludes(row.label())
                        ? label
                        : inCaption(label.and(row.label()), caption))
            .toList();
    if (labels.stream().noneMatch(Label::names)
        && (role == Role.DELTA || (role == Role.TARGET && name.isEmpty() && labels.isEmpty()))
        && before.size() == 1) {
      framed = List.of(Label.of(before.get(0), null));
    }
    return new Frame(
        framed.isEmpty() ? row.labels : framed,
        role != Role.RESULT ? role : row.role != Role.RESULT ? row.role : caption.role,
        true,
        least);
  }

  /** "Prefill" heads a speed when the caption gives tok/s. */
  private static Label inCaption(Label label, Frame caption) {
    WrittenUnit unit = caption.labels.size() == 1 ? caption.labels.get(0).unit() : null;
    return label.unit() == null && unit != null && label.metricIn(unit).isPresent()
        ? label.inUnit(unit)
        : label;
  }

  /** The stat that it names, if any. */
  public Optional<Stat> stat(Metric metric) {
    return Optional.of(label().statOf(metric)).filter(stat -> !stat.equals(Stat.VALUE));
  }

  /** Whether the figures under both would be of one metric and stat. */
  public boolean measuresAs(CellHeading other) {
    return !labels.isEmpty() && measures().equals(other.measures());
  }

  /** Whether it says which of the other's possible metrics is meant. */
  public boolean narrows(CellHeading other) {
    return namesMetric() && !label().excludes(other.label());
  }

  public boolean isAggregateSpeed() {
    return isSpeed(Label.Reach.AGGREGATE);
  }

  public boolean isPerRequest() {
    return label().reach() == Label.Reach.PER_REQUEST;
  }

  public boolean isSetting() {
    return !setting.isEmpty();
  }

  public boolean namesMetric() {
    return !isSetting() && labels.stream().anyMatch(label -> !label.metrics().isEmpty());
  }

  /** Whether a number under it needs no unit of its own to be read. */
  public boolean isFirm() {
    return labels.stream()
        .anyMatch(label -> !label.foreign() && (label.firm() || label.unit() != null));
  }

  /** Whether only a language model's benchmark would have such a column. */
  public boolean isTelling() {
    return labels.stream()
        .anyMatch(
            label ->
                !label.metrics().isEmpty()
                    && !label.foreign()
                    && Meaning.IGNORED.as(label.metrics().get(0)).isTelling());
  }

  /** Whether a number under it is a figure or a setting, whatever else the table says. */
  public boolean isDefinite() {
    return isSetting() || labels.stream().anyMatch(Label::names);
  }

  private List<List<Object>> measures() {
    return labels.stream()
        .map(
            label ->
                label
                    .asFirm()
                    .metricIn(label.unit())
                    .map(metric -> List.<Object>of(metric, stat(label, metric), label.reach()))
                    .orElse(List.of(label)))
        .toList();
  }

  private static Stat stat(Label label, Metric metric) {
    return label.statOf(metric).isPlain() ? Stat.VALUE : label.statOf(metric);
  }

  private boolean isSpeed(Label.Reach reach) {
    return labels.size() == 1
        && label().reach() == reach
        && label().asFirm().metricIn(label().unit()).equals(Optional.of(Metric.OUTPUT_TPS));
  }

  private Label label() {
    return labels.isEmpty() ? Label.NONE : labels.get(0);
  }

  private CellHeading with(List<Label> others) {
    return new CellHeading("", others, role, stated, name, cells);
  }
}
