package dev.servelens.internal.read.worklog;

import dev.servelens.internal.vocabulary.Coded;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.Optional;
import java.util.regex.Pattern;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
/** Tells whether an author announces a statement as a verdict, or merely uses a verdict's words. */
final class Announcements {
  private static final String DECIDING = "verdict|decision|outcome|决定|决策|判定";
  private static final String CONCLUDING = "conclusions?|tl;?dr|bottom line|takeaways?|recommendation|结论|总结|小结";
  private static final String REMARKING = "interpretation|findings?|results?|status|summary|结果|状态|分析|解读";
  private static final Pattern LABEL =
      Pattern.compile(
          "(?i)\\P{L}{0,8}+(?:(?:final|overall|our|my|current|key|最终|当前|本次|初步) ?)?+"
              + "(?:(" + DECIDING + ")|(" + CONCLUDING + ")|(" + REMARKING + "))[* ]{0,3}+(?::|$)");

  /** A word that opens the statement, as in "Rejected: too slow", or that its writer says in the first person. */
  private static final Pattern DECLARING =
      Pattern.compile(
          "(?i)^\\P{L}{0,8}+(?:(?:kept|adopted|promoted|shipped|rejected|reverted|rolled back|abandoned|discarded"
              + "|not (?:run|tested|measured|bench\\w++)|untested|skipped|postponed)\\b|未测|放弃|不采用|已上线|已回滚)"
              + "|\\b(?:we|i) (?:have )?(?:adopted|kept|promoted|shipped|reverted|rolled|abandoned|discarded)|决定采用|最终采用");

  /** How strongly a label announces what follows it. */
  enum Force {
    NONE,
    REMARK,
    CONCLUSION,
    DECISION
  }

  private final IdentityHashMap<Statement, Force> forces = new IdentityHashMap<>();
  private final WorklogText page;

  /** A bare label, as a heading or a lead-in, announces the statements under it. */
  Announcements(WorklogText page, List<Statement> statements) {
    this.page = page;
    Force open = Force.NONE;
    Statement opener = null;
    for (Statement one : statements) {
      String text = page.plain(one.parsed().span());
      Matcher label = LABEL.matcher(text);
      Force own = !label.lookingAt() ? Force.NONE : label.group(1) != null ? Force.DECISION : label.group(2) != null ? Force.CONCLUSION : Force.REMARK;
      boolean bare = own != Force.NONE && text.substring(label.end()).chars().noneMatch(Character::isLetterOrDigit);
      if (bare) {
        open = own;
        opener = one;
      } else if (opener != null && !isUnder(one, opener, text)) {
        open = Force.NONE;
      }
      forces.put(one, bare ? Force.NONE : own != Force.NONE ? own : open);
    }
  }

  private static boolean isUnder(Statement one, Statement opener, String text) {
    return one.section() == opener.section()
        && (opener.form() == Statement.Form.HEADING || (one.theme() == opener.theme() && !text.endsWith(":")));
  }

  Force force(Statement statement) {
    return forces.getOrDefault(statement, Force.NONE);
  }

  /** The verdict of a heading, of an announced statement, or of one that opens with it or says nothing else. */
  Optional<TimelineEntry.Outcome> verdict(Statement statement) {
    boolean declared =
        statement.form() == Statement.Form.HEADING
            || force(statement) != Force.NONE
            || (statement.parsed().unknownWords() == 0 && !statement.parsed().hasResults() && !statement.isUnreal())
            || DECLARING.matcher(page.plain(statement.parsed().span())).find();
    return declared ? cue(statement) : Optional.empty();
  }

  /** The verdict that its words suggest, which is only ever a reason to quote them. */
  static Optional<TimelineEntry.Outcome> cue(Statement statement) {
    return statement.theme().isUnmeasured()
        ? Optional.empty()
        : Coded.parse(TimelineEntry.Outcome.class, statement.parsed().cue(Sense.VERDICT));
  }
}
