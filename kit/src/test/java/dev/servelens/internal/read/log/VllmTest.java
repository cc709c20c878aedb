package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.read.Sink;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.testing.Texts;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VllmTest {
  private static final String ENGINE =
      "INFO 03-09 11:18:09 [core.py:70] Initializing a V1 LLM engine (v0.10.1) with config: model='acme/tiny-7b', max_seq_len=6000, device_config=cuda";

  @Test
  void effectiveValuesWinAndADraftModelsDoNot() {
    Start start =
        Logs.only(
            """
            INFO 03-09 11:18:01 [scheduler.py:2] Chunked prefill is enabled with max_num_batched_tokens=2048.
            INFO 03-09 11:18:02 [utils.py:3]  ▄▄ ▄█ █     █\u001b[0m  version \u001b[1m0.21.0\u001b[0m
            INFO 03-09 11:18:02 [utils.py:4] non-default args: {'model': 'acme/tiny-7b', 'api_key': ['hunter2222'], 'block_size': 16, 'speculative_config': {'model': 'acme/draft', 'num_speculative_tokens': 3}}
            INFO 03-09 11:18:05 [model.py:5] Using max model len 6000
            INFO 03-09 11:18:05 [model.py:5] Using max model len 99000
            INFO 03-09 11:18:05 [scheduler.py:2] Chunked prefill is enabled with max_num_batched_tokens=8192.
            INFO 03-09 11:18:09 [core.py:6] Initializing a V1 LLM engine (v0.21.0) with config: model='acme/tiny-7b', dtype=torch.bfloat16, tensor_parallel_size=2, device_config=cuda, compilation_config={'cache_dir': '/c/1f', 'cudagraph_mode': [2, 1]}
            INFO 03-09 11:18:10 [scheduler.py:2] Chunked prefill is enabled with max_num_batched_tokens=2048.
            INFO 03-09 11:18:11 [config.py:7] Setting attention block size to 528 tokens to match the state
            INFO 03-09 11:18:12 [cuda.py:8] Using FLASHINFER attention backend out of potential backends: ['FLASHINFER']
            INFO 03-09 11:18:13 [fp8.py:9] Using 'TRITON' Fp8 MoE backend out of potential backends: ['TRITON']
            INFO 03-09 11:18:14 [cuda.py:8] Using Flash Attention backend.
            INFO 03-09 11:18:30 [runner.py:10] Model loading took 6.74 GiB memory and 9.1 seconds
            INFO 03-09 11:18:40 [worker.py:11] Available KV cache memory: 33.25 GiB
            INFO 03-09 11:18:40 [worker.py:11] Available KV cache memory: 33.50 GiB
            INFO 03-09 11:18:41 [kv.py:12] GPU KV cache size: 1,544,768 tokens, Maximum concurrency for 6,000 tokens per request: 257.46x
            INFO:     Application startup complete.
            """);

    assertThat(start.outcome()).isEqualTo(Start.Outcome.READY);
    assertThat(start.settings())
        .hasToString(
            "engine=vllm, engine_version=0.21.0, model=acme/tiny-7b, tp=2, max_num_seqs=1024, max_num_batched_tokens=8192,"
                + " gpu_memory_utilization=0.92, max_model_len=6000, block_size=528, chunked_prefill=true, spec_tokens=3, api_key=***,"
                + " attention_backend=FLASHINFER, cudagraph_mode=FULL_AND_PIECEWISE, device_config=cuda, dtype=bfloat16,"
                + " moe_backend=TRITON, speculative_model=acme/draft");
    assertThat(start.settings().entries().entrySet())
        .filteredOn(entry -> entry.getValue().basis() == Basis.INFERRED)
        .extracting(Map.Entry::getKey)
        .containsExactly(Setting.MAX_NUM_SEQS, Setting.GPU_MEMORY_UTILIZATION);
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(1_544_768);
    assertThat(start.value(Metric.KV_CACHE_GIB)).hasValue(33.25);
    assertThat(start.value(Metric.WEIGHTS_GIB)).hasValue(6.74);
    assertThat(start.value(Start.MAX_CONCURRENCY)).hasValue(257.46);
  }

  @Test
  void versionZeroCountsBlocksAndItsOwnTotalOfPreemptions() {
    Start start =
        Logs.only(
            """
            INFO 03-09 11:18:02 api_server.py:1] vLLM API server version 0.7.2
            INFO 03-09 11:18:02 api_server.py:2] args: Namespace(model_tag='acme/tiny-7b', model='acme/default', block_size=None, gpu_memory_utilization=0.85, hook=<function f at 0x7f01>)
            INFO 03-09 11:18:41 executor_base.py:3] # cuda blocks: 9120, # CPU blocks: 2048
            INFO 03-09 11:18:41 executor_base.py:4] Maximum concurrency for 6000 tokens per request: 48.64x
            INFO 03-09 11:20:05 metrics.py:5] Avg prompt throughput: 10.0 tokens/s, Avg generation throughput: 20.5 tokens/s, Running: 3 reqs, Swapped: 1 reqs, Pending: 7 reqs, GPU KV cache usage: 99.1%, CPU KV cache usage: 4.0%.
            INFO 03-09 11:20:05 metrics.py:6] Prefix cache hit rate: GPU: 61.25%, CPU: 0.00%
            WARNING 03-09 11:20:06 scheduler.py:7] Sequence group a is preempted by PreemptionMode.SWAP mode. total_num_cumulative_preemption=1
            WARNING 03-09 11:20:07 scheduler.py:7] Sequence group b is preempted by PreemptionMode.SWAP mode. total_num_cumulative_preemption=51
            """);

    assertThat(start.settings().values())
        .containsEntry(Setting.MODEL, "acme/tiny-7b")
        .doesNotContainKey("arg.hook");
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(9120 * 32);
    assertThat(start.value(Start.PREEMPTIONS)).hasValue(51);
    assertThat(Logs.column(start, Samples.Field.WAITING)).containsExactly(7.0);
    assertThat(Logs.column(start, Samples.Field.KV_USAGE)).containsExactly(0.991);
    assertThat(Logs.column(start, Samples.Field.CACHE_HIT_RATE)).containsExactly(0.6125);
  }

  @Test
  void dataParallelEnginesAreOneStartWithARowEach() {
    String engine =
        ENGINE
            + ", data_parallel_size=1\nINFO 03-09 11:18:41 [kv.py:1] GPU KV cache size: 9,000 tokens\n";
    String line = Logs.statistics("03-09 11:20:05", 100);
    Start start =
        Logs.only(
            Logs.BANNER
                + "INFO 03-09 11:18:02 [utils.py:4] non-default args: {'data_parallel_size': 2}\n"
                + engine
                + engine
                + Logs.READY
                + line
                + line.replace("Engine 000", "Engine 001"));

    assertThat(start.settings().number(Setting.DP)).hasValue(2);
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(9000);
    assertThat(Logs.column(start, Samples.Field.ENGINE)).containsExactly(0.0, 1.0);
  }

  @Test
  void withoutABannerEachEngineOpensAStartAndEarlierLinesAreStartZero() {
    String budget =
        "INFO 03-09 11:18:05 [config.py:2] Chunked prefill is enabled with max_num_batched_tokens=";
    String rest =
        ".\n" + ENGINE + "\nINFO 03-09 11:18:41 [kv.py:1] GPU KV cache size: 9,000 tokens\n";

    assertThat(
            Logs.starts(
                Logs.statistics("03-09 11:00:00", 5) + budget + 512 + rest + budget + 1024 + rest))
        .extracting(Start::number, start -> start.settings().value(Setting.MAX_NUM_BATCHED_TOKENS))
        .containsExactly(tuple(0, null), tuple(1, 512L), tuple(2, 1024L));
  }

  @Test
  void acceptanceIsCombinedFromCountsNotFromRates() {
    String speculation =
        "INFO 03-09 11:20:05 [metrics.py:1] SpecDecoding metrics: Mean acceptance length: 2.50, Accepted throughput: 1.00 tokens/s, Accepted: %s tokens, Drafted: %s tokens\n";
    String line = Logs.statistics("03-09 11:20:05", 1);
    Start start =
        Logs.only(
            line + speculation.formatted("9", "10") + line + speculation.formatted("9", "90"));

    assertThat(Logs.column(start, Samples.Field.SPEC_ACCEPT_RATE)).containsExactly(0.9, 0.1);
    assertThat(start.value(Metric.SPEC_ACCEPT_RATE)).hasValue(0.18);
  }

  @Test
  void aLineCutInANumberDoesNotGiveASmallerOne() {
    String line = Logs.statistics("03-09 11:20:05", 355.1);

    assertThat(
            Logs.column(
                Logs.only(line + line.substring(0, line.indexOf("355") + 2)),
                Samples.Field.OUTPUT_TPS))
        .containsExactly(355.1);
  }

  @Test
  void aBenchmarksConsoleOutputInTheLogIsReadToo() {
    Sink sink =
        Logs.read(
            Logs.SERVING
                + """
                ============ Serving Benchmark Result ============
                Successful requests:                     40
                Benchmark duration (s):                  8.00
                Total generated tokens:                  4000
                Output token throughput (tok/s):         500.00
                ==================================================
                """);

    assertThat(sink.facts(Start.class)).hasSize(1);
    assertThat(sink.facts(BenchRun.class))
        .singleElement()
        .extracting(run -> run.figure(Metric.OUTPUT_TPS).orElseThrow().value())
        .isEqualTo(500.0);
  }

  @Test
  void aLogCopiedFromAWebPageReadsAlike() {
    Start start = Logs.only(Texts.log(10, "'max_num_seqs': 16").replace(' ', '\u00a0'));
    assertThat(start.value(Metric.KV_CAPACITY_TOKENS)).hasValue(65_536);
    assertThat(start.settings().value("max_num_seqs")).isEqualTo(16L);
  }
}
