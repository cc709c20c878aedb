package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.worklog.grammar.Amount.Numeral;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Sense;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Folds numbers, with their signs, scales, ranges and units, into {@link Amount}s. */
final class Amounts {
  private static final Set<Sense> SHARING =
      EnumSet.of(Sense.ARROW, Sense.TO, Sense.VERSUS, Sense.SLASH, Sense.AND, Sense.OF);
  private static final Set<Sense> VAGUE = EnumSet.of(Sense.ABOUT);
  private static final Set<Sense> LEADING = EnumSet.of(Sense.COLON, Sense.EQUALS, Sense.ABOUT);

  private final Pieces in;
  private final List<Piece> out = new ArrayList<>();
  private int at;
  private boolean afterFrom;

  private Amounts(Pieces in) {
    this.in = in;
  }

  static Pieces fold(Pieces pieces) {
    Amounts folder = new Amounts(pieces);
    while (folder.at < pieces.size()) {
      if (folder.opensAmount()) {
        folder.amount();
      } else {
        folder.afterFrom |= pieces.is(folder.at, Sense.FROM);
        folder.out.add(pieces.all().get(folder.at++));
      }
    }
    shareUnits(folder.out);
    return new Pieces(folder.out);
  }

  private boolean opensAmount() {
    return in.is(at, Token.Type.NUMBER)
        && (!in.token(at).joined() || (in.touches(at) && in.is(at - 1, Sense.METRIC)));
  }

  private void amount() {
    int first = at;
    boolean minus = in.is(at - 1, Sense.DASH) && !in.is(at - 1, Sense.ABOUT) && isSign(at - 1);
    boolean signed = minus || (in.is(at - 1, Sense.PLUS) && isSign(at - 1));
    if (signed) {
      out.remove(out.size() - 1);
    }
    Numeral low = numeral().times(minus ? -1 : 1);
    int unit = unit();
    Numeral high = null;
    Numeral spread = null;
    int other = in.skip(at + 1, 1, VAGUE);
    if (in.is(other, Token.Type.NUMBER) && (in.is(at, Sense.PLUS_MINUS) || spans(first))) {
      boolean range = !in.is(at, Sense.PLUS_MINUS);
      int mark = at;
      at = other;
      Numeral second = numeral();
      boolean scaled = in.is(at - 1, Sense.SCALE) && !in.is(first + 1, Sense.SCALE);
      double scale = scaled ? Double.parseDouble(in.value(at - 1, Sense.SCALE)) : 1;
      int secondUnit = unit();
      if (unit >= 0 && secondUnit >= 0 && !Objects.equals(in.unit(unit), in.unit(secondUnit))) {
        at = mark;
      } else {
        unit = Math.max(unit, secondUnit);
        low = range && low.value() * scale <= second.value() ? low.times(scale) : low;
        high = range ? second.times(minus ? -1 : 1) : null;
        spread = range ? null : second;
      }
    }
    Label named =
        in.is(unit, Sense.METRIC) || in.is(unit, Sense.PER_REQUEST)
            ? Label.of(in.token(unit))
            : Label.NONE;
    out.add(new Amount(low, high, null, spread, in.unit(unit), named, signed));
  }

  private boolean isSign(int mark) {
    boolean afterValue = out.size() > 1 && out.get(out.size() - 2) instanceof Amount;
    return in.touches(mark + 1) && !(afterValue && in.touches(mark));
  }

  /** Whether the word here makes a range of the numbers around it. */
  private boolean spans(int first) {
    if (in.is(at, Sense.AND)) {
      return in.is(in.skip(first - 1, -1, VAGUE), Sense.BETWEEN);
    }
    if (in.is(at, Sense.TO)) {
      return !afterFrom && !in.is(at, Sense.ARROW);
    }
    return in.is(at, Sense.DASH) && (in.touches(at) || !in.touches(at + 1));
  }

  private Numeral numeral() {
    Token token = in.token(at);
    String text = token.text();
    double rounding = Figure.roundingOf(text);
    if (in.is(at - 1, Sense.ABOUT) && text.indexOf('.') < 0) {
      // "About 880" may be 884: its zeros are not digits that were measured.
      rounding = 0.5 * Math.max(1, new BigDecimal(text).stripTrailingZeros().ulp().doubleValue());
      rounding = Math.max(0.5, Math.min(rounding, 0.05 * Double.parseDouble(text)));
    }
    Numeral numeral = new Numeral(Double.parseDouble(text), rounding, token.start());
    at++;
    if (in.is(at, Sense.SCALE) && (in.touches(at) || !in.is(at + 1, Sense.EQUALS))) {
      numeral = numeral.times(Double.parseDouble(in.value(at++, Sense.SCALE)));
    }
    if (in.is(at, Sense.PLUS) && in.touches(at) && !in.is(at + 1, Token.Type.NUMBER)) {
      at++;
    }
    return numeral;
  }

  /** Takes the unit here and returns its index, or -1. "TPS 40" after a number is not its unit. */
  private int unit() {
    boolean ownNumber =
        (in.is(at + 1, Sense.COLON) || in.is(at + 1, Sense.EQUALS))
            && in.is(in.skip(at + 1, 1, LEADING), Token.Type.NUMBER)
            && in.is(at, Sense.METRIC);
    return in.is(at, Sense.UNIT) && !ownNumber ? at++ : -1;
  }

  /** In "28 vs 26 t/s" and "20, 53 and 79 tok/s" the last unit is that of all. */
  private static void shareUnits(List<Piece> list) {
    Pieces pieces = new Pieces(list);
    boolean listing = false;
    for (int i = list.size() - 1; i > 0; i--) {
      if (list.get(i) instanceof Amount later) {
        int link = pieces.skip(i - 1, -1, VAGUE);
        int before =
            pieces.is(link - 1, Sense.COMMA) && pieces.is(link, Sense.AND) ? link - 2 : link - 1;
        boolean linked = pieces.isAny(link, SHARING) || (listing && pieces.is(link, Sense.COMMA));
        listing = linked && (pieces.is(link, Sense.AND) || pieces.is(link, Sense.COMMA));
        // In "30 vs 105 -> 3.5x" the ratio is the outcome.
        linked &= !(later.is(Dimension.RATIO) && pieces.is(link, Sense.ARROW));
        if (linked && pieces.get(before) instanceof Amount earlier && earlier.unit() == null) {
          list.set(before, earlier.in(later));
        }
      }
    }
  }
}
