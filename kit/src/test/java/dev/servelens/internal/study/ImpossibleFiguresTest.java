package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.llamaBench;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.Servelens;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot be true is a finding, never a result and never a GO. */
class ImpossibleFiguresTest {
  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  private Folder block(String label, String value) {
    return folder.with(
        "bench.txt",
        serving(8, 400).replaceFirst("(?m)^(" + Pattern.quote(label) + ".*: +)\\S+", "$1" + value));
  }

  private boolean isGo(String... targets) {
    return Servelens.reader().targets(targets).read(folder.root().toString()).check().isGo();
  }

  @Test
  void aSoundBlockIsAGo() {
    block("Mean TPOT", "18.00");
    assertThat(isGo()).isTrue();
    assertThat(isGo("output_tps>100")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "Mean TPOT, -2.75, tpot_ms",
    "Median TTFT, 0.00, ttft_ms",
    "Benchmark duration, 0.00, duration_s"
  })
  void aTimeOfZeroOrLessTakesItsMetricWithIt(String label, String value, String metric) {
    assertThat(block(label, value).finding(Doubt.IMPOSSIBLE)).contains("cannot be");
    assertThat(folder.read().runs().get(0).figures())
        .noneMatch(figure -> figure.metric().name().equals(metric));
    assertThat(isGo()).isFalse();
    assertThat(isGo("output_tps>100")).isFalse();
  }

  @Test
  void aRateBeyondItsArithmeticIsNoGoWhateverTheTarget() {
    block("Output token throughput", "4000.00");
    assertThat(isGo()).isFalse();
    assertThat(isGo("ttft_ms<500")).isFalse();
  }

  @Test
  void aRunWithoutATokenHasFailed() {
    folder.with("bench.txt", serving(8, 400).replace("20000", "0").replace("400.00", "0.00"));
    assertThat(folder.runs("status")).containsExactly(BenchRun.Status.FAILED);
    assertThat(isGo()).isFalse();
  }

  @Test
  void aTablesZeroIsAGapAndItsNegativeTimeAFinding() {
    folder.with("sweep.csv", "concurrency,output_tps,ttft_ms\n1,60.5,0\n8,400.5,95.5\n");
    assertThat(folder.runs("ttft_ms")).containsExactly(null, 95.5);
    assertThat(isGo()).isTrue();
    folder.with("sweep.csv", "concurrency,output_tps,ttft_ms\n1,60.5,-7.5\n8,400.5,95.5\n");
    assertThat(folder.finding(Doubt.IMPOSSIBLE)).contains("-7.5");
  }

  @Test
  void anInputWithNothingInItIsNoGo() {
    folder.with(
        "issue.md",
        "# vLLM is slow\n\n"
            + llamaBench("").lines().limit(2).collect(Collectors.joining("\n"))
            + "\n");
    assertThat(isGo()).isFalse();
  }
}
