package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which runs of a note have a model or a machine that the note only mentions somewhere. */
final class GuessedSubjects {
  static final Message REASON = Message.of("join.inferred.mentioned");

  private GuessedSubjects() {}

  static List<Doubt> among(List<BenchRun> runs) {
    return Stream.of(Setting.MODEL, Setting.HARDWARE)
        .flatMap(
            setting ->
                runs.stream()
                    .filter(run -> isGuessed(run, setting))
                    .collect(
                        Collectors.groupingBy(
                            run -> run.settings().entry(setting).orElseThrow(),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .entrySet()
                    .stream()
                    .map(group -> doubt(setting, group.getKey(), group.getValue())))
        .toList();
  }

  private static boolean isGuessed(BenchRun run, String setting) {
    return run.settings()
        .entry(setting)
        .filter(
            entry ->
                REASON.equals(entry.reason()) && entry.origin().file().equals(run.origin().file()))
        .isPresent();
  }

  private static Doubt doubt(String setting, Settings.Entry guess, List<BenchRun> runs) {
    Message message = Message.of("join.guessed").with("setting", setting + "=" + guess.value());
    return Doubt.of("guessed_setting", Doubt.Severity.WARNING, message)
        .advising(Message.of("join.guessed.advice").with("flag", "--set " + setting + "=…"))
        .about(runs)
        .at(guess.origin());
  }
}
