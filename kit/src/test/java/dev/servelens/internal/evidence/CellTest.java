package dev.servelens.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.check.Made;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which repeats count. */
class CellTest {
  private static final Gauge OUTPUT = Gauge.of(Performance.OUTPUT);

  private static Cell only(Dataset study) {
    assertThat(Evidence.of(study).cells()).hasSize(1);
    return Evidence.of(study).cells().get(0);
  }

  @Test
  void aColdFirstRepeatCountsInNoFigure() {
    Cell cell =
        only(
            new Made()
                .run("output_tps=700 ttft_ms=900 cache_hit_rate=0")
                .run("output_tps=1000 ttft_ms=100 cache_hit_rate=0.4")
                .run("output_tps=1010 ttft_ms=102 cache_hit_rate=0.6")
                .study());
    assertThat(cell.value(Performance.OUTPUT)).isEqualTo(1005);
    assertThat(cell.value(Measure.of(Metric.TTFT_MS))).isEqualTo(101);
    assertThat(cell.value(Measure.of(Metric.CACHE_HIT_RATE))).isEqualTo(0.5);
    assertThat(cell.setAside(OUTPUT))
        .containsExactly(new SetAside(cell.runs().get(0), "cold_first_repeat"));
  }

  @Test
  void aSelectionNeverBringsAColdRepeatBack() {
    Dataset study = new Made().repeats("output_tps=", 700, 1000, 1010, 1005).study();
    Dataset two = study.where(List.of("output_tps<=1000"));
    assertThat(only(two).value(Performance.OUTPUT)).isEqualTo(1000);
    assertThat(Evidence.of(two).findings())
        .extracting(Doubt::code)
        .containsExactly("cold_first_repeat");
    assertThat(only(study.where(List.of("output_tps<800"))).isSound(OUTPUT)).isFalse();
    assertThat(Evidence.of(study.where(List.of("output_tps>800"))).findings()).isEmpty();
  }

  @Test
  void aSpoiledFigureLeavesTheRunsOtherFiguresIn() {
    Cell cell =
        only(
            new Made()
                .run("output_tps=100 ttft_ms=50")
                .run("output_tps=9000 output_tokens=1000 duration_s=10 ttft_ms=54")
                .study());
    assertThat(cell.value(Performance.OUTPUT)).isEqualTo(100);
    assertThat(cell.value(Measure.of(Metric.TTFT_MS))).isEqualTo(52);
    assertThat(cell.setAside(OUTPUT))
        .extracting(SetAside::code)
        .containsExactly("throughput_identity");
  }

  @Test
  void aTablesRowIsNoRepeatOfAToolsOwnResult() {
    BenchRun row = Fixtures.run("summary", "output_tps=990");
    BenchRun restated =
        new BenchRun(
            row.id(),
            row.origin(),
            BenchRun.Kind.SUMMARY,
            row.tool(),
            "",
            row.status(),
            null,
            null,
            row.settings(),
            row.figures(),
            List.of(),
            null,
            List.of());
    Cell cell = only(new Made().add(restated).run("output_tps=1000").study());
    assertThat(cell.source()).isEqualTo(BenchRun.Kind.RESULT);
    assertThat(cell.value(Performance.OUTPUT)).isEqualTo(1000);
    assertThat(cell.setAside(OUTPUT)).containsExactly(new SetAside(restated, "lower_source"));
  }

  @Test
  void neitherLostRequestsNorASpoiledFigureWin() {
    Dataset study =
        new Made()
            .run("tp=1 output_tps=100")
            .run("tp=2 output_tps=900 completed_requests=5 failed_requests=5")
            .run("tp=4 output_tps=9000 output_tokens=1000 duration_s=10")
            .study();
    assertThat(Evidence.of(study).fields().get(0).ranking().orElseThrow().leaders())
        .extracting(Cell::config)
        .containsExactly("tp=1", "tp=4");
  }
}
