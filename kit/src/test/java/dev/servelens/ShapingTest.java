package dev.servelens;

import static dev.servelens.internal.testing.Sweep.numbers;
import static dev.servelens.internal.testing.Sweep.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.testing.Sweep;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class ShapingTest {
  @TempDir Path folder;
  private Study study;

  @BeforeEach
  void read() {
    study = Sweep.read(folder.resolve("in"));
  }

  private static String warnings(Result result) {
    return String.join("\n", result.warnings(Language.ENGLISH));
  }

  @ParameterizedTest
  @CsvSource({
    "concurrency=1|16, 12",
    "concurrency=2..16, 12",
    "concurrency!=1|16, 6",
    "config=SM*, 9",
    "config=l?rge, 9",
    "model~(?i)^qwen, 18",
    "config!~mal, 9",
    "quantization=, 18",
    "output_tps>1600, 4",
    "user_output_tps>0, 0"
  })
  void selectsBy(String condition, int runs) {
    assertThat(study.where(condition).listRuns()).hasSize(runs);
  }

  @Test
  void selectsByALambda() {
    assertThat(study.where(run -> run.get("output_tps") / run.get("concurrency") > 151).listRuns())
        .extracting(run -> run.get("output_tps"))
        .containsExactly(154.5, 618.0, 2472.0);
  }

  @Test
  void aWrongNameGetsTheNearestAndAWrongValueIsSaid() {
    assertThatThrownBy(() -> study.where("concurency=4"))
        .isInstanceOf(ServelensException.class)
        .hasMessageContaining("concurrency");
    assertThatThrownBy(() -> study.summarise("ouput_tps")).hasMessageContaining("output_tps");
    assertThatThrownBy(() -> study.where(run -> run.get("ouput_tps") > 1))
        .hasMessageContaining("output_tps");
    assertThatThrownBy(() -> study.where("config~("))
        .hasMessageContaining("not a regular expression");
    assertThat(warnings(study.where("config=small|larg"))).contains("larg", "large");
  }

  @Test
  void aDerivedMetricHasItsUnitOriginsAndDirectionInEveryAnalysis() {
    Study priced = study.derive("price (USD)", "1200 / output_tps");
    Estimate best = priced.best("price").estimate("price");

    assertThat(best.value()).isEqualTo(0.5);
    assertThat(best.unit()).isEqualTo("USD");
    assertThat(best.origins()).isNotEmpty().allMatch(origin -> origin.matches(".*runs.csv:1[789]"));
    assertThat(
            priced
                .compare("config=small", "config=large")
                .metrics("price")
                .verdicts()
                .stringColumn("verdict")
                .asList())
        .containsOnly("better");
    assertThat(
            priced
                .fit("log(price) ~ log(concurrency) + config")
                .estimate("log(concurrency)")
                .value())
        .isCloseTo(-1, within(1e-9));
  }

  @Test
  void aMetricOfUnknownDirectionHasNoBestUntilItIsGivenOne() {
    Study mixed = study.derive("mixed", "output_tps * ttft_ms_p90");

    assertThatThrownBy(() -> mixed.best("mixed")).hasMessageContaining("higherIsBetter");
    assertThat(numbers(mixed.higherIsBetter("mixed", false).best("mixed"), "mixed"))
        .containsExactly(1000.0);
  }

  @Test
  void saysWhichRunsLackADerivedMetric() {
    assertThat(warnings(study.derive("odd", "output_tps / (concurrency - 1)")))
        .contains("6 runs", "no finite number");
    assertThatThrownBy(() -> study.derive("output_tps", "1")).hasMessageContaining("taken");
  }

  @Test
  void aTagPartsNoRepeatsAndASettingDoes() {
    assertThat(
            numbers(
                study
                    .tag("lucky", run -> run.get("output_tps") % 103 == 0 ? "yes" : "no")
                    .summarise(),
                "repeats"))
        .containsOnly(3.0);
    assertThat(study.set("tp", 2, "config=large").where("tp=2").listRuns()).hasSize(9);
    assertThat(study.set("tp", 2, "output_tps=100").where("concurrency=1").summarise().listRuns())
        .hasSize(3);
  }

  @Test
  void droppedRunsCountNowhereAndTheReportListsThem() {
    Study rest = study.drop("noisy <neighbour>", "concurrency=16", "config=large");

    assertThat(rest.best("output_tps").estimate("output_tps").value()).isEqualTo(1600);
    assertThat(rest.table("dropped").rowCount()).isEqualTo(3);
    rest.report().writeTo(folder.resolve("out"));
    assertThat(folder.resolve("out/report.html"))
        .content(StandardCharsets.UTF_8)
        .contains("noisy &lt;neighbour&gt;")
        .doesNotContain("<neighbour>");
    assertThat(warnings(study.drop("warm-up", "concurrency>99"))).contains("No run was dropped");
  }

  @Test
  void joinedStudiesKeepWhereTheyCameFromAndAreNoRepeats() {
    Study both = study.titled("monday").join(study.titled("friday"));

    assertThat(both.listRuns()).extracting(Run::id).hasSize(36).doesNotHaveDuplicates();
    assertThat(both.runs().stringColumn("study").unique().asList())
        .containsExactlyInAnyOrder("monday", "friday");
    assertThat(numbers(both.summarise(), "repeats")).hasSize(12).containsOnly(3.0);
    assertThat(
            numbers(
                both.ratio("output_tps", "study=monday").where("study=friday"), "output_tps_ratio"))
        .hasSize(6)
        .containsOnly(1.0);
  }

  @Test
  void aRatioHasTheIntervalOfTheComparison() {
    Study loaded = study.where("concurrency=4");
    Estimate ratio =
        loaded.ratio("output_tps", "small").where("config=large").estimate("output_tps_ratio");
    Table verdicts =
        loaded.compare("config=small", "config=large").metrics("output_tps").verdicts();

    assertThat(ratio.value()).isEqualTo(1.5);
    assertThat(ratio.low() - 1).isCloseTo(verdicts.numberColumn("low").getDouble(0), within(1e-9));
    assertThat(ratio.high() - 1)
        .isCloseTo(verdicts.numberColumn("high").getDouble(0), within(1e-9));
  }

  @Test
  void aRatioIsNeverLeftStale() {
    assertThatThrownBy(() -> study.ratio("output_tps", "small").drop("cold", "output_tps=100"))
        .hasMessageContaining("take the ratio afterwards");
  }

  @Test
  void pivotsAndSaysWhenItPoolsUnlikePoints() {
    assertThat(numbers(study.pivot("config", "concurrency", "output_tps"), "16"))
        .containsExactly(1600.0, 2400.0);
    Study pooled =
        study
            .groupBy("concurrency")
            .summarise("mean(output_tps)", "max(output_tps)", "count(output_tps)");

    assertThat(numbers(pooled, "mean_output_tps").get(0)).isCloseTo(125 * 3.01 / 3, within(1e-9));
    assertThat(numbers(pooled, "max_output_tps")).containsExactly(154.5, 618.0, 2472.0);
    assertThat(numbers(pooled, "count_output_tps")).containsOnly(6.0);
    // Only the points near 100, 400 and 1600 are independent: 4.3027 times an error of 458.26.
    assertThat(
            numbers(study.groupBy("config").summarise("mean(output_tps)"), "mean_output_tps_high")
                .get(0))
        .isCloseTo((700 + 4.3027 * 458.26) * 3.01 / 3, within(0.1));
    assertThat(warnings(pooled)).contains("pool points that differ");
  }

  @Test
  void theBestMeetsItsLimitsAndAGroupWithNoneIsNamed() {
    Study best = study.groupBy("concurrency").best("output_tps", "ttft_ms_p90<50");

    assertThat(texts(best, "config")).containsExactly("large", "small");
    assertThat(warnings(best)).contains("No clean point meets", "16");
  }

  @Test
  void anEmptySelectionIsNotTakenForAnEmptyStudy() {
    Study none = study.where("config=tiny");

    assertThatThrownBy(none::summarise)
        .hasMessageContainingAll("none of the study's 18 runs", "tiny");
    assertThatThrownBy(none::fit).hasMessageContainingAll("none of the study's 18 runs", "tiny");
  }

  @Test
  void anEstimateIsOfOnePoint() {
    assertThatThrownBy(() -> study.estimate("output_tps"))
        .hasMessageContainingAll("here are 6", "concurrency");
  }

  @Test
  void aTableComesBackAsTheSameStudyWithTheUsersColumns() {
    Table runs = study.runs();
    runs.addColumns(runs.doubleColumn("output_tps").multiply(2).setName("twice"));
    Study again = Servelens.of(runs);

    assertThat(numbers(again.summarise(), "output_tps"))
        .isEqualTo(numbers(study.summarise(), "output_tps"));
    assertThat(again.listRuns())
        .extracting(Run::origin)
        .isEqualTo(study.listRuns().stream().map(Run::origin).toList());
    assertThat(again.best("output_tps").estimate("twice").value()).isEqualTo(4800);
  }

  @Test
  void aTableWithNoMetricIsRefused() {
    assertThatThrownBy(() -> Servelens.of(Table.create("pets", StringColumn.create("name", "cat"))))
        .hasMessageContainingAll("pets", "output_tps");
  }

  @Test
  void aReshapedStudyOpensFromItsReport() {
    Study mine =
        study
            .drop("cold", "output_tps=98")
            .derive("price (USD)", "1200 / output_tps")
            .tag("day", "monday");
    mine.report().writeTo(folder.resolve("out"));
    Study again = Servelens.read(folder.resolve("out/report.json").toString());

    assertThat(texts(again.where("day=monday").best("price"), "config")).containsExactly("large");
    assertThat(again.best("price").estimate("price").unit()).isEqualTo("USD");
    assertThat(again.listRuns()).hasSize(17);
    assertThat(again.table("dropped").stringColumn("reason").asList()).containsExactly("cold");
  }
}
