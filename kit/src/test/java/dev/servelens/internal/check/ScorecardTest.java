package dev.servelens.internal.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Section;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.study.Dataset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScorecardTest {
  private static Scorecard check(Made made, boolean anyPoint, String... targets) {
    Dataset data = made.study(Scorecard.wishes(List.of(targets), List.of()));
    List<Doubt> findings = Validity.of(data);
    Scorecard scorecard = Scorecard.of(data, findings, anyPoint);
    assertThat(Made.text(CheckDocument.of(data, scorecard, findings)))
        .contains(scorecard.isGo() ? " GO:" : "NO-GO:");
    return scorecard;
  }

  private static Made sweep() {
    return new Made()
        .run("concurrency=1 output_tps=100 ttft_ms=50")
        .run("concurrency=4 output_tps=350 ttft_ms=150")
        .run("concurrency=16 output_tps=900 ttft_ms=800");
  }

  @Test
  void aGoNeedsEveryPointUnlessOneIsEnough() {
    assertThat(check(sweep(), false, "ttft_ms<1s").isGo()).isTrue();
    assertThat(check(sweep(), false, "ttft_ms<200").isGo()).isFalse();
    assertThat(check(sweep(), true, "ttft_ms<200").isGo()).isTrue();
    assertThat(check(sweep(), true, "ttft_ms<200, output_tps>500").isGo()).isFalse();
  }

  @Test
  void noDataIsNoPass() {
    assertThat(check(sweep(), true, "ttft_ms_p99<5s").isGo()).isFalse();
    assertThat(check(new Made(), false, "ttft_ms<5s").isGo()).isFalse();
  }

  @Test
  void theHighestLoadKnowsWhatStopsIt() {
    Headroom reach = check(sweep(), false, "ttft_ms<200", "output_tps>200").reaches().get(0);
    assertThat(reach.highest().orElseThrow().cell().runs().get(0).id()).isEqualTo("run1");
    assertThat(reach.next().orElseThrow().missed())
        .singleElement()
        .satisfies(mark -> assertThat(mark.target()).hasToString("ttft_ms<200"));
    assertThat(reach.gaps()).hasSize(1);
  }

  @Test
  void lostRequestsPassOnlyWhereATargetAllowsThemAndNeverWin() {
    Made made =
        sweep()
            .run(
                "concurrency=8 output_tps=2000 ttft_ms=10 completed_requests=995 failed_requests=5");
    assertThat(check(made, false, "ttft_ms<1s").isGo()).isFalse();
    Scorecard allowed = check(made, true, "ttft_ms<1s", "success_rate>=99%");
    assertThat(allowed.passing()).hasSize(1);
    assertThat(allowed.best()).isEmpty();
  }

  @Test
  void aFigureInTheWrongUnitDoesNotPass() {
    Made slip = new Made().run("ttft_ms=900 e2e_ms=4.2");
    assertThat(check(slip, false, "e2e_ms<1000").isGo()).isFalse();
  }

  @Test
  void withoutTargetsOnlyARealFailureIsANoGo() {
    Scorecard slip = check(new Made().run("ttft_ms=900 e2e_ms=4.2"), false);
assertThat(slip.isGo()).isFalse();
assertThat(Made.text(CheckDocument.decision(slip))).contains("a figure cannot be true", "900 ms");
Scorecard few = check(new Made().run("completed_requests=90 failed_requests=10"), false);
assertThat(few.isGo()).isTrue();
assertThat(Made.text(CheckDocument.decision(few))).contains("1 doubt");
assertThat(check(new Made().run("completed_requests=30 failed_requests=70"), false).isGo()).isFalse();
    assertThat(check(sweep(), false).isGo()).isTrue();
    assertThat(check(sweep().run("completed_requests=0 failed_requests=8"), false).isGo())
        .isFalse();
  }

  @Test
  void aQualityScoreHoldsAtEveryLoadOfItsConfiguration() {
    assertThat(check(sweep().run("score=91"), false, "score>=90", "ttft_ms<1s").isGo()).isTrue();
    assertThat(check(sweep().run("score=89"), true, "score>=90", "ttft_ms<1s").isGo()).isFalse();
  }

  @Test
  void goodputCountsTheRequestsThatMetEveryLimit() {
    List<Request> requests =
        List.of(
            Made.request(50, "stop", false),
            Made.request(90, "stop", false),
            Made.request(400, "stop", false),
            Made.request(1, "", true));
    Made made = new Made().run("completed_requests=3 failed_requests=1 duration_s=2", requests);
    assertThat(check(made, false, "ttft_ms_p90<100", "tpot_ms<20").cards().get(0).goodput())
        .contains(new Goodput(0.5, 1));
    assertThat(check(made, false, "output_tps>1").cards().get(0).goodput()).isEmpty();
  }

  @Test
  void theFrontIsPerGpuAndLeavesOutOtherWorkloadsAndLostRequests() {
    Made made =
        new Made()
            .run("tp=1 concurrency=1 tpot_ms=10 output_tps=100")
            .run("tp=1 concurrency=8 tpot_ms=20 output_tps=400")
            .run("tp=4 concurrency=8 tpot_ms=12.5 output_tps=360")
            .run(
                "tp=1 concurrency=9 tpot_ms=1 output_tps=9000 completed_requests=5 failed_requests=5")
            .run("tp=1 input_len=9 tpot_ms=1 output_tps=9000");
    assertThat(Pareto.all(made.study()))
        .singleElement()
        .satisfies(
            pareto ->
                assertThat(pareto.front())
                    .extracting(spot -> spot.perUser().value(), spot -> spot.perGpu().value())
                    .containsExactly(tuple(50.0, 400.0), tuple(100.0, 100.0)));
  }

  @Test
  void theReportGivesNoDecisionWithoutTargets() {
    assertThat(CheckReport.of(sweep().study()).headlines()).isEmpty();
    Part part =
        CheckReport.of(
            sweep().study(Scorecard.wishes(List.of("mix>300"), List.of("mix=2*output_tps"))));
    assertThat(part.headlines())
        .map(Made::text)
        .first()
        .isEqualTo("NO-GO: 2 of 3 points meet every target.");
    assertThat(part.sections()).extracting(Section::id).containsExactly("targets", "scores");
  }
}
