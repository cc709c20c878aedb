package dev.servelens.internal.read.worklog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.testing.Reads;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What governs a figure, which starts a text tells of, and what became of each experiment. Every
 * text here is invented.
 */
class NarrativeTest {
  /** A tilde stands for a line break. */
  private static Reads read(String text) {
    return Reads.of("log.md", "# Log\n\n" + text.replace("~", "\n") + "\n");
  }

  private static List<String> setting(Reads page, String name) {
    return page.all(BenchRun.class).stream()
        .map(run -> run.settings().text(name).orElse("-"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      ~## max_num_seqs=16~~- 401.5 tok/s~~## Later~~- 455.5 tok/s @ 16 -
      ~## Setup~~- max_num_seqs=16~~## First~~- 401.5 tok/s~~## Second~~- 455.5 tok/s @ 16 16
      ~## Setup~~- max_num_seqs=16~~## First~~With max_num_seqs=64: 401.5 tok/s~~## Second~~- 455.5 tok/s @ 64 16
      ~## Trial~~With max_num_seqs=16:~~- 401.5 tok/s~~With max_num_seqs=64:~~- 455.5 tok/s @ 16 64
      ~## Next steps~~- max_num_seqs=64~~## Results~~- 401.5 tok/s @ -
      ~## Trial~~```~vllm serve acme/heron --max-num-seqs 16~```~~- 401.5 tok/s @ 16
      ~## Trial~~Using max_num_seqs=16.~~- 401.5 tok/s~~max_num_seqs=256 failed to start with OOM.~~- 455.5 tok/s @ 16 16
      ~## 环境~~- max_num_seqs=16~~## 第一次测试~~- 输出吞吐量 401.5 tok/s @ 16
      ~## Variants~~| name | max_num_seqs |~|---|---|~| narrow | 16 |~| wide | 64 |~~## Results~~| name | output tok/s |~|---|---|~| wide | 455.5 |~| narrow | 401.5 | @ 64 16
      """)
  void theNearestStatementOfASettingGoverns(String text, String slots) {
    assertThat(setting(read(text), "max_num_seqs")).containsExactly(slots.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      - output 401.5 tok/s~- TTFT p99 95 ms~- TPOT 19.5 ms @ 3
      - concurrency 4: 201.5 tok/s, TTFT p99 95 ms~- concurrency 8: 401.5 tok/s, TTFT p99 140 ms @ 2 2
      - 401.5 tok/s~- 455.5 tok/s @ 1 1
      - 401.5 tok/s, TTFT p99 95 ms~~## Summary~~We reach 401.5 tok/s. @ 2
      - 401.5 tok/s~~Goal: 900 tok/s. @ 1
      """)
  void figuresAreGatheredIntoRuns(String text, String figuresOfEachRun) {
    assertThat(read("## Trial~~" + text).all(BenchRun.class))
        .map(run -> String.valueOf(run.figures().size()))
        .containsExactly(figuresOfEachRun.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      - 455.5 tok/s~~Kept. @ KEPT
      - 355.5 tok/s~~Reverted. @ DROPPED
      - 401.5 tok/s~~No measurable difference. @ NO_DIFFERENCE
      - 401.5 tok/s~~No measurable difference.~~Reverted. @ DROPPED
      - 吞吐量 355.5 tok/s~~已回滚。 @ DROPPED
      max_num_seqs=256 failed to start with OOM. @ FAILED
      - 401.5 tok/s @
      - 401.5 tok/s~~The old image can be rolled back to with one command. @
      - 吞吐量 401.5 tok/s~~回滚脚本放在运维目录里。 @
      - 401.5 tok/s~~Verdict: promoted. It is rolled back by one command. @ KEPT
      - 401.5 tok/s~~### Next steps~~- Revert it if latency grows. @
      """)
  void anEntryHasTheAuthorsVerdictOrNone(String text, TimelineEntry.Outcome outcome) {
    assertThat(read("## 2026-03-02 Wider batches~~" + text).all(TimelineEntry.class))
        .singleElement()
        .satisfies(
            entry -> {
              assertThat(entry.outcome()).isEqualTo(outcome);
              assertThat(entry.title()).isEqualTo("Wider batches");
              assertThat(entry.date()).hasToString("2026-03-02");
            });
  }

  @Test
  void anUndatedExperimentTakesTheDateAboveItAndKeepsItsSubsections() {
    Reads page =
        read(
            "## 2026年3月2日 Stock~~- 401.5 tok/s~~## Wider batches~~### Setup~~- max_num_seqs=64~~### Measurements~~- 455.5 tok/s~~### Next steps~~- Try a longer prompt");
    assertThat(page.all(TimelineEntry.class))
        .hasSize(2)
        .last()
        .satisfies(
            entry -> {
              assertThat(entry.date()).hasToString("2026-03-02");
              assertThat(entry.settings()).hasToString("max_num_seqs=64");
              assertThat(entry.nextSteps()).containsExactly("Try a longer prompt");
            });
  }

  @Test
  void aKvSizeIsAStartHoweverOftenItIsQuotedAndServesItsRun() {
    Reads page =
        read(
            "## max_num_seqs=16~~- KV cache size: 65,536 tokens~- 401.5 tok/s~~So the KV cache holds 65,536 tokens.~~## max_num_seqs=64~~- KV cache size: 61,440 tokens");
    assertThat(page.all(Start.class))
        .map(start -> start.value(Metric.KV_CAPACITY_TOKENS).orElseThrow())
        .containsExactly(65536.0, 61440.0);
    assertThat(page.all(BenchRun.class))
        .singleElement()
        .satisfies(run -> assertThat(run.link().start()).isOne());
  }

  @Test
  void aFailureAndItsCauseInTheNextSentenceAreOneStart() {
    assertThat(
            read("## Trial~~With max_model_len=131072 the server failed to start.~The log says CUDA out of memory.")
                .all(Start.class))
        .singleElement()
        .satisfies(
            start -> {
              assertThat(start.outcome()).isEqualTo(Start.Outcome.FAILED);
              assertThat(start.failure().kind()).isEqualTo(Failure.Kind.OOM);
              assertThat(start.settings()).hasToString("max_model_len=131072");
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      decode 40.0 -> 50.0 tok/s (+25%) @ 0
      decode 40.0 -> 50.0 tok/s (+20%) @ 0
      decode 40.0 -> 50.0 tok/s (+35%) @ 1
      decode 40.0 -> 50.0 tok/s (1.25x) @ 0
      decode 40.0 -> 50.0 tok/s (1.8x) @ 1
      """)
  void aChangeMustFollowFromEitherOfItsFigures(String text, int findings) {
    assertThat(read("## Trial~~- " + text).all(Doubt.class)).hasSize(findings);
  }
}
