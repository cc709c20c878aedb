package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every text here is invented. */
class FiguresTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      value = {
        "- TTFT P90: `2.4s`. => ttft_ms.p90=2400",
        "- 1,920 pp / 44.5 tg / 1,310 ms TTFT => input_tps=1920 output_tps=44.5 ttft_ms=1310",
        "- a stray \0 byte, decode 20 tok/s => output_tps=20",
        "- decode \u001b[32m25\u001b[0m tok/s => output_tps=25",
        "- decode 31.2 -> 38.0 tok/s => output_tps=31.2 output_tps=38",
        "- per-request output speed: 12.5 tok/s => user_output_tps=12.5",
        "- mean TPOT 18.2 ms, total token throughput 5,400 tok/s, 3.1 req/s => tpot_ms.mean=18.2 total_tps=5400 requests_per_s=3.1",
        "- acceptance length 2.7, acceptance rate 64% => spec_accept_length=2.7 spec_accept_rate=0.64",
        "- decode ran at 40-46 tok/s => output_tps=40/range output_tps=46/range",
        "- Goal: 90 tok/s decode => output_tps=90/target",
        "- TTFT should stay under 800 ms => ttft_ms=800/target",
        "- 输出吞吐量 3.2万 tok/s，首字延迟 0.8秒 => output_tps=32000 ttft_ms=800",
        "- 平均首字延遲 450 毫秒，顯存佔用 21.5 GB => ttft_ms.mean=450 vram_gib=21.5",
        "- KV pool: 1.25M tokens, K 9.50 GB, V 9.50 GB => kv_capacity_tokens=1250000",
        "| run | p100 latency |\\n|---|---|\\n| a | 4.2 s | => e2e_ms.max=4200",
      })
  void readsWhatIsWritten(String text, String expected) {
    assertThat(Notes.figures(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "The timeout is 30 s and the port is 8000.",
        "Start-up took 95 s on 2026-03-01 with v0.9.2.",
        "The card has 900 GB/s of bandwidth and 12 GB free.",
        "Set max_num_seqs=64 and gpu_memory_utilization=0.9.",
        "| 项目 | 数值 | 单位 |\\n|---|---|---|\\n| 无缓存处理 tokens | 40,960 | tokens |"
      })
  void otherNumbersAreNoFigures(String text) {
    assertThat(Notes.figures(text)).isEmpty();
  }

  @Test
  void aFigureKnowsItsLineAndColumn() {
    assertThat(Notes.read("First line.\n\n- decode: 12.5 tok/s").get(0).origin())
        .isEqualTo(new Origin("notes.md", 5, 11));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      value = {
        "- c8: 310 tok/s => concurrency=8",
        "- 并发 16 时输出吞吐量 310 tok/s => concurrency=16",
        "Setup: 2K in / 128 out, TP=2\\n\\n- decode 310 tok/s => tp=2, input_len=2048, output_len=128",
        "- with `kv_cache_dtype=fp8_e5m2`, decode 310 tok/s => kv_cache_dtype=fp8_e5m2",
        "| users | output tok/s |\\n|---|---|\\n| 4 | 310 | => concurrency=4",
        "- rank DP1/TP3 decoded 310 tok/s => ¤¤",
      })
  void settingsAreTiedToTheirFigure(String text, String expected) {
    assertThat(Notes.read(text))
        .singleElement()
        .satisfies(figure -> assertThat(figure.settings()).hasToString(expected));
  }

  @Test
  void aTableOnItsSideReadsLikeAnUprightOne() {
    List<Measurement> figures =
        Notes.read(
            "| metric | c=1 | c=8 |\n|---|---|---|\n| output tok/s | 50 | 300 |\n| TTFT (s) | 0.1 | 0.4 |");
    assertThat(figures)
        .extracting(Notes::shown, figure -> figure.settings().value("concurrency"))
        .containsExactlyInAnyOrder(
            tuple("output_tps=50", 1L),
            tuple("output_tps=300", 8L),
            tuple("ttft_ms=100", 1L),
            tuple("ttft_ms=400", 8L));
  }

  @Test
  void theStudyFileTeachesNewWords(@TempDir Path folder) {
    Fixtures.write(folder, "notes.md", "# Notes\n\n- wake lag: 120 ms\n- decode: 40 tok/s\n");
    assertThat(Fixtures.load(folder).facts(Measurement.class))
        .extracting(Notes::shown)
        .containsExactly("output_tps=40");
    Fixtures.write(folder, "servelens.yaml", "aliases:\n  wake lag: ttft_ms\n");
    assertThat(Fixtures.load(folder).facts(Measurement.class))
        .extracting(Notes::shown)
        .containsExactly("ttft_ms=120", "output_tps=40");
  }
}
