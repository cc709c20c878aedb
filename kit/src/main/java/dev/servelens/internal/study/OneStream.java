package dev.servelens.internal.study;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where requests went one at a time, the speed of one is all the output. Only the joined study
 * knows each run's load, so it has the last word on that figure.
 */
final class OneStream {
  private static final int FEWEST_SURVEYED = 3;
  private static final Pattern ON_A_DESK =
      Pattern.compile("llama\\.cpp|ollama|o?mlx.*|lm.?studio|.*\\.gguf|[\\w.-]++:[\\w.-]++");

  private OneStream() {}

  static List<Fact> settle(List<Fact> facts) {
    List<BenchRun> runs =
        facts.stream().filter(BenchRun.class::isInstance).map(BenchRun.class::cast).toList();
    Set<String> loaded =
        runs.stream()
            .filter(OneStream::isLoaded)
            .map(run -> run.origin().file())
            .collect(Collectors.toSet());
    // Nobody sets models or machines side by side at a load that goes unsaid.
    boolean survey =
        loaded.isEmpty()
            && Stream.of(Setting.MODEL, Setting.HARDWARE)
                .anyMatch(
                    name ->
                        runs.stream()
                                .map(run -> run.settings().value(name))
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                            >= FEWEST_SURVEYED);
    return Facts.changing(
        BenchRun.class,
        facts,
        run -> {
          if (isLoaded(run)) {
            return run.figures().stream().noneMatch(OneStream::isAssumed)
                ? run
                : run.withFigures(
                    run.figures().stream().filter(figure -> !isAssumed(figure)).toList());
          }
          boolean alone =
              run.settings().has(Setting.CONCURRENCY)
                  || (!loaded.contains(run.origin().file()) && (survey || isOnADesk(run)));
          return alone ? withOutput(run) : run;
        });
  }

  private static boolean isOnADesk(BenchRun run) {
    return Stream.of(Setting.ENGINE, Setting.MODEL)
        .anyMatch(name -> ON_A_DESK.matcher(String.valueOf(run.settings().value(name))).matches());
  }

  private static boolean isLoaded(BenchRun run) {
    return run.settings()
            .number(Setting.CONCURRENCY)
            .orElse(run.settings().has(Setting.REQUEST_RATE) ? 2 : 0)
        > 1;
  }

  private static boolean isAssumed(Figure figure) {
    return figure.metric().equals(Metric.OUTPUT_TPS)
        && figure.derived()
        && figure.definition().equals(Figure.PHASE_ONLY);
  }

  private static BenchRun withOutput(BenchRun run) {
    if (run.figures().stream().anyMatch(figure -> figure.metric().equals(Metric.OUTPUT_TPS))) {
      return run;
    }
    return run.figure(Metric.USER_OUTPUT_TPS)
        .or(() -> run.figure(new Measure(Metric.USER_OUTPUT_TPS, Stat.P50)))
        .map(
            speed ->
                Figure.of(Metric.OUTPUT_TPS, Stat.VALUE, speed.value(), speed.origin())
                    .definedAs(Figure.PHASE_ONLY)
                    .asDerived())
        .map(
            output ->
                run.withFigures(Stream.concat(Stream.of(output), run.figures().stream()).toList()))
        .orElse(run);
  }
}
