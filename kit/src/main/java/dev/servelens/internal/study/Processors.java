package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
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

  static List<Fact> fill(List<Fact> given) {
    List<Fact> facts = Facts.changing(BenchRun.class, given, Processors::withoutIdle);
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
                    .map(note -> note.guess(Overview.PROCESSOR, Setting.HARDWARE))
                    .filter(machine -> !rulesOut(run, machine))
                    .findFirst()
                    .map(machine -> run.withSettings(machine.with(run.settings())))
                    .orElse(run));
  }

  /**
   * Whether the run's backend shows that it did not use this GPU. Apple's chips are processors too,
   * but no PC's.
   */
  static boolean rulesOut(BenchRun run, Settings gpu) {
    String machine = gpu.text(Setting.HARDWARE).orElse("");
    return hasProcessorBackend(run)
        && (!NameValues.isProcessor(machine)
            || (NameValues.processorsIn(machine).isEmpty()
                && backendOf(run).matches("(?i)avx.*|zen.*")));
  }

  private static boolean hasProcessorBackend(BenchRun run) {
    return BACKEND.matcher(backendOf(run)).matches();
  }

  private static String backendOf(BenchRun run) {
    return run.settings().text("arg.backend").orElse("");
  }

  /** The run without a machine that words gave it and that its backend rules out. */
  private static BenchRun withoutIdle(BenchRun run) {
    boolean told =
        run.settings()
            .entry(Setting.HARDWARE)
            .filter(entry -> entry.basis() == Basis.PROSE || entry.basis() == Basis.INFERRED)
            .isPresent();
    return told && rulesOut(run, run.settings())
        ? run.withSettings(run.settings().only(name -> !name.equals(Setting.HARDWARE)))
        : run;
  }
}
