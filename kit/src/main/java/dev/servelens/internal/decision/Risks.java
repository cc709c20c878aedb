package dev.servelens.internal.decision;

import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Contrasts;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.opening.Phrases;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The doubts that could overturn a choice, the gravest first. */
final class Risks {

  private static final int MOST_TIES = 2;

  private final Choice choice;
  private final Dataset data;
  private final ChoiceWords words;
  private final Pair pair;

  Risks(Choice choice, Dataset data, ChoiceWords words) {
    this.choice = choice;
    this.data = data;
    this.words = words;
    this.pair = choice.pair();
  }

  /** Those that belong before the findings about its runs. */
  List<Message> foremost() {
    return Stream.of(quality(), scales(), unlimited()).flatMap(Optional::stream).toList();
  }

  List<Message> further() {
    return Stream.of(
            unproven().stream(),
            Evidence.of(data).contrasts().warnings(pair).stream()
                .filter(any -> !ChoiceWords.isOneConfig(pair)),
            ties().stream(),
            choice.upsets().stream()
                .skip(choice.stance() == Choice.Stance.DEPENDS ? 1 : 0)
                .limit(1)
                .map(upset -> Message.of("decision.risk.upset").with("upset", words.upset(upset))),
            narrow().stream())
        .flatMap(Function.identity())
        .toList();
  }

  private Optional<Message> quality() {
    return Optional.of(choice.unevaluated())
        .filter(names -> !names.isEmpty())
        .map(
            names ->
                Message.of("decision.risk.quality")
                    .with("names", names.stream().map(Setting::label).toList()));
  }

  private Optional<Message> scales() {
    Measure whole = Measure.of(Metric.SCORE_MAX_POINTS);
    return choice.balance().lines().stream()
        .filter(Aspect.QUALITY::isOf)
        .map(Contrast::pair)
        .filter(scored -> Math.abs(scored.a().value(whole) - scored.b().value(whole)) > 0)
        .findFirst()
        .map(
            scored ->
                Message.of("decision.risk.scales")
                    .with("a", scored.a().value(whole))
                    .with("b", scored.b().value(whole)));
  }

  private Optional<Message> unlimited() {
    if (choice.keeps() || choice.favoured().isEmpty()) {
      return Optional.empty();
    }
    if (!choice.balance().has(Aspect.LATENCY)) {
      return Optional.of(Message.of("decision.risk.no_latency"));
    }
    return choice.balance().losses().stream()
        .filter(loss -> Aspect.LATENCY.isOf(loss) && data.wishes().targets().isEmpty())
        .findFirst()
        .map(
            loss ->
                Message.of("decision.risk.limit")
                    .with("measure", ChoiceWords.name(loss))
                    .with("value", Phrases.readable(loss.b())));
  }

  private Optional<Message> unproven() {
    Contrast lead = choice.balance().lead();
    if (choice.stance() == Choice.Stance.WRITTEN) {
      return Optional.of(Message.of("decision.risk.written"));
    }
    if (!pair.isRepeated()) {
      return Optional.of(
          Message.of(
              Double.isFinite(lead.change().low())
                  ? "decision.risk.unrepeated.borrowed"
                  : "decision.risk.unrepeated"));
    }
    return Optional.of(lead)
        .filter(line -> line.verdict() == Verdict.UNDECIDED)
        .map(line -> Message.of("decision.risk.undecided").with("reason", line.reason()));
  }

  private Optional<Message> ties() {
    Gauge gauge = Gauge.of(choice.balance().lead().measure());
    List<Message> named =
        choice.ties().stream()
            .limit(MOST_TIES)
            .map(
                tie ->
                    Message.of("evidence.tie")
                        .with("config", tie.config())
                        .with("value", Phrases.figure(tie, gauge)))
            .toList();
    return named.isEmpty() || choice.keeps()
        ? Optional.empty()
        : Optional.of(
            Message.of(
                    named.size() < choice.ties().size()
                        ? "decision.risk.ties.many"
                        : "decision.risk.ties")
                .with("ties", named)
                .with("more", choice.ties().size() - named.size()));
  }

  private Optional<Message> narrow() {
    Settings lengths =
        pair.b().workload().only(Set.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN)::contains);
    List<Message> shape = new ArrayList<>();
    lengths.values().forEach((name, value) -> shape.add(Phrases.condition(name, value)));
    boolean alone =
        StudyDesign.of(data).points().stream()
                .map(cell -> cell.workload().values())
                .distinct()
                .count()
            == 1;
    return alone && !shape.isEmpty()
        ? Optional.of(Message.of("decision.risk.workload").with("shape", shape))
        : Optional.empty();
  }

  /** The run that would remove the first of these doubts, if a run would. */
  Optional<Message> remedy() {
    Contrast lead = choice.balance().lead();
    Message sides =
        Message.of("decision.both")
            .with("a", ChoiceWords.name(pair, pair.a()))
            .with("b", ChoiceWords.name(pair, pair.b()));
    List<Message> steps = new ArrayList<>();
    if (!choice.unevaluated().isEmpty()) {
      steps.add(Message.of("decision.next.evaluate").with("sides", sides));
    }
    if (choice.stance() == Choice.Stance.WRITTEN) {
      steps.add(Message.of("decision.next.files"));
    } else if (!pair.isRepeated()
        || (lead.verdict() == Verdict.UNDECIDED && lead.repeatsNeeded() > 0)) {
      steps.add(
          Message.of(
                  choice.stance() == Choice.Stance.DEPENDS
                      ? "decision.next.repeat.everywhere"
                      : "decision.next.repeat")
              .with("sides", sides)
              .with("where", words.where(pair))
              .with(
                  "count",
                  Math.max(
                      Contrasts.REPEATS_FOR_NOISE,
                      lead.repeatsNeeded() > 0 ? Math.ceil(lead.repeatsNeeded()) : 0)));
    } else if (choice.stance() == Choice.Stance.TRADE_OFF && data.wishes().targets().isEmpty()) {
      choice.balance().losses().stream()
          .filter(Aspect.LATENCY::isOf)
          .findFirst()
          .ifPresent(
              loss ->
                  steps.add(
                      Message.of("decision.next.limit")
                          .with("flag", "--slo '" + loss.measure().column() + "<…'")));
    }
    return Optional.of(steps).filter(some -> !some.isEmpty()).map(Message::sentences);
  }
}
