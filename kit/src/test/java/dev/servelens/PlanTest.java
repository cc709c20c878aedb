package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.tablesaw.api.Table;

/** Plans on a ladder whose answers can be worked out by hand, and on our measured ones. */
class PlanTest {
  private static final String LADDER = "../data/h200-rate-ladder";

  /** With answers of 100 tokens, a hundredth of the throughput is the requests a second. */
  private static final String RUNS =
      """
      tp,concurrency,input_len,output_len,output_tps,ttft_ms_p90
      1,4,1000,100,398,100
      1,4,1000,100,400,101
      1,4,1000,100,402,102
      1,8,1000,100,690,300
      1,8,1000,100,700,380
      1,8,1000,100,710,480
      1,16,1000,100,890,900
      1,16,1000,100,900,910
      1,16,1000,100,910,920
      2,4,1000,100,598,60
      2,4,1000,100,600,61
      2,4,1000,100,602,62
      2,16,1000,100,1090,200
      2,16,1000,100,1100,201
      2,16,1000,100,1110,202
      """;

  @TempDir Path folder;

  private Study study() {
    return Servelens.reader()
        .gpuPrice(3.6)
        .read(Fixtures.write(folder, "runs.csv", RUNS).toString());
  }

  private static List<Double> numbers(Table table, String column) {
    return Arrays.stream(table.numberColumn(column).asDoubleArray()).boxed().toList();
  }

  @Test
  void theFewestGpusComeFirstWithTheHighestLoadWithinTheLimit() {
    Table plan = study().plan(40, "ttft_ms_p90<500").table();

    assertThat(numbers(plan, "concurrency")).containsExactly(8.0, 16.0);
    assertThat(numbers(plan, "replicas")).containsExactly(6.0, 4.0);
    assertThat(numbers(plan, "gpus")).containsExactly(6.0, 8.0);
    assertThat(plan.stringColumn("basis")).containsOnly("measured");
    assertThat(numbers(plan, "headroom").get(0)).isCloseTo(6 * 7 / 40.0 - 1, within(1e-9));
    // Six GPUs cost 21.6 for an hour, in which the demand makes 14.4 million tokens.
    assertThat(numbers(plan, "cost_per_million_output_tokens").get(0)).isCloseTo(1.5, within(1e-9));
  }

  @Test
  void theRangesFollowFromTheRepeats() {
    Table plan = study().plan(42, "ttft_ms_p90<500").table();

    // Student's t for three repeats is 4.303, and their standard deviation 0.1.
    assertThat(numbers(plan, "requests_per_s_low").get(0))
        .isCloseTo(7 - 0.4303 / Math.sqrt(3), within(0.01));
    assertThat(Stream.of("gpus_low", "gpus", "gpus_high").map(name -> numbers(plan, name).get(0)))
        .containsExactly(6.0, 6.0, 7.0);
    assertThat(numbers(plan, "headroom_low").get(0)).isNegative();
  }

  @ParameterizedTest
  @CsvSource({"median, 400, 8", "every, 400, 4", "every, 500, 8", "bound, 500, 4", "bound, 700, 8"})
  void aLimitIsRequiredOfTheMedianOfEveryRepeatOrOfTheBound(String rule, int limit, double load) {
    Table plan = study().where("tp=1").plan(40, "ttft_ms_p90<" + limit).require(rule).table();

    assertThat(numbers(plan, "concurrency")).containsExactly(load);
  }

  @Test
  void aConfigurationWithNoSafeLoadComesLastAndSaysWhy() {
    Table plan = study().plan(40, "ttft_ms_p90<80").table();

    assertThat(numbers(plan, "gpus")).containsExactly(14.0, Double.NaN);
    assertThat(plan.stringColumn("reason").get(1)).contains("concurrency 4", "101 ms");
    assertThat(study().plan(40, "ttft_ms_p90<10").toString()).contains("No configuration is known");
  }

  @Test
  void aBoundNeedsRepeats() {
    assertThat(
            Servelens.read(LADDER)
                .plan(40, "ttft_ms<900")
                .require("bound")
                .table()
                .stringColumn("reason"))
        .isNotEmpty()
        .allMatch(reason -> reason.contains("fewer than three repeats"));
  }

  @Test
  void aRateThatTheServerFallsBehindIsNotSafeHoweverWideTheLimit() {
    Table plan = Servelens.read(LADDER).plan(40, "ttft_ms<60s").table();

    assertThat(plan.stringColumn("config")).containsExactly("b2048", "b256");
    assertThat(numbers(plan, "request_rate")).containsExactly(8.0, 5.0);
    assertThat(plan.stringColumn("reason"))
        .allMatch(reason -> reason.contains("queue would keep growing"));
  }

  @Test
  void aShapeThatWasNotRunIsPredictedNearWhatASimulatedServerDoes() {
    StringBuilder rows =
        new StringBuilder("concurrency,num_prompts,input_len,output_len,output_tps,tpot_ms\n");
    DoubleBinaryOperator perToken =
        (clients, prompt) -> 0.008 + clients * (1e-4 + 3e-5 * prompt / 100);
    for (int prompt : new int[] {250, 1000, 4000}) {
      for (int clients = 1; clients <= 64; clients *= 2) {
        double step = perToken.applyAsDouble(clients, prompt);
        rows.append(
            clients
                + ","
                + 50 * clients
                + ","
                + prompt
                + ",100,"
                + clients / step
                + ","
                + 1000 * step
                + "\n");
      }
    }
    Study grid = Servelens.read(Fixtures.write(folder, "grid.csv", rows.toString()).toString());

    Table plan = grid.plan(100, "tpot_ms<25").shape("input_len=2000").table();

    // The limit is reached at 24 clients, which get 9.7 requests a second.
    assertThat(plan.stringColumn("basis")).containsExactly("predicted");
    assertThat(numbers(plan, "concurrency").get(0)).isBetween(20.0, 25.0);
    assertThat(numbers(plan, "requests_per_s").get(0)).isCloseTo(9.7, withinPercentage(6));
    assertThat(11.0).isBetween(numbers(plan, "gpus_low").get(0), numbers(plan, "gpus_high").get(0));
    assertThat(grid.plan(100).shape("input_len=1000").table().stringColumn("basis"))
        .containsExactly("measured");
    assertThat(grid.plan(100).warnings(Language.ENGLISH))
        .anyMatch(each -> each.contains("2 other workloads"))
        .anyMatch(each -> each.contains("one is assumed"));
  }

  @Test
  void aRequestBeyondTheContextLimitIsNotPlannedFor() {
    Table plan = Servelens.read(LADDER).plan(40).shape("input_len=8000").table();

    assertThat(plan.column("gpus").countMissing()).isEqualTo(2);
    assertThat(plan.stringColumn("reason"))
        .allMatch(reason -> reason.contains("context limit of 1536"));
  }

  @Test
  void aPlanNamesTheLoadThatCheckFindsBestWithinTheSameLimits() {
    Study h200 = Servelens.read(Fixtures.H200);
    String[] limits = {"ttft_ms_p90<2000", "itl_ms_p99<50"};

    assertThat(h200.plan(400, limits).table().stringColumn("config").get(0))
        .isEqualTo(h200.advise(limits).table().stringColumn("config").get(0));
  }

  @Test
  void theStudyFilesDemandReachesTheCommandTheReportAndAReopenedReport() throws IOException {
    Path runs = folder.resolve("study");
    Path report = folder.resolve("report");
    Fixtures.write(runs, "runs.csv", RUNS);
    Fixtures.write(
        runs, "servelens.yaml", "targets: [ttft_ms_p90<400]\ndemand: {rate: 40, require: every}\n");

    assertThat(Fixtures.cli("plan", runs).out().replaceAll("\\s+", " "))
        .contains("fewest GPUs: 8, as 4 replicas");
    assertThat(Fixtures.cli("report", runs, "-o", report, "--demand", 80).status()).isZero();
    assertThat(Files.readString(report.resolve("report.md")))
        .contains("## Capacity plan", "fewest GPUs: 16, as 8 replicas", "容量规划");
    assertThat(
            numbers(
                Servelens.read(report.resolve("report.json").toString()).plan().table(), "gpus"))
        .containsExactly(16.0, 20.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--slo=ttft_ms_p90<9 | needs a demand",
        "--demand=0 | above zero",
        "--demand=lots | above zero",
        "--demand=4 --require=most | every, median or bound",
        "--demand=4 --shape=tp=2 | says nothing of a request's shape",
        "--demand=4 --shape=input_len=long | above zero",
        "--demand=4 --slo=itl_ms_p99<9 | No usable run has"
      })
  void aSlipIsRefusedWithItsRemedy(String flags, String remedy) {
    Path file = Fixtures.write(folder, "runs.csv", RUNS);
    Fixtures.Outcome outcome =
        Fixtures.cli(
            Stream.concat(Stream.of("plan", file), Arrays.stream(flags.split(" "))).toArray());

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(remedy);
  }

  private Study of(String rows) {
    return Servelens.read(Fixtures.write(folder, "own.csv", rows).toString());
  }

  @Test
  void shorterAnswersDoNotWinAConfigurationThePlan() {
    Table plan =
        of("""
     tp,block_size,output_len,concurrency,output_tps,duration_s,completed_requests,output_tokens
     1,16,1000,8,1000,100,100,100000
     1,32,1000,8,800,100,200,80000
     """)
            .plan(8)
            .table();

    assertThat(numbers(plan, "gpus")).containsExactly(8.0, 10.0);
    assertThat(plan.stringColumn("basis")).containsExactly("measured", "predicted");
    assertThat(plan.stringColumn("reason").get(1)).contains("400 tokens", "1000");
  }

  @Test
  void aWorkersParallelSizeIsNotTheGpusOfADeploymentThatPrefillsApart() {
    Plan plan =
        of("""
     tp,arg.prefill_servers,concurrency,output_len,output_tps
     1,,8,100,400
     1,1,8,100,800
     """)
            .plan(8);

    assertThat(numbers(plan.table(), "replicas")).containsExactly(2.0, 1.0);
    assertThat(numbers(plan.table(), "gpus")).containsExactly(2.0, Double.NaN);
    assertThat(plan.warnings(Language.ENGLISH)).anyMatch(each -> each.contains("replicas only"));
  }

  @Test
  void aRateThatWasNotReachedIsNeverGivenAsTheLoad() {
    Study ladder = Servelens.read(LADDER);

    assertThat(numbers(ladder.plan(40, "user_output_tps>30").table(), "request_rate").get(0))
        .isEqualTo(8);
    assertThat(ladder.plan(40, "output_tps>1000").table().column("request_rate").isMissing(0))
        .isTrue();
    assertThat(ladder.plan(40, "output_tps>1000").toString())
        .contains("At full load")
        .doesNotContain("may carry more", "noise");
  }

  @Test
  void shorterRequestsNeverNeedMoreThanLongerOnesWereMeasuredTo() {
    Plan measured =
        Servelens.read(Fixtures.H200)
            .where("config=b2048-np8")
            .plan(40, "itl_ms_p99<50")
            .require("every");

    for (String shape : List.of("input_len=512", "input_len=16, output_len=16")) {
      assertThat(numbers(measured.shape(shape).table(), "gpus").get(0))
          .isLessThanOrEqualTo(numbers(measured.table(), "gpus").get(0));
    }
  }
}
