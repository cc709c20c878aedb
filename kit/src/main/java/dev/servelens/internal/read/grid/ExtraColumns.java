package dev.servelens.internal.read.grid;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Settles whether a column outside the vocabulary was set, was measured or names the rows. */
final class ExtraColumns {
  static final int LONGEST_NAME = 2 * ExtraFields.LONGEST_VALUE;

  private static final Pattern CHANGE = Pattern.compile("[-+−]\\d[\\d.,]*+ ?%|\\d++\\.\\d++ ?[x×]");

  private ExtraColumns() {}

  /** People put what they set to the left of what they measured. */
  static void settle(GridColumn column, Sheet sheet, boolean beforeFigures) {
    Meaning meaning = column.meaning();
    List<String> texts = column.texts();
    boolean repeated = sheet.size() == 1 || new HashSet<>(texts).size() < texts.size();
    if (beforeFigures && namesRows(column, sheet, repeated)) {
      column.take(Meaning.of(Meaning.Kind.LABEL, "label"));
    } else if (texts.isEmpty() || meaning.name().isEmpty()) {
      column.take(Meaning.IGNORED);
    } else if (Secrets.isSecretName(meaning.name())
        || meaning.name().endsWith("hash")
        || Setting.partOf(Setting.arg(meaning.name())) == Setting.Part.TRIVIA) {
      column.take(Meaning.IGNORED);
    } else if (ExtraFields.isOutcome(meaning.name()) && isYesOrNo(column)) {
      column.setAside();
    } else if (column.isNumeric()) {
      boolean typed =
          IntStream.range(0, sheet.size())
              .mapToObj(column::value)
              .filter(Json::isNumber)
              .allMatch(ExtraFields::isTyped);
      boolean placed =
          (beforeFigures || isCrossed(column, sheet)) && !ExtraFields.isOutcome(meaning.name());
      // "Prefix tokens" of 512 and 4096 were asked for, and those of 531 were counted.
      boolean asked =
          !ExtraFields.looksMeasured(meaning)
              || (meaning.name().matches("(?!total|actual|n_|num_|.*sample).+_(?:tokens|count)")
                  && column.numbers().allMatch(ExtraFields::isRound));
      if (typed && ((placed && asked) || (repeated && ExtraFields.looksChosen(meaning.name())))) {
        column.take(Meaning.of(Meaning.Kind.SETTING, Setting.arg(meaning.name())));
      } else {
        column.setAside();
      }
    } else if (ExtraFields.isPrivate(meaning.name())
        || texts.stream().filter(CHANGE.asMatchPredicate()).count() * 2 > texts.size()
        || texts.stream().anyMatch(ExtraFields::isIdle)) {
      column.take(Meaning.IGNORED);
    } else {
      words(column, sheet, beforeFigures, repeated);
    }
  }

  private static boolean isYesOrNo(GridColumn column) {
    return column.levels() == 2
        && column.texts().stream().allMatch(text -> Vocabulary.state(text) instanceof Boolean);
  }

  /** A script also adds what was set to a finished result; a person's words there are remarks. */
  private static void words(
      GridColumn column, Sheet sheet, boolean beforeFigures, boolean repeated) {
    String name = column.meaning().name();
    List<String> texts = column.texts();
    // The backend of a client that names its tokenizer is a protocol.
    boolean client =
        sheet.columns().stream().anyMatch(other -> other.header().equals("tokenizer_id"));
    String setting = client ? Setting.arg(name) : ExtraFields.settingOf(name, texts);
    boolean constant = new HashSet<>(texts).size() == 1;
    boolean added =
        column.header().matches("[a-z][\\w.]*+")
            && !ExtraFields.isOutcome(name)
            && !texts.get(0).matches("[-+~]?[\\d.,]+ ?(?:%|x|m?s)")
            && (!(Values.normalise(texts.get(0)) instanceof Boolean)
                || ExtraFields.looksChosen(name))
            && (constant || isCrossed(column, sheet));
    if (Setting.isCanonical(setting) || (beforeFigures && repeated) || added) {
      column.take(Meaning.of(Meaning.Kind.SETTING, setting));
    } else {
      column.take(
          beforeFigures
                  || (repeated
                      && !constant
                      && !ExtraFields.isOutcome(name)
                      && column.numbers().findAny().isEmpty())
              ? Meaning.of(Meaning.Kind.LABEL, "")
              : Meaning.IGNORED);
    }
  }

  /**
   * Whether each of a column's values comes equally often with the same known settings, as only a
   * plan makes them.
   */
  private static boolean isCrossed(GridColumn column, Sheet sheet) {
    List<GridColumn> set =
        sheet.columns().stream()
            .filter(other -> other.named().kind() == Meaning.Kind.SETTING)
            .toList();
    Map<String, Map<List<String>, Integer>> beside = new HashMap<>();
    for (int row = 0; row < sheet.size(); row++) {
      int at = row;
      beside
          .computeIfAbsent(column.value(row).text(), first -> new HashMap<>())
          .merge(set.stream().map(other -> other.value(at).text()).toList(), 1, Integer::sum);
    }
    return beside.size() > 1
        && beside.size() < sheet.size()
        && new HashSet<>(beside.values()).size() == 1;
  }

  /** The rows' names stand under a blank corner, or come first and all differ. */
  private static boolean namesRows(GridColumn column, Sheet sheet, boolean repeated) {
    String name = column.meaning().name();
    boolean first = column.equals(sheet.columns().get(0));
    boolean written =
        first
            && !repeated
            && sheet.of(Meaning.Kind.REQUEST_ID).isEmpty()
            && !ExtraFields.isPrivate(name)
            && !column.texts().stream().allMatch(Engines::isKnown)
            && !Setting.isCanonical(ExtraFields.settingOf(name, column.texts()));
    return (first && sheet.table().turned())
        || (!column.isNumeric()
            && (name.isEmpty() || written)
            && column.texts().stream().allMatch(text -> text.length() <= LONGEST_NAME));
  }
}
