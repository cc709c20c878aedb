package dev.servelens.internal.testing;

import dev.servelens.Configuration;
import dev.servelens.Result;
import dev.servelens.Servelens;
import dev.servelens.Study;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A small study whose every figure can be worked out by hand. */
public final class Sweep {
  private Sweep() {}

  /**
   * Two token budgets at three loads, with repeats at 98%, 100% and 103%. The median throughput is
   * 100 a user, and half as much again with the large budget; TTFT is 10 and 30 ms a user.
   */
  public static Path write(Path folder) {
    StringBuilder csv =
        new StringBuilder("model,max_num_batched_tokens,concurrency,output_tps,ttft_ms_p90\n");
    for (int budget : new int[] {512, 2048}) {
      for (int users : new int[] {1, 4, 16}) {
        for (int share : new int[] {100, 98, 103}) {
          double tps = users * share * (budget == 512 ? 1 : 1.5);
          csv.append(
              "Qwen3-8B,"
                  + budget
                  + ","
                  + users
                  + ","
                  + tps
                  + ","
                  + users * (budget == 512 ? 10 : 30)
                  + "\n");
        }
      }
    }
    return Fixtures.write(folder, "runs.csv", csv.toString());
  }

  /** Its configurations are called small and large. */
  public static Study read(Path folder) {
    Study study = Servelens.read(write(folder).toString());
    List<Configuration> configs = study.listConfigurations();
    return study.rename(configs.get(0).name(), "small").rename(configs.get(1).name(), "large");
  }

  /** A column of the result's main table. */
  public static List<Double> numbers(Result result, String column) {
    return Arrays.stream(result.table().numberColumn(column).asDoubleArray()).boxed().toList();
  }

  /** A column of the result's main table. */
  public static List<String> texts(Result result, String column) {
    return result.table().stringColumn(column).asList();
  }
}
