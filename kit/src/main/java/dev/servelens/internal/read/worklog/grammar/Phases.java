package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A speed in tok/s is taken for the answers' unless the words are about reading prompts alone. They
 * may say so far from the number: at the head of a long sentence, or above a table.
 */
final class Phases {
  private static final Set<String> CONTRASTING = Set.of("while", "whereas");
  private static final Set<String> SOLE = Set.of("just", "only");

  private Phases() {}

  /** Whether the words are about the speed of prompts, and name no other. */
  static boolean ofPrompts(Pieces in) {
    return IntStream.range(0, in.size()).anyMatch(at -> namesPrompts(in, at))
        && in.all().stream().noneMatch(piece -> piece instanceof Label label && isOfAnswers(label));
  }

  /** The second speed of "40 t/s for tg128 and 900 t/s for pp512", or that alone. */
  static boolean isForPrompts(Pieces in, Bound speed) {
    int before = speed.link().from();
    boolean unnamed =
        isOpen(speed.label())
            || (before >= 0
                && in.is(before + 1, Sense.PREPOSITION)
                && in.get(before + 2) instanceof Label);
    return unnamed && in.is(speed.at() + 1, Sense.PREPOSITION) && namesPrompts(in, speed.at() + 2);
  }

  /** Whether its clause sets the amount against another, and says nothing of answers. */
  static boolean isContrasted(Pieces in, int amount) {
    for (int at = amount - 1; at >= 0 && !(in.get(at) instanceof Amount); at--) {
      if (in.is(at, Sense.VERSUS) || isWord(in, at, CONTRASTING)) {
        return true;
      }
      if (in.endsClause(at) || (in.get(at) instanceof Label label && isOfAnswers(label))) {
        return false;
      }
    }
    return false;
  }

  /** Whether the test here is the one that was run, as in "pp512 crashes, so only tg128". */
  static boolean isSoleTest(Pieces in, int at) {
    return isTest(in, at) && isWord(in, at - 1, SOLE);
  }

  private static boolean isWord(Pieces in, int at, Set<String> words) {
    return in.get(at) instanceof Token token && words.contains(token.text());
  }

  /** Whether one of llama-bench's tests is named here, such as pp512 or tg128. */
  static boolean isTest(Pieces in, int at) {
    return in.get(at) instanceof Label label
        && label.firm()
        && label.unit() == null
        && in.get(at + 1) instanceof Mention size
        && (isOfPrompts(label)
            ? size.name().equals(Setting.INPUT_LEN)
            : isOfAnswers(label) && size.name().equals(Setting.OUTPUT_LEN));
  }

  /** Whether it is a speed that may be either phase's, as "throughput" and "t/s" are. */
  static boolean isOpen(Label label) {
    return !label.foreign()
        && label.reach() == Label.Reach.UNSAID
        && label.metrics().containsAll(List.of(Metric.OUTPUT_TPS, Metric.INPUT_TPS));
  }

  /** Whether the words of a table's heads tell the phases apart themselves. */
  static boolean isSaid(Label label) {
    return isOfAnswers(label) || isOfPrompts(label);
  }

  /**
   * "pp512" is a test, but "PP" alone may be a pipeline. "Prefill" is a sentence's subject where it
   * opens it, but not as the first half of "prefill disaggregation".
   */
  private static boolean namesPrompts(Pieces in, int at) {
    if (!(in.get(at) instanceof Label label) || !isOfPrompts(label)) {
      return false;
    }

    boolean subject =
        at == 0
            && !label.firm()
            && (in.size() == 1
                || in.is(1, Sense.PREPOSITION)
                || in.is(1, Sense.FILLER)
                || in.is(1, Sense.COLON)
                || in.is(1, Sense.THEME));
    return isTest(in, at) || subject;
  }

  private static boolean isOfPrompts(Label label) {
    return !label.foreign() && label.metrics().equals(List.of(Metric.INPUT_TPS));
  }

  private static boolean isOfAnswers(Label label) {
    return label.metrics().contains(Metric.OUTPUT_TPS)
        && !label.metrics().contains(Metric.INPUT_TPS);
  }
}
