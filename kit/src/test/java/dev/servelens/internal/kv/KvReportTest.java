package dev.servelens.internal.kv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Part;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.render.Text;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KvReportTest {
  @TempDir Path folder;

  /** A vLLM start as its log tells it. */
  private void start(
      String name,
      String model,
      int budget,
      double utilization,
      int length,
      int tokens,
      String concurrency) {
    Fixtures.write(
        folder,
        name + "/server.log",
        String.format(
            Locale.ROOT,
            """
            INFO 03-04 10:00:00 [utils.py:233] non-default args: {'model': '%1$s', 'gpu_memory_utilization': %3$s, 'max_num_batched_tokens': %2$d}
            INFO 03-04 10:00:05 [core.py:77] Initializing a V1 LLM engine (v0.11.0) with config: model='%1$s', max_seq_len=%4$d, tensor_parallel_size=1
            INFO 03-04 10:00:21 [kv_cache_utils.py:1087] GPU KV cache size: %5$,d tokens
            INFO 03-04 10:00:21 [kv_cache_utils.py:1091] Maximum concurrency for %4$,d tokens per request: %6$sx
            INFO:     Application startup complete.
            """,
            model,
            budget,
            utilization,
            length,
            tokens,
            concurrency));
  }

  private Document document() {
    return new KvReport(Fixtures.load(folder)).document();
  }

  @Test
  void fitsCapacityAgainstEachSettingWithTheOtherHeld() {
    start("a", "acme/plain", 1024, 0.9, 4096, 409_600, "100.00");
    start("b", "acme/plain", 2048, 0.9, 4096, 405_504, "99.00");
    start("c", "acme/plain", 4096, 0.9, 4096, 397_312, "97.00");
    start("d", "acme/plain", 1024, 0.8, 4096, 327_680, "80.00");
    Rows trends = document().required("kv_trends");
    assertThat(Fixtures.column(trends, "setting"))
        .containsExactly("max_num_batched_tokens", "gpu_memory_utilization");
    assertThat((double) trends.value(0, "tokens_per_step")).isCloseTo(-4096, within(0.01));
    assertThat((double) trends.value(1, "tokens_per_step")).isCloseTo(8192, within(0.01));
    assertThat(Pools.findings(Pools.of(Fixtures.load(folder)))).isEmpty();
  }

  @Test
  void neverFitsAcrossModels() {
    start("a", "acme/small", 1024, 0.9, 4096, 409_600, "100.00");
    start("b", "acme/large", 2048, 0.9, 4096, 204_800, "50.00");
    assertThat(document().required("kv_trends").size()).isZero();
    assertThat(Fixtures.column(document().required("kv"), "change"))
        .containsExactlyInAnyOrder(0.0, null);
  }

  @Test
  void comparesShareAndContextCountsByTheRequestsThatFit() {
    start("a", "acme/hybrid", 2048, 0.9, 32_768, 160_000, "20.00");
    start("b", "acme/hybrid", 4096, 0.9, 32_768, 655_363, "20.00");
    Rows table = document().required("kv");
    assertThat(Fixtures.column(table, "count_rule"))
        .containsExactly(CountRule.SHARE, CountRule.CONTEXT);
    assertThat(Fixtures.column(table, "change"))
        .allSatisfy(change -> assertThat((double) change).isCloseTo(0, within(1e-4)));
    assertThat(document().required("kv_trends").size()).isZero();
    assertThat(Text.of(document(), Words.ENGLISH))
        .containsIgnoringWhitespaces("mean different things");
  }

  @ParameterizedTest
  @CsvSource({
    "10000, 625000, 62.50, CONTEXT",
    "1000, 158730, 158.73, PLAIN",
    "1000, 158737, 158.74, CONTEXT"
  })
  void tellsAHybridsCountFromAPlainOneThatEndsInsideABlock(
      int length, int tokens, String concurrency, CountRule rule) {
    start("a", "acme/some", 2048, 0.9, length, tokens, concurrency);
    assertThat(Fixtures.column(document().required("kv"), "count_rule")).containsExactly(rule);
  }

  @Test
  void anotherModelsWorkloadSaysNothingAboutACache() {
    start("a", "acme/plain", 2048, 0.9, 4096, 40_960, "10.00");
    Fixtures.write(
        folder,
        "b/runs.csv",
        "model,concurrency,input_len,output_len,output_tps\nacme/other,8,1800,200,500\n");
    assertThat(Fixtures.column(document().required("kv"), "requests_fit")).containsOnlyNulls();
  }

  @Test
  void saysWhenTheLoadExceedsTheCache() {
    start("a", "acme/plain", 2048, 0.9, 4096, 40_960, "10.00");
    Fixtures.write(
        folder,
        "a/runs.csv",
        "concurrency,input_len,output_len,output_tps\n8,1800,200,500\n64,1800,200,900\n");
    assertThat(Fixtures.column(document().required("kv"), "requests_fit")).containsExactly(20.0);
    assertThat(new KvReport(Fixtures.load(folder)).part().headlines())
        .singleElement()
        .satisfies(
            line ->
                assertThat(Words.ENGLISH.text(line))
                    .contains("room for 20 requests of 2,000 tokens", "concurrency 64"));
  }

  @Test
  void aStudyWithoutCapacitiesHasNoSection() {
    Fixtures.write(folder, "runs.csv", "concurrency,output_tps\n8,500\n");
    assertThat(new KvReport(Fixtures.load(folder)).part()).isEqualTo(Part.EMPTY);
  }

  @Test
  void theExampleStudyLeavesRoomForEveryLoad() {
    Rows table = KvTables.kv(Fixtures.h200());
    assertThat(Fixtures.column(table, "failure")).contains(Failure.Kind.OOM);
    assertThat(Fixtures.column(table, "kv_capacity_tokens"))
        .filteredOn(Objects::nonNull)
        .hasSizeGreaterThanOrEqualTo(11);
  }
}
