package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.check.Made;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.ServerConfig;
import dev.servelens.internal.study.Studies;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every text here is invented. */
class ExperimentsTest {
  private static final String TABLE =
      """
      # Ladder

      ## Results

      | concurrency | output tok/s | TTFT p99 (ms) |
      |---|---|---|
      | 1 | 41.7 | 95 |
      | 4 | 152.3 (peak) | 210 |
      | 8 | 149.9 | 480 |
      """;

  @TempDir Path folder;

  private Dataset study(String text) {
    return Fixtures.load(Fixtures.write(folder, "worklog.md", text));
  }

  private static List<String> codes(Dataset data) {
    return data.facts(Doubt.class).stream().map(Doubt::code).toList();
  }

  @Test
  void aTableAloneGivesTheConcurrencyCurve() {
    Rows curve = Tables.named("concurrency", study(TABLE));
    assertThat(Fixtures.column(curve, "concurrency")).containsExactly(1L, 4L, 8L);
    assertThat(Fixtures.column(curve, "output_tps")).containsExactly(41.7, 152.3, 149.9);
  }

  @Test
  void commentaryAndRestatedFiguresAddNoRun() {
    Dataset data =
        study(
            TABLE
                + """

        ## Analysis

        - At concurrency 4 we get 152.3 tok/s, and E2E p99 is 3.1 s.
        - Decode dominates: 256 tokens at ~24 ms/token.

        The baseline quoted upstream is 130 tok/s.
        """);
    assertThat(data.runs()).hasSize(3);
    assertThat(data.facts(Measurement.class))
        .filteredOn(each -> each.figure().value() == 152.3)
        .hasSize(2);
  }

  @Test
  void aGuideTellsOfNoFailedStart() {
    Dataset data =
        study(
            TABLE
                + """

        ## When it breaks

        Symptoms: the container fails to start with an invalid argument error.
        Check the log for an out of memory error. Otherwise it would OOM at max_model_len=8192.
        """);
    assertThat(data.starts()).isEmpty();
  }

  @Test
  void theExampleHasItsTimeline() {
    Rows timeline = Tables.named("timeline", Studies.load(List.of("../data/worklog-example")));
    assertThat(Fixtures.column(timeline, "date"))
        .containsExactly("2026-11-02", "2026-11-03", "2026-11-04", "2026-11-05");
    assertThat(Fixtures.column(timeline, "outcome"))
        .containsExactly(
            null,
            TimelineEntry.Outcome.DROPPED,
            TimelineEntry.Outcome.KEPT,
            TimelineEntry.Outcome.FAILED);
    assertThat(timeline.value(3, "failure_kind"))
        .isEqualTo(List.of(Failure.Kind.UNSUPPORTED_CONFIG));
    assertThat((List<?>) timeline.value(3, "next_steps")).hasSize(2);
  }

  @Test
  void textThatRestatesFilesCountsEachRunOnce() {
    Dataset data = Studies.load(List.of("../data/worklog-example"));
    assertThat(data.runs()).hasSize(18).noneMatch(run -> run.kind() == BenchRun.Kind.PROSE);
    assertThat(data.configurations())
        .filteredOn(ServerConfig::works)
        .extracting(ServerConfig::name)
        .containsExactlyInAnyOrder("baseline", "budget-8192", "kv-fp8");
    assertThat(data.facts(Doubt.class))
        .singleElement()
        .satisfies(
            finding ->
                assertThat(Made.text(finding.message()))
                    .contains("is +15%, but the text gives +25%"));
  }

  @Test
  void aScoreThatDoesNotFollowFromItsPointsIsNamed() {
    assertThat(codes(study("# Evaluation\n\n- score 70/80 (75)\n")))
        .containsExactly("prose_arithmetic");
    assertThat(codes(study("# Evaluation\n\n- score 60/80 (75)\n"))).isEmpty();
  }

  @Test
  void textThatDisagreesWithItsFileBeyondRoundingIsNamed() {
    Fixtures.write(folder, "c8.csv", "concurrency,output_tps,ttft_ms_p99\n8,640.44,120.2\n");
    String text = "# Run\n\nAt concurrency 8: %s tok/s, TTFT p99 120 ms. See `c8.csv`.\n";
    Fixtures.write(folder, "worklog.md", text.formatted("640.4"));
    assertThat(codes(Fixtures.load(folder))).isEmpty();

    Fixtures.write(folder, "worklog.md", text.formatted("660.4"));
    Dataset data = Fixtures.load(folder);
    assertThat(codes(data)).containsExactly("prose_disagrees");
    assertThat(data.runs())
        .singleElement()
        .satisfies(run -> assertThat(run.value(Metric.OUTPUT_TPS)).hasValue(640.44));
  }

  @Test
  void aPastedConsoleBlockTakesTheSettingsAboveIt() {
    Dataset data =
        study(
            """
        # Night

        ## Larger budget

        Setup: max_num_batched_tokens=4096

        ```
        ============ Serving Benchmark Result ============
        Successful requests:                     40
        Benchmark duration (s):                  20.00
        Output token throughput (tok/s):         256.00
        Mean TTFT (ms):                          88.00
        ==================================================
        ```

        - VRAM in use: 20.5 GB
        """);
    assertThat(data.runs())
        .singleElement()
        .satisfies(
            run -> {
              assertThat(run.value(Metric.OUTPUT_TPS)).hasValue(256);
              assertThat(run.settings().value("max_num_batched_tokens")).isEqualTo(4096L);
            });
  }

  @Test
  void underlinedColumnHeadsOpenNoSection() {
    Dataset data =
        study(
            """
            Concurrency 12
            --------------

            Metric        before      after
            -------------------------------
            Output throughput was 310.5 tok/s.
            """);
    assertThat(data.runs()).map(run -> run.settings().value("concurrency")).containsExactly(12L);
  }

  @Test
  void tablesOfOtherMetricsAddToTheSameRuns() {
    Dataset data =
        study(
            """
            # Engines

            ## Throughput (tok/s)

            Each case ran for a minute.

            | concurrency | vLLM | SGLang FP8 + MTP | Q8_0 |
            |---|---|---|---|
            | 8 | 585.2 | 608.1 | 410.6 |

            ## TTFT (ms)

            | concurrency | vLLM | SGLang FP8 + MTP | Q8_0 |
            |---|---|---|---|
            | 8 | 75.2 | 68.1 | 91.4 |
            """);
    assertThat(data.runs())
        .map(run -> run.label() + run.figures().stream().map(Figure::value).toList())
        .containsExactly("vLLM[585.2, 75.2]", "SGLang FP8 + MTP[608.1, 68.1]", "Q8_0[410.6, 91.4]");
  }

  @Test
  void tablesUnderHeadingsThatNameNoMetricStayApart() {
    String table = "\n## %s\n\n| concurrency | %s |\n|---|---|\n| 1 | 41.5 |\n| 8 | 95.5 |\n";
    String text = table.formatted("Heron", "output tok/s") + table.formatted("Egret", "TTFT (ms)");
    assertThat(study("# Birds\n" + text).runs()).hasSize(4);
  }

  @Test
  void aChangeAtAnotherLoadIsNotHeldAgainstTheFigures() {
    assertThat(
            codes(
                study("# FP8\n\nFP8 gives 200 -> 260 tok/s at c=1, narrowing to 1.12x at c=64.\n")))
        .isEmpty();
  }

  @Test
  void aColumnOfWinnersNamesNoRunAndPercentilesOfOneColumnAreOneRun() {
    String table =
        "# Drafts\n\n## TTFT (ms)\n\n| concurrency | %s |\n|---|---|---|---|\n| 8 | 75.2 | 91.4 | %s |\n";
    assertThat(study(table.formatted("Plain | Draft (SpecV2) | Winner", "Plain")).runs())
        .map(BenchRun::label)
        .containsExactly("Plain", "Draft (SpecV2)");
    assertThat(study(table.formatted("Brief P50 | Brief P95 | Wordy P50", "310.5")).runs())
        .map(run -> run.figures().size())
        .containsExactly(2, 1);
  }

  @Test
  void numbersOverColumnsAreValuesOfTheSettingThatTheHeadingNames() {
    Dataset data =
        study(
            """
            # Depth

            ## Decode tok/s by context depth

            | Backend | 0 | 4K |
            |---|---|---|
            | Vulkan | 85.2 | 75.2 |
            """);
    assertThat(data.runs()).map(run -> run.settings().value("depth")).containsExactly(0L, 4096L);
  }

  @Test
  void unitsInTheCellsSayWhatTheColumnsMeasure() {
    String table = "\n## %s\n\n| Users | FP16 | AWQ |\n|---|---|---|\n| 8 | %s | %s |\n";
    String text =
        table.formatted("Throughput", "585.2 tok/s", "708.1 tok/s")
            + table.formatted("Latency", "1.85s", "1.38s");
    assertThat(study("# Weights\n" + text).runs())
        .map(run -> run.label() + run.figures().stream().map(Figure::value).toList())
        .containsExactly("FP16[585.2, 1850.0]", "AWQ[708.1, 1380.0]");
  }
}
