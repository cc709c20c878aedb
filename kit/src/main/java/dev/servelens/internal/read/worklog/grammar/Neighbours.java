package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the labels that stand around an amount. */
final class Neighbours {
  private static final int FARTHEST = 6;
  private static final Set<Sense> TRANSPARENT =
      EnumSet.of(
          Sense.FILLER,
          Sense.NOISE,
          Sense.ABOUT,
          Sense.COLON,
          Sense.EQUALS,
          Sense.OF,
          Sense.BOUND,
          Sense.FROM,
          Sense.TO,
          Sense.ARROW,
          Sense.BETWEEN,
          Sense.GOAL,
          Sense.MEASURED,
          Sense.OPEN);
  private static final Set<Sense> INTRODUCING =
      EnumSet.of(
          Sense.COLON, Sense.EQUALS, Sense.ABOUT, Sense.FILLER, Sense.FROM, Sense.BOUND, Sense.OF);
  private static final Set<Sense> CHAINING =
      EnumSet.of(
          Sense.ARROW, Sense.TO, Sense.VERSUS, Sense.SLASH, Sense.OF, Sense.AND, Sense.ABOUT);
  private static final Set<Sense> TRAILING = EnumSet.of(Sense.OF, Sense.NOISE);

  /**
   * A label and how it stands to the amount.
   *
   * @param distance the words between them that carry meaning of their own
   */
  record Near(Label label, int at, int distance) {
    static final Near NONE = new Near(Label.NONE, -1, 0);
  }

  /** A label reaches back over no more pieces than this, which keeps a long list linear. */
  private static final int LONGEST_CHAIN = 64;

  private final Pieces in;
  private final BitSet taken = new BitSet();

  Neighbours(Pieces in) {
    this.in = in;
  }

  /** Marks a label as belonging to the amount before it. */
  void take(Near near) {
    taken.set(near.at());
  }

  /**
   * The nearest label before it in its clause that suits the unit, with any stat passed on the way.
   */
  Near before(int amount, @Nullable WrittenUnit unit) {
    Label passed = Label.NONE;
    int distance = 0;
    int atColon = -1;
    for (int at = amount - 1; distance <= FARTHEST && !stops(at); at--) {
      if (in.is(at, Sense.CLOSE) && in.opening(at) >= 0) {
        Near inner =
            in.get(at - 1) instanceof Label label && label.names()
                ? new Near(label, at - 1, distance)
                : Near.NONE;
        if (suits(inner.label(), unit) && (unit != null || in.is(at + 1, Sense.COLON))) {
          return inner;
        }
        at = in.opening(at);
      } else if (in.get(at) instanceof Label label) {
        if (suits(label, unit) || label.bars(unit)) {
          return new Near(
              label.qualifiedBy(passed), at, atColon == 0 && label.firm() ? 0 : distance);
        }
        passed = label.names() ? passed : label.qualifiedBy(passed);
        distance += !label.names() ? 0 : label.firm() && atColon != 0 ? FARTHEST : 1;
      } else if (in.get(at) instanceof Token token && !in.isAny(at, TRANSPARENT)) {
        distance +=
            token.type() == Token.Type.MARK && !token.is(Sense.SLASH)
                ? 0
                : Math.max(1, token.unknownWords());
      } else if (in.is(at, Sense.COLON) && atColon < 0) {
        atColon = distance;
      }
    }
    return new Near(passed, -1, distance);
  }

  private boolean stops(int at) {
    return in.endsClause(at)
        || taken.get(at)
        || (in.get(at) instanceof Amount other
            && !other.is(Dimension.FOREIGN)
            && !other.signed()
            && !isExplained(at, other));
  }

  /** In "TTFT fell by 40% (500 ms -> 300 ms)" the label reaches the figures in brackets. */
  private boolean isExplained(int at, Amount change) {
    return (change.is(Dimension.PERCENT) || change.is(Dimension.RATIO))
        && Roles.isDifference(in, at, change)
        && in.is(in.is(at + 1, Sense.COMPARATIVE) ? at + 2 : at + 1, Sense.OPEN);
  }

  /** The one latency that the sentence has named before an amount, if it names no other time. */
  Label soleLatency(int amount) {
    List<Label> times =
        in.all().subList(0, amount).stream()
            .filter(Label.class::isInstance)
            .map(Label.class::cast)
            .filter(
                label ->
                    label.foreign() || label.metrics().stream().anyMatch(Dimension.TIME::suits))
            .distinct()
            .toList();
    return times.size() == 1 && times.get(0).firm() ? times.get(0) : Label.NONE;
  }

  /** Whether a later clause, which has this amount, opens with a subject that is not known. */
  boolean isRenamed(int earlier, int amount) {
    int words = 0;
    for (int at = amount - 1; at > earlier; at--) {
      if (in.endsClause(at)) {
        return (words > 0 && in.is(at, Sense.BREAK)) || words > 2;
      }
      words += in.unknownWords(at);
    }
    return false;
  }

  private static boolean suits(Label label, @Nullable WrittenUnit unit) {
    return label.metricIn(unit != null ? unit : label.unit()).isPresent()
        || (unit == null && label.names());
  }

  /** The label straight after it, or after the amounts that it is compared with. */
  Near after(int amount) {
    int at = amount + 1;
    while (at - amount < LONGEST_CHAIN
        && in.isAny(at, CHAINING)
        && in.get(in.skip(at, 1, CHAINING)) instanceof Amount) {
      if (!Objects.equals(
          ((Amount) in.all().get(amount)).unit(),
          ((Amount) in.all().get(in.skip(at, 1, CHAINING))).unit())) {
        return Near.NONE;
      }
      at = in.skip(at, 1, CHAINING) + 1;
    }
    int distance = at - amount - 1;
    at = in.skip(at, 1, TRAILING);
    boolean bracket =
        in.is(at, Sense.OPEN)
            && (in.is(pastLabel(at + 1), Sense.CLOSE) || in.is(pastLabel(at + 1), Sense.COMMA));
    // "35 t/s for generation and 950 t/s for prompt processing"
    boolean phase =
        in.get(at + 1) instanceof Label next
            && Phases.isSaid(next)
            && (in.is(at + 2, Sense.AND)
                || in.is(at + 2, Sense.VERSUS)
                || in.is(at + 2, Sense.PREPOSITION));
    if (bracket || (in.is(at, Sense.PREPOSITION) && (phase || in.endsClause(at + 2)))) {
      at++;
    }
    while (in.get(at) instanceof Mention) {
      at++;
    }
    return in.get(at) instanceof Label label ? new Near(label, at, distance) : Near.NONE;
  }

  private int pastLabel(int from) {
    int at = from;
    while (in.get(at) instanceof Mention || in.get(at) instanceof Label) {
      at++;
    }
    return at;
  }

  /** Whether a number of its own follows the label. */
  boolean leadsOn(Near near) {
    int at = in.skip(near.at() + 1, 1, INTRODUCING);
    return in.get(at) instanceof Amount next && !next.signed() && !next.is(Dimension.FOREIGN);
  }

  /** Whether what follows leaves a number without a unit free to be a figure. */
  boolean standsAlone(int amount) {
    int next = amount + 1;
    if (in.get(next) instanceof Token token) {
      return token.type() != Token.Type.NAME
          && !(token.unknownWords() > 0 && !token.isChinese())
          && !token.joined()
          && (!token.is(Sense.SUFFIX) || token.is(Sense.PREPOSITION));
    }
    return true;
  }
}
