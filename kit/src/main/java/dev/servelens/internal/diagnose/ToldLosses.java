package dev.servelens.internal.diagnose;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.LostJobs;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An author's own count of lost jobs, in words and as causes. */
public final class ToldLosses {
  private ToldLosses() {}

  /** The count that speaks for the study: one that no files of results stand beside. */
  public static Optional<LostJobs> of(Dataset data) {
    return data.facts(LostJobs.class).stream()
        .reduce((earlier, later) -> later)
        .filter(
            any ->
                data.runs().stream().allMatch(BenchRun::isWritten)
                    && data.starts().stream().allMatch(Start::written));
  }

  /** Says so where the groups do not add up to the whole. */
  public static Message sentence(LostJobs lost) {
    List<Message> groups = new ArrayList<>();
    for (LostJobs.Group group : lost.groups()) {
      String key =
          group.count() == 0
              ? "diagnosis.told.uncounted"
              : group.remainder() ? "diagnosis.told.remainder" : "diagnosis.heading";
      groups.add(Message.of(key).with("cause", label(group)).with("count", group.count()));
    }
    int left = lost.failed() - lost.groups().stream().mapToInt(LostJobs.Group::count).sum();
    if (left > 0 && lost.groups().stream().allMatch(group -> group.count() > 0)) {
      groups.add(Message.of("diagnosis.told.unexplained").with("count", left));
    }
    return Message.of("diagnosis.headline.of")
        .with("failed", lost.failed())
        .with("all", lost.all())
        .with("causes", groups);
  }

  /** Each cause with the author's words on it. */
  public static Stream<Message> asWritten(LostJobs lost) {
    return lost.groups().stream()
        .map(
            group ->
                Message.of("decision.lost").with("cause", label(group)).with("text", group.text()));
  }

  static List<Cause> causes(LostJobs lost) {
    return lost.groups().stream()
        .filter(group -> group.count() > 0)
        .map(
            group ->
                Cause.unrelated(
                    group.cause(),
                    label(group),
                    Collections.nCopies(
                        group.count(),
                        new Job("", Settings.EMPTY, group.origin(), group.text(), advice(group)))))
        .toList();
  }

  private static Message label(LostJobs.Group group) {
    return Coded.parse(Failure.Kind.class, group.cause())
        .map(Failure.Kind::label)
        .orElseGet(() -> Message.of("diagnosis.told." + group.cause()));
  }

  private static Message advice(LostJobs.Group group) {
    return Coded.parse(Failure.Kind.class, group.cause()).isPresent()
        ? Message.of("worklog.advice." + group.cause())
        : Message.of("diagnosis.told." + group.cause() + ".advice");
  }
}
