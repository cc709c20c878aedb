package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Figures whose unit alone would put them under the wrong metric, or under none. */
class WhichMetricTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "Prefill is 90 t/s on wren, while lark gets 150 t/s.#input_tps=90 input_tps=150",
        "Prefill is 900 t/s on wren, while lark gets 15 t/s.#input_tps=900 output_tps=15",
        "PP-512 = 880 t/s now. That is better than the 700 t/s of last week.#input_tps=880 input_tps=700",
        "Scaled: 90 * 8/32 * 900/450 = 45 t/s#output_tps=45/target",
        "So 512/10.24 = 50 t/s#output_tps=50",
        "For example, on wren we get 61.5 t/s.#output_tps=61.5",
        "For example, wren does 61.5 t/s.#output_tps=61.5/target",
        "- 212.5 PP-512 (t/s)#input_tps=212.5",
        "- 212.5 t/s PP eval#input_tps=212.5",
        "- 21.5 tk/sec#output_tps=21.5",
        "The quant:\\n- 96GB total\\n- 12GB VRAM#weights_gib=96",
        "We serve 4100 tok/s per node.#''"
      })
  void inASentence(String sentence, String figures) {
    assertThat(Notes.figures(sentence)).isEqualTo(figures);
  }

  @Test
  void aTestAnywhereInTheParagraphAboveGivesThePhase() {
    assertThat(
            Notes.figures(
                """
                Below is PP-512 for the changed quants. Rows without a gain are left out.

                | type | t/s (main) | t/s (PR) |
                |---|---|---|
                | Q4_0 | 210.5 | 340.5 |
                """))
        .isEqualTo("input_tps=210.5 input_tps=340.5");
  }

  @Test
  void aColumnOfSpeedupsDoesNotHideTheTest() {
    assertThat(
            Notes.figures(
                """
                It helps everywhere. Here is TG-128 on wren

                | Threads | Q4_0 | Q4_1 | Speedup |
                |---|---|---|---|
                | 4 | 10.5 | 12.6 | 1.2 |
                """))
        .contains("output_tps=10.5", "output_tps=12.6");
  }

  @Test
  void aProfilesFractionsAreNoSpeeds() {
    assertThat(
            Notes.figures(
                """
                | op | fraction for PP-512 |
                |---|---|
                | ROPE | 0.125 |
                | NORM | 0.875 |
                """))
        .doesNotContain("_tps");
  }

  @Test
  void theCornerGivesTheUnitOfRowsOfPhases() {
    assertThat(
            Notes.figures(
                    """
                | Throughput (tok/s) | wren | lark |
                |---|---|---|
                | Prefill | 900.5 | 950.5 |
                | Decode | 80.5 | 85.5 |
                """)
                .split(" "))
        .containsExactlyInAnyOrder(
            "input_tps=900.5", "input_tps=950.5", "output_tps=80.5", "output_tps=85.5");
  }

  @Test
  void aColumnThatRepeatsSpeedsNamesItsTable() {
    assertThat(
            Notes.figures(
                """
                | users | speed |
                |---|---|
                | 1 | 20.5 tok/s |
                | 2 | 38.5 tok/s |
                | 4 | 70.5 tok/s |

                Beside the others

                | users | ours | wren | lark |
                |---|---|---|---|
                | 1 | 20.5 | 19.1 | 18.1 |
                | 2 | 38.5 | 36.1 | 35.1 |
                | 4 | 70.5 | 66.1 | 65.1 |
                """))
        .contains("output_tps=66.1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "pp512 crashes, so only tg128:\\n- 31.5 t/s#output_len=128",
        "With pp512:\\n- 300 t/s at 4k, and 150 t/s at 16k tokens.#arg.context=16384",
        "With max_tokens=65536 and 4 users:\\n- 31.5 t/s#concurrency=4",
        "With max_tokens=256:\\n- 31.5 t/s#output_len=256",
        "At request rate inf:\\n- 31.5 t/s#request_rate=inf"
      })
  void lengthsAndRates(String text, String settings) {
    assertThat(Notes.settings(text)).isEqualTo(settings);
  }

  @Test
  void aDatasetsOwnOptionIsNoWorkload() {
    assertThat(Notes.read("With trace_workload='chat':\n- 31.5 t/s"))
        .isNotEmpty()
        .noneMatch(each -> each.settings().has("workload"));
  }

  @Test
  void aModelsCellEndsBeforeItsFlags() {
    assertThat(
            Notes.read(
                """
                ## Setup

                | Item | Value |
                |---|---|
                | GPU | H100 |
                | Model | `acme/Wren-8B` via `--quantization fp8` |

                ## Results

                - 31.5 t/s
                """))
        .isNotEmpty()
        .allMatch(each -> "acme/Wren-8B".equals(each.settings().value("model")));
  }
}
