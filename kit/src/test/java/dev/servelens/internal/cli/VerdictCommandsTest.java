package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerdictCommandsTest {
  @TempDir Path folder;
  private Path before;
  private Path after;

  @BeforeEach
  void writeRuns() {
    before = Fixtures.write(folder, "before.csv", rows(1, 400));
    after = Fixtures.write(folder, "after.csv", rows(2, 300));
  }

  private static String rows(int tp, int level) {
    return IntStream.range(0, 3)
        .mapToObj(i -> tp + ",8," + (level + i) + "," + (100 + i) + "\n")
        .collect(Collectors.joining("", "tp,concurrency,output_tps,ttft_ms_p90\n", ""));
  }

  @Test
  void theGateFailsOnlyOnWorse() {
    assertThat(Fixtures.cli("compare", before, after).status()).isZero();
    assertThat(Fixtures.cli("compare", before, after, "--gate").status()).isEqualTo(1);
    assertThat(Fixtures.cli("compare", after, before, "--gate").status()).isZero();
    assertThat(Fixtures.cli("compare", before, after, "--gate", "--margin", "30%").status())
        .isZero();
    assertThat(Fixtures.cli("compare", before, after, "--gate", "--metric", "ttft_ms_p90").status())
        .isZero();
  }

  @Test
  void aGateWithNothingToCompareFails() {
    Path other = Fixtures.write(folder, "other.csv", rows(1, 400).replace(",8,", ",16,"));
    Fixtures.Outcome outcome = Fixtures.cli("compare", before, other, "--gate", "--format", "json");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out().strip()).isEqualTo("[]");
    assertThat(outcome.err()).contains("concurrency", "--show unpaired");
    assertThat(Fixtures.cli("compare", before, after, "--gate", "--metric", "e2e_ms").status())
        .isEqualTo(1);
  }

  @Test
  void pathsSelectionsAndABaselineGiveOneAnswer() {
    for (Fixtures.Outcome outcome :
        List.of(
            Fixtures.cli("compare", before, after, "--format", "csv"),
            Fixtures.cli(
                "compare",
                folder,
                "--where",
                "tp=1",
                "--where",
                "tp=2,concurrency=8",
                "--format",
                "csv"),
            Fixtures.cli("compare", folder, "--baseline", "tp=1", "--format", "csv"))) {
      assertThat(outcome.out())
          .contains("metric,a,b,change,low,high,verdict")
          .containsPattern("output_tps,401,301,-0\\.249.*,worse,");
    }
    assertThat(
            Fixtures.cli("compare", before, after, "--show", "differences", "--format", "csv")
                .out())
        .contains("tp,1,2");
  }

  @Test
  void badCallsSayWhatToDo() {
    assertThat(Fixtures.cli("compare", before, after, "--margin", "3").err())
        .contains("0.05 or 5%");
    assertThat(Fixtures.cli("compare", folder, "--baseline", "nobody").err())
        .contains("The configurations are");
    assertThat(Fixtures.cli("compare", folder, "--baseline", "concurrency=8").err())
        .contains("several configurations");
    assertThat(Fixtures.cli("compare", folder, "--where", "tp=1", "--where", "tp=9").status())
        .isEqualTo(2);
    assertThat(Fixtures.cli("compare", before, after, "--metric", "duration_s").err())
        .contains("no verdict");
  }

  @Test
  void checkEndsInAnExitStatus() {
    assertThat(Fixtures.cli("check", folder, "--slo", "output_tps>200").status()).isZero();
    assertThat(Fixtures.cli("check", folder, "--slo", "output_tps>350").status()).isEqualTo(1);
    assertThat(Fixtures.cli("check", folder, "--slo", "output_tps>350", "--any").status()).isZero();
    assertThat(Fixtures.cli("check", folder, "--slo", "output_tps").status()).isEqualTo(2);
    Fixtures.Outcome rows = Fixtures.cli("check", before, "--slo", "e2e_ms<1s", "--format", "csv");
    assertThat(rows.out()).contains("no_data");
    assertThat(rows.err()).contains("NO-GO");
  }

  @Test
  void targetsAndScoresComeFromTheStudyFileUnlessGiven() {
    Fixtures.write(
        folder,
        "servelens.yaml",
        "scores:\n  mix: output_tps - ttft_ms_p90\ntargets:\n  - mix>=250\n");
    assertThat(Fixtures.cli("check", folder).status()).isEqualTo(1);
    assertThat(Fixtures.cli("check", folder, "--slo", "mix>=200").status()).isZero();
  }
}
