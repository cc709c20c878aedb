package dev.servelens.internal.advise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.evidence.Target;
import dev.servelens.internal.fit.Simulation;
import dev.servelens.internal.fit.Sweep;
import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  private static final String LOAD = " concurrency=8 input_len=700 output_len=90 output_tps=100";

  private static Commands commands(BenchRun... runs) {
    Sweep sweep = Simulation.throughput(List.of(runs)).sweep();
    return Commands.of(sweep, sweep.best().inputs(), List.of(Target.parse("ttft_ms_p95<900")));
  }

  @ParameterizedTest
  @CsvSource({
    "vllm, tp=2 max_num_seqs=48 max_num_batched_tokens=3072 gpu_memory_utilization=0.85 chunked_prefill=true prefix_caching=false kv_cache_dtype=fp8 spec_tokens=3",
    "sglang, tp=2 max_num_seqs=48 max_num_batched_tokens=3072 max_model_len=9000 prefix_caching=false spec_tokens=3",
    "llama.cpp, max_num_seqs=4 max_num_batched_tokens=3072 arg.n_ubatch=512 kv_cache_dtype=q8_0",
    "trtllm, tp=2 max_num_seqs=48 max_num_batched_tokens=3072"
  })
  void aServerCommandReadsBackAsItsSettings(String engine, String settings) {
    BenchRun run = Fixtures.run("a", "engine=" + engine + " model=acme/small " + settings + LOAD);

    Settings read =
        CommandLines.parse(commands(run).server(), Basis.COMMAND, Origin.NONE).orElseThrow();

    assertThat(read.values())
        .containsAllEntriesOf(run.settings().only(Setting.Part.SERVER).values());
  }

  @Test
  void llamaCppGetsTheContextOfAllSlotsAndBothCacheTypes() {
    Commands commands =
        commands(
            Fixtures.run(
                "a",
                "engine=llama.cpp model=m.gguf max_num_seqs=4 max_model_len=2048 kv_cache_dtype=q8_0"
                    + LOAD));

    assertThat(commands.server())
        .isEqualTo("llama-server -m m.gguf -np 4 -c 8192 -ctk q8_0 -ctv q8_0");
    assertThat(commands.benchmark())
        .contains(
            "--base-url http://127.0.0.1:8080",
            "--random-input-len 700 --random-output-len 90 --max-concurrency 8 --num-prompts 80",
            "--metric-percentiles 50,90,95,99");
  }

  @Test
  void ollamaIsSetThroughItsEnvironment() {
    assertThat(commands(Fixtures.run("a", "engine=ollama max_num_seqs=4" + LOAD)).server())
        .isEqualTo("OLLAMA_NUM_PARALLEL=4 ollama serve");
  }

  @Test
  void theUsersTextIsOneQuotedWord() {
    BenchRun run = Fixtures.run("a", "engine=vllm" + LOAD);
    Settings named =
        run.settings().toBuilder()
            .put(Setting.MODEL, "my model's $(copy)", Basis.RESULT, Origin.NONE)
            .build();

    assertThat(commands(run.withSettings(named)).server())
        .isEqualTo("vllm serve 'my model'\\''s $(copy)'");
  }

  @Test
  void aVaryingSettingWithoutAKnownFlagIsNamedAndNotInvented() {
    Commands commands =
        commands(
            Fixtures.run("a", "engine=vllm arg.kernel=fused" + LOAD),
            Fixtures.run("b", "engine=vllm arg.kernel=plain" + LOAD));

    assertThat(commands.server()).isEqualTo("vllm serve \"$MODEL\"");
    assertThat(commands.byHand()).containsExactly("arg.kernel");
  }
}
