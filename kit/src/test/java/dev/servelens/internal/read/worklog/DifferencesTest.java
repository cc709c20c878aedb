package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which metric a difference is of. Every text here is invented. */
class DifferencesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "- decode 40.0 -> 50.0 tok/s with VRAM used 18.5 GB (+25%) => output_tps=40 output_tps=50 vram_gib=18.5 output_tps=0.25/delta",
        "- TTFT fell by 40% (500 ms -> 300 ms) => ttft_ms=-0.4/delta ttft_ms=500 ttft_ms=300",
        "- 12% lower TTFT, 30% more throughput => ttft_ms=-0.12/delta output_tps=0.3/delta",
        "- acceptance rate +4.5pp => spec_accept_rate=0.045/delta",
        "- 62.0 tok/s (×1.55) => output_tps=62 output_tps=1.55/delta",
        "- p99 TTFT dropped 35% => ttft_ms.p99=-0.35/delta",
        "- hit rate dropped to 35% => cache_hit_rate=0.35",
        "tok/s, old and new:\\n\\n- small: 30.5 vs 91.5 -> 3.0x => output_tps=30.5 output_tps=91.5 output_tps=3/delta",
        "- 预填充 40.5 tok/s，速度提升 2.5 倍 => input_tps=40.5 input_tps=2.5/delta",
        "- noise is ±0.8 tok/s => output_tps=0.8/delta",
        "- Gap to the other box: 6.5 tok/s => output_tps=6.5/delta",
        "| draft | tok/s | accept % | speedup |\\n|---|---|---|---|\\n| on | 88.5 | 71.5 | 1.77x | => output_tps=88.5 spec_accept_rate=0.715 output_tps=1.77/delta",
      })
  void goesWithTheFiguresThatItFollowsFrom(String text, String expected) {
    assertThat(Notes.figures(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "- VRAM used 18.5 GB, 20% faster => vram_gib=18.5",
        "- the codec gives 2.5x KV cache compression => ¤¤",
        "- 换成 GPU：2-4 倍 => ¤¤",
        "- GPU0-3 share one switch => ¤¤",
        "- 端到端差距 -12.5% => ¤¤",
      })
  void isLeftOutWhereNothingNamesIt(String text, String expected) {
    assertThat(Notes.figures(text)).isEqualTo(expected);
  }
}
