package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs packed labels with packed numbers by position: {@code pp/tg: 1,310 / 44.0}. */
final class Packs {
  private static final int FARTHEST = 10;

  private Packs() {}

  /** The label of each amount that is part of a pack, by the amount's index. */
  static Map<Integer, Label> of(Pieces in) {
    Map<Integer, Label> labels = new HashMap<>();
    for (int at = 0; at < in.size(); at++) {
      List<Integer> slots = slots(in, at);
      if (slots.size() > 1) {
        int last = slots.get(slots.size() - 1);
        List<Label> names = names(in, at - 1, -1, slots.size());
        names = names.isEmpty() ? names(in, last + 1, 1, slots.size()) : names;
        for (int i = 0; i < names.size(); i++) {
          labels.put(slots.get(i), completed(names, i));
        }
        at = last;
      }
    }
    return labels;
  }

  /** The amounts, and the dashes that stand for missing ones, that slashes join from here. */
  private static List<Integer> slots(Pieces in, int from) {
    List<Integer> slots = new ArrayList<>();
    int at = from;
    while (in.get(at) instanceof Amount || isMissing(in, at)) {
      slots.add(at);
      if (!in.is(at + 1, Sense.SLASH)) {
        break;
      }
      at += in.is(at + 2, Sense.ABOUT) && in.get(at + 3) instanceof Amount ? 3 : 2;
    }
    return slots;
  }

  private static boolean isMissing(Pieces in, int at) {
    return in.is(at, Token.Type.MARK)
        && (in.is(at, Sense.DASH) || in.is(at, Sense.BREAK))
        && (in.is(at - 1, Sense.SLASH) || in.is(at + 1, Sense.SLASH));
  }

  /** The nearest run of this many labels joined by slashes. */
  private static List<Label> names(Pieces in, int from, int step, int count) {
    for (int at = from;
        Math.abs(at - from) < FARTHEST && !(in.get(at) instanceof Amount);
        at += step) {
      List<Label> run = new ArrayList<>();
      for (int next = at; in.get(next) instanceof Label label; ) {
        run.add(step < 0 ? 0 : run.size(), label);
        next = pastMentions(in, next + step, step);
        next = in.is(next, Sense.SLASH) ? pastMentions(in, next + step, step) : -1;
      }
      if (run.size() > 1) {
        return run.size() == count ? run : List.of();
      }
    }
    return List.of();
  }

  private static int pastMentions(Pieces in, int from, int step) {
    int at = from;
    while (in.get(at) instanceof Mention) {
      at += step;
    }
    return at;
  }

  /** In "TTFT p50/p99 (ms)" and "prompt/completion tokens" the parts share words. */
  private static Label completed(List<Label> names, int index) {
    Label own = names.get(index);
    Label label =
        own.names()
            ? own
            : names.stream()
                .filter(Label::names)
                .findFirst()
                .map(named -> named.qualifiedBy(own))
                .orElse(own);
    WrittenUnit shared = names.get(names.size() - 1).unit();
    if (label.unit() == null && shared != null && label.metricIn(shared).isPresent()) {
      return label.inUnit(shared);
    }
    return label;
  }
}
