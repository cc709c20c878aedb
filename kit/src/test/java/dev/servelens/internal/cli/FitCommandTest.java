package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitCommandTest {
  private static final String SWEEP =
      """
      concurrency,prefix_caching,output_tps,ttft_ms
      1,true,95,40
      2,true,182,44
      4,true,333,52
      8,true,571,70
      16,true,889,110
      32,true,1231,190
      """;

  @TempDir Path folder;

  private Fixtures.Outcome predict(String sweep, String points) {
    return Fixtures.cli(
        "fit",
        Fixtures.write(folder, "sweep.csv", sweep),
        "--predict",
        Fixtures.write(folder, "points.csv", points),
        "--format",
        "csv");
  }

  private static String flowing(Fixtures.Outcome outcome) {
    return outcome.out().replaceAll("\\s+", " ");
  }

  @Test
  void predictsARowPerPointInOrder() {
    List<String[]> rows =
        predict(SWEEP, "concurrency\n64\n12\n")
            .out()
            .lines()
            .map(line -> line.split(",", -1))
            .toList();

    assertThat(rows.get(0)).startsWith("concurrency", "predicted", "low", "high", "extrapolated");
    assertThat(rows.subList(1, 3))
        .extracting(row -> row[0], row -> row[4])
        .containsExactly(tuple("64", "true"), tuple("12", "false"));
    assertThat(Double.parseDouble(rows.get(2)[1]))
        .isCloseTo(750, withinPercentage(2))
        .isBetween(Double.parseDouble(rows.get(2)[2]), Double.parseDouble(rows.get(2)[3]));
  }

  @Test
  void pointsAsASpreadsheetSavesThemReadLikeCleanOnes() {
    String clean = predict(SWEEP, "concurrency,prefix_caching\n12,true\n1024,true\n").out();

    assertThat(
            predict(
                    SWEEP,
                    "\uFEFF\"Concurrency\";\"prefix_caching\"\r\n12,0;TRUE\r\n\r\n1.024,0;yes")
                .out())
        .isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "concurency/8 | points.csv:2: no run has a setting | concurrency",
        "concurrency/8/many | points.csv:3: | must be a number above zero",
        "concurrency/-4 | points.csv:2: | must be a number above zero",
        "prefix_caching/maybe | points.csv:2: | true or false",
        "concurrency | points.csv: | there are no points"
      })
  void aBadPointIsRefusedWithItsPlace(String lines, String place, String remedy) {
    Fixtures.Outcome outcome = predict(SWEEP, lines.replace('/', '\n'));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(place, remedy);
  }

  @Test
  void aPointMustSayWhichModelItIsFor() {
    String both =
        "model,"
            + SWEEP.lines().findFirst().orElseThrow()
            + "\n"
            + SWEEP
                .lines()
                .skip(1)
                .map(row -> "small," + row + "\nlarge," + row.replace("true,", "true,1") + "\n")
                .collect(Collectors.joining());

    assertThat(predict(both, "concurrency\n8\n").err()).contains("several fits");
    assertThat(predict(both, "model,concurrency\nsmall,8\n").out())
        .containsPattern("small,8,5[67]\\d");
  }

  @Test
  void tooFewPointsGiveTheTableAndWhatToAdd() {
    String few = SWEEP.lines().limit(3).collect(Collectors.joining("\n", "", "\n"));

    assertThat(flowing(Fixtures.cli("fit", Fixtures.write(folder, "few.csv", few))))
        .contains("Too few points", "Add runs at concurrency 4, 8", "182");
    assertThat(predict(few, "concurrency\n8\n").out())
        .contains("8,,,,", "at least 4 distinct settings");
  }

  @Test
  void aMetricThatNoRunHasIsRefusedWithThoseThatThereAre() {
    Path sweep = Fixtures.write(folder, "sweep.csv", SWEEP);

    assertThat(Fixtures.cli("fit", sweep, "--target", "itl_ms_p99").err())
        .contains("itl_ms_p99", "ttft_ms");
    assertThat(Fixtures.cli("advise", sweep, "--slo", "itl_ms_p99<50").err())
        .contains("itl_ms_p99", "ttft_ms");
    assertThat(Fixtures.cli("advise", sweep, "--goal", "per-gpu").err()).contains("--set gpus=N");
  }

  @Test
  void advisesInBothLanguagesWithCommandLines() {
    Fixtures.Outcome outcome =
        Fixtures.cli(
            "advise",
            Fixtures.write(folder, "sweep.csv", SWEEP),
            "--slo",
            "ttft_ms<170",
            "--set",
            "engine=sglang",
            "--lang",
            "both");

    assertThat(flowing(outcome))
        .contains(
            "Best measured: 889 tok/s with concurrency 16",
            "Run 1: concurrency 24",
            "sglang.launch_server",
            "--max-concurrency 24",
            "实测最佳");
  }
}
