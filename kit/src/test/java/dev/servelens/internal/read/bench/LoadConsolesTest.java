package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadConsolesTest {
  private static final String AISBENCH =
      """
      │ Performance Parameters │ Stage │ Average │ P99 │ N │
      │ E2EL │ total │ 4100.5 ms │ 4600.0 ms │ 24 │
      [INFO] a line of another thread
      │ TTFT │ total │ %s ms │ 420.0 ms │ 24 │
      │ OutputTokenThroughput │ total │ 24.4 token/s │ 26.0 token/s │ 24 │
      │ Common Metric │ Stage │ Value │
      │ Benchmark Duration │ total │ 16500.0 ms │
      │ Concurrency │ total │ 5.96 │
      │ Max Concurrency │ total │ 6 │
      │ Prefill Token Throughput │ total │ 2900.0 token/s │
      │ Output Token Throughput │ total │ 145.45 token/s │
      """;
  private static final String NVIDIA =
      """
      ┃ Statistic ┃ avg ┃ p99 ┃
      │ Request Latency (ms) │ 800.00 │ 1,2… │
      │ Output Token Throughput… │ 61.00 │ 70.00 │
      │ Output Sequence Length │ 48.00 │ 48.00 │
      │ Output Token Throughput │ 480.00 │ N/A │
      │ (tokens/s… │  │  │
      """;
  private static final String LATENCIES =
      """
      | Benchmark  | Request Latency || TTFT ||| ITL || TPOT ||
      | Strategy   | Sec || ms ||| ms || ms ||
      |            | Mdn | p95 | Mean | Mdn | p95 | Mdn | p95 | Mdn | p95 |
      |------------|-----|-----|------|-----|-----|-----|-----|-----|-----|
      | concurrent | 1.5 | 1.9 | 82.0 ± 3.1 | 80.0 | 95.5* | 14.0 | 15.0 | 14.7 | 15.9 |
      | concurrent | 2.5 | 2.9 | 0.0 | 0.0 | 0.0 | 0.0 | 0.0 | 24.7 | 25.9 |
      """;
  private static final String RATES =
      """
      | Benchmark  | Requests ||| Output Tokens |
      | Strategy   | Concurrency || Per Sec | Per Sec |
      |            | Mdn | Mean | Mean ||
      | concurrent | 3.0 | 2.9 | 2.0 | 200.5 |
      | concurrent | 9.0 | 8.6 | 3.6 | 360.5 |
      """;

  private static List<BenchRun> runs(String text) {
    return Read.of("a.log", text).runs();
  }

  @Test
  void aisBenchsTwoTablesAreOneRun() {
    List<BenchRun> runs = runs(AISBENCH.formatted("310.0") + AISBENCH.formatted("4100.5"));
    assertThat(runs).hasSize(2);
    check(
        runs.get(0),
        "concurrency=6 output_tps=145.45 input_tps=- user_output_tps=- ttft_ms=310 e2e_ms_p99=4600 duration_s=16.5 completed_requests=24");
    check(runs.get(1), "ttft_ms=- e2e_ms=4100.5");
  }

  @Test
  void evalscopesEarliestLines() {
    check(
        Read.of(
                "a.log",
                """
         Time taken for tests: 20.000 seconds
         Number of concurrency: 5
         Succeed requests: 30
         Average latency: 3.100
         Throughput(average output tokens per second): 150.000
         Average time to first token: 0.200
         Average time per output token: 0.00667
         Percentile of time to first token:
             p90: 0.3100
         Percentile of request latency:
             p90: 3.9000
        """)
            .only(),
        "concurrency=5 duration_s=20 output_tps=150 ttft_ms=200 ttft_ms_p90=310 e2e_ms_p90=3900 tpot_ms=-");
  }

  @Test
  void evalscopesTablesSinceTheyWereTurned() {
    check(
        Read.of(
                "a.log",
                """
        │ Test Duration (s) │ 12.00 │
        │ Total / Success / Failed │ 20 / 18 / 2 │
        │ ── Latency ── │ │
        │ Avg Latency (s) │ 2.40 │
        │ TTFT (ms) │ 130.50 │
        │ Input Throughput (tok/s) │ 7000.00 │
        │ Decoded Tok/Iter │ 1.30 │
        Percentile results:
        │ Metric │ 1% │ 50% │ 99% │
        │ TTFT (ms) │ 90.00 │ 120.00 │ 260.00 │
        │ Output (tok/s) │ 40.00 │ 41.00 │ 43.00 │
        │ Decode (tok/s) │ 42.00 │ 44.00 │ 46.00 │
        """)
            .only(),
        "num_prompts=20 failed_requests=2 e2e_ms=2400 ttft_ms=130.5 ttft_ms_p99=260 user_output_tps_p50=44 output_tps_p50=- input_tps=- spec_accept_length=-");
  }

  @Test
  void evalscopesReportsOfSeveralLoads() {
    check(
        Read.of(
                "a.log",
                """
        Detailed Performance Metrics
        ┃       ┃      ┃   Gen. ┃     Avg ┃     P99 ┃ Success ┃
        ┃ Conc. ┃  RPS ┃ toks/s ┃ TTFT(s) ┃ TTFT(s) ┃    Rate ┃
        │     4 │ 1.50 │ 300.00 │   0.120 │   0.250 │   95.0% │
        """)
            .only(),
        "concurrency=4 output_tps=300 ttft_ms=120 ttft_ms_p99=250 success_rate=0.95 status=partial");
    List<BenchRun> runs =
        runs(
            """
        Performance Overview
        ┃ Conc. ┃ Rate ┃ Num ┃ RPS ┃ Gen/s ┃ Success ┃
        │ 2 │ INF │ 10 │ 0.80 │ 160.00 │ 100.0% │
        │ 6 │ INF │ 30 │ 2.10 │ 420.00 │ 100.0% │
        ┃ Conc. ┃ Rate ┃ Metric ┃ avg ┃ p50 ┃ p99 ┃
        │ 2 │ INF │ Latency (s) │ 2.50 │ 2.40 │ 2.70 │
        │   │     │ TTFT (ms) │ 70.0 │ 68.0 │ 90.0 │
        │ 6 │ INF │ Latency (s) │ 2.85 │ 2.80 │ 3.10 │
        │   │     │ TTFT (ms) │ 99.0 │ 95.0 │ 140.0 │
        """);
    check(runs.get(0), "concurrency=2 request_rate=- ttft_ms=70");
    check(runs.get(1), "concurrency=6 output_tps=420 e2e_ms=2850 ttft_ms_p99=140");
  }

  @Test
  void nvidiasTableWithoutItsTitleInANarrowTerminal() {
    Read read = Read.of("a.log", "genai-perf profile -m otter \\\n  --concurrency 8\n" + NVIDIA);
    check(read.only(), "model=otter concurrency=8 e2e_ms=800 e2e_ms_p99=- output_tps=480");
    assertThat(read.problem()).contains("too narrow");
  }

  @Test
  void aiperfListsErrorsAboveItsTableAndItsCommandBelow() {
    String errors = "┃ Code ┃ Type ┃ Message ┃ Count ┃\n│ 503 │ Busy │ try later │ 3 │\n";
    List<BenchRun> runs =
        runs(
            errors
                + NVIDIA
                + "CLI Command: aiperf profile --model 'otter' --concurrency\n12\nBenchmark Duration: 9 sec\n"
                + NVIDIA);
    check(runs.get(0), "concurrency=12 failed_requests=3");
    check(runs.get(1), "concurrency=- failed_requests=-");
  }

  @Test
  void ofTwoCommandsInARowNeitherIsTakenForATable() {
    String commands = "aiperf profile --concurrency 2\naiperf profile --concurrency 4\n";
    check(Read.of("a.log", commands + NVIDIA).only(), "concurrency=-");
  }

  @Test
  void guideLlmsTablesAreJoinedRowByRow() {
    List<BenchRun> runs = runs(LATENCIES + "\n" + RATES);
    assertThat(runs).hasSize(2);
    check(
        runs.get(0),
        "concurrency=3 e2e_ms_p50=1500 ttft_ms=82 ttft_ms_p95=95.5 tpot_ms_p50=14 itl_ms_p50=- output_tps=200.5");
    check(runs.get(1), "concurrency=9 ttft_ms_p50=- tpot_ms_p50=- requests_per_s=3.6");
    check(runs("guidellm benchmark --rate 3,10\n" + LATENCIES + RATES).get(1), "concurrency=10");
  }

  @Test
  void guideLlmsTablesOfTwoReportsAreNotJoinedAcross() {
    assertThat(runs(LATENCIES + LATENCIES + RATES + RATES))
        .hasSize(8)
        .allMatch(
            run ->
                run.value(Metric.OUTPUT_TPS).isEmpty()
                    || run.value(Measure.parse("e2e_ms_p50").orElseThrow()).isEmpty());
  }

  @Test
  void guideLlmsEarlyTableIsWrappedAndCallsSecondsMilliseconds() {
    check(
        Read.of(
                "a.log",
                """
        Benchmarks Stats:
        Metadata | Request Stats || Out Tok/sec| Tot Tok/sec| Req Latency (ms)||| TTFT (ms) |||
          Benchmark| Per Second| Concurrency| mean| mean| mean| median|
        p99| mean| median| p99| mean| median| p99| mean| median| p99
        constant@1.25| 1.20| 2.10| 120.0| 360.0| 1.75| 1.70|
        1.99| 60.0| 58.0| 77.0| 17.0| 16.9| 18.0| 17.5| 17.4| 18.6
        """)
            .only(),
        "request_rate=1.25 output_tps=120 e2e_ms=1750 ttft_ms_p99=77 tpot_ms=17");
  }

  @Test
  void llmPerf() {
    check(
        Read.of(
                "a.log",
                """
        python token_benchmark_ray.py --model otter --num-concurrent-requests 3
        inter_token_latency_s
            mean = 0.031
        ttft_s
            p90 = 0.42
            mean = 0.25
        Number Of Errored Requests: 1
        Overall Output Throughput: 96.5
        Number Of Completed Requests: 11
        Completed Requests Per Minute: 30.0
        """)
            .only(),
        "model=otter concurrency=3 ttft_ms=250 ttft_ms_p90=420 output_tps=96.5 requests_per_s=0.5 failed_requests=1 itl_ms=- tpot_ms=-");
  }

  @Test
  void inferencePerfsStages() {
    List<BenchRun> runs =
        runs(
            """
        Throughput and Goodput Summary
        ┃       ┃      ┃ Achieved ┃ Error ┃       ┃      Out ┃
        ┃       ┃  Req ┃          ┃       ┃       ┃          ┃
        ┃ Stage ┃ Rate ┃     Rate ┃  Rate ┃ Req/s ┃ Tokens/s ┃
        │ 0 │ 2.0 │ 2.1 │ 0.0% │ 1.9 │ 190.0 │
        │ 1 │ 400.0 │ 6.0 │ 5.0% │ 5.5 │ 550.0 │
        ┃ Stage ┃ TTFT Mean ┃ TTFT P90 ┃
        │ 0 │ 44.0 │ 52.0 │
        │ 1 │ 91.0 │ 130.0 │
        """);
    check(runs.get(0), "request_rate=2 output_tps=190 ttft_ms=44 status=ok");
    check(runs.get(1), "request_rate=- ttft_ms_p90=130 status=partial");
  }

  @Test
  void trtllmBenchWithoutItsBannersAndItsOverviewOfLatencies() {
    check(
        Read.of(
                "a.log",
                """
        Request Throughput (req/sec):  0.5000
        Total Token Throughput (tokens/sec):  64.0000
        Generation Token Throughput (tokens/sec):  66.0000
        Total Latency (ms):  40000.0000
        = LATENCY OVERVIEW
        Total Latency (ms):  40000.0000
        Average time-to-first-token (ms): 75.5000
        Average inter-token latency (ms): 15.2000
        """)
            .only(),
        "output_tps=64 total_tps=- duration_s=40 ttft_ms=75.5 tpot_ms=15.2");
  }
}
