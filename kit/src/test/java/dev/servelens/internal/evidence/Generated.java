package dev.servelens.internal.evidence;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An invented sweep whose truth is known: token budgets by loads, a CSV file for each budget.
 *
 * @param gain by which each doubling of the budget multiplies the throughput at the highest load
 * @param noise the standard deviation of one run, as a share
 * @param cold whether each point's first repeat is a third slower
 */
record Generated(
    long seed, int budgets, int loads, int repeats, double gain, double noise, boolean cold) {
  static String name(int budget) {
    return "plan-" + (char) ('a' + budget);
  }

  /** Writes the files of the first so many budgets. */
  Path write(Path folder, int count) {
    for (int budget = 0; budget < count; budget++) {
      List<Map<String, Object>> rows = rows(budget);
      Stream<String> lines =
          rows.stream()
              .map(
                  row ->
                      row.values().stream().map(String::valueOf).collect(Collectors.joining(",")));
      Fixtures.write(
          folder,
          name(budget) + ".csv",
          Stream.concat(Stream.of(String.join(",", rows.get(0).keySet())), lines)
              .collect(Collectors.joining("\n", "", "\n")));
    }
    return folder;
  }

  /** The same runs without files. */
  Dataset dataset() {
    List<BenchRun> runs = new ArrayList<>();
    for (int budget = 0; budget < budgets; budget++) {
      for (Map<String, Object> row : rows(budget)) {
        runs.add(
            Fixtures.run(
                "run" + runs.size(),
                row.entrySet().stream().map(String::valueOf).collect(Collectors.joining(" "))));
      }
    }
    return Fixtures.dataset(runs);
  }

  private List<Map<String, Object>> rows(int budget) {
    SplittableRandom random = new SplittableRandom(seed * 100 + budget);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int load = 0; load < loads; load++) {
      int concurrency = 1 << (2 * load);
      double lift = Math.pow(gain, budget * (load + 1.0) / loads);
      for (int repeat = 0; repeat < repeats; repeat++) {
        double speed = cold && repeat == 0 ? 2.0 / 3 : 1;
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("max_num_batched_tokens", 512 << budget);
        row.put("concurrency", concurrency);
        row.put(
            "output_tps",
            speed
                * lift
                * 100
                * concurrency
                / (1 + 0.04 * concurrency)
                * Math.exp(noise * random.nextGaussian()));
        if (seed % 2 == 0) {
          row.put(
              "itl_ms_p99", lift * (10 + concurrency) * Math.exp(noise * random.nextGaussian()));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
