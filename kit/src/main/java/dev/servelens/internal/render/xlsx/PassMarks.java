package dev.servelens.internal.render.xlsx;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.poi.ss.usermodel.ComparisonOperator;
import org.apache.poi.ss.usermodel.ConditionalFormattingRule;
import org.apache.poi.ss.usermodel.FontFormatting;
import org.apache.poi.ss.usermodel.SheetConditionalFormatting;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/** Formulas that say pass or fail, and the colours that follow what they say. */
record PassMarks(Editables editables, Wording wording) {
  /** A spreadsheet takes numbers that differ by less than this share for equal. */
  private static final double BLUR = 1e-13;

  /**
   * A figure against its limit.
   *
   * @param figure NaN where there is none
   */
  record Trial(PassLine bound, Calc figure) {
    boolean isClear() {
      double gap = Math.abs(figure.value() - bound.limit());
      return !Double.isInfinite(figure.value())
          && !(gap > 0 && gap < BLUR * Math.abs(bound.limit()));
    }
  }

  String text(Target.Outcome outcome) {
    return wording.inline(words -> words.text(outcome.label()));
  }

  /**
   * One mark for a figure's limits: nothing while they are all empty, and a pass if it meets the
   * others. There is none if a spreadsheet might judge otherwise than we do.
   */
  Optional<Entry> of(List<Trial> trials) {
    if (trials.isEmpty() || !trials.stream().allMatch(Trial::isClear)) {
      return Optional.empty();
    }
    List<Trial> set = trials.stream().filter(trial -> !trial.bound.isOpen()).toList();
    Target.Outcome outcome =
        set.stream().anyMatch(trial -> Double.isNaN(trial.figure.value()))
            ? Target.Outcome.NO_DATA
            : set.stream().allMatch(trial -> trial.bound.accepts(trial.figure.value()))
                ? Target.Outcome.PASS
                : Target.Outcome.FAIL;
    String judged =
        choice(
            join("AND", trials, trial -> "ISNUMBER(" + trial.figure.text() + ")"),
            choice(
                join("AND", trials, trial -> met(trial, trials.size() > 1)),
                Calc.quoted(text(Target.Outcome.PASS)),
                Calc.quoted(text(Target.Outcome.FAIL))),
            Calc.quoted(text(Target.Outcome.NO_DATA)));
    String formula = choice(join("OR", trials, trial -> isSet(trial.bound)), judged, "\"\"");
    return Optional.of(new Entry(set.isEmpty() ? "" : text(outcome), Look.MARK).live(formula));
  }

  /** A figure's limits as they now stand, as in "&lt;500". */
  Entry limits(List<PassLine> bounds) {
    String formula =
        bounds.stream()
            .map(bound -> choice(isSet(bound), spelling(bound), "\"\""))
            .collect(Collectors.joining("&\" \"&"));
    String text =
        bounds.stream()
            .map(bound -> bound.isOpen() ? "" : bound.sign() + Values.text(bound.limit()))
            .collect(Collectors.joining(" "));
    return new Entry(text, Look.CENTRED).live(formula);
  }

  /** An expression for the sign and the limit. */
  String spelling(PassLine bound) {
    return editables.cell(bound, Editables.SIGN) + "&" + editables.cell(bound, Editables.VALUE);
  }

  void colour(XSSFSheet sheet, CellRangeAddress cells) {
    SheetConditionalFormatting formats = sheet.getSheetConditionalFormatting();
    List<ConditionalFormattingRule> rules = new ArrayList<>();
    for (Target.Outcome outcome : Target.Outcome.values()) {
      ConditionalFormattingRule rule =
          formats.createConditionalFormattingRule(
              ComparisonOperator.EQUAL, Calc.quoted(text(outcome)));
      Look look = Look.of(outcome.tone(), Look.MARK);
      FontFormatting font = rule.createFontFormatting();
      // POI drops the alpha of a font's first colour, and keeps that of one which replaces it.
      font.setFontColor(Look.colour(Look.WHITE));
      font.setFontColor(Look.colour(look.ink()));
      rule.createPatternFormatting().setFillBackgroundColor(Look.colour(look.paper()));
      rules.add(rule);
    }
    formats.addConditionalFormatting(
        new CellRangeAddress[] {cells}, rules.toArray(ConditionalFormattingRule[]::new));
  }

  private String isSet(PassLine bound) {
    return "ISNUMBER(" + editables.cell(bound, Editables.VALUE) + ")";
  }

  /** The reviewer may turn the sign of a limit that is the reviewer's own. */
  private String met(Trial trial, boolean mayBeEmpty) {
    PassLine bound = trial.bound;
    String figure = trial.figure.text();
    String limit = editables.cell(bound, Editables.VALUE);
    String test =
        bound.isOpen()
            ? choice(
                editables.cell(bound, Editables.SIGN) + "=\"<=\"",
                figure + "<=" + limit,
                figure + ">=" + limit)
            : figure + bound.sign() + limit;
    return mayBeEmpty ? choice(isSet(bound), test, "TRUE") : test;
  }

  private static String choice(String condition, String then, String otherwise) {
    return "IF(" + condition + "," + then + "," + otherwise + ")";
  }

  private static String join(String function, List<Trial> trials, Function<Trial, String> each) {
    String all = trials.stream().map(each).collect(Collectors.joining(","));
    return trials.size() == 1 ? all : function + "(" + all + ")";
  }
}
