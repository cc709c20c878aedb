package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Figures whose metric is told by more than a name beside them. Every text here is invented. */
class WordingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "- Output TPS P10 per request: 5.2 => user_output_tps.p10=5.2",
        "- target of Output TPS P10 >= 20 => output_tps.p10=20/target",
        "- prefill 845 tok/s, decode 31.5 => input_tps=845 output_tps=31.5",
        "- 预填充高达 310 tokens/s => input_tps=310",
        "- acceptance 2.6 => spec_accept_length=2.6",
        "- acceptance rate 300/400 = 75% => spec_accept_rate=0.75",
        "- Sum: 40000tok, Time: 20.0s, Throughput: 2000.0tok/s => output_tokens=40000 duration_s=20 output_tps=2000",
        "- prefill ~4 300 tok/s => input_tps=4300",
        "- a KV pool of 310 272 tokens => kv_capacity_tokens=310272",
        "- 1,450 tok/s/decode-GPU => ¤¤",
        "- with n=5 and 64.5 tok/s => output_tps=64.5",
        "- 峰值 20,480 MiB => vram_gib.max=20",
        "- TTFT 差别不小，0.4s vs 1.9s => ttft_ms=400 ttft_ms=1900",
        "## Target model swap\\n\\n- decode 31.5 tok/s => output_tps=31.5",
        "## 预期结果\\n\\n- 输出速度 60 tok/s => output_tps=60/target",
      })
  void inSentences(String text, String expected) {
    assertThat(Notes.figures(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "**Prefill speed:**\\n\\n| length | mean (t/s) |\\n|---|---|\\n| short | 410.5 | => input_tps.mean=410.5",
        "| test | throughput |\\n|---|---|\\n| Prefill (300 tokens) | 2100 t/s |\\n| Generation (64 tokens) | 44.5 t/s | => input_tps=2100 output_tps=44.5",
        "| ctx | Q8 KV decode tok/s | F16 KV decode tok/s |\\n|---|---|---|\\n| 2K | 44.5 | 46.5 | => output_tps=44.5 output_tps=46.5",
        "| build | TTFT (ms) | decode (ms/tok) |\\n|---|---|---|\\n| a | 310 | 21.5 | => ttft_ms=310 tpot_ms=21.5",
        "| build | mean tok/s | stddev |\\n|---|---|---|\\n| a | 44.5 | 0.25 | => output_tps.mean=44.5 output_tps.std=0.25",
        "| build | tok/s | acceptance |\\n|---|---|---|\\n| a | 44.5 | 2.75 | => output_tps=44.5 spec_accept_length=2.75",
        "| question | tokens | time | speed |\\n|---|---|---|---|\\n| tides | 301 | 10.0s | 30.1 tok/s | => output_tokens=301 e2e_ms=10000 output_tps=30.1",
        "| 指标 | 旧 (quant_mode=0) | 新 (quant_mode=3) |\\n|---|---|---|\\n| 输入吞吐 | 900.5 tok/s | 800.5 tok/s |\\n| 输出吞吐 | 90.5 tok/s | 80.5 tok/s | => input_tps=900.5 output_tps=90.5 input_tps=800.5 output_tps=80.5",
        "| rating | speed |\\n|---|---|\\n| good | > 40 tok/s |\\n| fair | 20-40 tok/s | => output_tps=40/target output_tps=20/target output_tps=40/target",
        "| users | agg tok/s | per-req decode p50 |\\n|---|---|---|\\n| 4 | 120.5 | 31.5 | => output_tps=120.5 user_output_tps.p50=31.5",
        "| model | size |\\n|---|---|\\n| small | 4.5 GB | => weights_gib=4.5",
        "| 场景 | 结果 |\\n|---|---|\\n| 短 decode | 44.5 tok/s |\\n| 短 decode | 46.5 tok/s |\\n| 冷 prefill | TTFT 3.5s | => output_tps=44.5 output_tps=46.5 ttft_ms=3500",
        "| 机器 | 2 节点 | 2 节点 |\\n|---|---|---|\\n| 框架 | 甲 | 乙 |\\n| 默认 | 12.5 output token/s | 14.5 output token/s | => output_tps=12.5 output_tps=14.5",
      })
  void inTables(String text, String expected) {
    assertThat(Notes.figures(text)).isEqualTo(expected);
  }
}
