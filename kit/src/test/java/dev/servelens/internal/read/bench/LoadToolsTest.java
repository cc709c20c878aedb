package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Request;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadToolsTest {
  @Test
  void aiperfsInterTokenLatencyIsTpotAndItsUnitsAreRead() {
    BenchRun run =
        Read.of(
                "a.json",
                """
        {"request_latency": {"unit": "sec", "avg": 2.5, "p99": 3.0}, "inter_token_latency": {"unit": "ms", "avg": 12.0},
         "inter_chunk_latency": {"unit": "ms", "avg": 30.0}, "request_count": {"unit": "requests", "avg": 20},
         "total_output_tokens": {"unit": "tokens", "avg": 300}, "total_osl": {"unit": "tokens", "avg": 4000}, "error_request_count": null,
         "input_config": {"endpoint": {"model_names": ["otter"]}, "loadgen": {"concurrency": 6}, "cli_command": "aiperf --api-key hunter2"}}
        """)
            .only();
    check(
        run,
        "e2e_ms_p99=3000 tpot_ms=12 itl_ms=30 output_tokens=4000 failed_requests=0 concurrency=6 model=otter");
    assertThat(run.toString()).doesNotContain("hunter2");
  }

  @Test
  void genaiPerfCsvAndTrace() {
    BenchRun run =
        Read.of(
                "g.csv",
                """
        Metric,avg,p99,p50
        Time To First Token (ns),"40,000,000","90,000,000","35,000,000"
        Request Latency (ms),"2,500.25","3,000.00","2,400.00"
        Inter Token Latency (ms),12.00,14.00,11.90
        Output Sequence Length,200.00,200.00,200.00

        Metric,Value
        Output Token Throughput (per sec),480.00
        Request Throughput (per sec),2.40
        """)
            .only();
    check(
        run, "ttft_ms_p99=90 e2e_ms=2500.25 tpot_ms=12 itl_ms=- output_tps=480 requests_per_s=2.4");
    assertThat(run.tool()).isEqualTo("genai-perf");
    check(
        Read.of(
                "p.json",
                """
        {"experiments": [{"experiment": {"mode": "concurrency", "value": 2},
          "requests": [{"timestamp": 1000000, "response_timestamps": [3000000, 41000000, 901000000, 905000000],
           "response_outputs": [{"response": "data: {\\"choices\\":[{\\"delta\\":{\\"role\\":\\"assistant\\",\\"content\\":\\"\\"}}]}"},
            {"response": "data: {\\"choices\\":[{\\"delta\\":{\\"content\\":\\"An\\"}}]}"},
            {"response": "data: {\\"choices\\":[{\\"delta\\":{\\"content\\":\\" otter\\"}}]}"}, {"response": "data: [DONE]"}]},
           {"timestamp": 1000000, "response_timestamps": [2000000], "response_outputs": [{"response": "{\\"error\\": \\"busy\\"}"}]}]}]}""")
            .only(),
        "concurrency=2 ttft_ms=40 e2e_ms=900 failed_requests=1");
  }

  @Test
  void aiperfConsoleWithAWrappedLabel() {
    check(
        Read.of(
                "a.log",
                """
                 NVIDIA AIPerf | LLM Metrics
        ┏━━━━━━━━━━━━━━━━━━━━━━━━━┳━━━━━━━━━━┳━━━━━━━┓
        ┃                  Metric ┃      avg ┃   p99 ┃
        ┡━━━━━━━━━━━━━━━━━━━━━━━━━╇━━━━━━━━━━╇━━━━━━━┩
        │    Request Latency (ms) │ 1,200.00 │ 1,500 │
        │ Output Token Throughput │    55.00 │ 60.00 │
        │   Per User (tokens/sec) │          │       │
        │ Output Token Throughput │   330.00 │   N/A │
        │            (tokens/sec) │          │       │
        └─────────────────────────┴──────────┴───────┘
        """)
            .only(),
        "e2e_ms=1200 user_output_tps=55 output_tps=330");
  }

  @Test
  void aFileOfRequestsIsOneRunOverThoseThatSucceeded() {
    String request =
        """
        {"metadata": {"request_start_ns": 1770000000000000000, "request_end_ns": 1770000002000000000, "benchmark_phase": "%s"}, "error": %s, \
        "metrics": {"ttft": {"value": %s, "unit": "ms"}, "request_latency": {"value": 2000, "unit": "ms"}, "output_sequence_length": {"value": 101}}}
        """;
    Read read =
        Read.of(
            "p.jsonl",
            request.formatted("warmup", null, 900)
                + request.formatted("profiling", null, 100)
                + request.formatted("profiling", null, 300)
                + request.formatted("profiling", "{\"code\": 500}", 5));
    check(
        read.only(),
        "completed_requests=2 failed_requests=1 ttft_ms=200 ttft_ms_p90=280 tpot_ms=18 output_tps=101");
    assertThat(read.all(Companion.class))
        .extracting(Companion::relation)
        .containsExactly(Companion.Relation.COMPLETES);
  }

  @Test
  void inferenceXMultipliesByTheRightGpus() {
    List<BenchRun> runs =
        Read.of(
                "x.json",
                """
        [{"hw": "g1", "conc": 8, "tp": 4, "ep": 4, "framework": "trt", "tput_per_gpu": 100, "output_tput_per_gpu": 20, "p99_ttft": 0.115, "p99_intvty": 40, "std_intvty": 900},
         {"hw": "g1", "conc": 8, "is_multinode": true, "num_prefill_gpu": 2, "num_decode_gpu": 6, "tput_per_gpu": 100, "output_tput_per_gpu": 20, "input_tput_per_gpu": 340},
         {"hw": "g1", "conc": 8, "tp": 2, "request_metrics": {"throughput": {"output": {"tokens_per_second": 77}}, "latency": {"ttft": {"p90": 1.5}}}}]
        """)
            .runs();
    check(
        runs.get(0),
        "engine=trtllm gpus=4 total_tps=400 output_tps=80 ttft_ms_p99=115 user_output_tps_p1=40 user_output_tps_p99=- user_output_tps_std=-");
    check(runs.get(1), "gpus=8 total_tps=800 output_tps=120 input_tps=680");
    check(runs.get(2), "output_tps=77 ttft_ms_p90=1500");
  }

  @Test
  void guideLlmJson() {
    BenchRun run =
        Read.of(
                "g.json",
                """
        {"benchmarks": [{"config": {"strategy": {"type_": "constant", "rate": 2.5, "max_concurrency": 4096}, "requests": {"data": "['prompt_tokens=300,output_tokens=60']"}},
          "requests": {"successful": [{"prompt": "my secret question", "output": "its answer", "output_tokens": 61, "request_latency": 0.7, "time_to_first_token_ms": 100}]},
          "metrics": {"request_totals": {"successful": 9, "errored": 0, "incomplete": 2},
           "time_to_first_token_ms": {"successful": {"mean": 100, "percentiles": {"p999": 150}}},
           "inter_token_latency_ms": {"successful": {"mean": 10}}, "time_per_output_token_ms": {"successful": {"mean": 11.5}},
           "request_latency": {"successful": {"median": 0.7, "mean": 0.7}}, "output_tokens_per_second": {"successful": {"mean": 150, "median": 90}}}}]}
        """)
            .only();
    check(
        run,
        "status=ok request_rate=2.5 concurrency=- input_len=300 output_len=60 ttft_ms_p99.9=150 tpot_ms=10 e2e_ms_p50=700 output_tps=150 output_tps_p50=-");
    assertThat(run.toString()).doesNotContain("secret question");
  }

  @Test
  void guideLlmCsvInBothLayouts() {
    check(
        Read.of(
                "g.csv",
                """
        Run Info,Run Info,Benchmark,Request Counts,Inter Token Latency,Inter Token Latency,Token Throughput
        Run Index,Profile,Strategy,Successful,Successful ms,Successful ms,Successful Output Tokens/Sec
        ,,,,Mean,Percentiles,Mean
        1,"{""type_"":""concurrent"",""streams"":[2,6]}",concurrent,40,10.5,"[1, 2, 3, 4, 5, 6, 12, 13, 14, 15, 16]",560.5
        """)
            .only(),
        "concurrency=6 completed_requests=40 tpot_ms=10.5 tpot_ms_p99=15 output_tps=560.5");
    check(
        Read.of(
                "g.csv",
                """
        Name,Successful Requests,Successful Time to first token ms mean,Successful Request latency mean
        constant@1.50,40,88.5,1.25
        """)
            .only(),
        "request_rate=1.5 ttft_ms=88.5 e2e_ms=1250");
  }

  @Test
  void llmPerf() {
    check(
        Read.of(
                "s.json",
                """
        {"version": "2023-08-31", "num_concurrent_requests": 3, "results_num_completed_requests": 12, "results_number_errors": 1,
         "results_ttft_s_quantiles_p90": 0.4, "results_ttft_s_min": "0.1", "results_inter_token_latency_s_mean": 0.03,
         "results_mean_output_throughput_token_per_s": 99.5, "results_num_completed_requests_per_min": 30}
        """)
            .only(),
        "ttft_ms_p90=400 ttft_ms_min=100 output_tps=99.5 requests_per_s=0.5 itl_ms=- tpot_ms=- engine_version=- status=partial");
    check(
        Read.of(
                "i.json",
                """
        [{"error_code": null, "ttft_s": 0.2, "end_to_end_latency_s": 2}, {"error_code": 429, "ttft_s": 0, "end_to_end_latency_s": 0}]""")
            .only(),
        "ttft_ms=200 failed_requests=1");
  }

  @Test
  void inferencePerfStagesSummariesAndTpotByChunks() {
    String report =
        """
        {"load_summary": {%s}, "failures": {"count": 0}, "successes": {"count": 50, "output_len": {"mean": 101}, "throughput": {"output_tokens_per_sec": 505},
         "latency": {"request_latency": {"mean": 1.1}, "time_to_first_token": {"mean": 0.1}, "inter_token_latency": {"mean": 0.005}, "time_per_output_token": {"mean": %s}}}}
        """;
    Read stage = Read.of("a.json", report.formatted("\"requested_rate\": 5", "0.01"));
    check(stage.only(), "request_rate=5 tpot_ms=10 output_tps=505");
    assertThat(stage.all(Companion.class)).isEmpty();
    Read summary = Read.of("b.json", report.formatted("\"count\": 50", "0.005"));
    check(summary.only(), "tpot_ms=-");
    assertThat(summary.all(Doubt.class)).extracting(Doubt::code).containsExactly("tpot_by_chunks");
    assertThat(summary.all(Companion.class))
        .extracting(Companion::relation)
        .containsExactly(Companion.Relation.POOLS);
    assertThat(Read.of("c.json", report.formatted("", "0.01")).runs()).isEmpty();
  }

  @Test
  void trtllmBench() {
    check(
        Read.of(
                "t.txt",
                """
        trtllm-bench --model acme/otter throughput --concurrency 12
        = PYTORCH BACKEND
        Model:			acme/otter
        TensorRT LLM Version:	1.10
        = REQUEST DETAILS
        Number of concurrent requests:  11.2
        = WORLD + RUNTIME INFORMATION
        TP Size:                2
        EP Size:                None
        Max Runtime Tokens:     4096
        Issue Rate (req/sec):   1.2E+14
        = PERFORMANCE OVERVIEW
        Total Output Throughput (tokens/sec):             900.5000
        Total Token Throughput (tokens/sec):              2700.0000
        Total Latency (ms):                               60000.0000
        Per User Output Throughput [w/ ctx] (tps/user):   70.0000
        Per User Output Speed (tps/user):                 80.0000
        [TTFT] P90    : 210.0000
        """)
            .only(),
        "concurrency=12 request_rate=- tp=2 engine_version=1.10 max_num_batched_tokens=4096 output_tps=900.5 total_tps=2700 duration_s=60 e2e_ms=- user_output_tps=80 ttft_ms_p90=210");
  }

  @Test
  void evalscopeBeforeAndAfterItsUnitsChanged() {
    check(
        Read.of(
                "s.json",
                """
        {"Time taken for tests (s)": 8.0, "Number of concurrency": 4, "Total requests": 16, "Succeed requests": 16, "Failed requests": 0,
         "Throughput(average tokens/s)": 200.0, "Average latency (s)": 2.0, "Average time to first token (s)": 0.15, "Average time per output token (s)": 0.005}
        """)
            .only(),
        "concurrency=4 output_tps=200 ttft_ms=150 e2e_ms=2000 tpot_ms=-");
    String newer =
        """
        {"Test Duration (s)": 8.0, "Concurrency": 4, "Request Rate (req/s)": -1, "Total Requests": 16, "Success Requests": 16,
         "Output Throughput (tok/s)": 200.0, "Avg Latency (s)": 2.0, "Avg TTFT (ms)": 150.0, "Avg TPOT (ms)": 18.5}
        """;
    check(Read.of("s.json", newer).only(), "ttft_ms=150 tpot_ms=18.5 request_rate=-");
    check(
        Read.of("s.json", newer.replace("150.0", "2000.0")).only(),
        "ttft_ms=- tpot_ms=- e2e_ms=2000");
    check(
        Read.of(
                "p.json",
                """
        [{"Percentiles": "50%", "TTFT (s)": 0.1, "Latency (s)": 1.9, "Input tokens": 9, "Output (tok/s)": 50},
         {"Percentiles": "99%", "TTFT (s)": 0.3, "Latency (s)": 2.4, "Input tokens": 9, "Output (tok/s)": 55}]
        """)
            .only(),
        "ttft_ms_p99=300 e2e_ms_p50=1900 output_tps_p50=-");
  }

  @Test
  void evalscopeConsole() {
    check(
        Read.of(
                "e.log",
                """
        | Key                             | Value |
        +=================================+=======+
        | Time taken for tests (s)        | 8     |
        | Total requests                  | 16    |
        | Succeed requests                | 16    |
        | Output token throughput (tok/s) | 200.5 |

        Percentile results:
        | Percentiles | TTFT (s) | Latency (s) |
        |     90%     |   0.25   |     2.2     |
        """)
            .only(),
        "output_tps=200.5 ttft_ms_p90=250");
  }

  @Test
  void savedResponsesKeepCountsAndNoText() {
    BenchRun run =
        Read.of(
                "r.jsonl",
                """
        {"object": "chat.completion", "model": "otter", "choices": [{"finish_reason": "length", "message": {"content": "private words"}}], \
        "usage": {"prompt_tokens": 50, "completion_tokens": 200}, "timings": {"cache_n": 10, "prompt_ms": 80, "predicted_n": 200, "predicted_ms": 4000, "predicted_per_second": 50, "draft_n": 40, "draft_n_accepted": 30}}
        {"error": {"message": "overloaded"}}
        """)
            .only();
    check(
        run,
        "model=otter completed_requests=1 failed_requests=1 output_tokens=200 user_output_tps=50 ttft_ms=80 cache_hit_rate=0.2 spec_accept_rate=0.75 output_tps=-");
    assertThat(run.requests().get(0).finishReason()).isEqualTo("length");
    assertThat(run.toString()).doesNotContain("private");
  }

  @Test
  void aStreamIsOneRequest() {
    String chunk =
        "data: {\"id\": \"a\", \"object\": \"chat.completion.chunk\", \"model\": \"otter\", \"choices\": [%s]%s}\n\n";
    BenchRun run =
        Read.of(
                "stream.txt",
                chunk.formatted("{\"delta\": {}}", "")
                    + chunk.formatted("{\"finish_reason\": \"stop\"}", "")
                    + chunk.formatted("", ", \"usage\": {\"completion_tokens\": 2}")
                    + "data: [DONE]\n")
            .only();
    assertThat(run.requests())
        .extracting(Request::finishReason, Request::outputTokens)
        .containsExactly(tuple("stop", 2.0));
  }
}
