package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import java.util.stream.IntStream;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.read.bench.Tool;
/**
 * The repetitions within one run of llama-bench, which prints only their mean and deviation. They
 * share a process, as repeats on one start of a server do.
 */
final class Repetitions {
  private static final int USUAL = 5;

  private Repetitions() {}

  /** A cell's figures; for a lone run with repetitions, as many figures of that mean and deviation. */
  static double[] sample(Cell cell, Gauge gauge) {
    double[] values = cell.values(gauge);
    Measure measure = gauge.measure();
    if (values.length != 1 || !cell.tool().equals(Tool.LLAMA_BENCH.id()) || !measure.stat().isPlain()) {
      return values;
    }
    BenchRun run = cell.repeats(gauge).get(0);
    int count = (int) run.settings().number(Setting.REPETITIONS).orElse(USUAL);
    // One repetition prints a deviation of zero, as very steady ones do.
    double deviation = run.value(new Measure(measure.metric(), Stat.STD)).orElse(0);
    if (count < 2 || deviation == 0) {
      return values;
    }
    double step = deviation / values[0] / Math.sqrt(count * (count + 1.0) / 12);
    return IntStream.range(0, count)
        .mapToDouble(i -> values[0] * Math.exp(step * (i - (count - 1) / 2.0)))
        .toArray();
  }

  /** Whether a side's noise is known from its repetitions. */
  static boolean inAny(Pair pair, Gauge gauge) {
    return pair.sides().anyMatch(side -> sample(side, gauge).length > side.values(gauge).length);
  }
}
