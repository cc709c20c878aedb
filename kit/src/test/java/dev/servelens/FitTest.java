package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.doc.Block;
import dev.servelens.internal.doc.Chart;
import dev.servelens.internal.testing.Fixtures;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

class FitTest {
  private static final Fit FIT = Fit.of(Fixtures.h200(), "output_tps");

  @Test
  void theTokenBudgetIsTheLargestServerEffectOnTheH200() {
    Table effects = FIT.effects();
    Table budget =
        effects.where(effects.stringColumn("setting").isEqualTo("max_num_batched_tokens"));

    assertThat(budget.numberColumn("ratio").getDouble(0)).isCloseTo(1.2, within(0.06));
    assertThat(budget.numberColumn("ratio").getDouble(budget.rowCount() - 1))
        .isCloseTo(1416 / 411.0, within(0.01));
    assertThat(FIT.toString().replaceAll("\\s+", " "))
        .contains(
            "token budget moves output throughput most",
            "3.8 times the ITL p99",
            "n_ubatch",
            "Known to fail: context limit 131072")
        .doesNotContain("typo");
    assertThat(FIT.toText(Language.CHINESE)).contains("3.4");
  }

  @Test
  void hasItsTablesAndCharts() {
    assertThat(FIT.summary().stringColumn("method").asList())
        .containsExactly("grey_box", "log_linear", "usl", "random_forest", "gradient_boosting");
    assertThat(FIT.summary().numberColumn("held_out_error").getDouble(0)).isLessThan(0.05);
    assertThat(FIT.terms().stringColumn("term").asList())
        .contains("log(effective_batch):log(max_num_batched_tokens)");
    assertThat(FIT.residuals().rowCount()).isEqualTo(55);
    assertThat(chart(FIT.heatmap()))
        .isInstanceOfSatisfying(
            Chart.Heatmap.class,
            map -> assertThat(map.tiles()).hasSize(25).allMatch(Chart.Tile::measured));
    assertThat(chart(FIT.chart()))
        .isInstanceOfSatisfying(
            Chart.Plot.class,
            plot ->
                assertThat(plot.facets().get(0).series())
                    .filteredOn(series -> series.style() == Chart.Style.BAND)
                    .hasSize(5));
    assertThat(chart(FIT.heldOutChart()))
        .isInstanceOfSatisfying(
            Chart.Plot.class,
            plot -> assertThat(plot.facets().get(0).series().get(1).dots()).hasSize(55));
  }

  @Test
  void predictsFromTextOrFromATable() {
    double written =
        FIT.predict("concurrency=32, max_num_batched_tokens=1024")
            .numberColumn("predicted")
            .getDouble(0);
    Table points = Table.create(IntColumn.create("max_num_batched_tokens", new int[] {1024}));

    assertThat(written).isBetween(1095.0, 1416.0);
    assertThat(FIT.predict(points).numberColumn("predicted").getDouble(0)).isEqualTo(written);
    assertThatThrownBy(() -> FIT.predict("concurrency")).isInstanceOf(ServelensException.class);
  }

  @Test
  void advisesWithinLimits() {
    Advice advice = FIT.advise("itl_ms_p99<45");

    assertThat(advice.table().stringColumn("role").asList())
        .containsExactly("best_measured", "best_predicted", "next_run", "next_run", "next_run");
    assertThat(advice.table().numberColumn("itl_ms_p99").getDouble(0)).isLessThan(45);
    assertThat(advice.commands())
        .hasSize(3)
        .allSatisfy(
            lines ->
                assertThat(lines)
                    .startsWith("llama-server -m random-3b-f16.gguf")
                    .contains("\nvllm bench serve"));
    assertThat(advice.forGoal("ttft_ms_p90").table().numberColumn("concurrency").getDouble(0))
        .isLessThanOrEqualTo(4);
  }

  private static Chart chart(Result result) {
    return ((Block.Picture) result.document().lead().get(0)).chart();
  }
}
