package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Overview;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives the runs of a note that used no GPU the one processor that the note names. */
final class Processors {
  private static final Pattern BACKEND =
      Pattern.compile("(?i)cpu|avx[\\w-]*+|zen\\d|(?:arm_)?neon|(?:open)?blas");

  private Processors() {}

  static List<Fact> fill(List<Fact> facts) {
    Map<String, List<Overview>> notes =
        Facts.of(Overview.class, facts).stream()
            .filter(note -> note.mentions().containsKey(Overview.PROCESSOR))
            .collect(Collectors.groupingBy(note -> note.origin().file()));
    return notes.isEmpty()
        ? facts
        : Facts.changing(
            BenchRun.class,
            facts,
            run ->
                notes.getOrDefault(run.origin().file(), List.of()).stream()
                    .filter(note -> note.covers(run.origin()) && hasProcessorBackend(run))
                    .findFirst()
                    .map(
                        note ->
                            run.withSettings(
                                note.guess(Overview.PROCESSOR, Setting.HARDWARE)
                                    .with(run.settings())))
                    .orElse(run));
  }

  /** Whether the run's backend shows that it did not use this GPU. Apple's chips are both. */
  static boolean isOnOne(BenchRun run, Settings gpu) {
    return hasProcessorBackend(run)
        && !NameValues.isProcessor(gpu.text(Setting.HARDWARE).orElse(""));
  }

  private static boolean hasProcessorBackend(BenchRun run) {
    return BACKEND.matcher(run.settings().text("arg.backend").orElse("")).matches();
  }
}
