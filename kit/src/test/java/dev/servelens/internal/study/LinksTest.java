package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.testing.Texts;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which start served a run, when names, clocks and settings give mixed evidence. */
class LinksTest {
  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  private static String twoStarts() {
    return Texts.log(10, "'max_num_seqs': 16") + Texts.log(12, "'max_num_seqs': 64");
  }

  @Test
  void aLogInAFolderOfLogsSpeaksForTheFolderAbove() {
    folder
        .with("logs/server.log", Texts.log(10, "'max_num_seqs': 16"))
        .with("results/run-1/c8.json", Texts.result(10, 8, 400));
    assertThat(folder.runs("linked_by")).containsExactly(BenchRun.LinkedBy.FOLDER);
  }

  @Test
  void aNamesakeInAnotherRoundsFolderIsNotTaken() {
    folder
        .with("tuned/wide_server.log", Texts.log(10, "'max_num_seqs': 64"))
        .with("stock/wide_bench.json", Texts.result(15, 8, 400));
    assertThat(folder.setting("max_num_seqs")).containsExactly("-");
  }

  @Test
  void aLogOfAnotherMonthDidNotServeTheRunBesideIt() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 16"))
        .with("c8.json", Texts.result(10, 8, 400))
        .with("c16.json", Texts.result(10, 16, 700).replace("20260302", "20260420"));
    assertThat(folder.setting("max_num_seqs")).containsExactly("-", "16");
  }

  @Test
  void aSweptSettingLeavesTheOneLogToTheRunThatItFits() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 16"))
        .with("sweep.csv", "max_num_seqs,concurrency,output_tps\n16,8,400\n64,8,500\n");
    assertThat(folder.runs("linked_by")).containsExactly(BenchRun.LinkedBy.FOLDER, null);
    assertThat(folder.setting("max_num_seqs")).containsExactly("16", "64");
  }

  @Test
  void aTableOfSeveralVariantsIsNotGivenToTheOneLogBesideIt() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 16"))
        .with("all.csv", "config,concurrency,output_tps\neager,8,400\ngraphs,8,500\n");
    assertThat(folder.setting("max_num_seqs")).containsOnly("-");
  }

  @Test
  void theStudyFileMayNameAStartAndIsToldOfOneThatIsMissing() {
    folder.with("server.log", twoStarts()).with("c8.json", Texts.result(10, 8, 400));
    assertThat(
            folder
                .with("servelens.yaml", "links: {c8.json: 'server.log#2'}\n")
                .setting("max_num_seqs"))
        .containsExactly("64");
    folder.with("servelens.yaml", "links: {c8.json: 'server.log#3', 'x/*.json': server.log}\n");
    assertThat(folder.setting("max_num_seqs")).containsExactly("-");
    assertThat(folder.findings()).containsExactlyInAnyOrder("link_not_found", "idle_rule");
  }

  @Test
  void clocksInDifferentZonesAreNamedAndNotGuessed() {
    folder
        .with("server.log", twoStarts())
        .with("x.json", Texts.result(2, 8, 400))
        .with("y.json", Texts.result(4, 8, 500));
    assertThat(folder.setting("max_num_seqs")).containsOnly("-");
    assertThat(folder.finding("clock_offset")).contains("+08:00");
  }

  @Test
  void aZoneAppliesOnlyToTimesThatNameNone() {
    folder
        .with("server.log", twoStarts())
        .with(
            "sweep.csv",
            "time,concurrency,output_tps\n2026-03-02T02:10:00Z,8,400\n2026-03-02T04:10:00Z,8,500\n")
        .with("servelens.yaml", "time_zone: Asia/Shanghai\n");
    assertThat(folder.setting("max_num_seqs")).containsExactly("16", "64");
    assertThat(folder.findings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "server.log, --03-02",
    "2025-03-01/server.log, 2025-03-02",
    "2025-09-01/server.log, --03-02",
    "server_1740909000.log, 2025-03-02"
  })
  void aLogTakesItsYearFromANearDateInItsPath(String name, String day) {
    assertThat(folder.with(name, twoStarts()).read().starts())
        .hasSize(2)
        .allSatisfy(start -> assertThat(start.first().toString()).startsWith(day));
  }

  @Test
  void aLogOfNewYearsEveTakesTheYearBeforeItsResults() {
    folder
        .with("server.log", Texts.log(10, "'max_num_seqs': 16").replace("03-02", "12-31"))
        .with("c8.json", Texts.result(10, 8, 400).replace("20260302", "20270101"));
    assertThat(folder.read().starts().get(0).first().toString()).startsWith("2026-12-31");
  }
}
