package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.llamaBench;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Gauge;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** llama-bench's deviation over its repetitions is its noise. */
class RepetitionsTest {
  @ParameterizedTest
  @CsvSource({
    "'', 61.20 ± 0.15, 49.10 ± 0.12, WORSE",
    "'', 61.20 ± 0.15, 61.31 ± 0.12, SAME",
    "'', 61.20 ± 9.50, 49.10 ± 8.80, UNDECIDED",
    "-r 40, 61.20 ± 9.50, 49.10 ± 8.80, WORSE",
    "-r 1, 61.20 ± 0.00, 49.10 ± 0.00, UNDECIDED"
  })
  void twoLoneRowsGetAVerdict(
      String flags, String before, String after, Verdict verdict, @TempDir Path root) {
    String command = "llama-bench -m wren.gguf " + flags + "\n";
    Dataset data =
        new Folder(root)
            .with(
                "pr.txt",
                "before:\n"
                    + command
                    + llamaBench(before)
                    + "after:\n"
                    + command
                    + llamaBench(after))
            .read();
    Map<String, Cell> cells =
        Evidence.of(data).cells().stream().collect(Collectors.toMap(Cell::config, cell -> cell));
    Pair pair = new Pair(cells.get("before"), cells.get("after"));
    assertThat(
            Evidence.of(data)
                .contrasts()
                .of(pair, Gauge.of(Metric.OUTPUT_TPS))
                .orElseThrow()
                .verdict())
        .isEqualTo(verdict);
  }

  @Test
  void fiveRepetitionsGiveStudentsInterval(@TempDir Path root) {
    Cell cell =
        Evidence.of(new Folder(root).with("bench.md", llamaBench("100.00 ± 2.00")).read())
            .cells()
            .get(0);
    // 2.776 x 2 / sqrt(5)
    assertThat(cell.interval(Measure.of(Metric.OUTPUT_TPS)).orElseThrow().high())
        .isCloseTo(102.5, within(0.05));
  }
}
