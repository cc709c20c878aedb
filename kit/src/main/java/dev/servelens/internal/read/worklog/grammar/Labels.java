package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Folds each run of words that describes a number into one {@link Label}. */
final class Labels {
  private static final Set<Sense> DESCRIBING =
      EnumSet.of(
          Sense.METRIC, Sense.TOPIC, Sense.OTHER, Sense.STAT, Sense.PER_REQUEST, Sense.AGGREGATE);
  private static final Set<Sense> INNER = EnumSet.of(Sense.NOISE, Sense.IN, Sense.OF);

  private Labels() {}

  static Pieces fold(Pieces in) {
    List<Piece> out = new ArrayList<>();
    for (int at = 0; at < in.size(); ) {
      if (!describes(in, at, false)) {
        out.add(in.all().get(at++));
        continue;
      }
      Label label = Label.of(in.token(at++));
      for (int next = extension(in, at, label); next > at; next = extension(in, at, label)) {
        for (; at < next; at++) {
          label = describes(in, at, true) ? label.and(Label.of(in.token(at))) : label;
        }
      }
      out.add(label);
    }
    return new Pieces(out);
  }

  /** The index after the words here that still belong to the label, or the same index. */
  private static int extension(Pieces in, int at, Label label) {
    if (in.is(at, Sense.OPEN)) {
      int close = at + 1;
      Label inner = label;
      while (in.is(close, Sense.COMMA) || in.is(close, Sense.NOISE) || fits(in, close, inner)) {
        inner = describes(in, close, true) ? inner.and(Label.of(in.token(close))) : inner;
        close++;
      }
      return in.is(close, Sense.CLOSE) ? close + 1 : at;
    }
    if (in.is(at, Sense.SLASH) && in.isUnit(at + 1, Dimension.TIME) && !label.foreign()) {
      return at + 2;
    }
    int word = in.isAny(at, INNER) && !describes(in, at, true) ? at + 1 : at;
    boolean bridged = word == at || in.is(at, Sense.NOISE) || !in.isAny(word, DESCRIBING);
    return bridged && fits(in, word, label) ? word + 1 : at;
  }

  /** A second metric's own name opens a label of its own, as in "51 tok/s decode TTFT 80 ms". */
  private static boolean fits(Pieces in, int at, Label label) {
    if (!describes(in, at, true)) {
      return false;
    }
    Label next = Label.of(in.token(at));
    boolean specific = next.firm() && next.metrics().size() == 1 && next.unit() == null;
    return !(specific && label.excludes(next));
  }

  /** The "prefill" of {@code long-prefill} is part of a name. */
  private static boolean isInName(Pieces in, int at) {
    return isInLongName(in, at) || isPhaseInName(in, at);
  }

  /** So are the "pool" of {@code page_pool_size} and the "kv" of {@code kv_connector}. */
  private static boolean isInLongName(Pieces in, int at) {
    return Sense.metricsIn(in.token(at).senses()).contains(Metric.KV_CAPACITY_TOKENS)
        && in.token(at).end() - in.token(at).start() <= "pool".length()
        && ((in.token(at).joined() && in.unknownWords(at - 1) > 0)
            || (in.unknownWords(at + 1) > 0 && in.token(at + 1).joined()));
  }

  private static boolean isPhaseInName(Pieces in, int at) {
    return in.is(at, Sense.TOPIC)
        && in.token(at).joined()
        && in.unknownWords(at - 1) > 0
        && !in.is(at + 1, Sense.UNIT);
  }

  private static boolean describes(Pieces in, int at, boolean continuing) {
    if (in.isAny(at, DESCRIBING)) {
      return !isInName(in, at);
    }
    WrittenUnit unit = in.unit(at);
    if (unit == null || unit.dimension() == Dimension.FOREIGN) {
      return false;
    }
    boolean bracketed = in.is(at - 1, Sense.OPEN) && in.is(at + 1, Sense.CLOSE);
    boolean letter = in.token(at).end() - in.token(at).start() == 1;
    return bracketed
        || (continuing && !in.touches(at + 1))
        || (continuing && !in.is(at + 1, Token.Type.NUMBER))
        || (!letter && !unit.dimension().implied().isEmpty());
  }
}
