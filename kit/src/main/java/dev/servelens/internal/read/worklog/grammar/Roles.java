package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Role;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Direction;
import dev.servelens.internal.vocabulary.Sense;
import java.util.EnumSet;
import java.util.Set;

/** Tells what was measured from what was wished for, compared or quoted. */
final class Roles {
  private static final int GOAL_REACH = 5;
  private static final Set<Sense> VAGUE = EnumSet.of(Sense.ABOUT, Sense.FILLER, Sense.OF);
  private static final Set<Sense> HEDGING = EnumSet.of(Sense.ABOUT);

  private Roles() {}

  static boolean isDifference(Pieces in, int at, Amount amount) {
    boolean comparative =
        in.is(at + 1, Sense.COMPARATIVE)
            && amount.unit() != null
            && !(in.is(at + 1, Sense.BOUND) && in.get(in.skip(at + 2, 1, VAGUE)) instanceof Amount);
    boolean announced =
        in.is(0, Sense.DIFFERENCE)
            && !in.is(0, Sense.VERSUS)
            && in.is(at - 1, Sense.COLON)
            && amount.unit() != null
            && (in.endsClause(at + 1) || in.is(at + 1, Sense.OPEN));
    return amount.signed()
        || announced
        || !moved(in, at, amount).isEmpty()
        || in.is(in.skip(at - 1, -1, HEDGING), Sense.PLUS_MINUS)
        || comparative
        || (amount.is(Dimension.RATIO) && isRatio(in, at, amount))
        || (amount.unit() != null && in.is(in.skip(at - 1, -1, VAGUE), Sense.CHANGE_BY));
  }

  /** The direction of the verb in "latency fell 35%"; empty for "fell to 35%" and for no verb. */
  private static String moved(Pieces in, int at, Amount amount) {
    return amount.is(Dimension.PERCENT) && !in.is(at + 1, Sense.ARROW) && !in.is(at + 1, Sense.TO)
        ? in.value(in.skip(at - 1, -1, HEDGING), Sense.FILLER)
        : "";
  }

  /** A whole number of times before a name, as in "4x H100", counts cards. */
  private static boolean isRatio(Pieces in, int at, Amount amount) {
    return amount.low().rounding() < 0.5
        || amount.high() != null
        || (in.get(at + 1) instanceof Label label
            && label.names()
            && label.metrics().stream()
                .allMatch(metric -> metric.direction() != Direction.NEITHER));
  }

  /** -1 when words make an unsigned difference a decrease, else 1. */
  static int sign(Pieces in, Bound figure) {
    int word = in.skip(figure.at() - 1, -1, HEDGING);
    boolean less =
        in.value(in.is(word, Sense.CHANGE_BY) ? word - 1 : word, Sense.FILLER).equals("-")
            || in.value(figure.at() + 1, Sense.COMPARATIVE).equals("-")
            || in.value(in.skip(figure.at() - 1, -1, VAGUE), Sense.CHANGE_BY).equals("-");
    return less && !figure.amount().signed() && !figure.amount().is(Dimension.RATIO) ? -1 : 1;
  }

  /**
   * Whether nobody measured it.
   *
   * @param continued whether it is linked to a figure that is a target
   */
  static boolean isTarget(Pieces in, Bound figure, Frame frame, boolean continued) {
    int at = figure.at();
    int before = in.skip(at - 1, -1, VAGUE);
    boolean between = in.get(before - 1) instanceof Amount && in.is(before, Token.Type.MARK);
    if ((in.is(before, Sense.BOUND) && !between) || goalFollows(in, at) || isScaled(in, before)) {
      return true;
    }
    int words = 0;
    boolean near = true;
    for (int i = at - 1; i >= 0; i--) {
      if (in.is(i, Sense.CLOSE) && in.opening(i) >= 0 && !in.is(i + 1, Sense.COLON)) {
        i = in.opening(i);
      } else if (in.is(i, Sense.MEASURED)) {
        return false;
      } else if (in.is(i, Sense.SUPPOSED)
          || (in.is(i, Sense.GOAL) && ((near && words <= GOAL_REACH) || announces(in, i)))) {
        return true;
      } else if (in.is(i, Sense.BREAK)) {
        return frame.role == Role.TARGET;
      }
      near &= !in.endsClause(i) && !(in.get(i) instanceof Amount);
      words += in.unknownWords(i);
    }
    return continued || frame.role == Role.TARGET;
  }

  /** "90 * 8/70 * 900/700 =" scales a figure to another set-up; one quotient may be a timing. */
  private static boolean isScaled(Pieces in, int equals) {
    int quotients = 0;
    for (int at = equals - 1;
        in.is(at, Sense.SLASH)
            || in.is(at, Token.Type.NUMBER)
            || (in.get(at) instanceof Amount term
                && (term.unit() == null || term.is(Dimension.RATIO)));
        at--) {
      quotients += in.is(at, Sense.SLASH) && !in.is(at - 2, Sense.SLASH) ? 1 : 0;
    }
    return in.is(equals, Sense.EQUALS) && quotients > 1;
  }

  /** "Target:" governs the rest of its sentence. */
  private static boolean announces(Pieces in, int goal) {
    return goal <= 2 && (in.is(goal + 1, Sense.COLON) || in.is(goal + 2, Sense.COLON));
  }

  private static boolean goalFollows(Pieces in, int amount) {
    int at = amount + 1;
    at += in.is(at, Sense.OF) && in.token(at).isChinese() ? 1 : 0;
    at += in.get(at) instanceof Label ? 1 : 0;
    at += in.unknownWords(at) == 1 && in.endsClause(at + 2) ? 1 : 0;
    if (in.is(at, Sense.OPEN)) {
      return in.is(at + 1, Sense.GOAL) && in.is(at + 2, Sense.CLOSE);
    }
    return in.is(at, Sense.GOAL) && !(in.get(in.skip(at + 1, 1, VAGUE)) instanceof Amount);
  }

  /** Whether its clause ascribes it to another run or source. "Baseline:" only names this one. */
  static boolean isQuoted(Pieces in, int amount) {
    for (int at = in.skip(amount - 1, -1, HEDGING);
        !in.endsClause(at) && !in.is(at, Sense.COLON);
        at--) {
      if (in.is(at, Sense.QUOTED)) {
        return at > 0;
      }
      if (in.get(at) instanceof Amount && !in.is(at + 1, Sense.SLASH)) {
        break;
      }
    }
    return in.is(amount + 1, Sense.QUOTED);
  }
}
