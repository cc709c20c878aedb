package dev.servelens.internal.decision;

import dev.servelens.internal.energy.RunEnergy;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.opening.Costs;
import dev.servelens.internal.opening.Gauges;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the candidate costs: the figures that get worse, and the GPUs, money, energy and memory. */
final class Price {
  private static final int MOST_LOSSES = 3;
  private static final int MOST_RESOURCES = 2;

  private Price() {}

  static List<Message> of(Choice choice, Dataset data, ChoiceWords words) {
    Balance balance = choice.balance();
    Pair pair = choice.pair();
    List<Contrast> losses = new ArrayList<>(balance.losses());
    if (Balance.way(balance.lead()) < 0 && Balance.isWorthTelling(balance.lead())) {
      losses.add(0, balance.lead());
    }
    List<Message> sentences = new ArrayList<>();
    sentences.add(
        Message.of(
                losses.isEmpty()
                    ? choice.stance() == Choice.Stance.WRITTEN
                        ? "decision.cost.unknown"
                        : "decision.cost.none"
                    : "decision.cost.losses")
            .with("b", ChoiceWords.name(pair, pair.b()))
            .with("losses", losses.stream().limit(MOST_LOSSES).map(words::line).toList()));
    elsewhere(choice, data)
        .ifPresent(
            loss ->
                sentences.add(
                    Message.of("decision.cost.elsewhere")
                        .with("a", ChoiceWords.name(pair, pair.a()))
                        .with("where", words.where(loss.pair()))
                        .with("line", words.line(loss))));
    List<Message> resources = new ArrayList<>();
    double a = Derived.gpus(pair.a().settings());
    double b = Derived.gpus(pair.b().settings());
    if (a > 0 && b > 0 && !ChoiceWords.isOneConfig(pair)) {
      resources.add(
          Message.of(a == b ? "decision.cost.same_gpus" : "decision.cost.gpus")
              .with("a", a)
              .with("b", b));
    }
    money(pair, data.wishes()).ifPresent(resources::add);
    new Costs(data).others(pair).limit(MOST_RESOURCES).forEach(resources::add);
    if (!resources.isEmpty()) {
      sentences.add(Message.of("decision.cost.resources").with("clauses", resources));
    }
    return List.of(Message.sentences(sentences));
  }

  /**
   * The largest loss in the tail of another latency that is shown at another point where the two
   * met.
   */
  private static Optional<Contrast> elsewhere(Choice choice, Dataset data) {
    Pair pair = choice.pair();
    Set<Metric> told =
        choice.balance().losses().stream()
            .map(loss -> loss.measure().metric())
            .collect(Collectors.toSet());
    List<Cell> points = StudyDesign.of(data).points();
    Map<String, Cell> baseline =
        points.stream()
            .filter(cell -> cell.config().equals(pair.a().config()))
            .collect(Collectors.toMap(Cell::contest, cell -> cell, (first, later) -> first));
    Contrasts contrasts = Evidence.of(data).contrasts();
    Stream<Contrast> latencies =
        points.stream()
            .filter(
                cell ->
                    !choice.keeps()
                        && !ChoiceWords.isOneConfig(pair)
                        && cell.config().equals(pair.b().config())
                        && !cell.equals(pair.b()))
            .flatMap(
                cell ->
                    Stream.ofNullable(baseline.get(cell.contest()))
                        .map(other -> new Pair(other, cell)))
            .flatMap(
                there ->
                    Gauges.tails(there.sides().toList()).stream()
                        .flatMap(gauge -> contrasts.of(there, gauge).stream()))
            .filter(line -> !told.contains(line.measure().metric()));
    return Contrast.largest(latencies, Verdict.WORSE);
  }

  private static Optional<Message> money(Pair pair, Wishes wishes) {
    ToDoubleFunction<Cell> perMillion =
        cell ->
            RunEnergy.costPerMillion(
                wishes.gpuPrice().orElse(Double.NaN) * Derived.gpus(cell.settings()),
                cell.value(Performance.OUTPUT));
    return Optional.of(pair)
        .filter(any -> pair.sides().mapToDouble(perMillion).allMatch(Double::isFinite))
        .map(
            any ->
                Message.of("decision.cost.money")
                    .with("a", perMillion.applyAsDouble(pair.a()))
                    .with("b", perMillion.applyAsDouble(pair.b()))
                    .with("currency", wishes.currency().isEmpty() ? "" : " " + wishes.currency()));
  }
}
