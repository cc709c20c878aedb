package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sentence's pieces, with look-ups that are safe beyond either end. */
record Pieces(List<? extends Piece> all) {
  int size() {
    return all.size();
  }

  @Nullable Piece get(int at) {
    return at >= 0 && at < all.size() ? all.get(at) : null;
  }

  boolean is(int at, Sense sense) {
    return get(at) instanceof Token token && token.is(sense);
  }

  boolean isAny(int at, Set<Sense> senses) {
    if (get(at) instanceof Token token) {
      for (Sense sense : token.senses().keySet()) {
        if (senses.contains(sense)) {
          return true;
        }
      }
    }
    return false;
  }

  boolean is(int at, Token.Type type) {
    return get(at) instanceof Token token && token.type() == type;
  }

  Token token(int at) {
    return (Token) all.get(at);
  }

  String value(int at, Sense sense) {
    return get(at) instanceof Token token ? token.value(sense) : "";
  }

  /** The number that is written here, or NaN. */
  double number(int at) {
    return is(at, Token.Type.NUMBER) ? Double.parseDouble(token(at).text()) : Double.NaN;
  }

  int unknownWords(int at) {
    return get(at) instanceof Token token ? token.unknownWords() : 0;
  }

  /** Whether nothing stands between this token and the one before. */
  boolean touches(int at) {
    return get(at) instanceof Token token
        && get(at - 1) instanceof Token before
        && before.end() == token.start();
  }

  boolean continuesWord(int at) {
    return get(at) instanceof Token token && token.joined();
  }

  @Nullable WrittenUnit unit(int at) {
    return get(at) instanceof Token token ? WrittenUnit.in(token.senses()) : null;
  }

  boolean isUnit(int at, Dimension dimension) {
    WrittenUnit unit = unit(at);
    return unit != null && unit.dimension() == dimension;
  }

  /** The first index from here, going by {@code step}, whose piece has none of these senses. */
  int skip(int from, int step, Set<Sense> senses) {
    int at = from;
    while (isAny(at, senses)) {
      at += step;
    }
    return at;
  }

  /** The bracket that this closing one matches, or -1. */
  int opening(int close) {
    int depth = 0;
    for (int at = close; at >= 0; at--) {
      depth += is(at, Sense.CLOSE) ? 1 : is(at, Sense.OPEN) ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }

  /** Whether a clause ends at this piece. */
  boolean endsClause(int at) {
    return get(at) == null || is(at, Sense.COMMA) || is(at, Sense.BREAK) || isFullStop(at);
  }

  private boolean isFullStop(int at) {
    return at == size() - 1 && is(at, Token.Type.MARK) && ".!?".contains(token(at).text());
  }
}
