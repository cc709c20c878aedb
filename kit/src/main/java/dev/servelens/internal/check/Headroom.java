package dev.servelens.internal.check;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Performance;
import java.util.List;
import java.util.Optional;

/**
 * How far one configuration can be loaded, on one workload, within the targets.
 *
 * @param cards from the lowest load to the highest
 */
public record Headroom(List<Card> cards) {
  static List<Headroom> all(List<Card> cards) {
    return Performance.grouped(cards, card -> card.cell().series()).stream()
        .map(Headroom::new)
        .toList();
  }

  public Cell first() {
    return cards.get(0).cell();
  }

  /** The highest load that passes. */
  public Optional<Card> highest() {
    return cards.stream().filter(Card::passes).reduce((lower, higher) -> higher);
  }

  /** The load after the highest that passes; the lowest if none does. Empty if the last passes. */
  public Optional<Card> next() {
    return cards.stream()
        .skip(highest().map(card -> cards.indexOf(card) + 1).orElse(0))
        .findFirst();
  }

  /** The loads under the highest that do not pass. */
  public List<Card> gaps() {
    return cards.subList(0, highest().map(cards::indexOf).orElse(0)).stream()
        .filter(card -> !card.passes())
        .toList();
  }
}
