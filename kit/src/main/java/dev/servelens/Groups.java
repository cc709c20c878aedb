package dev.servelens;

import dev.servelens.internal.shape.Summaries;
import dev.servelens.internal.shape.Winners;
import java.util.List;

/**
 * A study's runs in groups, from {@link Study#groupBy}. Each method gives a study again, which
 * shows itself as a table.
 *
 * <pre>{@code
 * study.groupBy("max_num_batched_tokens", "concurrency").summarise("output_tps", "max(ttft_ms_p99)");
 * study.groupBy("concurrency").best("output_tps", "ttft_ms_p90<500");
 * }</pre>
 */
public final class Groups {
  private final Study study;
  private final List<String> keys;

  Groups(Study study, List<String> keys) {
    this.study = study;
    this.keys = keys;
  }

  /**
   * A study with one run for each group. A metric's name gives its median over the repeats that
   * count, with a 95% interval in {@code NAME_low} and {@code NAME_high}. {@code mean(NAME)},
   * {@code min}, {@code max}, {@code sum}, {@code std}, {@code cv} and {@code count} give the
   * columns {@code mean_NAME} and so on. A group that pools different points says so.
   */
  public Study summarise(String... metrics) {
    return study.shaped(() -> Summaries.of(study.data(), keys, List.of(metrics)));
  }

  /**
   * As {@link #summarise}, shown with a row for each group and a column for each value of another
   * key.
   */
  public Study pivot(String columns, String metric) {
    return study.shaped(() -> Summaries.pivot(study.data(), keys, columns, metric));
  }

  /**
   * The runs of each group's best point, among those whose medians meet limits such as {@code
   * "ttft_ms_p90<500"}. Its table says whether the lead is shown or a tie. Each workload has a best
   * of its own. For {@code "concurrency"} or {@code "request_rate"} the best is the highest.
   */
  public Study best(String metric, String... limits) {
    return study.shaped(() -> Winners.of(study.data(), keys, metric, List.of(limits)));
  }

  @Override
  public String toString() {
    return summarise().toString();
  }
}
