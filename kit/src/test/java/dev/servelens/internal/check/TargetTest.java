package dev.servelens.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.evidence.Score;
import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Derived;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "ttft_ms_p90<500, ttft_ms_p90<500",
    "' ttft_ms_p90 ≤ 5 s', ttft_ms_p90<=5000",
    "success_rate>=99.9%, success_rate>=0.999",
    "ttft_ms<2秒, ttft_ms<2000",
    "output_tps>50 tok/s, output_tps>50",
    "e2e_ms_median<1e3ms, e2e_ms_p50<1000"
  })
  void readsLimitsInTheirUnits(String typed, String canonical) {
    assertThat(Target.parse(typed)).hasToString(canonical);
  }

  @ParameterizedTest
  @CsvSource({
    "ttft_ms_p90, is not a target",
    "ttft_ms=5, is not a target",
    "'ttft_ms<1,500', is not a target",
    "ttft_p90<5, Did you mean ttft_ms_p90",
    "output_tps>5s, does not suit",
    "success_rate>=99, 0.99 or 99%"
  })
  void refusesWhatItWouldHaveToGuess(String typed, String remedy) {
    assertThatThrownBy(() -> Target.parse(typed))
        .isInstanceOfSatisfying(
            InputException.class, e -> assertThat(Made.text(e.problem())).contains(remedy));
  }

  @Test
  void aStrictLimitExcludesItself() {
    BenchRun run = Fixtures.run("a", "ttft_ms=500");
    assertThat(Target.parse("ttft_ms<500").test(run)).isEqualTo(Target.Outcome.FAIL);
    assertThat(Target.parse("ttft_ms<=500").test(run)).isEqualTo(Target.Outcome.PASS);
    assertThat(Target.parse("ttft_ms_p90<900").test(run)).isEqualTo(Target.Outcome.NO_DATA);
  }

  @Test
  void theSlowestUsersAreThoseWithTheLongestTimePerToken() {
    BenchRun run = Fixtures.run("a", "tpot_ms=10 tpot_ms_p90=50");
    assertThat(Target.parse("user_output_tps_p10>1").gauge().read(run).orElseThrow().value())
        .isEqualTo(20);
  }

  @Test
  void everyRepeatAnswersForFailures() {
    Cell point =
        Evidence.of(new Made().repeats("completed_requests=90 failed_requests=", 0, 10, 0).study())
            .cells()
            .get(0);
    assertThat(Target.parse("success_rate>=0.99").valueOf(point).orElseThrow().value())
        .isEqualTo(0.9);
  }

  @ParameterizedTest
  @CsvSource({"166080, 96, 421.79, 1111.78", "96333, 49152, 165.57, 989.82"})
  void weightedThroughputMatchesThePublishedScores(
      int input, int cached, double seconds, double score) {
    BenchRun run =
        Fixtures.run(
            "a",
            "output_tokens=256 input_tokens="
                + input
                + " cached_tokens="
                + cached
                + " duration_s="
                + seconds);
    Wishes wishes =
        Scorecard.wishes(
            List.of("weighted_tps>8000"),
            List.of(
                "weighted_tps=16.796 * output_tps + 2.799 * uncached_input_tps + 0.56 * cached_input_tps"));
    Target target = Target.all(wishes).get(0);
    assertThat(target).hasToString("weighted_tps>8000");
    assertThat(target.gauge().read(run).orElseThrow().value()).isCloseTo(score, within(0.1));
  }

  @Test
  void anInputRateThatLeavesOutTheCacheIsNotDiscountedAgain() {
    BenchRun plain = Fixtures.run("a", "input_tokens=4000 cached_tokens=3000");
    List<Figure> figures = new ArrayList<>(plain.figures());
    figures.add(Figure.of(Metric.INPUT_TPS, Stat.VALUE, 50, plain.origin()).definedAs("uncached"));
    assertThat(Derived.value(plain.withFigures(figures), Derived.UNCACHED_INPUT_TPS)).isEqualTo(50);
    assertThat(Derived.value(plain.withFigures(figures), Derived.CACHED_INPUT_TPS)).isEqualTo(150);
  }

  @Test
  void aScoreIsASignedSumAndAMissingTermIsNotZero() {
    Score score =
        Score.parse(
            "mix", Stated.typed("2 × output_tps - ttft_ms_p90 / 4 + .5 input_tps"), Wishes.NONE);
    assertThat(score.terms()).extracting(Score.Term::weight).containsExactly(2.0, -0.25, 0.5);
    assertThat(
            score
                .read(Fixtures.run("a", "output_tps=10 ttft_ms_p90=8 input_tps=6"))
                .orElseThrow()
                .value())
        .isEqualTo(21);
    assertThat(score.read(Fixtures.run("a", "output_tps=10 ttft_ms_p90=8"))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "output_tps * input_tps", "output_tps input_tps", "output_tps / 0", "2 +"})
  void aBadFormulaIsRefusedAtItsLine(String formula) {
    assertThatThrownBy(
            () ->
                Score.parse(
                    "mix", new Stated(formula, Origin.of("servelens.yaml", 7)), Wishes.NONE))
        .isInstanceOfSatisfying(
            InputException.class,
            e -> assertThat(Made.text(e.problem())).startsWith("servelens.yaml:7"));
  }

  @Test
  void aShippedScoreNeedsNoDefinitionAndTheStudysOwnReplacesIt() {
    BenchRun run =
        Fixtures.run(
            "a", "output_tokens=256 input_tokens=166080 cached_tokens=96 duration_s=421.79");
    Function<List<String>, Double> value =
        scores ->
            Target.all(Scorecard.wishes(List.of("weighted_tps>1"), scores))
                .get(0)
                .gauge()
                .read(run)
                .orElseThrow()
                .value();
    assertThat(value.apply(List.of()))
        .isCloseTo(1111.78, within(0.1))
        .isEqualTo(value.apply(List.of("weighted_tps")));
    assertThat(value.apply(List.of("weighted_tps=2 * output_tps")))
        .isCloseTo(2 * 256 / 421.79, within(1e-9));
    assertThat(
            Fixtures.column(
                Tables.named(
                    "throughput",
                    new Made().run("output_tps=10 input_tps=100 cache_hit_rate=0").study()),
                "score:weighted_tps"))
        .singleElement()
        .satisfies(score -> assertThat((Double) score).isCloseTo(447.86, within(1e-6)));
  }
}
