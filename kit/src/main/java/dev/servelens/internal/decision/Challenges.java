package dev.servelens.internal.decision;

import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;

/** The page's own judgement and wording, for a pair that was picked elsewhere. */
public final class Challenges {
  private final Choices choices;
  private final ChoiceWords words;

  public Challenges(Dataset data) {
    this.choices = new Choices(data);
    this.words = new ChoiceWords(data);
  }

  /** B against A, the lane's baseline; empty unless both have the deciding figure. */
  public Optional<Choice> of(Lane lane, Pair pair, Gauge lead) {
    return choices.judged(lane, pair, lead, true, List.of());
  }

  /** The deciding figure, and what moved the other way. */
  public Message figures(Balance balance) {
    return words.figures(balance);
  }

  /** As in "ITL p99 98.4 ms against 49.0 ms (+101%)". */
  public Message line(Contrast line) {
    return words.line(line);
  }

  /** Whether the deciding figure measured well ahead, be that proven or not. */
  public static boolean isAhead(Balance balance) {
    return Balance.way(balance.lead()) > 0 && Balance.isWorthTelling(balance.lead());
  }
}
