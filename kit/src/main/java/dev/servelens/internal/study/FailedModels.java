package dev.servelens.internal.study;

import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Overview;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A report that names one model is about the start that failed in it. */
final class FailedModels {
  private FailedModels() {}

  static List<Fact> guess(List<Fact> facts) {
    Map<String, List<Overview>> notes =
        Facts.of(Overview.class, facts).stream()
            .collect(Collectors.groupingBy(note -> note.origin().file()));
    return notes.isEmpty()
        ? facts
        : Facts.changing(
            Start.class,
            facts,
            start ->
                notes.getOrDefault(start.origin().file(), List.of()).stream()
                    .filter(note -> start.failure() != null && note.covers(start.origin()))
                    .findFirst()
                    .map(
                        note ->
                            start.withSettings(
                                note.guess(Setting.MODEL, Setting.MODEL).with(start.settings())))
                    .orElse(start));
  }
}
