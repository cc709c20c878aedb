package dev.servelens.internal.read.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandLinesTest {
  private static Map<String, Object> parse(String text) {
    return CommandLines.parse(text, Basis.COMMAND, Origin.NONE).orElseThrow().values();
  }

  @Test
  void readsAVllmCommandOverSeveralLines() {
    assertThat(
            parse(
                """
                VLLM_ATTENTION_BACKEND=flashinfer vllm serve org/m-7b -tp 2 \\
                  --max-model-len=32K --no-enable-prefix-caching --enforce-eager \\
                  --speculative-config '{"method": "ngram", "num_speculative_tokens": 4}' \\
                  --max-num-seqs $SEQS --api-key hunter2hunter2 --port 8001 2>&1 | tee log --append
                """))
        .containsOnly(
            Map.entry("engine", "vllm"),
            Map.entry("model", "org/m-7b"),
            Map.entry("tp", 2L),
            Map.entry("max_model_len", 32768L),
            Map.entry("prefix_caching", false),
            Map.entry("spec_tokens", 4L),
            Map.entry("arg.speculative_method", "ngram"),
            Map.entry("arg.attention_backend", "FLASHINFER"),
            Map.entry("arg.enforce_eager", true),
            Map.entry("arg.api_key", "***"),
            Map.entry("arg.port", 8001L));
  }

  @Test
  void restatesSglangFlags() {
    assertThat(
            parse(
                "python -m sglang.launch_server --model-path m --chunked-prefill-size -1"
                    + " --disable-radix-cache --speculative-num-draft-tokens 4"))
        .containsOnly(
            Map.entry("engine", "sglang"),
            Map.entry("model", "m"),
            Map.entry("chunked_prefill", false),
            Map.entry("prefix_caching", false),
            Map.entry("spec_tokens", 3L));
  }

  @Test
  void sharesTheLlamaCppPoolAmongSlots() {
    assertThat(parse("./llama-server -m m.gguf -c 16384 -np 4 -b 256 -fa on -ctk q8_0 -ctv q8_0"))
        .containsOnly(
            Map.entry("engine", "llama.cpp"),
            Map.entry("model", "m.gguf"),
            Map.entry("max_model_len", 4096L),
            Map.entry("max_num_seqs", 4L),
            Map.entry("max_num_batched_tokens", 256L),
            Map.entry("kv_cache_dtype", "q8_0"),
            Map.entry("arg.flash_attn", true),
            Map.entry("arg.n_ctx", 16384L));
  }

  @Test
  void aSentenceIsNoCommand() {
    assertThat(CommandLines.parse("then llama-server fell over", Basis.PROSE, Origin.NONE))
        .isEmpty();
  }

  @Test
  void namesTheCanonicalSettingOfAFlag() {
    assertThat(Vocabulary.flag("--Max-Running-Requests")).contains("max_num_seqs");
    assertThat(Vocabulary.flag("--enforce-eager")).isEmpty();
  }
}
