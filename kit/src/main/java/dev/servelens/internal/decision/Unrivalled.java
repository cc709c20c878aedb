package dev.servelens.internal.decision;

import dev.servelens.internal.check.CheckDocument;
import dev.servelens.internal.check.Scorecard;
import dev.servelens.internal.check.WrittenTargets;
import dev.servelens.internal.diagnose.Diagnosis;
import dev.servelens.internal.diagnose.ToldLosses;
import dev.servelens.internal.evidence.StudyDesign;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Message;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/** What the page says where no two configurations can be held against each other. */
final class Unrivalled {
  private final Dataset data;
  private final Optional<Message> setbacks;
  private final List<WrittenTargets.Judgement> limits;

  Unrivalled(Dataset data, List<Choice> choices) {
    this.data = data;
    this.limits = WrittenTargets.of(data);
    this.setbacks =
        choices.stream().allMatch(choice -> ChoiceWords.isOneConfig(choice.pair()))
            ? new Setbacks(data).recommendation()
            : Optional.empty();
  }

  /** What was tried and failed, which then is the answer, and comes before any choice of load. */
  Optional<Message> setbacks() {
    return setbacks;
  }

  /** What follows from failed alternatives, lost jobs or missed targets, if there are any. */
  Optional<Message> advice() {
    long missed = limits.stream().filter(each -> each.outcome() == Target.Outcome.FAIL).count();
    return setbacks
        .or(
            () ->
                ToldLosses.of(data)
                    .map(
                        lost -> Message.of("decision.say.incomplete").with("count", lost.failed())))
        .or(
            () ->
                Optional.of(
                        Message.of("decision.say.missed")
                            .with("count", missed)
                            .with("all", limits.size()))
                    .filter(any -> missed > 0 && data.wishes().targets().isEmpty()));
  }

  /** The advice, or else why there is none. */
  Message answer() {
    return advice().orElseGet(this::abstention);
  }

  private Message abstention() {
    int points = StudyDesign.of(data).points().size();
    if (!data.wishes().targets().isEmpty()) {
      return CheckDocument.decision(Scorecard.of(data, List.of(), false));
    }
    if (points > 0) {
      return Message.of(points == 1 ? "decision.say.one_point" : "decision.say.unmatched");
    }
    if (data.runs().stream().anyMatch(run -> run.status() != BenchRun.Status.OK)) {
      return Message.of("decision.say.no_clean");
    }
    return Message.of(limits.isEmpty() ? "decision.say.no_runs" : "decision.say.limits")
        .with("count", limits.size());
  }

  Message step() {
    if (!Diagnosis.of(data).isEmpty()) {
      return Message.of("decision.next.rerun");
    }
    if (!data.runs().isEmpty() || limits.isEmpty()) {
      return Message.of(data.runs().isEmpty() ? "decision.next.results" : "decision.next.rival");
    }
    String file = FilenameUtils.getName(limits.get(0).limit().origin().file());
    return Message.of("decision.next.check").with("command", "servelens check FOLDER " + file);
  }
}
