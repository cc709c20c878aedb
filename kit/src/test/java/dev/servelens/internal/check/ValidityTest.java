package dev.servelens.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Threshold;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Quantity;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.gpu.GpuUse;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidityTest {
  private static List<String> codes(Made made) {
    return Validity.of(made.study()).stream().map(Doubt::code).toList();
  }

  /** The study's one finding, which must have evidence, an origin and advice in both languages. */
  private static Doubt only(Made made, String code, String... evidence) {
    assertThat(codes(made)).containsExactly(code);
    Doubt finding = Validity.of(made.study()).get(0);
    assertThat(Made.text(finding.message())).contains(evidence);
    assertThat(Made.text(finding.advice())).isNotBlank();
    assertThat(finding.origin().isKnown()).isTrue();
    return finding;
  }

  @Test
  void aCleanStudyStaysQuiet() {
    Made made = new Made();
    for (int users : List.of(1, 4, 16)) {
      made.repeats(
          "max_num_seqs=16 kv_capacity_tokens=90000 input_len=500 output_len=101 completed_requests=200 failed_requests=0 input_tokens=100400"
              + " output_tokens=20200 ttft_ms=100 ttft_ms_p99=180 tpot_ms=10 e2e_ms=1100 cache_hit_rate=0.02 spec_accept_rate=0.7 gpu_temp_c=70"
              + " duration_s="
              + 220 / users
              + " concurrency="
              + users
              + " output_tps=",
          90 * users,
          92 * users,
          91 * users);
    }
    assertThat(codes(made)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          failed_run | completed_requests=0 failed_requests=8 | No request succeeded
          failed_requests | completed_requests=75 failed_requests=25 | 25%
          lost_requests | num_prompts=400 completed_requests=130 | Only 130 of 400
          load_not_reached | concurrency=64 max_num_seqs=16 num_prompts=10 | 64 was never reached
          few_failed_requests | completed_requests=999 failed_requests=1 | 0.1%
          warm_cache | input_tokens=1000 cached_tokens=950 | 95%
          warm_cache | arg.dataset=random cache_hit_rate=0.4 | 40%
          few_requests | completed_requests=40 e2e_ms_p99=900 | rests on 40 and needs at least 100
          few_requests | completed_requests=5 user_output_tps_p10=9 | at least 10
          over_sequence_limit | concurrency=48 max_num_seqs=16 dp=2 | takes 32
          over_kv_capacity | concurrency=20 input_len=900 output_len=100 kv_capacity_tokens=12500 | hold 12
          lengths_differ | output_len=400 completed_requests=10 output_tokens=900 | averages 90
          latency_identity | ttft_ms=200 tpot_ms=20 e2e_ms=2.2 completed_requests=10 output_tokens=1010 | gives 2,200 ms
          latency_identity | ttft_ms=200 e2e_ms=2.2 | less than its TTFT
          throughput_identity | output_tps=500 output_tokens=5000 duration_s=10000 | gives 0.5
          preemption | x.preemptions=7 | 7 times
          reasoning_used_up | output_len=512 completed_requests=4 x.reasoning_tokens=2048 | budget of 512
          low_draft_acceptance | spec_accept_rate=0.31 | 31%
          gpu_hot | gpu_temp_c=88 | 88
          """)
  void findsWhatOneRunShows(String code, String pairs, String evidence) {
    only(new Made().run(pairs), code, evidence);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "completed_requests=100 e2e_ms_p99=900",
        "completed_requests=4 itl_ms_p99=9 ttft_ms_p50=3",
        "concurrency=32 max_num_seqs=16 dp=2",
        "concurrency=10 num_prompts=10",
        "ttft_ms=900 tpot_ms=100 e2e_ms=3500 completed_requests=10 output_tokens=700",
        "concurrency=64 num_prompts=10 request_rate=2",
        "concurrency=64 num_prompts=2 completed_requests=128",
        "num_prompts=100 completed_requests=90",
        "num_prompts=100 completed_requests=30 failed_requests=0",
        "input_len=8 completed_requests=1 input_tokens=37",
        "concurrency=64 max_num_seqs=16 request_rate=2 requests_per_s=2 e2e_ms=3000",
        "concurrency=20 input_len=900 output_len=100 kv_capacity_tokens=12500 cache_hit_rate=0.6",
        "input_len=100 depth=4000 completed_requests=1 input_tokens=4100",
        "spec_accept_rate=0.4 gpu_temp_c=85"
      })
  void staysQuietJustInside(String pairs) {
    assertThat(codes(new Made().run(pairs))).isEmpty();
  }

  @Test
  void oneFindingCoversAllRunsAndQuotesTheWorst() {
    Made made =
        new Made()
            .run("tp=1 spec_accept_rate=0.3")
            .run("tp=2 spec_accept_rate=0.1")
            .run("tp=4 spec_accept_rate=0.6");
    Doubt finding = only(made, "low_draft_acceptance", "10%", "2 runs");
    assertThat(finding.runs()).containsExactly("run0", "run1");
    assertThat(finding.origin().file()).isEqualTo("run1");
  }

  @Test
  void aFallInTtftWithARiseInHitsIsConfounded() {
    Made made =
        new Made()
            .run("max_num_seqs=1 ttft_ms_p90=42000 cache_hit_rate=0.35")
            .run("max_num_seqs=2 ttft_ms_p90=2500 cache_hit_rate=0.88");
    only(made, "cache_differs", "from 42", "to 2.5", "35%", "88%");
  }

  @Test
  void switchingTheCacheOnIsNoConfound() {
    Made made =
        new Made()
            .run("prefix_caching=false ttft_ms=900 cache_hit_rate=0")
            .run("prefix_caching=true ttft_ms=200 cache_hit_rate=0.7");
    assertThat(codes(made)).isEmpty();
  }

  @Test
  void onlyASlowFirstRepeatIsCold() {
    Doubt cold =
        only(new Made().repeats("output_tps=", 800, 1000, 1010), "cold_first_repeat", "800");
    assertThat(cold.runs()).containsExactly("run0");
    assertThat(cold.spoils()).contains(Metric.OUTPUT_TPS);
    assertThat(codes(new Made().repeats("output_tps=", 1000, 800, 1010))).isEmpty();
    assertThat(codes(new Made().repeats("output_tps=", 800, 1000))).isEmpty();
    only(new Made().repeats("output_tps=", 900, 500, 1000), "noisy_repeats", "500");
  }

  @Test
  void aFirstRunThatDidOtherWorkOrWasNoSlowerIsNotCold() {
    only(
        new Made().repeats("output_tps=", 200, 1000, 1010), "unlike_repeats", "may not be repeats");
    assertThat(
            codes(
                new Made()
                    .run("output_tps=1020 ttft_ms=400")
                    .run("output_tps=1000 ttft_ms=100")
                    .run("output_tps=1010 ttft_ms=101")))
        .isEmpty();
    Made days = new Made();
    for (int speed : List.of(800, 1000, 1010)) {
      days.add(
          Fixtures.run("day" + speed, "output_tps=" + speed)
              .withTimes(Moment.ofUnix(1000.0 * speed), null));
    }
    assertThat(codes(days)).isEmpty();
  }

  @Test
  void aShortRunIsSpoiledOnlyBesideOneThatCarriedTheLoad() {
    Made few = new Made().run("tp=1 concurrency=8 num_prompts=5 output_tps=900");
    assertThat(only(few, "load_not_reached", "only 5 requests").spoils()).isEmpty();
    few.run("tp=2 concurrency=8 num_prompts=80 output_tps=700");
    assertThat(only(few, "load_not_reached", "run0").spoils()).contains(Metric.OUTPUT_TPS);
    Made lost =
        new Made()
            .run("tp=1 num_prompts=80 completed_requests=20 output_tps=900")
            .run("tp=2 num_prompts=80 completed_requests=80 output_tps=700");
    assertThat(Evidence.of(lost.study()).fields().get(0).ranking().orElseThrow().best().ids())
        .containsExactly("run1");
  }

  @Test
  void aLadderThatBeginsAboveTheLimitShowsOnlyAQueue() {
    String overloaded = " completed_requests=600 duration_s=300 requests_per_s=2 ttft_ms=90000";
    Made made = new Made().run("request_rate=6" + overloaded).run("request_rate=12" + overloaded);
    only(made, "queued_throughout", "even at 6 requests a second", "only 2", "90");
    assertThat(codes(made.run("request_rate=1 requests_per_s=1 ttft_ms=80"))).isEmpty();
    only(new Made().run("request_rate=inf" + overloaded), "queued_throughout", "sent at once");
    assertThat(codes(new Made().run("request_rate=inf concurrency=200" + overloaded))).isEmpty();
  }

  @Test
  void aLadderOfCapsAboveTheNumberOfPromptsIsOneLoad() {
    only(
        new Made()
            .run("request_rate=9 concurrency=32 num_prompts=50")
            .run("request_rate=9 concurrency=64 num_prompts=50"),
        "load_not_reached",
        "64");
  }

  @Test
  void repeatsThatAllMoveOneWayDrift() {
    Made falling = new Made();
    Made slight = new Made();
    Made mixed = new Made();
    for (int users = 1; users <= 4; users++) {
      String pairs = "concurrency=" + users + " output_tps=";
      falling.repeats(pairs, 100 * users, 85 * users, 65 * users);
      slight.repeats(pairs, 100 * users, 99 * users, 98 * users);
      mixed.repeats(pairs, 100 * users, 85 * users, 103 * users);
    }
    assertThat(only(falling, "drifting_repeats", "slower", "35%").runs()).hasSize(12);
    assertThat(codes(slight)).isEmpty();
    assertThat(codes(mixed)).isEmpty();
    assertThat(codes(new Made().repeats("output_tps=", 100, 92, 85))).isEmpty();
  }

  @Test
  void lengthsWarnOnlyWhereTheyMakeAComparisonUnfair() {
    String pairs = " output_len=400 completed_requests=10 output_tokens=";
    Made alike = new Made().run("tp=1" + pairs + 2000).run("tp=2" + pairs + 2100);
    assertThat(only(alike, "lengths_differ", "200 tokens").severity())
        .isEqualTo(Doubt.Severity.INFO);
    Doubt unfair = Validity.of(alike.run("tp=4" + pairs + 4000).study()).get(0);
    assertThat(unfair.severity()).isEqualTo(Doubt.Severity.WARNING);
    assertThat(Made.text(unfair.message())).contains("200 tokens in tp=1 but 400 tokens in tp=4");
  }

  @Test
  void theEffectUnderTestIsOnlyANote() {
    Made limits =
        new Made().run("concurrency=16 max_num_seqs=4").run("concurrency=16 max_num_seqs=16");
    Made caches =
        new Made().run("prefix_caching=false").run("prefix_caching=true cache_hit_rate=0.95");
    Made shared = new Made().run("workload=shared-prefix cache_hit_rate=0.95");
    assertThat(
            List.of(
                only(limits, "over_sequence_limit", "takes 4"),
                only(caches, "warm_cache", "95%"),
                only(shared, "warm_cache", "95%")))
        .extracting(Doubt::severity)
        .containsOnly(Doubt.Severity.INFO);
  }

  @Test
  void theAdviceNamesTheFlagOfTheStudysEngine() {
    Made study = new Made().run("engine=sglang concurrency=16 max_num_seqs=4");

    assertThat(only(study, "over_sequence_limit", "takes 4").advice())
        .extracting(Made::text)
        .asString()
        .endsWith("That setting is --max-running-requests in sglang.");
  }

  @Test
  void aFloodIsSaidOnceWithACount(@TempDir Path folder) {
    for (int file = 0; file < 30; file++) {
      Fixtures.write(
          folder,
          "round" + file + ".csv",
          "concurrency,output_tps,ttft_ms,latency\n"
              + (file + 1)
              + ",70"
              + file
              + ",9,30\n"
              + "4,1,2,3,4,5,6\n".repeat(3)
              + "99,80"
              + file
              + ",8,50\n");
    }
    Fixtures.Outcome check = Fixtures.cli("check", folder);
    assertThat(check.err()).hasLineCount(1).contains("There are 2 more like it", "29 more files");
    assertThat(check.out().replaceAll("\\s+", " "))
        .containsOnlyOnce("may be in seconds or milliseconds")
        .contains("29 more like it");
  }

  private static Dataset withBaseline(String baseline, String... variants) {
    Made made = new Made().run("arg.variant=baseline " + baseline);
    Arrays.stream(variants).forEach(made::run);
    return made.study();
  }

  @Test
  void aSweepThatLevelsOffIsNoOddBaseline() {
    Dataset sweep =
        withBaseline(
            "max_num_seqs=4 output_tps=500",
            "max_num_seqs=32 output_tps=900",
            "max_num_seqs=64 output_tps=901",
            "max_num_seqs=128 output_tps=902",
            "max_num_seqs=256 output_tps=900");
    assertThat(sweep.baseline().orElseThrow().name()).startsWith("baseline");
    assertThat(Validity.of(sweep)).isEmpty();
  }

  @Test
  void aPlateauIsTheClientsOnlyAtItsRate() {
    Made bound = new Made();
    Made saturated = new Made();
    for (int users : List.of(8, 32, 64, 128)) {
      String pairs = "concurrency=" + users + " requests_per_s=" + Math.min(users, 11.6);
      bound.run(pairs + " request_rate=12");
      saturated.run(pairs + " request_rate=40");
    }
    assertThat(only(bound, "client_plateau", "from concurrency 32").runs()).hasSize(3);
    assertThat(codes(saturated)).isEmpty();
  }

  @Test
  void answersCutOffCountUnlessTheBenchmarkWantsThem() {
    List<Request> requests =
        List.of(Made.request(5, "length", false), Made.request(5, "stop", false));
    only(new Made().run("score=70", requests), "truncated_answers", "1 of 2");
    assertThat(codes(new Made().run("arg.ignore_eos=true", requests))).isEmpty();
  }

  private static GpuUse use(String run, double vram, double util) {
    Origin line = Origin.of("gpu.csv", 9);
    return new GpuUse(
        line,
        run,
        20,
        Optional.of(new Quantity(vram, Unit.SHARE, List.of(line))),
        Optional.empty(), Optional.empty(), Optional.of(new Quantity(util, Unit.SHARE, List.of(line))));
  }

  @Test
  void fullMemoryIsOnlyANoteWhenTheEngineWasToldToTakeIt() {
    only(new Made().run("output_tps=5").add(use("run0", 0.96, 1)), "vram_high", "96%", "gpu.csv:9");
    only(new Made().run("engine=sglang").add(use("run0", 0.96, 1)), "vram_reserved", "96%");
    only(
        new Made().run("gpu_memory_utilization=0.95").add(use("run0", 0.96, 1)),
        "vram_reserved",
        "96%");
  }

  @Test
  void readingsThatBelongToNoRunAreCheckedToo() {
    GpuReading hot =
        new GpuReading(
            Origin.of("smi.txt", 4), "0", "", null, 300, 1, 10, 80, 0.125, 91, Double.NaN);
    only(new Made().add(hot), "gpu_hot", "91", "smi.txt:4");
  }

  @ParameterizedTest
  @CsvSource({"0.3, 410, true", "0.95, 410, false", "0.3, 700, false"})
  void lowUseMattersOnlyWithFlatScaling(double util, int top, boolean found) {
    Made made =
        new Made()
            .run("concurrency=8 output_tps=400")
            .run("concurrency=16 output_tps=" + top)
            .add(use("run1", 0.5, util));
    if (found) {
      only(made, "gpu_idle", "30%", "+2.5%");
    } else {
      assertThat(codes(made)).isEmpty();
    }
  }

  @Test
  void aPreemptionInTheLogNeedsNoRun() {
    only(
        new Made().add(Made.start("server.log", "x.preemptions=1", null)), "preemption", "1 time ");
  }

  @Test
  void thresholdsAreSettings(@TempDir Path folder) {
    Fixtures.write(folder, "runs.csv", "concurrency,output_tps,spec_accept_rate\n4,300,0.55\n");
    assertThat(Fixtures.cli("check", folder).out()).doesNotContain("draft tokens");
    assertThat(Fixtures.cli("check", folder, "--threshold", "draft_acceptance=60%").out())
        .contains("draft tokens");
    assertThat(Fixtures.cli("check", folder, "--threshold", "draft_accept=0.6").err())
        .contains("Did you mean draft_acceptance");
    assertThat(Fixtures.cli("check", folder, "--threshold", "vram_share=90").status()).isEqualTo(2);
  }

  @Test
  void theManualListsEveryThreshold() throws IOException {
    String manual = Files.readString(Path.of("../docs/verdicts.md"));
    assertThat(Threshold.values())
        .allSatisfy(threshold -> assertThat(manual).contains("`" + threshold.code() + "`"));
  }

  @Test
  void theH200StudyHasOnlyItsKnownWeaknesses() {
    assertThat(Validity.of(Fixtures.h200()))
        .extracting(Doubt::code, finding -> finding.runs().size())
        .containsExactly(
            tuple("noisy_repeats", 3),
            tuple("over_sequence_limit", 30),
            tuple("few_requests", 165));
  }
}
