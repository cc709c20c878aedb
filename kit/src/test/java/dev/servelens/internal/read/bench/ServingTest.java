package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServingTest {
  private static final String RESULT =
      """
      {"date": "20260301-101500", "backend": "openai", "model_id": "acme/otter-7b", "tokenizer_id": "acme/otter-7b",
       "num_prompts": 40, "max_num_seqs": "64", "request_rate": "inf", "max_concurrency": 8, "duration": 20.0,
       "completed": 38, "total_input_tokens": 19456, "total_output_tokens": 4864, "output_throughput": 243.2,
       "mean_ttft_ms": 81.5, "median_ttft_ms": 77.25, "p99_e2el_ms": 5100.0, "spec_decode_acceptance_rate": 62.5}
      """;
  private static final String BLOCK =
      """
      ============ Serving Benchmark Result ============
      Successful requests:                     30
      Failed requests:                         0
      Maximum request concurrency:             4
      Benchmark duration (s):                  12.50
      Total input tokens:                      6000
      Total generated tokens:                  3000
      Peak output token throughput (tok/s):    301.00
      Output token throughput (tok/s):         240.00
      ---------------Time to First Token----------------
      P99 TTFT (ms):                           93.41
      ==================================================
      """;

  @Test
  void readsFiguresHiddenFailuresAndMetadata() {
    BenchRun run = Read.of("r.json", RESULT).only();
    check(
        run,
        "status=partial failed_requests=2 output_tps=243.2 ttft_ms=81.5 ttft_ms_p50=77.25 e2e_ms_p99=5100 spec_accept_rate=0.625");
    check(
        run,
        "concurrency=8 request_rate=inf max_num_seqs=64 input_len=512 output_len=128 engine=-");
    assertThat(run.ended()).hasToString("2026-03-01T10:15:00Z");
    Figure rate = run.figure(Metric.OUTPUT_TPS).orElseThrow();
    assertThat(List.of(rate.origin().line(), rate.rounding(), rate.definition()))
        .containsExactly(3, 0.05, Figure.WHOLE_RUN);
  }

  @Test
  void aRunWithNothingCompletedKeepsOnlyItsCounts() {
    check(
        Read.of("r.json", RESULT.replace("38", "0")).only(),
        "status=failed failed_requests=40 duration_s=20 ttft_ms=- output_tps=-");
  }

  @Test
  void ourOwnResultHasItsWindowAndRequests() {
    BenchRun run = Read.of(Path.of(Fixtures.H200, "b512-np32", "c8-r1.json")).only();
    assertThat(run.ended().seconds() - run.began().seconds())
        .isCloseTo(run.value(Metric.DURATION_S).orElseThrow(), within(0.01));
    assertThat(run.requests().stream().mapToDouble(Request::tpotMs).average().orElseThrow())
        .isCloseTo(run.value(Metric.TPOT_MS).orElseThrow(), within(1e-4));
  }

  @Test
  void appendedRecordsAmongBannersSurviveACutOffEnd() {
    Read read = Read.of("r.json", "Saving {now}...\n" + RESULT + RESULT + RESULT.substring(0, 290));
    assertThat(read.runs()).hasSize(2);
    assertThat(read.file().status()).isEqualTo(InputFile.Status.PARTIAL);
    assertThat(read.problem()).contains("kept 2 complete records");
  }

  @Test
  void sglangsMeasuredConcurrencyAndKeyAreNotSettings() {
    BenchRun run =
        Read.of(
                "s.jsonl",
                """
        {"backend": "sglang", "dataset_name": "sharegpt", "request_rate": Infinity, "max_concurrency": 16, "random_input_len": 1024, \
        "server_info": {"tp_size": 2, "version": "0.5.1", "api_key": "hunter2", "disable_radix_cache": true, "max_total_num_tokens": 90000}, \
        "completed": 7, "total_output_tokens_retokenized": 700, "output_throughput": 410.5, "median_e2e_latency_ms": 1900.5, "concurrency": 12.4}
        """)
            .only();
    check(
        run,
        "concurrency=16 request_rate=inf input_len=- tp=2 engine=sglang engine_version=0.5.1 prefix_caching=false kv_capacity_tokens=90000 e2e_ms_p50=1900.5");
    assertThat(run.toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# ", "    ", "client-1  | ", "2026-03-01T10:15:00.120Z "})
  void theBlockIsReadBehindAnyPrefix(String prefix) {
    check(
        Read.of("out.txt", BLOCK.replaceAll("(?m)^", prefix)).only(),
        "concurrency=4 request_rate=inf output_tps=240 x.peak_output_tps=301 ttft_ms_p99=93.41");
  }

  @Test
  void theCommandAboveABlockCountsUnlessTheBlockBeliesIt() {
    String command =
        "vllm bench serve --model acme/otter-7b \\\n  --dataset-name sharegpt --num-prompts 30\nWARNING: vllm bench serve has changed; pass --seed 1\n";
    List<BenchRun> runs =
        Read.of("out.txt", command + BLOCK + command.replace("30", "90") + BLOCK).runs();
    check(runs.get(0), "model=acme/otter-7b arg.dataset=sharegpt");
    check(runs.get(1), "model=- status=ok");
  }

  @Test
  void aNumberThatTheFileEndsInIsLeftOut() {
    Read read = Read.of("out.txt", BLOCK.substring(0, BLOCK.indexOf("40.00")));
    check(read.only(), "duration_s=12.5 output_tps=-");
    assertThat(read.file().isDamaged()).isTrue();
  }

  @Test
  void captionsTellBlocksApartButARepeatsNumberDoesNot() {
    check(
        Read.of("out.txt", "eager\n" + BLOCK + "graphs\n" + BLOCK).runs().get(1),
        "arg.variant=graphs");
    check(Read.of("out.txt", "Run 1\n" + BLOCK + "Run 2\n" + BLOCK).runs().get(1), "arg.variant=-");
  }

  @Test
  void offlineResults() {
    check(
        Read.of(
                "t.json",
                """
        {"elapsed_time": 50.0, "num_requests": 100, "total_num_tokens": 64000, "requests_per_second": 2.0, "tokens_per_second": 1280.0}""")
            .only(),
        "total_tps=1280 output_tps=- completed_requests=100");
    check(
        Read.of(
                "l.json",
                """
        {"avg_latency": 1.5, "latencies": [1.4, 1.6], "percentiles": {"50": 1.5, "99": 1.598}}""")
            .only(),
        "e2e_ms=1500 e2e_ms_p99=1598");
    check(
        Read.of(
                "t.txt",
                "Throughput: 2.00 requests/s, 1280.00 total tokens/s, 256.00 output tokens/s\n")
            .only(),
        "total_tps=1280 output_tps=256");
    check(
        Read.of("l.txt", "Avg latency: 1.5 seconds\n90% percentile latency: 1.58 seconds\n").only(),
        "e2e_ms=1500 e2e_ms_p90=1580");
  }

  @Test
  void ourRunsTableReadsBack() {
    Path folder = Path.of(Fixtures.H200, "b512-np32");
    List<BenchRun> before = Fixtures.load(folder).runs();
    List<BenchRun> after =
        Read.of("runs.csv", Fixtures.cli("table", "runs", folder, "--format", "csv").out()).runs();
    assertThat(after).hasSameSizeAs(before).isNotEmpty();
    for (int i = 0; i < before.size(); i++) {
      BenchRun run = after.get(i);
      assertThat(run.settings().values()).isEqualTo(before.get(i).settings().values());
      assertThat(run.began()).isEqualTo(before.get(i).began());
      before
          .get(i)
          .figures()
          .forEach(figure -> assertThat(run.value(figure.measure())).hasValue(figure.value()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"samples", "requests", "concurrency", "throughput", "starts", "measurements"})
  void ourOtherTablesAreNotMoreRuns(String table) {
    String csv =
        Fixtures.cli("table", table, Path.of(Fixtures.H200, "b512-np32"), "--format", "csv").out();
    assertThat(csv).contains(",");
    assertThat(Read.of(table + ".csv", csv).runs()).isEmpty();
  }
}
