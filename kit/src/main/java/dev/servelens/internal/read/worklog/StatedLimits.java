package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.Theme;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.WrittenLimit;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the targets and thresholds among the figures that nobody measured. The way in which one
 * holds is the metric's own: "below 40% is bad" and "keep it above 40%" are one limit.
 */
final class StatedLimits {
  private static final Pattern GOAL =
      Pattern.compile(
          "(?i)\\b(?:targets?|goals?|slos?|slas?|thresholds?|criteri(?:a|on)|requirements?|must)\\b|目标|阈值|门槛|要求|验收|必须");
  private static final Pattern GUESS =
      Pattern.compile(
          "(?i)\\b(?:estimat|predict|project|theoretic|roofline|e\\.g|for example|can easily|could|might|would)|预计|预估|估[计算]|理论|例如|比如|可能");
  private static final Pattern ALARM =
      Pattern.compile("(?i)\\b(?:if|when|whenever|once|alert|alarm|abort|page)\\b|如果|若|一旦|告警|报警|则");
  private static final Pattern DEMAND =
      Pattern.compile(
          "(?i)\\b(?:keep|stay|hold|ensure|has to|have to|should|needs?|want|required?|limit|budget|aim)\\b|应|需|上限|保持|控制|保证|确保");
  private static final int MOST_WORDS_OF_A_RULE = 3;
  private static final String FILLER = "[\\s`*~≈(]{0,4}+(?:(?:about|approx\\.?|the|a) )?+$";
  private static final Pattern UNDER =
      Pattern.compile("(?i)(?:(?<![a-z])(?:under|below|less than)|<|(?<!不)(?:低于|小于))" + FILLER);
  private static final Pattern OVER =
      Pattern.compile(
          "(?i)(?:(?<![a-z])(?:over|above|more than|exceeds?|exceeding)|(?<!-)>|(?<!不)(?:高于|大于|超过))"
              + FILLER);
  private static final Pattern BOUND =
      Pattern.compile(
          "(?i)(?:<=|>=|≤|≥|at least|at most|within|no (?:more|less) than|不[超低高少]\\S|至少|最多)"
              + FILLER);
  private static final Pattern SHORTFALL =
      Pattern.compile("(?i)\\b(?:far|well|still) (?:below|above|under|over)\\b|远[低高]于");

  /** How far before a number its bound may stand. */
  private static final int REACH = 24;

  private static final Set<Metric> CEILINGS =
      Set.of(Metric.VRAM_GIB, Metric.GPU_TEMP_C, Metric.GPU_POWER_W);
  private static final Set<Metric> FLOORS = Set.of(Metric.CACHE_HIT_RATE, Metric.GPU_UTIL);

  private StatedLimits() {}

  static boolean namesGoal(String text) {
    return GOAL.matcher(text).find();
  }

  static List<WrittenLimit> of(WorklogText page, List<Statement> statements) {
    List<WrittenLimit> limits = new ArrayList<>();
    Statement lead = null;
    for (Statement one : statements) {
      String whole = page.plain(one.parsed().span());
      if (one.form() == Statement.Form.HEADING || whole.replace("*", "").endsWith(":")) {
        lead = one;
      }
      String leadText =
          lead == null || one.theme() != Theme.TARGETS ? "" : page.plain(lead.parsed().span());
      for (Claim claim : one.parsed().claims()) {
        Metric metric = claim.figure().metric();
        boolean upper = metric.direction() == Direction.LOWER || CEILINGS.contains(metric);
        boolean limitable =
            upper || metric.direction() == Direction.HIGHER || FLOORS.contains(metric);
        if (claim.role() != Role.TARGET || !limitable || one.section().isIllustration()) {
          continue;
        }
        // A row's words are all of its line.
        Stretch span =
            one.form() == Statement.Form.ROW
                ? page.line(claim.figure().origin().line())
                : one.parsed().span();
        String text = page.plain(span);
        String before = before(page, span, claim.figure().origin());
        String near = before.substring(Math.max(0, before.length() - REACH));
        boolean holds = (upper ? UNDER : OVER).matcher(near).find();
        boolean breaks = (upper ? OVER : UNDER).matcher(near).find();
        boolean stated =
            holds
                || BOUND.matcher(near).find()
                || (breaks
                    ? ALARM.matcher(text).find()
                        || SHORTFALL.matcher(before).find()
                        || namesGoal(text)
                    : namesGoal(before + leadText)
                        || (namesGoal(text) && !one.parsed().has(Sense.SUPPOSED)));
        if (stated && !isPassing(one, text, leadText) && !GUESS.matcher(before + leadText).find()) {
          Settings load =
              Stream.of(
                      claim.stated(),
                      one.parsed().settings(),
                      leadText.isEmpty() || lead == null
                          ? Settings.EMPTY
                          : lead.parsed().settings())
                  .map(StatedLimits::ofLoad)
                  .filter(some -> !some.isEmpty())
                  .findFirst()
                  .orElse(Settings.EMPTY);
          limits.add(
              new WrittenLimit(claim.figure(), upper, !holds, load, page.quote(span), false));
        }
      }
    }
    return limits;
  }

  /** A question states no limit, nor does a sentence that reports being above or below a figure. */
  private static boolean isPassing(Statement one, String text, String leadText) {
    return text.endsWith("?")
        || (one.form() != Statement.Form.ROW
            && one.theme() != Theme.TARGETS
            && one.parsed().unknownWords() > MOST_WORDS_OF_A_RULE
            && !namesGoal(text + leadText)
            && !ALARM.matcher(text).find()
            && !DEMAND.matcher(text).find());
  }

  private static Settings ofLoad(Settings settings) {
    return settings.only(
        name ->
            Setting.isOfLoad(name)
                || name.equals(Setting.INPUT_LEN)
                || name.equals(Setting.OUTPUT_LEN));
  }

  /** The statement's text up to a figure. */
  private static String before(WorklogText page, Stretch span, Origin figure) {
    int at = page.line(figure.line()).start() + Math.max(0, figure.column() - 1);
    return page.plain(new Stretch(span.start(), Math.max(span.start(), Math.min(at, span.end()))));
  }
}
