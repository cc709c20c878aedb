package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;

class LlamaToolsTest {
  @Test
  void llamaBenchTableWithTheLinesAroundIt() {
    List<BenchRun> runs =
        Read.of(
                "b.txt",
                """
          Device 0: Acme G1, compute capability 9.0, VMM: yes
        | model      |       size | params | backend | type_k |           test |            t/s |
        | ---------- | ---------: | -----: | ------- | -----: | -------------: | -------------: |
        | otter_Q4_0 | 512.00 MiB | 1.00 B | CUDA    |   q8_0 |          pp256 | 4100.50 ± 12.25 |
        | otter_Q4_0 | 512.00 MiB | 1.00 B | CUDA    |   q8_0 |   tg64 @ d2048 |   180.10 ┬▒ 0.40 |
        | otter_Q4_0 | 512.00 MiB | 1.00 B | CUDA    |   q8_0 |     pp256+tg64 |   760.00 ± 1.00 |

        build: 0a1b2c3d (7001)
        """)
            .runs();
    check(
        runs.get(0),
        "input_tps=4100.5 input_tps_std=12.25 input_len=256 output_len=- weights_gib=0.5 engine_version=b7001 kv_cache_dtype=q8_0");
    check(runs.get(1), "output_tps=180.1 output_tps_std=0.4 depth=2048");
    check(runs.get(2), "total_tps=760 output_tps=-");
    assertThat(runs.get(0).settings().text(Setting.HARDWARE)).hasValue("Acme G1");
    assertThat(runs.get(1).figure(Metric.OUTPUT_TPS).orElseThrow().definition())
        .isEqualTo(Figure.PHASE_ONLY);
  }

  @Test
  void llamaBenchCsvAndItsHeaderAlone() {
    String header =
        "build_commit,build_number,model_filename,n_batch,n_prompt,n_gen,n_depth,avg_ns,avg_ts,stddev_ts\n";
    check(
        Read.of(
                "b.csv",
                header
                    + "\"0a1b\",\"7001\",\"o.gguf\",\"1024\",\"0\",\"64\",\"0\",\"400000000\",\"160.0\",\"0.5\"\n")
            .only(),
        "output_tps=160 duration_s=0.4 max_num_batched_tokens=1024 concurrency=1");
    Read empty = Read.of("b.csv", header);
    assertThat(empty.runs()).isEmpty();
    assertThat(empty.file().format()).isEqualTo("llama-bench-csv");
  }

  @Test
  void batchedAndSweepBench() {
    List<BenchRun> runs =
        Read.of(
                "b.txt",
                """
        main: n_kv_max = 8192, n_batch = 512, n_ubatch = 256, is_pp_shared = 0
        |  PP |  TG |  B | N_KV | T_PP s | S_PP t/s | T_TG s | S_TG t/s |   T s |  S t/s |
        |-----|-----|----|------|--------|----------|--------|----------|-------|--------|
        | 100 |  50 |  4 |  600 |  0.200 |  2000.00 |  0.800 |   250.00 | 1.000 | 600.00 |

        |  PP |  TG | N_KV | T_PP s | S_PP t/s | T_TG s | S_TG t/s |
        |-----|-----|------|--------|----------|--------|----------|
        | 100 |  25 |  300 |  0.100 |  1000.00 |  0.500 |    50.00 |

        | a | b | c | d | e | f | g |
        |---|---|---|---|---|---|---|
        | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
        """)
            .runs();
    assertThat(runs).hasSize(2);
    check(
        runs.get(0),
        "concurrency=4 input_tps=2000 output_tps=250 total_tps=600 kv_capacity_tokens=8192 max_num_batched_tokens=512 depth=-");
    check(runs.get(1), "concurrency=1 depth=300 output_tps=50 kv_capacity_tokens=-");
    check(
        Read.of(
                "b.jsonl",
                """
        {"n_kv_max": 8192, "pp": 100, "tg": 50, "pl": 2, "speed_pp": 1900.5, "speed_tg": 130.5, "t": 0.9, "speed": 333.3}""")
            .only(),
        "concurrency=2 output_tps=130.5");
  }

  @Test
  void benchyPairsItsRowsAndKeepsContextLoadingApart() {
    List<BenchRun> runs =
        Read.of(
                "b.txt",
                """
        | model | test | t/s (total) | t/s (req) | ttfr (ms) | e2e_ttft (ms) |
        |:--|--:|--:|--:|--:|--:|
        | otter | ctx_pp @ d900 (c3) | 3000.00 ± 9.00 | 1100.00 ± 1.00 | 800.00 ± 1.00 | 810.00 ± 1.00 |
        | otter | ctx_tg @ d900 (c3) | 95.00 ± 1.00 | 33.00 ± 1.00 | | |
        | otter | pp700 @ d900 (c3) | 2500.00 ± 8.00 | 900.00 ± 1.00 | 600.00 ± 2.00 | 640.00 ± 3.00 |
        | otter | tg48 @ d900 (c3) | 90.00 ± 2.00 | 31.00 ± 0.50 | | |
        """)
            .runs();
    assertThat(runs).hasSize(2);
    check(runs.get(0), "arg.phase=context input_len=- output_tps=95");
    check(
        runs.get(1),
        "arg.phase=- concurrency=3 depth=900 input_len=700 output_len=48 input_tps=2500 output_tps=90 user_output_tps=31 ttft_ms=640");
  }

  @Test
  void benchyJsonAndCsv() {
    check(
        Read.of(
                "b.json",
                """
        {"model": "otter", "benchmarks": [{"concurrency": 2, "context_size": 0, "prompt_size": 700, "response_size": 48,
         "pp_throughput": {"mean": 2500.0, "std": 8.0}, "tg_throughput": {"mean": 90.0}, "e2e_ttft": {"mean": 640.0}}, {"concurrency": 4, "conte""")
            .only(),
        "input_tps_std=8 output_tps=90 ttft_ms=640");
    check(
        Read.of(
                "b.csv",
                """
        model,test_name,t_s_mean,t_s_std,t_s_req_mean,e2e_ttft_mean
        otter,pp700,2500.5,8.0,2500.5,640.5
        otter,tg48,45.5,2.0,45.5,
        """)
            .only(),
        "concurrency=1 input_tps=2500.5 output_tps=45.5 ttft_ms=640.5");
  }

  @Test
  void toolEvalConsoleHasARunForEachTrial() {
    Read read =
        Read.of(
            "t.log",
            """
        Tool-Call Benchmark — otter
          [1/2] TC-01 Look it up... \u001b[92m✅ PASS\u001b[0m  (2/2) Fine.
          [2/2] TC-02 Add up... ⚠️  PARTIAL  (1/2) Nearly.
          --- Trial 2/3 ---
          [1/2] TC-01 Look it up... ❌ FAIL  (0/2) No.
          [2/2] TC-02 Add up... ✅ PASS  (2/2) Fine.
          --- Trial 3/3 ---
          [1/2] TC-01 Look it up... ✅ PASS  (2/2) Fine.
        """);
    check(
        read.runs().get(0),
        "model=otter score=75 score_points=3 score_max_points=4 scenario_points:TC-02=1");
    check(read.runs().get(1), "score=50 scenario_points:TC-01=0");
    check(read.runs().get(2), "status=partial score=-");
  }

  @Test
  void toolEvalReportWithItsThroughputTable() {
    List<BenchRun> runs =
        Read.of(
                "t.md",
                """
        # Tool-Call Benchmark — otter
        - **Final Score**: **75** / 100
        - **Total Points**: 3 / 4
        - **Deployability**: **61** / 100

        | Property | Value |
        |---|---|
        | Engine | vLLM 0.9.2 |

        | ID | Title | Status | Points | Summary |
        |---|---|---|---|---|
        | TC-01 | Look it up | ✅ pass | 2/2 | Fine. |
        | TC-02 | Add up | ⚠️ partial | 1/2 | Nearly. |

        | Test | pp t/s | tg t/s | TTFT (ms) | Total (ms) | Tokens |
        |---|---:|---:|---:|---:|---:|
        | pp900 tg64 @ d0 c2 | 1,250 | 70.5 | 1,440 | 3,200 | 900+64 |
        """)
            .runs();
    assertThat(runs).hasSize(2);
    assertThat(runs)
        .anySatisfy(
            run ->
                check(
                    run,
                    "score=75 score_max_points=4 scenario_points:TC-02=1 engine=vllm engine_version=0.9.2"))
        .anySatisfy(
            run ->
                check(
                    run,
                    "concurrency=2 input_tps=1250 output_tps=70.5 ttft_ms=1440 e2e_ms=- model=otter"));
  }

  @Test
  void toolEvalSummaryAndJson() {
    List<BenchRun> runs =
        Read.of(
                "s.md",
                """
        # Cross-Trial Summary — otter

        | Metric | Trial 1 | Trial 2 | Mean ± σ |
        |---|---|---|---|
        | **Final Score** | 100 | 50 | **75.0 ± 25.0** |
        | **Total Points** | 2/2 | 1/2 | **1.5 ± 0.5** |

        | Scenario | T1 | T2 | Pass@k |
        |---|---|---|---|
        | TC-01 | ✅ | ⚠️ | ✓ |
        """)
            .runs();
    assertThat(runs)
        .extracting(BenchRun::kind)
        .containsExactly(BenchRun.Kind.SUMMARY, BenchRun.Kind.SUMMARY);
    check(runs.get(1), "score=50 score_points=1 score_max_points=2 scenario_points:TC-01=1");
    check(
        Read.of(
                "s.json",
                """
        {"config": {"model": "otter"}, "scores": {"final_score": 50, "total_points": 1, "max_points": 2,
         "scenario_results": [{"scenario_id": "TC-01", "points": 1}]}}""")
            .only(),
        "model=otter score=50 scenario_points:TC-01=1");
  }
}
