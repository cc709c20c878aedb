package dev.servelens.internal.advise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Simulation;
import dev.servelens.internal.fit.model.Prediction;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdvisorTest {
  private static final List<BenchRun> GRID = Simulation.grid(0.005, new Random(1), "");

  private static Recommendation plan(List<? extends Fact> facts, String goal, String... limits) {
    return AdviceReport.plans(Simulation.models(facts), goal, List.of(limits)).get(0);
  }

  private static Simulation.Truth truth(Pick pick) {
    return Simulation.truth(
        (int) pick.point().positive("concurrency", 0),
        (int) pick.point().positive("max_num_batched_tokens", 0));
  }

  @Test
  void findsTheUnmeasuredBudgetThatJustMeetsALimit() {
    Recommendation plan = plan(GRID, "throughput", "itl_ms_p99<26");
    Pick predicted = plan.bestPredicted().orElseThrow();

    assertThat(plan.bestMeasured().point().select(List.of("concurrency", "max_num_batched_tokens")))
        .containsExactly(16L, 512L);
    assertThat(Simulation.truth(16, 512).outputTps())
        .isGreaterThan(Simulation.truth(64, 128).outputTps());
    assertThat(truth(predicted).longestStepMs()).isLessThan(26);
    assertThat(truth(predicted).outputTps())
        .isGreaterThan(1.1 * plan.bestMeasured().goal().value());
    assertThat(predicted.chance()).isGreaterThan(0.5);
    assertThat(plan.next())
        .hasSize(3)
        .allSatisfy(pick -> assertThat(plan.fitted().sweep().at(pick.point())).isEmpty());
  }

  @Test
  void neverAdvisesIntoARegionKnownToFail() {
    List<Fact> facts = new ArrayList<>(GRID);
    assertThat(plan(facts, "throughput").next())
        .anyMatch(pick -> pick.point().positive("concurrency", 0) > 64);

    facts.add(
        Fixtures.run(
            "dead",
            "engine=vllm model=acme/small input_len=600 output_len=60 concurrency=96 max_num_batched_tokens=2048 completed_requests=0"));
    facts.add(Simulation.failedStart(Failure.Kind.OOM, "engine=vllm max_num_batched_tokens=3072"));

    assertThat(plan(facts, "throughput").next())
        .hasSize(3)
        .allSatisfy(
            pick -> {
              assertThat(pick.point().positive("concurrency", 0)).isLessThan(96);
              assertThat(pick.point().positive("max_num_batched_tokens", 0)).isLessThan(3072);
            });
  }

  @Test
  void limitsThatNothingMeetsGiveTheNearestPoint() {
    Recommendation plan = plan(GRID, "throughput", "itl_ms_p99<1");

    assertThat(plan.meetsLimits()).isFalse();
    assertThat(plan.bestMeasured().point().get("max_num_batched_tokens")).isEqualTo(128L);
    assertThat(plan.bestPredicted()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "throughput,4,1500",
    "per-gpu,2,500",
    "ttft_ms,1,30",
    "output_tps - 20 * ttft_ms,2,200"
  })
  void eachGoalHasItsOwnBest(String goal, long tp, double value) {
    List<BenchRun> runs =
        Simulation.runs(
            "tp=1 output_tps=400 ttft_ms=30",
            "tp=2 output_tps=1000 ttft_ms=40",
            "tp=4 output_tps=1500 ttft_ms=90");

    Pick best = plan(runs, goal).bestMeasured();

    assertThat(best.point().get("tp")).isEqualTo(tp);
    assertThat(best.goal().value()).isEqualTo(value);
  }

  @Test
  void workloadsAreNeverRankedAgainstEachOther() {
    List<BenchRun> runs = new ArrayList<>(GRID);
    runs.add(
        Fixtures.run(
            "short",
            "engine=vllm model=acme/small input_len=8 output_len=60 concurrency=64 max_num_batched_tokens=2048 output_tps=4500"));

    Recommendation plan = plan(runs, "throughput");

    assertThat(Stream.concat(Stream.of(plan.bestMeasured()), plan.next().stream()))
        .extracting(pick -> pick.point().get("input_len"))
        .containsOnly(600L);
  }

  @Test
  void aMissingOrSpoiledFigureDoesNotMeetALimit() {
    List<BenchRun> runs =
        Simulation.runs(
            "concurrency=1 output_tps=10 ttft_ms=50",
            "concurrency=2 output_tps=20",
            "concurrency=4 output_tps=30 ttft_ms=5");
    List<Fact> facts = new ArrayList<>(runs);
    facts.add(
        Doubt.of("cached", Doubt.Severity.WARNING, Message.verbatim(""))
            .about(runs.subList(2, 3))
            .spoiling(Set.of(Metric.TTFT_MS)));

    assertThat(plan(facts, "throughput", "ttft_ms<100").bestMeasured().goal().value())
        .isEqualTo(10);
  }

  @Test
  void aLimitOnFailuresCountsTheRepeatsThatFailed() {
    List<BenchRun> runs =
        Simulation.runs(
            "concurrency=1 output_tps=10 failed_requests=0",
            "concurrency=8 output_tps=70 failed_requests=0",
            "concurrency=8 output_tps=50 failed_requests=3 completed_requests=9");

    assertThat(plan(runs, "throughput", "failed_requests<1").bestMeasured().goal().value())
        .isEqualTo(10);
  }

  @Test
  void chancesAndGainsFollowTheNormalCurve() {
    Expectation estimate = new Expectation(100, 80, 125);
    Expectation standard = new Expectation(0, -Prediction.Z90, Prediction.Z90);

    assertThat(estimate.chanceOf(Target.parse("ttft_ms<125"))).isCloseTo(0.95, within(1e-4));
    assertThat(estimate.chanceOf(Target.parse("output_tps>125"))).isCloseTo(0.05, within(1e-4));
    assertThat(standard.expectedGain(0, 1)).isCloseTo(0.3989, within(1e-4));
    assertThat(standard.expectedGain(1, -1)).isCloseTo(1.0833, within(1e-4));
  }
}
