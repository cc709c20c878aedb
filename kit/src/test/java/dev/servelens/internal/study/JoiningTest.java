package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.evidence.Evidence;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.tables.Tables;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Texts;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoiningTest {
  @TempDir Path folder;

  private void write(String name, String text) {
    Fixtures.write(folder, name, text);
  }

  private List<Object> runs(String column) {
    return Fixtures.column(Tables.named("runs", Fixtures.load(folder)), column);
  }

  private List<String> findings() {
    return Fixtures.load(folder).facts(Doubt.class).stream().map(Doubt::code).toList();
  }

  @Test
  void aRunFindsTheOneLogInItsFolder() {
    write("a/server.log", Texts.log(10, "'max_num_seqs': 16"));
    write("a/c8.json", Texts.result(10, 8, 400));
    write("b/server.log", Texts.log(10, "'max_num_seqs': 64"));
    write("b/c8.json", Texts.result(10, 8, 500));
    assertThat(runs("max_num_seqs")).containsExactly(16L, 64L);
    assertThat(runs("linked_by")).containsOnly(BenchRun.LinkedBy.FOLDER);
  }

  @Test
  void aSettingIsSelectedByTheNameOfItsColumn() {
    write("all.csv", "ctx,output_tps\n2048,61\n8192,47\n");
    Dataset kept = Fixtures.load(folder).where(List.of("arg.ctx=8192"));
    assertThat(Fixtures.column(Tables.named("runs", kept), "arg.context")).containsExactly(8192L);
  }

  @Test
  void aRunFindsTheLogWithItsName() {
    write("narrow_server.log", Texts.log(10, "'max_num_seqs': 16"));
    write("narrow_bench.json", Texts.result(10, 8, 400));
    write("wide_server.log", Texts.log(10, "'max_num_seqs': 64"));
    write("wide_bench.json", Texts.result(10, 8, 500));
    assertThat(runs("config")).containsExactly("narrow", "wide");
    assertThat(runs("max_num_seqs")).containsExactly(16L, 64L);
    assertThat(runs("linked_by")).containsOnly(BenchRun.LinkedBy.NAME);
  }

  @Test
  void aRowFindsTheLogWithItsLabel() {
    write("logs/narrow.log", Texts.log(10, "'max_num_seqs': 16"));
    write("logs/wide.log", Texts.log(10, "'max_num_seqs': 64"));
    write("all.csv", "variant,concurrency,output_tps\nwide,8,500\nnarrow,8,400\n");
    assertThat(runs("max_num_seqs")).containsExactly(64L, 16L);
    assertThat(runs("linked_by")).containsOnly(BenchRun.LinkedBy.LABEL);
  }

  @Test
  void timeChoosesAmongTheStartsOfOneLog() {
    write("server.log", Texts.log(10, "'max_num_seqs': 16") + Texts.log(12, "'max_num_seqs': 64"));
    write("x.json", Texts.result(12, 8, 500));
    write("y.json", Texts.result(10, 8, 400));
    assertThat(runs("max_num_seqs")).containsExactly(64L, 16L);
    assertThat(runs("linked_by")).containsOnly(BenchRun.LinkedBy.TIME);
  }

  @Test
  void twoStartsThatFitEquallyLeaveTheRunUnlinkedUntilTheStudyFileSays() {
    write("left.log", Texts.log(10, "'max_num_seqs': 16"));
    write("right.log", Texts.log(10, "'max_num_seqs': 64"));
    write("c8.json", Texts.result(10, 8, 400));
    assertThat(runs("server_file")).containsOnlyNulls();
    assertThat(findings()).containsExactly("ambiguous_link");

    write("servelens.yaml", "links:\n  c8.json: right.log\n");
    assertThat(runs("max_num_seqs")).containsExactly(64L);
    assertThat(findings()).isEmpty();
  }

  @Test
  void theLogOutranksThePathAndTheUserOutranksBoth() {
    write("max-seqs-32/server.log", Texts.log(10, "'max_num_seqs': 16"));
    write("max-seqs-32/c8.json", Texts.result(10, 8, 400));
    assertThat(runs("max_num_seqs")).containsExactly(16L);
    assertThat(findings()).containsExactly("setting_conflict");
    assertThat(
            Fixtures.cli("table", "runs", folder, "--set", "max_num_seqs=24", "--format", "json")
                .out())
        .contains("\"max_num_seqs\":24");
  }

  @Test
  void aPathSuppliesWhatNoFileStatesExceptUnderRaw() {
    write("b512-np32/c8-r2.json", Texts.result(10, 8, 400));
    assertThat(runs("max_num_batched_tokens")).containsExactly(512L);
    assertThat(runs("max_num_seqs")).containsExactly(32L);
    assertThat(Fixtures.cli("table", "runs", folder, "--raw", "--format", "csv").out())
        .contains("output_tps")
        .doesNotContain("max_num_seqs");
  }

  @Test
  void aSummaryOfTheRunsAddsNoRun() {
    write("c8.json", Texts.result(10, 8, 412.34));
    write("c16.json", Texts.result(11, 16, 733.21));
    write(
        "summary.csv",
        "concurrency,output_tps,ttft_ms,tpot_ms\n8,412.3,97.0,17.46\n16,733.2,54.6,19.64\n");
    assertThat(runs("output_tps")).containsExactlyInAnyOrder(412.34, 733.21);
  }

  @Test
  void repeatsShareServerWorkloadAndLoadWhateverTheirPortAndSeed() {
    write("r1/server.log", Texts.log(10, "'max_num_seqs': 16, 'port': 8001, 'seed': 1"));
    write("r1/c8.json", Texts.result(10, 8, 400));
    write("r2/server.log", Texts.log(12, "'max_num_seqs': 16, 'port': 8002, 'seed': 2"));
    write("r2/c8.json", Texts.result(12, 8, 410));
    assertThat(Evidence.of(Fixtures.load(folder)).cells())
        .singleElement()
        .satisfies(point -> assertThat(point.runs()).hasSize(2));
  }

  @Test
  void theH200StudyJoinsAsItWasRun() {
    Dataset data = Fixtures.h200();
    assertThat(data.runs())
        .hasSize(165)
        .allSatisfy(
            run ->
                assertThat(Path.of(run.link().file()).getParent())
                    .isEqualTo(Path.of(run.origin().file()).getParent()));
    assertThat(data.starts()).hasSize(13);
    assertThat(
            data.starts().stream()
                .filter(start -> start.failure() != null)
                .map(start -> start.failure().kind()))
        .containsExactlyInAnyOrder(Failure.Kind.OOM, Failure.Kind.BAD_ARGUMENT);
    assertThat(data.configurations())
        .filteredOn(ServerConfig::works)
        .hasSize(11)
        .anyMatch(config -> "q8_0".equals(config.settings().value("kv_cache_dtype")));
    Rows rows =
        Tables.named(
            "concurrency",
            data.where(List.of("concurrency=32", "max_num_seqs=32", "kv_cache_dtype=f16")));
    assertThat(Fixtures.column(rows, "output_tps"))
        .map(value -> Math.round((Double) value))
        .containsExactly(411L, 655L, 891L, 1095L, 1416L);
    assertThat(Fixtures.column(rows, "itl_ms_p99"))
        .map(value -> Math.round((Double) value))
        .containsExactly(26L, 35L, 40L, 49L, 98L);
  }
}
