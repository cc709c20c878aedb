package dev.servelens.internal.cli;

import static dev.servelens.internal.testing.Fixtures.cli;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Sweep;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResearchCommandsTest {
  @TempDir Path folder;
  private Path runs;

  @BeforeEach
  void write() {
    runs = Sweep.write(folder.resolve("monday")).getParent();
  }

  @Test
  void summarisesADerivedMetricWithoutDroppedRuns() {
    Fixtures.Outcome outcome =
        cli(
            "summarise",
            runs,
            "--derive",
            "price=1200/output_tps",
            "--metric",
            "price",
            "--best",
            "--drop",
            "max_num_batched_tokens=2048",
            "--reason",
            "too hot",
            "--format",
            "csv");

    assertThat(outcome.out()).contains(",0.75,");
    assertThat(outcome.err()).contains("9 runs were dropped (too hot)");
  }

  @Test
  void pivotsRatiosOfJoinedFolders() {
    Path other = Sweep.write(folder.resolve("friday")).getParent();

    assertThat(
            cli(
                    "summarise",
                    runs,
                    other,
                    "--join",
                    "--where",
                    "concurrency=2..16",
                    "--by",
                    "study",
                    "--by",
                    "max_num_batched_tokens",
                    "--pivot",
                    "concurrency",
                    "--against",
                    "max_num_batched_tokens=512",
                    "--format",
                    "csv")
                .out()
                .lines())
        .containsExactly(
            "study,max_num_batched_tokens,4,16",
            "friday,512,1,1",
            "friday,2048,1.5,1.5",
            "monday,512,1,1",
            "monday,2048,1.5,1.5");
  }

  @Test
  void plotsToAFile() {
    Path file = folder.resolve("p.svg");

    assertThat(
            cli(
                    "plot",
                    runs,
                    "--x",
                    "concurrency",
                    "--y",
                    "ttft_ms_p90",
                    "--log",
                    "x",
                    "--lang",
                    "zh",
                    "-o",
                    file)
                .status())
        .isZero();
    assertThat(file).content(StandardCharsets.UTF_8).contains("<svg", "并发数");
  }

  @Test
  void fitsAFormula() {
    assertThat(
            cli(
                    "fit",
                    runs,
                    "--formula",
                    "log(output_tps) ~ log(concurrency) + C(max_num_batched_tokens)",
                    "--show",
                    "terms",
                    "--format",
                    "csv")
                .out())
        .contains("C(max_num_batched_tokens)[2048],0.405465");
  }

  @ParameterizedTest
  @CsvSource({
    "summarise --drop concurrency=1, --reason",
    "summarise --metric ouput_tps, output_tps",
    "summarise --slo ttft_ms_p90<5, --best",
    "fit --formula output_tps, before a ~",
    "fit --method lasso, formula"
  })
  void refusesAWrongCallWithItsRemedy(String call, String remedy) {
    Fixtures.Outcome outcome =
        cli(Stream.concat(Stream.of(call.split(" ")), Stream.of(runs)).toArray());

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(remedy);
  }
}
