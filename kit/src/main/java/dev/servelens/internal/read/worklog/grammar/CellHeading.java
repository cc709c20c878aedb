package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a cell at the head of a column or row says about the cells that it heads.
 *
 * @param setting the setting whose values they are, or empty
 * @param labels the metric that they measure; several when they are packed
 * @param stated settings that hold for all of them, as in {@code pp512} and {@code c=4}
 * @param named whether it has words of its own, which may name a variant
 */
record CellHeading(
    String setting, List<Label> labels, Role role, Settings stated, boolean named, Cells cells) {
  /** Whose words the cells hold. */
  enum Cells {
    OWN,
    REMARKS,
    HEARSAY
  }

  private static final List<Sense> NAMING =
      List.of(Sense.SETTING, Sense.COLUMN, Sense.SWITCH, Sense.NAMED);

  static CellHeading of(Grammar grammar, Stretch cell) {
    List<Token> tokens = grammar.tokens(cell);
    Pieces in = grammar.fold(tokens);
    Role role = Role.RESULT;
    boolean named = false;
    Cells cells = Cells.OWN;
    for (int at = 0; at < in.size(); at++) {
      role =
          in.is(at, Sense.DIFFERENCE)
              ? Role.DELTA
              : in.is(at, Sense.GOAL) && role == Role.RESULT ? Role.TARGET : role;
      named |=
          in.unknownWords(at) > 0
              || in.is(at, Sense.QUOTED)
              || in.is(at, Sense.STATE)
              || in.is(at, Sense.MEASURED)
              || in.is(at, Sense.PREPOSITION)
              || in.get(at) instanceof Amount;
      if (in.value(at, Sense.THEME).equals("notes")) {
        cells = Cells.REMARKS;
      } else if (in.value(at, Sense.QUOTED).equals("source")) {
        cells = Cells.HEARSAY;
      }
    }
    Settings stated = new Ties(in, List.of()).overall().settings();
    String setting = stated.isEmpty() ? settingOf(new Pieces(tokens)) : "";
    return new CellHeading(setting, labels(in), role, stated, named, cells);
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
                && in.is(at - 1, Sense.OPEN);
        labels.add(gloss ? last : last.and(label));
        fresh = false;
      }
      fresh |= in.is(at, Sense.SLASH) && in.get(at + 1) instanceof Label;
    }
    return labels;
  }

  CellHeading measuring(List<Label> what) {
    return new CellHeading("", what, role, stated, named, cells);
  }

  boolean isSpeed(Label.Reach reach) {
    return labels.size() == 1
        && labels.get(0).reach() == reach
        && labels.get(0).metricIn(labels.get(0).unit()).equals(Optional.of(Metric.OUTPUT_TPS));
  }

  boolean isSetting() {
    return !setting.isEmpty();
  }

  boolean namesMetric() {
    return !isSetting() && labels.stream().anyMatch(label -> !label.metrics().isEmpty());
  }

  /** Whether a number under it is a figure or a setting, whatever else the table says. */
  boolean isDefinite() {
    return isSetting() || labels.stream().anyMatch(Label::names);
  }
}
