package dev.servelens.internal.decision;

import dev.servelens.internal.check.WrittenTargets;
import dev.servelens.internal.diagnose.Diagnosis;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.record.LostJobs;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;

/** The question that a study answers, where its author has not put one. */
final class Questions {
  private static final int MOST_NAMED = 3;

  private Questions() {}

  static Message of(Dataset data, List<Choice> choices) {
    if (choices.isEmpty()) {
      boolean lost = !Diagnosis.of(data).isEmpty();
      boolean limits = !data.wishes().targets().isEmpty() || !WrittenTargets.of(data).isEmpty();
      return Message.of("decision.ask." + (limits ? "targets" : lost ? "failures" : "measured"));
    }
    Choice choice = choices.get(0);
    Pair pair = choice.pair();
    if (ChoiceWords.isOneConfig(pair)) {
      return Message.of("decision.ask.load");
    }
    if (choice.lane().configs().size() == 2) {
      return Message.of(choice.onBaseline() ? "decision.ask.replace" : "decision.ask.either")
          .with("a", pair.a().config())
          .with("b", pair.b().config());
    }
    List<Message> factors =
        StudyDesign.of(data).factors().stream()
            .filter(name -> !Setting.isVariant(name))
            .limit(MOST_NAMED)
            .map(Setting::label)
            .toList();
    return Message.of(factors.isEmpty() ? "decision.ask.which" : "decision.ask.settings")
        .with("factors", factors);
  }
}
