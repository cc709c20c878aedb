package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whose a speed is, where its own words give only the unit. */
class PhasesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "pp2048 speed is 310 t/s, against 1900 without it#input_tps=310 input_tps=1900",
        "PP-2048 on the small wren build goes to 310 t/s from 280 t/s.#input_tps=310 input_tps=280",
        "Prefill on the small wren build with our patch now comes to 310 t/s.#input_tps=310",
        "We see 41 t/s for TG-128 and 950 t/s for PP-512.#output_tps=41 input_tps=950",
        "pp512 950 t/s; overall we see 41 t/s.#input_tps=950 output_tps=41",
        "On an M2 Max 41 t/s, and on an M3-Max 52 t/s.#output_tps=41 output_tps=52",
        "With PP-2 we see 368 t/s.#output_tps=368",
        "I get 35 t/s for text generation and 950 t/s for prompt processing.#output_tps=35 input_tps=950",
        "I get 950 t/s in prefill and 35 t/s in decode.#input_tps=950 output_tps=35",
        "Input 1020.5 tok/s, output 120.2 tok/s, total 1140.7 tok/s.#input_tps=1020.5 output_tps=120.2 total_tps=1140.7",
        "Throughput (input + output) is 1140.7 tok/s.#total_tps=1140.7",
        "Ten clients get 12.1 tok/s each.#user_output_tps=12.1",
        "16.9 tok/sec, 3.49s to first token#output_tps=16.9 ttft_ms=3490",
        "Tokenization runs at 250000 tokens/s; we decode at 41 t/s.#output_tps=41",
        "With chunked prefill the speed is 368 t/s.#output_tps=368"
      })
  void inASentence(String sentence, String figures) {
    assertThat(Notes.figures(sentence)).isEqualTo(figures);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "Here is PP-512 for both builds:#main (t/s)#PR (t/s)#input_tps=210.5 input_tps=340.5",
        "Prompt processing speed#t/s (main)#t/s (PR)#input_tps=210.5 input_tps=340.5",
        "Here is TG-128 for both builds:#main (t/s)#PR (t/s)#output_tps=210.5 output_tps=340.5",
        "Here are pp512 and tg128:#pp t/s#t/s#input_tps=210.5 output_tps=340.5",
        "Here is PP-512 on an M2-Max:#wren#lark#input_tps=210.5 input_tps=340.5",
        "This table lists TG-128 from every machine that we own, though just until threads stop bringing maximum benefit:#wren#lark#output_tps=210.5 output_tps=340.5",
        "Runs with pp512:#prefill t/s#t/s#input_tps=210.5 output_tps=340.5"
      })
  void inATableUnderItsCaption(String caption, String left, String right, String figures) {
    String table =
        "| type | %s | %s |\n|---|---|---|\n| Q4_0 | 210.5 | 340.5 |".formatted(left, right);

    assertThat(Notes.figures(caption + "\n\n" + table)).isEqualTo(figures);
  }

  @Test
  void aTestOfAnswersDoesNotTakeThePromptOfTheTestBeforeIt() {
    String table = "\n\n| type | t/s |\n|---|---|\n| Q4_0 | %s |\n\n";

    assertThat(
            Notes.settings(
                "Here is pp512:"
                    + table.formatted(210.5)
                    + "Here is tg128:"
                    + table.formatted(21.5)))
        .isEqualTo("output_len=128");
  }
}
