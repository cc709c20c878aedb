package dev.servelens.internal.read.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.testing.Reads;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class LaunchTest {
  private static List<Declaration> read(String name, String text) {
    return Reads.of(name, text).all(Declaration.class);
  }

  private static String only(String name, String text) {
    List<Declaration> found = read(name, text);
    assertThat(found).singleElement().extracting(Declaration::label).isEqualTo("");
    return found.get(0).settings().toString();
  }

  @Test
  void readsARecipeOfTheFirstLayout() {
    assertThat(
            only(
                "job.yaml",
                """
        name: trial
        model: {path: acme/owl-9b}
        resources: {gpu_type: h100, gpus_per_node: 4, agg_nodes: 2, agg_workers: 1}
        frontend:
          args: {block-size: 1}
        backend:
          type: vllm
          aggregated_environment: {VLLM_USE_X: "1", HF_TOKEN: abc}
          vllm_config:
            aggregated:
              tensor-parallel-size: 8
              max_num_batched_tokens: 8192
              speculative-config: '{"num_speculative_tokens": 3}'
        benchmark: {isl: 2048, osl: 256, concurrencies: "8x16x24"}
        telemetry: {default_frequency: 0.5}
        """))
        .isEqualTo(
            "engine=vllm, model=acme/owl-9b, hardware=h100, gpus=8, tp=8, input_len=2048, output_len=256, "
                + "max_num_batched_tokens=8192, spec_tokens=3, agg_workers=1, power_metrics_interval_s=0.5, vllm_use_x=1");
  }

  @Test
  void prefillAndDecodeKeepTheirOwnValues() {
    assertThat(
            only(
                "job.yaml",
                """
        schema: 2
        resources: {gpu_type: gb200}
        engine: {type: trtllm}
        roles:
          prefill:
            workers: 2
            gpus: 4
            args: &shared
              max_num_tokens: 16384
              kv_cache_config: {dtype: fp8}
          decode:
            workers: 1
            gpus: 16
            args:
              max_num_tokens: 512
              <<: *shared
        benchmark: {concurrencies: [64]}
        telemetry: {collect_interval_ms: 1000}
        """))
        .isEqualTo(
            "engine=trtllm, hardware=gb200, gpus=24, concurrency=64, kv_cache_dtype=fp8, decode.max_num_batched_tokens=512, "
                + "decode_workers=1, power_metrics_interval_s=1, prefill.max_num_batched_tokens=16384, prefill_workers=2");
  }

  @Test
  void overridesBecomeVariants() {
    assertThat(
            read(
                "job.yaml",
                """
        base:
          resources: {gpu_type: b200}
          backend:
            sglang_config:
              aggregated: {page-size: 64, max-running-requests: 8}
        override_wide:
          backend: {sglang_config: {aggregated: {max-running-requests: 128}}}
        zip_override_pages:
          name: [small, large]
          backend: {sglang_config: {aggregated: {page-size: [1, 256], max-running-requests: [16]}}}
        """))
        .extracting(
            Declaration::label,
            each -> each.settings().value(Setting.BLOCK_SIZE),
            each -> each.settings().value(Setting.MAX_NUM_SEQS))
        .containsExactly(
            tuple("wide", 64L, 128L),
            tuple("small", 1L, 16L),
            tuple("large", 256L, 16L),
            tuple("", null, null));
  }

  @Test
  void damagedYamlIsRefusedWithItsLine() {
    String opening = "resources:\n  gpu_type: h100\nbackend:\n";
    assertThat(Reads.of("job.yaml", opening + "  a: 1\n b: 2\n").note())
        .contains("job.yaml:5", "YAML is damaged");
    assertThat(Reads.of("job.yaml", opening + "  a: " + "[".repeat(300)).note())
        .contains("--limit nesting=");
    assertThat(Reads.of("job.yaml", opening + "  a: &loop {b: *loop}\n").note())
        .contains("--limit nesting=");
    String doubling =
        IntStream.range(1, 40)
            .mapToObj(i -> "k" + i + ": &k" + i + " [*k" + (i - 1) + ", *k" + (i - 1) + "]\n")
            .collect(Collectors.joining());
    assertThat(Reads.of("job.yaml", opening + "k0: &k0 [x]\n" + doubling).note())
        .contains("aliases");
  }

  @Test
  void readsContainersAndConfigFiles() {
    assertThat(
            only(
                "compose.yml",
                """
        services:
          llm:
            image: vllm/vllm-openai:v0.11.0
            command: >
              --model acme/owl-9b
              --max-num-seqs 48 --api-key hunter22
          cache: {image: redis, command: redis-server --port 1}
        """))
        .isEqualTo(
            "engine=vllm, engine_version=0.11.0, model=acme/owl-9b, max_num_seqs=48, api_key=***");
    assertThat(
            only(
                "pod.yaml",
                """
        spec:
          containers:
            - image: registry.example/serving
              command: [python3, -m, sglang.launch_server]
              args: [--model-path, acme/owl-9b, --tp, "2"]
        """))
        .isEqualTo("engine=sglang, model=acme/owl-9b, tp=2");
    assertThat(only("serve.yaml", "max-model-len: 4096\nmax-num-seqs: [8, 16]\n"))
        .isEqualTo("max_model_len=4096");
  }

  @Test
  void aScriptsVariableCountsOnlyWhenItHasOneValue() {
    assertThat(
            only(
                "serve.sh",
                """
        #!/bin/bash
        MODEL="acme/owl-9b"
        export VLLM_ATTENTION_BACKEND=FLASHINFER
        TP=${TP:-2}
        LEN=4096
        SEQS=8
        if [ -n "$LONG" ]; then LEN=32768; fi
        # vllm serve acme/old --max-num-seqs 1
        echo "vllm serve acme/old --max-num-seqs 2"
        for SEQS in 16 32; do
          vllm serve "$MODEL" -tp $TP --max-model-len ${LEN} \\
            --max-num-seqs $SEQS --block-size 32 > server.log 2>&1 &
        done
        """))
        .isEqualTo("engine=vllm, model=acme/owl-9b, block_size=32, attention_backend=FLASHINFER");
  }

  @Test
  void severalCommandsAreNamedByTheirLogsOrComments() {
    assertThat(
            read(
                "all.sh",
                "llama-server -m a.gguf -np 4 2>&1 | tee logs/narrow.log\n# wide\nllama-server -m a.gguf -np 32\n"))
        .extracting(Declaration::label, each -> each.settings().value(Setting.MAX_NUM_SEQS))
        .containsExactly(
            tuple("", 4L), tuple("", 32L), tuple("narrow.log", 4L), tuple("wide", 32L));
  }

  @Test
  void anEnvironmentDumpGivesTheMachineAndEachVariant() {
    assertThat(
            read(
                "environment.txt",
                """
        model: acme/owl-9b
        vllm_version: 0.10
        gpu: NVIDIA L40S
        gpu_memory: 46068 MiB
        max_concurrency: 12

        config [plain]: vllm serve acme/owl-9b --dtype auto
        config [few-seqs]: vllm serve acme/owl-9b --max-num-seqs 4
        """))
        .extracting(
            Declaration::label, each -> each.origin().line(), each -> each.settings().toString())
        .containsExactly(
            tuple(
                "",
                3,
                "engine=vllm, engine_version=0.10, model=acme/owl-9b, hardware=NVIDIA L40S, concurrency=12"),
            tuple("plain", 7, "engine=vllm, model=acme/owl-9b, dtype=auto"),
            tuple("few-seqs", 8, "engine=vllm, model=acme/owl-9b, max_num_seqs=4"));
  }

  @Test
  void collectEnvNamesTheGpuUnlessThereAreTwoKinds() {
    String dump =
        "GPU models and configuration :\nGPU 0: NVIDIA A10\nGPU 1: %s\nModel:   106\nvLLM Version   : 0.9.2\n";
    assertThat(only("env.txt", dump.formatted("NVIDIA A10")))
        .isEqualTo("engine=vllm, engine_version=0.9.2, hardware=NVIDIA A10");
    assertThat(only("env.txt", dump.formatted("Tesla T4")))
        .isEqualTo("engine=vllm, engine_version=0.9.2");
  }

  @Test
  void examplesInDocumentsAndProgramsDeclareNothing() {
    String command = "vllm serve acme/owl-9b --max-num-seqs 4\n";
    assertThat(read("README.md", "# Usage\n\n" + command)).isEmpty();
    assertThat(read("launch.py", command)).isEmpty();
    assertThat(only("command", command)).contains("max_num_seqs=4");
  }
}
