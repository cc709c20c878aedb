package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Rewrites the tokens around a number whose sense depends on where they stand. */
final class NumberPhrases {
  private static final Set<String> DEVICES =
      Set.of("gpu", "card", "chip", "node", "device", "replica", "watt", "卡");
  private static final Set<String> EXAMPLES = Set.of("e", "for");
  private static final Set<String> AUTHORS = Set.of("i", "we");
  private static final Set<String> FINDING = Set.of("get", "got", "see", "saw");
  private static final double HOTTEST_SAMPLING = 2;
  private static final double ALL_POINTS = 100;
  private static final int LONGEST_ITEM = 5;

  private final Pieces in;
  private final List<Token> out = new ArrayList<>();

  private NumberPhrases(List<Token> tokens) {
    this.in = new Pieces(tokens);
  }

  static List<Token> rewritten(List<Token> tokens) {
    NumberPhrases phrases = new NumberPhrases(tokens);
    for (int at = 0; at < tokens.size(); ) {
      at = phrases.take(at);
    }
    return phrases.out;
  }

  /** Passes on the phrase that begins here, and returns the index after it. */
  private int take(int at) {
    Token token = in.token(at);
    int device = afterDevice(at);
    if (isKnob(at) || isNumberedRange(at)) {
      int end = isKnob(at) ? at + 3 : at + 4;
      out.add(token.through(in.token(end - 1), Token.Type.NAME, Map.of()));
      return end;
    }
    if (device > at) {
      out.add(token.through(in.token(device - 1), Token.Type.WORD, Map.of(Sense.UNIT, "foreign")));
      return device;
    }
    if (at == 0 && opensOwnExample()) {
      return 1;
    }
    if (at == 0 && endsInItsUnit()) {
      out.add(token);
      out.add(in.token(in.size() - 2));
      IntStream.range(1, in.size() - 3).mapToObj(in::token).forEach(out::add);
      return in.size();
    }
    if (isWorkedShare(at)) {
      return at + 4;
    }
    if (isLeadingTimes(at)) {
      out.add(in.token(at + 1).apart());
      out.add(token);
      return at + 2;
    }
    out.add(isPoints(at) ? token.meaning(Sense.UNIT, "points") : token);
    return at + 1;
  }

  /** {@code n=3} and {@code temp=0.6} name a variant, and their numbers take no unit. */
  private boolean isKnob(int at) {
    if (!in.is(at + 1, Sense.EQUALS) || !in.touches(at + 1) || !in.is(at + 2, Token.Type.NUMBER)) {
      return false;
    }
    Token name = in.token(at);
    return name.value(Sense.TOPIC).equals(Metric.GPU_TEMP_C.name())
        ? in.number(at + 2) <= HOTTEST_SAMPLING
        : name.type() == Token.Type.WORD
            && name.senses().isEmpty()
            && name.text().length() == 1
            && !name.isChinese()
            && !in.is(at + 3, Sense.UNIT);
  }

  /** {@code GPU0-3} names cards. */
  private boolean isNumberedRange(int at) {
    return DEVICES.contains(in.token(at).text())
        && in.is(at + 1, Token.Type.NUMBER)
        && in.touches(at + 1)
        && in.is(at + 2, Sense.DASH)
        && in.touches(at + 2)
        && in.is(at + 3, Token.Type.NUMBER)
        && in.touches(at + 3);
  }

  /** The index after a speed for each card, as in "tok/s/decode-GPU"; else the same index. */
  private int afterDevice(int at) {
    boolean per =
        (in.is(at + 1, Sense.SLASH) && in.touches(at + 1))
            || (at + 1 < in.size() && in.token(at + 1).text().equals("per"));
    if (in.isUnit(at, Dimension.SPEED) && per) {
      for (int word = at + 2; word <= at + 3 && word < in.size(); word++) {
        if (DEVICES.contains(in.token(word).text())
            && (word == at + 2 || in.token(word).joined())) {
          return word + 1;
        }
      }
    }
    return at;
  }

  /** "For example, we get 545 t/s" supposes nothing. */
  private boolean opensOwnExample() {
    return in.is(0, Sense.SUPPOSED)
        && EXAMPLES.contains(in.token(0).text())
        && IntStream.range(1, in.size() - 1)
            .anyMatch(
                at ->
                    AUTHORS.contains(in.token(at).text())
                        && FINDING.contains(in.token(at + 1).text()));
  }

  /** Whether the whole text is a value, its metric and a unit, as "140.6 PP-512 (t/s)" is. */
  private boolean endsInItsUnit() {
    int unit = in.size() - 2;
    return unit <= LONGEST_ITEM
        && in.is(0, Token.Type.NUMBER)
        && in.token(0).text().contains(".")
        && (in.is(1, Sense.METRIC) || in.is(1, Sense.TOPIC))
        && in.is(unit - 1, Sense.OPEN)
        && in.isUnit(unit, Dimension.SPEED)
        && in.is(unit + 1, Sense.CLOSE);
  }

  /** Of "450/600 = 75%" only the outcome is a figure. */
  private boolean isWorkedShare(int at) {
    return in.is(at + 1, Sense.SLASH)
        && in.is(at + 3, Sense.EQUALS)
        && in.isUnit(at + 5, Dimension.PERCENT)
        && Math.abs(ALL_POINTS * in.number(at) / in.number(at + 2) - in.number(at + 4)) < 1;
  }

  /** "×1.4" is a ratio, but "2×1.5 GB" a product. */
  private boolean isLeadingTimes(int at) {
    return in.token(at).text().equals("×")
        && in.touches(at + 1)
        && in.number(at + 1) % 1 > 0
        && !in.is(at - 1, Token.Type.NUMBER)
        && !in.is(at + 2, Sense.UNIT)
        && !in.is(at + 2, Sense.SCALE);
  }

  /** The "pp" of "+4.5pp" is percentage points, and no speed of prompts. */
  private boolean isPoints(int at) {
    return in.token(at).text().equals("pp")
        && in.number(at - 1) < ALL_POINTS
        && (in.is(at - 2, Sense.PLUS)
            || (in.is(at - 2, Sense.DASH) && !in.is(at - 3, Token.Type.NUMBER))
            || in.is(at - 2, Sense.CHANGE_BY)
            || in.is(at + 1, Sense.COMPARATIVE));
  }
}
