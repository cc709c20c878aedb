package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a figure finds its settings. Every text here is invented. */
class SetupsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "Both builds were driven by the same old script on the rack machine, concurrency 6, 20-40 requests each.\\n\\n| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 | => concurrency=6",
        "| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 |\\n\\nAll rows were taken on a quiet afternoon with 12 users on the rack machine. => concurrency=12",
        "| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 |\\n\\n> 以上均为四并发。 => concurrency=4",
        "## Bringing it up\\n\\n```\\nvllm serve m --max-num-seqs 24\\n```\\n\\n## Speeds\\n\\n| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 | => max_num_seqs=24",
        "## The box\\n\\n- Two cards, TP2\\n\\n## Speeds\\n\\n| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 | => tp=2",
        "## 测试配置\\n\\n| 参数 | 值 |\\n|---|---|\\n| 种子 | 7 |\\n| 预热 | 3 |\\n| 采样 | 贪心 |\\n| 词表 | 默认 |\\n| 生成 token 数 | 300 |\\n\\n## 结果\\n\\n| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 | => output_len=300",
        "| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n\\n**测试配置**：并发: 48 => concurrency=48",
        "| model | 8 users | single |\\n|---|---|---|\\n| a | 210 tok/s | 40.5 tok/s | => concurrency=1",
        "| workload | output tok/s |\\n|---|---|\\n| stream PP900/TG64 | 41.5 | => input_len=900 output_len=64",
        "| batch size | output tok/s |\\n|---|---|\\n| bs=2 | 41.5 |\\n| bs=8 | 140.5 | => concurrency=8",
      })
  void aTableTakesThemFromTheTextAroundIt(String text, String expected) {
    assertThat(Notes.settings(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "## Small\\n\\n```\\nvllm serve m --max-num-seqs 4 -tp 2\\n```\\n\\n## Large\\n\\n```\\nvllm serve m --max-num-seqs 64 -tp 2\\n```\\n\\n## Speeds\\n\\n| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 | => tp=2",
        "| prompt | Fast (4 experts) | Full (8 experts) |\\n|---|---|---|\\n| prefill tok/s | 90.5 | 70.5 |\\n| decode tok/s | 12.5 | 10.5 | => ¤¤",
        "## Bringing it up\\n\\n```\\nvllm serve m --max-num-seqs 900\\n```\\n\\nIt failed to start.\\n\\n## Speeds\\n\\n- decode 41.5 tok/s => ¤¤",
        "Some other day we might try the whole thing again with 32 users.\\n\\n| build | output tok/s |\\n|---|---|\\n| old | 41.5 |\\n| new | 47.5 | => ¤¤",
      })
  void whatIsOnlyAnAlternativeGivesNone(String text, String expected) {
    assertThat(Notes.settings(text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '¤',
      emptyValue = "",
      value = {
        "- ISL/OSL 2048/256: 310 tok/s => input_len=2048 output_len=256",
        "- on 4k/1k we saw 310 tok/s => input_len=4096 output_len=1024",
        "- 16K prefill: TTFT 2.5 s => input_len=16384",
        "- p2K: 31.5 tok/s => input_len=2048",
        "- c1 is fine (310 tok/s at c4, 420 at c8) => concurrency=8",
        "- bs=16: 310 tok/s => concurrency=16",
        "- llama.cpp with `--parallel 3`: 61.5 tok/s => max_num_seqs=3",
        "- evalscope with `--parallel 3`: 61.5 tok/s => concurrency=3",
        "- the concurrency-5 run gave 61.5 tok/s => concurrency=5",
        "- c1 51.5 tok/s, c2 93, c8 240 => concurrency=8",
      })
  void shorthandsAreSpeltOut(String text, String expected) {
    assertThat(Notes.settings(text)).isEqualTo(expected);
  }
}
