package dev.servelens.internal.decision;

import dev.servelens.internal.check.Marker;
import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.opening.Phrases;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts a choice into words. A gain is never told without what became of the latency. */
final class ChoiceWords {
  private final Phrases phrases;
  private final Marker marker;

  ChoiceWords(Dataset data) {
    this.phrases = new Phrases(StudyDesign.of(data).points());
    this.marker = new Marker(data, Target.all(data.wishes()));
  }

  Message recommendation(Choice choice) {
    Balance balance = choice.balance();
    Pair pair = choice.pair();
    String key = "decision.say." + choice.stance().code();
    boolean unsettled = Set.of(Choice.Stance.OPEN, Choice.Stance.DRAW).contains(choice.stance());
    if (choice.stance() == Choice.Stance.KEEP && !marker.admits(pair.b())) {
      key += ".targets";
    } else if (choice.stance() == Choice.Stance.ADOPT && !choice.unevaluated().isEmpty()) {
      key += ".unevaluated";
    } else if (choice.stance() == Choice.Stance.DEPENDS
        && !balance.lead().verdict().isDifferent()) {
      key += ".unproven";
    } else if (unsettled && choice.onBaseline()) {
      key += ".baseline";
    } else if (choice.stance() == Choice.Stance.NO_GO && isOneConfig(pair)) {
      key += ".load";
    }
    return Message.of(key)
        .with("a", name(pair, pair.a()))
        .with("b", name(pair, pair.b()))
        .with("where", where(pair))
        .with("figures", figures(balance))
        .with(
            "upset", choice.upsets().stream().findFirst().map(this::upset).orElse(Phrases.NOTHING));
  }

  /** The deciding figure, and what moved the other way. */
  Message figures(Balance balance) {
    Contrast lead = balance.lead();
    boolean gains = Balance.way(lead) >= 0;
    List<Message> clauses = new ArrayList<>(List.of(line(lead)));
    List<Contrast> against = gains ? balance.losses() : balance.gains();
    against.stream()
        .limit(1)
        .forEach(line -> clauses.add(Message.of("decision.but").with("line", line(line))));
    if (!gains) {
      balance.losses().stream().filter(Aspect.QUALITY::isOf).map(this::line).forEach(clauses::add);
    } else if (!Aspect.LATENCY.isOf(lead)
        && against.stream().limit(1).noneMatch(Aspect.LATENCY::isOf)) {
      clauses.add(
          against.stream()
              .filter(Aspect.LATENCY::isOf)
              .findFirst()
              .map(this::line)
              .orElse(
                  Message.of(
                      balance.has(Aspect.LATENCY)
                          ? "decision.latency.kept"
                          : "decision.latency.unknown")));
    }
    if (Aspect.LATENCY.isOf(lead) && against.stream().limit(1).noneMatch(Aspect.THROUGHPUT::isOf)) {
      balance.lines().stream()
          .filter(Aspect.THROUGHPUT::isOf)
          .limit(1)
          .map(this::speed)
          .forEach(clauses::add);
    }
    return Message.of("decision.clauses").with("clauses", clauses);
  }

  /** As in "ITL p99 98.4 ms against 49.0 ms (+101%)". */
  Message line(Contrast line) {
    return Message.of(
            Double.isFinite(line.change().centre()) ? "decision.line" : "decision.line.plain")
        .with("measure", name(line))
        .with("b", Phrases.readable(line.b()))
        .with("a", Phrases.readable(line.a()))
        .with("change", Quantity.of(line.change().centre(), Unit.CHANGE));
  }

  private Message speed(Contrast line) {
    return Balance.isWorthTelling(line)
        ? line(line)
        : Message.of("opening.beside.same")
            .with("measure", name(line))
            .with("value", line.b())
            .with("other", line.a());
  }

  static Message name(Contrast line) {
    return Phrases.name(Gauge.of(line.measure()), line.pair().b());
  }

  /** As in "at concurrency 8, b512 measured 975 tok/s against its 830". */
  Message upset(Contrast upset) {
    return Message.of(upset.verdict().isDifferent() ? "decision.upset" : "decision.upset.measured")
        .with("rival", upset.pair().a().config())
        .with("where", phrases.where(upset.pair().b()))
        .with("a", Phrases.readable(upset.a()))
        .with("b", Phrases.readable(upset.b()));
  }

  /** Whether a cell is within the targets. */
  boolean admits(Cell cell) {
    return marker.admits(cell);
  }

  /** Where the two met, if the study has other points. */
  Message where(Pair pair) {
    return isOneConfig(pair) ? Phrases.NOTHING : phrases.where(pair.b());
  }

  /** A side by its configuration or, where they share that, by its load. */
  static Message name(Pair pair, Cell side) {
    return isOneConfig(pair)
        ? Performance.describeLoad(side.settings())
        : Phrases.code(side.config());
  }

  static boolean isOneConfig(Pair pair) {
    return pair.a().config().equals(pair.b().config());
  }

  /** A sentence behind the name of its lane, if that has one. */
  static Message inLane(Lane lane, Message sentence) {
    return lane.name().isEmpty()
        ? sentence
        : Message.of("decision.in_lane").with("lane", lane.name()).with("sentence", sentence);
  }
}
