package dev.servelens.internal.opening;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.Rivalry;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Puts a duel into words. Only a gap that the evidence shows is called faster or slower. */
final class DuelWords {
  private static final int MOST_LISTED = 3;

  /** Among fewer points, a reversal says all that a count of wins would. */
  private static final int MANY_POINTS = 8;

  /** A longer name is not said twice. */
  private static final int SHORT_NAME = 24;

  /** Where the gap is this much wider or narrower, on the log scale, the reader is told. */
  private static final double OTHER_GAP = 0.04;

  private final Evidence evidence;
  private final Costs costs;
  private final Duels duels;
  private final Phrases phrases;

  /** How many rivals the study has; 0 in a grid, where each line-up has only some by design. */
  private final long compared;

  DuelWords(Dataset data, Duels duels, Phrases phrases) {
    this.evidence = Evidence.of(data);
    this.costs = new Costs(data);
    this.duels = duels;
    this.compared = StudyDesign.of(data).isGrid() ? 0 : StudyDesign.of(data).compared();
    this.phrases = phrases;
  }

  /** Who leads, by how much and where; then the others, and what the lead costs. */
  Message standing(Duel duel, boolean main) {
    // A variant that loses to the baseline is the news, so it is the subject.
    boolean loses =
        !duel.gauge().equals(Gauges.SCORE) && duels.isBaseline(duel.lineup(), duel.leader());
    Contrast contrast =
        loses
            ? duels.contrast(duel.leader(), duel.reference(), duel.gauge()).orElseThrow()
            : duel.contrast();
    boolean two = loses || duel.order().size() == 2;
    boolean shown =
        two
            ? contrast.verdict().isDifferent()
            : evidence.ranking(duel.order(), duel.gauge()).orElseThrow().ties().isEmpty();
    boolean latency = Gauges.isLatency(duel.gauge());
    String claim = latency ? "lowest" : "first";
    if (two) {
      claim = latency ? loses ? "higher" : "lower" : loses ? "behind" : "ahead";
    }
    String key = duel.gauge().equals(Gauges.SCORE) ? "score" : claim + (shown ? "" : ".measured");
    List<Message> clauses =
        new ArrayList<>(List.of(figures(Message.of("opening." + key), duel, contrast)));
    if (main) {
      elsewhere(duel, loses).ifPresent(clauses::add);
    }
    Costs.timed(contrast.pair(), duel.gauge(), loses).ifPresent(clauses::add);
    costs.other(contrast.pair()).ifPresent(clauses::add);
    Message sentence = Message.of("opening.sentence").with("clauses", clauses);
    return others(duel, main ? MOST_LISTED : MOST_LISTED - 1)
        .map(others -> Message.sentences(List.of(sentence, others)))
        .orElse(sentence);
  }

  /** A standing of more than two, without the figures of the leader and its reference. */
  Optional<Message> rest(Duel duel) {
    List<Message> clauses =
        new ArrayList<>(
            List.of(
                figures(
                    Message.of(
                        evidence.ranking(duel.order(), duel.gauge()).orElseThrow().ties().isEmpty()
                                && Gauges.speeds(duel.order()).contains(duel.gauge())
                            ? "opening.rest.shown"
                            : "opening.rest"),
                    duel,
                    duel.contrast())));
    elsewhere(duel, false).ifPresent(clauses::add);
    return others(duel, MOST_LISTED)
        .filter(any -> !duels.isBaseline(duel.lineup(), duel.leader()))
        .map(
            others ->
                Message.sentences(
                    List.of(Message.of("opening.sentence").with("clauses", clauses), others)));
  }

  Message reversal(Duel duel) {
    String key =
        duel.contrast().verdict().isDifferent() ? "opening.reversal" : "opening.reversal.measured";
    return figures(Message.of(key), duel, duel.contrast());
  }

  /** How the same two stood at their other points, and the gap that is least like the one told. */
  private Optional<Message> elsewhere(Duel duel, boolean loses) {
    Rivalry rivalry = duel.rivalry();
    int met = rivalry.meetings().size();
    long won = rivalry.meetings().stream().filter(each -> each.lead() > Duels.NEWS).count();
    if (met < 2 || rivalry.meetings().stream().anyMatch(each -> each.lead() < -Duels.NEWS)) {
      return met < MANY_POINTS
          ? Optional.empty()
          : Optional.of(
              Message.of(loses ? "opening.sometimes.behind" : "opening.sometimes")
                  .with("count", won)
                  .with("all", met));
    }
    ToDoubleFunction<Rivalry.Meeting> unlike =
        each -> Math.abs(each.lead() - duel.contrast().size());
    Optional<Message> furthest =
        rivalry.meetings().stream()
            .max(Comparator.comparingDouble(unlike))
            .filter(
                each ->
                    unlike.applyAsDouble(each) > OTHER_GAP
                        && !phrases.whereElse(each, duel).equals(Phrases.NOTHING))
            .flatMap(
                each -> {
                  Pair pair = each.pair();
                  return duels
                      .contrast(
                          loses ? pair.b() : pair.a(), loses ? pair.a() : pair.b(), duel.gauge())
                      .map(
                          there ->
                              Message.of("opening.elsewhere")
                                  .with("change", Phrases.change(there.change().centre()))
                                  .with("where", phrases.whereElse(each, duel)));
                });
    if (!rivalry.isUnbroken()
        || rivalry.meetings().stream().anyMatch(each -> each.lead() < Contrasts.MARGIN)) {
      return furthest.map(gap -> Message.of("opening.elsewhere.but").with("gap", gap));
    }
    return Optional.of(
        Message.of(loses ? "opening.always.behind" : "opening.always")
            .with("count", met)
            .with(
                "furthest",
                furthest
                    .map(gap -> Message.of("opening.scope").with("conditions", gap))
                    .orElse(Phrases.NOTHING)));
  }

  private Message figures(Message sentence, Duel duel, Contrast contrast) {
    Pair pair = contrast.pair();
    return sentence
        .with("b", duel.lineup().label(pair.b()))
        .with("a", duel.lineup().label(pair.a()))
        .with(
            "count",
            Message.of(duel.order().size() < compared ? "opening.count.here" : "opening.count")
                .with("count", duel.order().size()))
        .with("measure", Phrases.name(duel.gauge(), pair.b()))
        .with("value", Phrases.figure(pair.b(), duel.gauge()))
        .with("other", Phrases.further(pair.a(), duel.gauge()))
        .with("gap", phrases.gap(contrast, duel.rivalry().isSteady()))
        .with("where", phrases.where(duel.lineup(), pair.b()));
  }

  /** The next best, and the last where it is far behind the reference too. */
  private Optional<Message> others(Duel duel, int most) {
    boolean onBaseline = duels.isBaseline(duel.lineup(), duel.reference());
    Optional<Contrast> worst =
        duels
            .news(duel.lineup(), duel.last(), duel.reference(), duel.gauge())
            .filter(any -> !duel.gauge().equals(Gauges.SCORE))
            .flatMap(
                any ->
                    duels.contrast(
                        onBaseline ? duel.reference() : duel.leader(), duel.last(), duel.gauge()));
    List<Cell> listed =
        duel.order().stream()
            .skip(1)
            .filter(cell -> !cell.equals(duel.reference()))
            .filter(cell -> worst.isEmpty() || !cell.equals(duel.last()))
            .limit(worst.isPresent() ? most - 1 : most)
            .toList();
    List<Message> clauses = new ArrayList<>();
    for (List<Cell> alike : Performance.grouped(listed, cell -> place(duel, cell))) {
      clauses.add(
          Message.of(place(duel, alike.get(0)))
              .with("leader", duel.winner())
              .with(
                  "others",
                  alike.stream().map(cell -> named("opening.other", duel, cell)).toList()));
    }
    worst.ifPresent(
        contrast ->
            clauses.add(
                named(onBaseline ? "opening.last.baseline" : "opening.last", duel, duel.last())
                    .with("change", Phrases.change(contrast.change().centre()))));
    if (clauses.isEmpty()) {
      return Optional.empty();
    }
    if (!listed.isEmpty()) {
      clauses.set(0, Message.of("opening.capital").with("clause", clauses.get(0)));
    }
    return Optional.of(Message.of("opening.sentence").with("clauses", clauses));
  }

  /** The key that introduces a rival: level with the leader, ahead of the reference, or behind. */
  private static String place(Duel duel, Cell cell) {
    double level = Duels.NEWS * (duel.gauge().equals(Gauges.SCORE) ? 0.2 : 1);
    if (Gauges.lead(cell, duel.leader(), duel.gauge()) < level) {
      return duel.winner().length() > SHORT_NAME ? "opening.next.close.it" : "opening.next.close";
    }
    return duel.order().indexOf(cell) < duel.order().indexOf(duel.reference())
        ? "opening.next.between"
        : "opening.next";
  }

  private static Message named(String key, Duel duel, Cell cell) {
    return Message.of(key)
        .with("config", duel.lineup().label(cell))
        .with("value", Phrases.further(cell, duel.gauge()));
  }
}
