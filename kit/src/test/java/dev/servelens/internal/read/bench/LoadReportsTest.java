package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Request;
import org.junit.jupiter.api.Test;

class LoadReportsTest {
  private static final String GENAI_BENCH =
      """
      {"aggregated_metrics": {"scenario": "N(300,30)/(100,10)", "num_concurrency": 2, "run_duration": 4.0, "requests_per_second": 0.5,
        "num_completed_requests": 2, "mean_output_throughput_tokens_per_s": %s,
        "stats": {"ttft": {"mean": 90, "p99": 120, "sum": 180}, "output_inference_speed": {"mean": 26},
         "num_input_tokens": {"mean": 300, "sum": %s}, "num_output_tokens": {"mean": 100}}},
       "individual_request_metrics": [{"ttft": 60, "num_input_tokens": 300, "num_output_tokens": 100}, {"ttft": 120, "num_input_tokens": 300, "num_output_tokens": 100}],
       "_time_unit": "ms"}
      """;
  private static final String LLM_D =
      """
      results:
        request_performance:
          aggregate:
            latency:
              inter_token_latency: {mean: 0.02, units: s/token}
              request_latency: {mean: 2.1, units: s}
              time_per_output_token: {mean: 0.021, p99p9: 0.03, units: s/token}
              time_to_first_token: {mean: 0.1, p0p1: 0.05, units: s}
            requests: {failures: 2, total: 40, output_length: {mean: 101}}
            throughput:
              output_token_rate: {mean: 380.5, units: tokens/s}
      scenario:
        load:
          standardized: {tool: %s, concurrency: 8, rate_qps: 40.0}
        stack:
        - standardized: {kind: inference_engine, role: prefill, replicas: 3, accelerator: {count: 1, parallelism: {tp: 1}}}
        - standardized: {kind: inference_engine, tool: vllm-openai, role: decode, replicas: 2, model: {name: otter}, accelerator: {model: G1, count: 4, parallelism: {tp: 4}}}
          native:
            args: {max-num-seqs: '64', block-size: $BLOCK, api-key: hunter2}
      version: '0.2'
      """;

  @Test
  void aisBenchsJsonAndTheCsvThatCompletesIt() {
    check(
        Read.of(
                "a.json",
                """
        {"Benchmark Duration": {"stable": "9000.0 ms"}, "Success Requests": {"stable": 18}, "Concurrency": {"stable": 2.9},
         "Max Concurrency": {"stable": 3}, "Output Token Throughput": {"stable": "200.0 token/s"}}
        """)
            .only(),
        "duration_s=9 concurrency=3 output_tps=200 arg.measured_stage=stable");
    Read csv =
        Read.of(
            "a.csv",
            """
        Performance Parameters,Stage,Average,Median,N
        E2EL,total,1450.0 ms,1400.0 ms,18
        TPOT,total,13.5 ms,13.0 ms,18
        OutputTokenThroughput,total,69.0 token/s,71.0 token/s,18
        """);
    check(csv.only(), "e2e_ms=1450 tpot_ms_p50=13 output_tps=- completed_requests=18");
    assertThat(csv.all(Companion.class))
        .extracting(Companion::relation)
        .containsExactly(Companion.Relation.COMPLETES);
  }

  @Test
  void genaiBenchNamesItsUnitOfTime() {
    BenchRun run = Read.of("a.json", GENAI_BENCH.formatted(50, 600)).only();
    check(
        run,
        "concurrency=2 input_len=300 output_len=100 output_tps=50 user_output_tps=26 ttft_ms=90 ttft_ms_p99=120");
    assertThat(run.requests()).extracting(Request::ttftMs).containsExactly(60.0, 120.0);
  }

  @Test
  void genaiBenchsRatesAreWorkedOutAgainWhereAWarmUpLowersThem() {
    Read read = Read.of("a.json", GENAI_BENCH.formatted(25, 300));
    check(read.only(), "output_tps=50 total_tps=200");
    assertThat(read.problem()).contains("warm-up");
  }

  @Test
  void genaiBenchsMetadataHoldsForItsFolder() {
    Read read =
        Read.of(
            "a.json",
            """
        {"cmd": "genai-bench --api-key hunter2", "api_backend": "openai", "traffic_scenario": [], "max_time_per_run_s": 60, "num_concurrency": [1, 2],
         "model": "otter", "server_engine": "SGLang", "server_gpu_count": "2", "server_version": null}
        """);
    assertThat(read.runs()).isEmpty();
    assertThat(read.all(Declaration.class).get(0).settings().values())
        .containsOnlyKeys("model", "engine", "gpus")
        .containsEntry("engine", "sglang");
  }

  @Test
  void llmDKeepsTheDefinitionsOfItsHarness() {
    BenchRun run = Read.of("r.yaml", LLM_D.formatted("inference-perf")).only();
    check(
        run,
        "concurrency=8 request_rate=- completed_requests=38 output_tps=380.5 ttft_ms_p0.1=50 tpot_ms=21 tpot_ms_p99.9=30 itl_ms=20");
    check(Read.of("r.yaml", LLM_D.formatted("guidellm")).only(), "tpot_ms=20 itl_ms=- e2e_ms=2100");
    check(
        Read.of("r.yaml", LLM_D.formatted("aiperf")).only(),
        "tpot_ms=20 completed_requests=40 failed_requests=- status=partial");
    assertThat(run.kind()).isEqualTo(BenchRun.Kind.SUMMARY);
  }

  @Test
  void llmDDescribesItsServers() {
    BenchRun run = Read.of("r.yaml", LLM_D.formatted("vllm-benchmark")).only();
    check(
        run,
        "model=otter engine=vllm hardware=G1 gpus=11 tp=4 arg.prefill_servers=3 max_num_seqs=64 block_size=-");
    assertThat(run.toString()).doesNotContain("hunter2");
  }

  @Test
  void llmDsFirstSchemaHasItsLoadInTheHarnesssArguments() {
    check(
        Read.of(
                "r.json",
                """
        {"version": "0.1", "scenario": {"model": {"name": "unknown"}, "load": {"name": "inference-perf", "metadata": {"stage": 1},
          "args": {"load": {"stages": [{"rate": 2}, {"rate": 6}]}}}},
         "metrics": {"time": {"duration": 30}, "requests": {"total": 180, "failures": 0}, "throughput": {"output_tokens_per_sec": 590},
          "latency": {"time_to_first_token": {"units": "ms", "mean": 75}}}}
        """)
            .only(),
        "request_rate=6 output_tps=590 ttft_ms=75 duration_s=- model=-");
  }

  @Test
  void evalscopesTimePerTokenIsNotTpotWhileItIncludesTheFirstToken() {
    String summary =
        """
        {"Time taken for tests (s)": 9, "Total requests": 6, "Succeed requests": 6, "Output token throughput (tok/s)": 67, "Average latency (s)": 3.0,
         "Average time to first token (s)": 1.0, "Average output tokens per request": 101, "Average package per request": 101, "Average time per output token (s)": %s}
        """;
    check(Read.of("s.json", summary.formatted("0.0297")).only(), "tpot_ms=- ttft_ms=1000");
    check(Read.of("s.json", summary.formatted("0.0198")).only(), "tpot_ms=19.8");
  }

  @Test
  void aGuideLlmRowWithOtherColumnsThanItsHeaderIsReadOnlyAsFarAsItIsSound() {
    Read read =
        Read.of(
            "g.csv",
            """
        Run Info,Run Info,Benchmark,Request Counts,Request Latency,Request Latency,Time to First Token,Scheduler Metrics
        Run Index,Profile,Strategy,Successful,Successful Sec,Successful Sec,Successful ms,Queued Time Avg
        ,,,,Mean,Percentiles,Mean,Sec
        0,"{""kind"":""constant"",""rate"":[2.5,7.5]}",constant,40,1.5,[],7.25,80.5,0.1
        1,"{""kind"":""constant"",""rate"":[2.5,7.5]}",constant,90,1.9,[],95.5,0.1
        """);
    check(read.runs().get(0), "request_rate=2.5 e2e_ms=1500 ttft_ms=-");
    check(read.runs().get(1), "request_rate=7.5 ttft_ms=95.5");
    assertThat(read.problem()).contains("JSON report");
  }

  @Test
  void inferencePerfsLaterCountsAndRequests() {
    String stage =
        """
        {"load_summary": {"requested_rate": 3}, "failures": {"count": 0},
         "successes": {"count": 30, "prompt_tokens": {"total": 6000, "cached": 1500, "mean": 200}, "output_len": {"mean": 50}}}
        """;
    check(Read.of("a.json", stage).only(), "input_tokens=6000 cache_hit_rate=0.25 input_len=200");
    assertThat(Read.of("adapter_a_stage_0.json", stage).all(Companion.class)).hasSize(1);
    check(
        Read.of(
                "p.json",
                """
        [{"start_time": 10, "end_time": 12, "error": null, "info": {"request_metrics": {"text": {"input_tokens": 70}},
          "response_metrics": {"output_tokens": 19, "output_token_times": [10.2, 12]}}}]
        """)
            .only(),
        "input_tokens=70 ttft_ms=200 tpot_ms=100");
  }

  @Test
  void trtllmBenchsReport() {
    check(
        Read.of(
                "t.json",
                """
        {"engine": {"model": "otter"}, "machine": {"name": "G1", "memory.total": 80.0}, "world_info": {"tp_size": 2, "world_size": 2},
         "performance": {"total_latency_ms": 5000.0, "system_output_throughput_tok_s": 640.0, "request_latency_percentiles_ms": {"minimum": 900.0, "p90": 1300.0}},
         "energy": {"average_gpu_power": 310.5}, "decoding_stats": {"acceptance_percentiles": {"average": 2.4}}}
        """)
            .only(),
        "hardware=G1 gpus=2 output_tps=640 e2e_ms_min=900 gpu_power_w=310.5 spec_accept_length=2.4");
  }

  @Test
  void aRampHasNoRateAndSglangReportsItsCache() {
    String result =
        "{\"model_id\": \"otter\", \"request_rate\": \"inf\", \"completed\": 9, \"output_throughput\": 80, %s}";
    check(
        Read.of("a.json", result.formatted("\"ramp_up_strategy\": \"linear\"")).only(),
        "request_rate=- arg.ramp_up_strategy=linear");
    check(
        Read.of(
                "a.json",
                result.formatted(
                    "\"cache_report\": {\"total_cached_tokens\": 700, \"cache_hit_rate_pct\": 35.0}"))
            .only(),
        "cached_tokens=700 cache_hit_rate=0.35");
  }

  @Test
  void ofGenaiBenchsSheetsOnlyOneHasRuns() {
    check(
        Read.of(
                "a.csv",
                """
        scenario,num_concurrency,run_duration,mean_output_throughput_tokens_per_s,ttft (ms),e2e_latency (ms),output_inference_speed
        "D(50,20)",4,8.5,140.5,"{""p90"": 75.5}","{""mean"": 560}","{""mean"": 38}"
        """)
            .only(),
        "concurrency=4 input_len=50 output_tps=140.5 ttft_ms_p90=75.5 e2e_ms=560 user_output_tps=38");
    String requests =
        """
        scenario,num_concurrency,ttft (s),output_inference_speed,output_throughput,error_code
        "D(50,20)",4,0.07,38.5,38.5,
        """;
    assertThat(Read.of("b.csv", requests).runs()).isEmpty();
  }
}
