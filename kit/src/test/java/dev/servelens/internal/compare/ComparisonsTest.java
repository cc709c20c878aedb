package dev.servelens.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.check.Made;
import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Verdict;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonsTest {
  private static Compared compare(Made a, Made b) {
    return Comparisons.of(a.study(), b.study(), Terms.DEFAULTS);
  }

  private static Contrast change(Compared compared, String column) {
    Made.text(CompareDocument.of(compared, Message.verbatim("a"), Message.verbatim("b")));
    return compared.pairs().get(0).changes().stream()
        .filter(each -> each.measure().column().equals(column))
        .findFirst()
        .orElseThrow();
  }

  private static Made steady(String pairs, double level) {
    return new Made().repeats(pairs, level, level * 1.002, level * 0.998);
  }

  @ParameterizedTest
  @CsvSource({
    "output_tps, 120, BETTER",
    "ttft_ms, 120, WORSE",
    "ttft_ms, 80, BETTER",
    "output_tps, 101, SAME",
    "output_tps, 102.9, UNDECIDED"
  })
  void theVerdictFollowsDirectionAndMargin(String metric, double level, Verdict verdict) {
    Contrast change =
        change(compare(steady(metric + "=", 100), steady(metric + "=", level)), metric);
    assertThat(change.verdict()).isEqualTo(verdict);
    assertThat(change.change().centre())
        .isCloseTo(level / 100 - 1, within(1e-9))
        .isBetween(change.change().low(), change.change().high());
  }

  @ParameterizedTest
  @CsvSource({
    "output_tps, 190, UNDECIDED",
    "output_tps, 210, BETTER",
    "output_tps, 45, WORSE",
    "ttft_ms_p99, 350, UNDECIDED",
    "ttft_ms_p99, 410, WORSE"
  })
  void withNoEstimateOfNoiseOnlyAGapOfMultiplesDecides(String metric, int b, Verdict verdict) {
    Contrast change =
        change(compare(new Made().run(metric + "=100"), new Made().run(metric + "=" + b)), metric);
    assertThat(change.verdict()).isEqualTo(verdict);
    assertThat(change.change().low()).isNaN();
    assertThat(Made.text(change.reason()))
        .contains(verdict.isDifferent() ? "ran once" : "run each side 3 times");
  }

  @Test
  void aDoublingIsNoNewsWhereRepeatsShowSuchNoise() {
    Made a =
        new Made()
            .run("concurrency=1 output_tps=100")
            .repeats("concurrency=8 output_tps=", 500, 900, 300, 700, 350);
    assertThat(
            change(compare(a, new Made().run("concurrency=1 output_tps=210")), "output_tps")
                .verdict())
        .isEqualTo(Verdict.UNDECIDED);
  }

  @ParameterizedTest
  @CsvSource({
    "1.3 1.31 1.29 1.32 1.3, BETTER",
    "1.3 0.9 1.1 1.4 0.8, UNDECIDED",
    "1.04 1.04 1.04 1.04 1.04, UNDECIDED"
  })
  void singleRunsAtSeveralLoadsShowAGainThatTheyAllShare(String ratios, Verdict verdict) {
    Made a = new Made();
    Made b = new Made();
    int concurrency = 1;
    for (String ratio : ratios.split(" ")) {
      concurrency *= 2;
      a.run("concurrency=" + concurrency + " output_tps=" + 100 * concurrency);
      b.run(
          "concurrency="
              + concurrency
              + " output_tps="
              + 100 * concurrency * Double.parseDouble(ratio));
    }
    assertThat(Judged.changes(compare(a, b).pairs()))
        .hasSize(5)
        .extracting(Contrast::verdict)
        .containsOnly(verdict);
  }

  @Test
  void singleRunsBorrowTheNoiseOfOtherRepeats() {
    Made a =
        new Made()
            .run("concurrency=1 output_tps=100")
            .repeats("concurrency=8 output_tps=", 500, 505, 495, 502, 498);
    Contrast change =
        change(compare(a, new Made().run("concurrency=1 output_tps=130")), "output_tps");
    assertThat(change.verdict()).isEqualTo(Verdict.BETTER);
    assertThat(Made.text(change.reason())).contains("the study's repeats");
  }

  @Test
  void noisierRunsNeedMoreRepeats() {
    Contrast calm =
        change(
            compare(
                new Made().repeats("output_tps=", 96, 100, 104),
                new Made().repeats("output_tps=", 102, 106, 110)),
            "output_tps");
    Contrast rough =
        change(
            compare(
                new Made().repeats("output_tps=", 92, 100, 108),
                new Made().repeats("output_tps=", 98, 106, 114)),
            "output_tps");
    assertThat(calm.repeatsNeeded()).isEqualTo(9);
    assertThat(rough.repeatsNeeded()).isEqualTo(32);
  }

  @Test
  void runsPairOnWhatVariesWithinASide() {
    Made a =
        new Made()
            .run("tp=1 block_size=16 concurrency=4 output_tps=1")
            .run("tp=1 block_size=32 concurrency=4 output_tps=2");
    Made b =
        new Made()
            .run("tp=2 block_size=32 concurrency=4 output_tps=3")
            .run("tp=2 block_size=32 concurrency=8 output_tps=4");
    Compared compared = compare(a, b);
    assertThat(compared.pairs())
        .singleElement()
        .satisfies(judged -> assertThat(judged.pair().differences()).containsExactly("tp"));
    assertThat(change(compared, "output_tps").a().value()).isEqualTo(2);
    assertThat(compared.unpairedA()).hasSize(1);
    assertThat(compared.unpairedB()).hasSize(1);
  }

  @Test
  void aSettingThatFollowsFromOthersDoesNotPreventPairing() {
    Made a =
        new Made()
            .run("max_num_seqs=8 arg.graphs=16 output_tps=1")
            .run("max_num_seqs=16 arg.graphs=32 output_tps=1");
    Made b =
        new Made()
            .run("max_num_seqs=8 arg.graphs=24 output_tps=1")
            .run("max_num_seqs=16 arg.graphs=48 output_tps=1");
    assertThat(compare(a, b).pairs()).hasSize(2);
  }

  @Test
  void anotherWorkloadPairsOnlyWhenAskedForAndThenWithAWarning() {
    Made a = steady("input_len=100 output_tps=", 100);
    Made b = steady("input_len=900 output_tps=", 50);
    Compared refused = compare(a, b);
    assertThat(refused.passesGate()).isFalse();
    assertThat(Made.text(refused.warnings().get(0))).contains("--across input_len");
    Compared asked =
        Comparisons.of(a.study(), b.study(), Terms.DEFAULTS.across(List.of("input_len")));
    assertThat(change(asked, "output_tps").verdict()).isEqualTo(Verdict.WORSE);
    assertThat(Made.text(asked.pairs().get(0).warnings().get(0))).contains("workload", "input_len");
  }

  private static Made measuredBy(String tool, String definition, double level) {
    Made made = new Made();
    for (int i = 0; i < 3; i++) {
      Origin origin = Origin.of(tool, i + 1);
      made.add(
          BenchRun.builder(tool + i, origin, tool)
              .figure(
                  Figure.of(Metric.OUTPUT_TPS, Stat.VALUE, level + i / 10.0, origin)
                      .definedAs(definition))
              .build());
    }
    return made;
  }

  @Test
  void figuresDefinedDifferentlyGetNoVerdict() {
    Compared compared =
        compare(
            measuredBy("vllm-bench", Figure.WHOLE_RUN, 100),
            measuredBy("llama-bench", Figure.PHASE_ONLY, 150));
    assertThat(change(compared, "output_tps").verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(Made.text(compared.pairs().get(0).warnings().get(0))).contains("different tools");
  }

  @Test
  void aSideThatLostRequestsNeverWinsAndFailsTheGate() {
    Compared compared =
        compare(
            steady("completed_requests=100 ttft_ms=", 100),
            steady("completed_requests=80 failed_requests=20 ttft_ms=", 50));
    assertThat(change(compared, "ttft_ms").verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(change(compared, "success_rate").verdict()).isEqualTo(Verdict.WORSE);
    assertThat(
            compare(steady("ttft_ms=", 100), new Made().run("completed_requests=0")).passesGate())
        .isFalse();
  }

  @Test
  void aGainThatCameWithAWarmerCacheIsWithheld() {
    Made cold = steady("cache_hit_rate=0.1 ttft_ms=", 900);
    Contrast gain = change(compare(cold, steady("cache_hit_rate=0.8 ttft_ms=", 200)), "ttft_ms");
    assertThat(gain.verdict()).isEqualTo(Verdict.UNDECIDED);
    assertThat(Made.text(gain.reason())).contains("prefix cache");
    assertThat(
            change(compare(cold, steady("cache_hit_rate=0.8 ttft_ms=", 2000)), "ttft_ms").verdict())
        .isEqualTo(Verdict.WORSE);
  }

  private static Made scenarios(String points) {
    return new Made()
        .run(
            IntStream.range(0, points.length())
                    .mapToObj(i -> "scenario_points:T" + i + "=" + points.charAt(i))
                    .collect(Collectors.joining(" "))
                + " score="
                + points.chars().map(digit -> digit - '0').sum());
  }

  @ParameterizedTest
  @CsvSource({
    "0000022222012222, 2222200000012222, UNDECIDED, '5 were fixed, 5 regressed and 2 fail in both'",
    "0000000002222222, 2222222222222222, BETTER, '9 were fixed, 0 regressed'",
    "2222222222222222, 1111111122222222, WORSE, '0 were fixed, 8 regressed'",
    "0122222222222222, 0122222222222222, SAME, '2 fail in both'"
  })
  void scenariosAreTestedInPairs(String a, String b, Verdict verdict, String counts) {
    Contrast score = change(compare(scenarios(a), scenarios(b)), "score");
    assertThat(score.verdict()).isEqualTo(verdict);
    assertThat(Made.text(score.reason())).contains(counts);
  }

  private static Compared onH200(String a, String b) {
    Dataset study = Fixtures.h200();
    return Comparisons.of(study.where(List.of(a)), study.where(List.of(b)), Terms.DEFAULTS);
  }

  private static Stream<Contrast> at(Compared compared, int concurrency) {
    return compared.pairs().stream()
        .filter(
            judged ->
                judged.pair().b().settings().number("concurrency").orElseThrow() == concurrency)
        .flatMap(judged -> judged.changes().stream());
  }

  @Test
  void aLargeTokenBudgetBuysThroughputWithStutter() {
    assertThat(at(onH200("max_num_batched_tokens=64", "max_num_batched_tokens=2048"), 32))
        .filteredOn(
            change -> Set.of("output_tps", "itl_ms_p99").contains(change.measure().column()))
        .extracting(Contrast::verdict)
        .containsExactly(Verdict.BETTER, Verdict.WORSE, Verdict.BETTER, Verdict.WORSE);
  }

  @Test
  void slotsMakeNoDifferenceToOneUser() {
    assertThat(at(onH200("max_num_seqs=8", "max_num_seqs=32"), 1))
        .hasSizeGreaterThan(50)
        .noneMatch(change -> change.verdict().isDifferent());
  }

  @Test
  void theReportStaysShortOnAGrid() {
    Part part = CompareReport.of(Fixtures.h200());
    assertThat(Made.text(part.headlines().get(0)))
        .contains("b2048-np32 is better", "concurrency 32", "1,416");
    assertThat(part.sections().get(0).blocks())
        .filteredOn(Block.Tabular.class::isInstance)
        .singleElement()
        .satisfies(block -> assertThat(((Block.Tabular) block).rows().size()).isEqualTo(10));
  }
}
