package dev.servelens.internal.explain;

import dev.servelens.internal.read.telemetry.MetricsDump;
import dev.servelens.internal.read.worklog.TimelineEntry;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.vocabulary.Coded;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;

/**
 * What one file gave to the study.
 *
 * @param runs how many runs were read from it
 * @param restated how many of its records restate a run that is counted elsewhere
 */
record FileUse(InputFile file, Use use, int runs, int restated) {
  /** A file that serves in several ways goes by the first. */
  enum Use implements Coded {
    RUNS,
    SERVER_LOG,
    RESTATES,
    TELEMETRY,
    SETTINGS,
    NOTES,
    STUDY_FILE,
    NO_RUN,
    LEFT_OUT;

    @Override
    public String labelPrefix() {
      return "explain.use";
    }
  }

  static List<FileUse> all(Dataset data) {
    Map<String, Use> uses = new HashMap<>();
    BiConsumer<Origin, Use> note =
        (place, use) ->
            uses.merge(place.file(), use, BinaryOperator.minBy(Comparator.naturalOrder()));
    data.facts().forEach(fact -> note.accept(fact.origin(), useOf(fact)));
    Map<String, Integer> runs = new HashMap<>();
    Map<String, Integer> restated = new HashMap<>();
    for (BenchRun run : data.runs()) {
      runs.merge(run.origin().file(), 1, Integer::sum);
      run.copies().forEach(copy -> note.accept(copy, Use.RESTATES));
      run.settings().entries().values().forEach(entry -> note.accept(entry.origin(), Use.SETTINGS));
    }
    data.runs().stream()
        .flatMap(run -> run.copies().stream())
        .distinct()
        .forEach(copy -> restated.merge(copy.file(), 1, Integer::sum));
    return data.facts(InputFile.class).stream()
        .map(
            file ->
                new FileUse(
                    file,
                    file.format().equals("study-file")
                        ? Use.STUDY_FILE
                        : uses.getOrDefault(file.file(), Use.LEFT_OUT),
                    runs.getOrDefault(file.file(), 0),
                    restated.getOrDefault(file.file(), 0)))
        .toList();
  }

  private static Use useOf(Fact fact) {
    if (fact instanceof InputFile file) {
      return file.format().isEmpty() ? Use.LEFT_OUT : Use.NO_RUN;
    }
    if (fact instanceof BenchRun) {
      return Use.RUNS;
    }
    if (fact instanceof Start start) {
      return start.written() ? Use.NOTES : Use.SERVER_LOG;
    }
    if (fact instanceof GpuReading || fact instanceof MetricsDump) {
      return Use.TELEMETRY;
    }
    if (fact instanceof Declaration) {
      return Use.SETTINGS;
    }
    return fact instanceof Measurement || fact instanceof TimelineEntry ? Use.NOTES : Use.LEFT_OUT;
  }

  String path() {
    return file.path();
  }
}
