package dev.servelens.internal.fit;

import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a fit leaves out, cannot tell apart, or must stay away from. */
public final class Caveats {
  private static final int MOST_BOUNDS = 5;

  private Caveats() {}

  static List<Message> of(Fitted fit) {
    List<Message> caveats = new ArrayList<>();
    Sweep sweep = fit.sweep();
    for (Axis factor : sweep.factors()) {
      Message setting = Setting.label(factor.name());
      if (Slice.levels(sweep, factor).size() < 2) {
        caveats.add(
            Message.of("model.caveat.unknown").with("settings", Levels.some(factor.names())));
      } else if (!factor.twins().isEmpty()) {
        caveats.add(
            Message.of("model.caveat.twins")
                .with("setting", setting)
                .with("others", Levels.some(factor.twins())));
      }
      if (!factor.companions().isEmpty()) {
        caveats.add(
            Message.of("model.caveat.companions")
                .with("setting", setting)
                .with("others", Levels.some(factor.companions())));
      }
    }
    Set<String> named = new HashSet<>();
    for (Influence influence : fit.influences()) {
      if (influence.entangled().isEmpty() || !named.contains(influence.factor().name())) {
        confounding(influence).ifPresent(caveats::add);
        named.addAll(influence.entangled());
      }
    }
    misfit(fit).ifPresent(caveats::add);
    caveats.addAll(SetAside.sentences(fit.leftOut().stream()));
    caveats.addAll(bounds(fit.feasible()));
    return caveats;
  }

  /** The regions known to fail. */
  public static List<Message> bounds(Feasible feasible) {
    return feasible.bounds().stream().limit(MOST_BOUNDS).map(Caveats::bound).toList();
  }

  private static Message bound(FailingRegion bound) {
    List<String> causes = bound.causes().stream().sorted(Setting.ORDER).limit(MOST_BOUNDS).toList();
    Message unexplained = Message.of("model.caveat.requests_failed");
    return Message.of("model.caveat.bound")
        .with("settings", Levels.of(bound.failed(), causes))
        .with("cause", bound.kind().map(Failure.Kind::label).orElse(unexplained))
        .with("origin", bound.origin());
  }

  private static Optional<Message> confounding(Influence influence) {
    Message setting = Setting.label(influence.factor().name());
    if (!influence.entangled().isEmpty()) {
      return Optional.of(
          Message.of("model.caveat.entangled")
              .with("setting", setting)
              .with("others", Levels.some(influence.entangled())));
    }
    return influence.effects().stream().anyMatch(Effect::cacheMoved)
        ? Optional.of(Message.of("model.caveat.cache").with("setting", setting))
        : Optional.empty();
  }

  /**
   * The measured change that the model misses most, if it lies outside the measurement's interval.
   */
  private static Optional<Message> misfit(Fitted fit) {
    return fit.effects().stream()
        .filter(effect -> effect.ratio().isMisfit())
        .max(Comparator.comparingDouble(effect -> effect.ratio().miss()))
        .map(
            effect ->
                Message.of("model.caveat.misfit")
                    .with("from", Levels.all(effect.from(), fit.sweep().varying()))
                    .with("to", Levels.label(effect.toLevel()))
                    .with("setting", Setting.label(effect.factor().name()))
                    .with("measured", effect.ratio().measured())
                    .with("fitted", effect.ratio().fitted()));
  }
}
