package dev.servelens.internal.advise;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Gaps;
import dev.servelens.internal.fit.Levels;
import dev.servelens.internal.fit.Observation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.fit.model.Model;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A plan in sentences. */
record AdviceWords(Recommendation plan) {
  /** A run that is expected to add less than this share is hardly worth its time. */
  private static final double SMALL_GAIN = 0.01;

  /** Chances are not stated beyond this, since the intervals are checked only at 90%. */
  private static final double SUREST = 0.99;

  /** An interval whose ends lie this many times apart predicts nothing. */
  private static final double USELESS_SPAN = 4;

  private static final int MOST_IN_HEADLINE = 4;

  /** The settings that tell the plan's points apart. */
  static List<String> shown(Recommendation plan) {
    Sweep sweep = plan.fitted().sweep();
    return Stream.concat(
            sweep.varying().stream(),
            plan.fitted().hasModel() ? Stream.empty() : Stream.of(Gaps.axis(sweep)))
        .distinct()
        .toList();
  }

  /** The goal at the point; a measured one carries the places of its runs. */
  static Quantity value(Goal goal, Pick pick) {
    return new Quantity(
        pick.goal().value(),
        goal.unit(),
        pick.measured().map(each -> each.quantity().origins()).orElse(List.of()));
  }

  List<Message> answers() {
    List<Message> answers = new ArrayList<>();
    Pick best = plan.bestMeasured();
    answers.add(
        plan.ranking()
            .map(ranking -> ranking.qualify(about("advise.best_measured", best)))
            .orElseGet(() -> about("advise.nearest_measured", best)));
    if (!plan.fitted().hasModel()) {
      answers.add(Message.of("advise.too_few").with("fewest", Model.FEWEST_SETTINGS));
    } else if (plan.bestPredicted().isEmpty()) {
      answers.add(Message.of("advise.none_predicted"));
    } else {
      answers.add(predicted(plan.bestPredicted().get()));
    }
    return answers;
  }

  /** What to run next, or that nothing promises much. */
  Optional<Message> headline() {
    boolean settled = plan.next().stream().allMatch(pick -> pick.gain() < SMALL_GAIN);
    Message nothing =
        Message.of("advise.headline.settled")
            .with("gain", SMALL_GAIN)
            .with("goal", plan.goal().label());
    if (plan.next().isEmpty()) {
      return Optional.empty();
    }
    Pick pick = plan.next().get(0);
    Message next =
        withChance(about(headlineKey(pick), pick).with("settings", fromBest(pick)), pick);
    return Optional.of(settled ? nothing : next);
  }

  /** A prediction is left out where there is none, or where its interval says nothing. */
  private static String headlineKey(Pick pick) {
    if (!(pick.goal().high() < USELESS_SPAN * pick.goal().low())) {
      return "advise.headline.blind";
    }
    return pick.extrapolated() ? "advise.headline.beyond" : "advise.headline.next";
  }

  /** A long list of settings is told as what differs from the best measured configuration. */
  private Object fromBest(Pick pick) {
    Pick best = plan.bestMeasured();
    List<String> moved =
        shown(plan).stream()
            .filter(name -> !pick.point().get(name).equals(best.point().get(name)))
            .toList();
    String config = best.measured().map(Observation::config).orElse("");
    return settings(pick).size() <= MOST_IN_HEADLINE
            || moved.isEmpty()
            || config.isEmpty()
            || config.contains("=")
        ? settings(pick)
        : Message.of("advise.like")
            .with("config", config)
            .with("settings", Levels.all(pick.point(), moved));
  }

  Message nextRun(int index) {
    return Message.of("advise.next_run")
        .with("number", index + 1)
        .with("settings", settings(plan.next().get(index)));
  }

  Message aim() {
    Message aim =
        Message.of(plan.goal().gauge().sign() > 0 ? "advise.aim.most" : "advise.aim.least")
            .with("goal", plan.goal().label());
    List<Message> sentences = new ArrayList<>(List.of(aim));
    sentences.add(
        plan.targets().isEmpty()
            ? Message.of("advise.no_limits")
            : Message.of("advise.limits")
                .with("limits", plan.targets().stream().map(Target::label).toList()));
    List<Message> workload = Levels.of(plan.bestMeasured().point(), plan.workload());
    if (!workload.isEmpty()) {
      sentences.add(Message.of("advise.workload").with("workload", workload));
    }
    return Message.sentences(sentences);
  }

  private Message predicted(Pick pick) {
    Sweep sweep = plan.fitted().sweep();
    boolean same = sweep.key(pick.point()).equals(sweep.key(plan.bestMeasured().point()));
    Message sentence =
        withChance(
            about(same ? "advise.best_predicted.same" : "advise.best_predicted", pick), pick);
    boolean humbler =
        !same
            && plan.meetsLimits()
            && plan.goal().gauge().sign()
                    * (pick.goal().value() - plan.bestMeasured().goal().value())
                < 0;
    return humbler
        ? Message.sentences(List.of(sentence, Message.of("advise.best_predicted.humbler")))
        : sentence;
  }

  private Message withChance(Message sentence, Pick pick) {
    if (plan.targets().isEmpty() || Double.isNaN(pick.chance())) {
      return sentence;
    }
    Message chance =
        pick.chance() > SUREST
            ? Message.of("advise.chance.over").with("chance", SUREST)
            : Message.of("advise.chance").with("chance", Math.rint(100 * pick.chance()) / 100);
    return Message.sentences(List.of(sentence, chance));
  }

  private Message about(String key, Pick pick) {
    Unit unit = plan.goal().unit();
    return Message.of(key)
        .with("settings", settings(pick))
        .with("goal", plan.goal().label())
        .with("value", value(plan.goal(), pick))
        .with("low", pick.goal().low())
        .with("high", Quantity.of(pick.goal().high(), unit));
  }

  private List<Message> settings(Pick pick) {
    List<String> names = new ArrayList<>(shown(plan));
    names.removeAll(plan.workload());
    names.removeIf(name -> !pick.point().has(name) && Setting.isCanonical(name));
    List<Message> settings = Levels.all(pick.point(), names);
    return settings.isEmpty() ? List.of(Message.of("advise.as_run")) : settings;
  }
}
