package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Overview;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Says which runs of a note have settings that the note only mentions somewhere. */
final class GuessedSubjects {
  private GuessedSubjects() {}

  static List<Doubt> among(List<BenchRun> runs) {
    return runs.stream()
        .filter(run -> !guessed(run).isEmpty())
        .collect(
            Collectors.groupingBy(
                run -> guessed(run).values(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(GuessedSubjects::doubt)
        .toList();
  }

  private static Settings guessed(BenchRun run) {
    return run.settings()
        .only(
            name ->
                run.settings()
                    .entry(name)
                    .filter(
                        entry ->
                            Overview.MENTIONED.equals(entry.reason())
                                && entry.origin().file().equals(run.origin().file()))
                    .isPresent());
  }

  private static Doubt doubt(List<BenchRun> runs) {
    Settings guesses = guessed(runs.get(0));
    Message message = Message.of("join.guessed").with("setting", guesses.toString());
    return Doubt.of("guessed_setting", Doubt.Severity.WARNING, message)
        .advising(Message.of("join.guessed.advice").with("flag", "--set"))
        .about(runs)
        .at(guesses.entries().values().stream().map(Settings.Entry::origin).distinct().toList());
  }
}
