package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.testing.Texts;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A table or a document is judged as a whole, and makes runs only of what nothing better covers.
 */
class RemaindersTest {
  private static final String OTHER_RUNS =
      """
      # Second card

      | concurrency | output tok/s | TTFT (ms) |
      |---|---|---|
      | 1 | 31.07 | 611.5 |
      | 8 | 203.91 | 944.2 |
      | 32 | 388.16 | 2710.8 |
      """;

  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  /** Their TTFTs are 562.1, 97.0 and 36.2 ms. */
  private void ladder() {
    folder
        .with("c1.json", Texts.result(10, 1, 71.16))
        .with("c8.json", Texts.result(11, 8, 412.34))
        .with("c32.json", Texts.result(12, 32, 1104.58));
  }

  private static String table(String head, String... rows) {
    String rule = "|---".repeat(head.split("\\|", -1).length) + "|";
    return "\n| " + head + " |\n" + rule + "\n| " + String.join(" |\n| ", rows) + " |\n";
  }

  @Test
  void roughlyRoundedRowsVouchForEachOther() {
    ladder();
    folder.with("summary.csv", "tp,concurrency,output_tps\n2,1,71.2\n2,8,412\n2,32,1105\n");
    assertThat(folder.setting("tp")).containsExactly("2", "2", "2");
    assertThat(folder.note("summary.csv")).contains("3 records restate", "c8.json");
  }

  @Test
  void aFigureUnderAnotherNameOrUnitIsNoDisagreement() {
    folder
        .with("a.csv", "concurrency,output_tps,total_tps,e2e_ms\n8,412.34,2061.7,2483.4\n")
        .with("README.md", "# Heron\n" + table("output tok/s | TTFT (s)", "2,062 | 2.483"));
    assertThat(folder.runs("output_tps")).containsExactly(412.34);
    assertThat(folder.findings()).isEmpty();
  }

  @Test
  void theRestOfARestatingTableIsNoExperimentAndKeepsItsFigures() {
    ladder();
    folder.with(
        "README.md",
        "# Heron\n" + table("concurrency | output tok/s", "1 | 71.2", "8 | 412.3", "64 | 1500.5"));
    assertThat(folder.read().runs()).hasSize(3);
    assertThat(folder.note("README.md")).contains("1 record retells", "line 7");
    assertThat(folder.read().facts(Measurement.class))
        .filteredOn(each -> each.figure().value() == 1500.5)
        .singleElement()
        .satisfies(each -> assertThat(each.run()).isNull());
  }

  @Test
  void aStaleTableIsOneFinding() {
    ladder();
    folder.with(
        "README.md",
        "# Heron\n" + table("concurrency | output tok/s", "1 | 69.5", "8 | 401.9", "32 | 1071.2"));
    assertThat(folder.read().runs()).hasSize(3);
    assertThat(folder.finding("prose_disagrees")).contains("69.5", "71.2", "2 more places");
  }

  @Test
  void aReportOfAnExperimentWithNoFilesGivesItsRuns() {
    ladder();
    assertThat(folder.with("second-card.md", OTHER_RUNS).read().runs()).hasSize(6);
  }

  @Test
  void aFrontPageGivesRunsOnlyAtSettingsThatNoFileHas() {
    ladder();
    assertThat(folder.with("README.md", OTHER_RUNS).read().runs()).hasSize(3);
    folder.with(
        "README.md",
        OTHER_RUNS.replace("| 1 |", "| 2 |").replace("| 8 |", "| 4 |").replace("| 32 |", "| 16 |"));
    assertThat(folder.read().runs()).hasSize(6);
  }

  @Test
  void aSentenceBesideResultsIsNoRun() {
    ladder();
    folder.with("notes.md", "# Notes\n\n- Overnight: 2,222 tok/s, TTFT 15 ms\n");
    assertThat(folder.read().runs()).hasSize(3);
    assertThat(folder.note("notes.md")).contains("fuller results");
  }

  @Test
  void anExampleOfOutputIsNoRun() {
    ladder();
    folder.with(
        "README.md",
        """
        # Heron

        ## Example output

        ```
        ============ Serving Benchmark Result ============
        Successful requests:                     40
        Benchmark duration (s):                  20.00
        Output token throughput (tok/s):         256.00
        ==================================================
        ```
        """);
    assertThat(folder.read().runs()).hasSize(3);
    assertThat(folder.note("README.md")).contains("an example");
  }

  @Test
  void aTranslationAndADigestCountOnce() {
    folder
        .with("README.md", OTHER_RUNS)
        .with(
            "README.zh.md", OTHER_RUNS.replace("concurrency", "并发").replace("Second card", "第二张卡"))
        .with(
            "digest.md",
            "# Digest\n" + table("concurrency | output tok/s", "1 | 31.1", "8 | 204", "32 | 388"));
    assertThat(folder.runs("output_tps")).containsExactly(31.07, 203.91, 388.16);
  }

  @Test
  void aWorklogsTableMayRepeatItsBaselineBesideWhatIsNew() {
    String head = "config | output tok/s | TTFT (ms)";
    folder
        .with(
            "monday.md",
            "# Monday\n" + table(head, "base | 203.91 | 944.2", "eager | 180.44 | 990.6"))
        .with(
            "friday.md",
            "# Friday\n" + table(head, "base | 203.91 | 944.2", "fp8 | 251.37 | 801.3"));
    assertThat(folder.runs("output_tps")).containsExactlyInAnyOrder(203.91, 180.44, 251.37);
  }

  @Test
  void aTableOfMeansBesideOneOfTrialsAddsNoRun() {
    folder
        .with(
            "trials.csv",
            "concurrency,output_tps,ttft_ms\n8,400.2,50.1\n8,410.2,52.1\n8,441.2,57.1\n")
        .with("means.csv", "concurrency,output_tps,ttft_ms\n8,417.2,53.1\n");
    assertThat(folder.runs("output_tps")).containsExactly(400.2, 410.2, 441.2);
  }

  @Test
  void aMiddlingRepeatIsNotTakenForTheMean() {
    for (int i = 1; i <= 3; i++) {
      folder.with(
          "r" + i + ".csv", "concurrency,output_tps,ttft_ms\n8,41" + i + ".25,5" + i + ".5\n");
    }
    assertThat(folder.repeats()).containsExactly(3);
  }

  @Test
  void aLatestCopyNeverSpeaksForTheRun() {
    String row = "concurrency,output_tps,ttft_ms,tpot_ms\n8,412.34,97.01,17.46\n";
    folder.with("latest.csv", row).with("budget-2048.csv", row);
    assertThat(folder.runs("run")).containsExactly("budget-2048.csv#1");
  }

  @Test
  void whatIsSaidOfOnePointHoldsForItsLadder() {
    ladder();
    folder.with("notes.md", "# Notes\n\nWith max_num_seqs=64 at concurrency 32: 1,104.6 tok/s.\n");
    assertThat(folder.setting("max_num_seqs")).containsExactly("64", "64", "64");
  }

  @Test
  void itDoesNotHoldForRunsThatAreTooFarApartToBeRepeats() {
    folder
        .with("c8-r1.json", Texts.result(10, 8, 412.34))
        .with("c8-r2.json", Texts.result(11, 8, 803.55))
        .with("notes.md", "# Notes\n\nWith tp=2 at concurrency 8: 803.6 tok/s.\n");
    assertThat(folder.setting("tp")).containsExactly("-", "2");
  }

  @Test
  void runsThatOnlyDatesTellApartTakeTheNamesOfTheirRows() {
    folder
        .with("20260302-101000.json", Texts.result(10, 8, 412.34))
        .with("20260302-111000.json", Texts.result(11, 8, 437.93))
        .with(
            "README.md",
            "# Heron\n" + table("config | output tok/s", "stock | 412.3", "patched | 437.9"));
    assertThat(folder.runs("config")).containsExactly("stock", "patched");
  }

  @Test
  void aFewFilesAreAnAnnexToNotesOfManyRuns() {
    folder.with("smoke.json", Texts.result(10, 8, 412.34));
    for (int i = 1; i <= 3; i++) {
      folder.with(
          "model-" + i + ".md",
          "# Sheet\n" + table("concurrency | output tok/s", "1 | " + i + "5.25"));
    }
    assertThat(folder.read().runs()).hasSize(4);
  }

  @Test
  void aFrontPagesAdviceOnFailuresIsNoStartButANotesIs() {
    ladder();
    String text =
        "# Heron\n\nWith max_model_len=65536 the server failed to start: out of memory.\n";
    assertThat(folder.with("README.md", text).read().starts()).isEmpty();
    assertThat(folder.with("notes.md", text).read().starts()).hasSize(1);
  }

  @Test
  void aCacheSizeInTwoLanguagesIsOneStart() {
    ladder();
    folder
        .with("README.md", "# Heron\n\nKV cache size: 552,112 tokens\n")
        .with("README.zh.md", "# 苍鹭\n\nKV 缓存：552,112 tokens\n");
    assertThat(folder.read().starts()).hasSize(1);
  }

  @Test
  void aCoarseZeroIsNoOtherNameForEverySmallFigure() {
    String head = "concurrency,output_tps,ttft_ms,tpot_ms,x.error_share\n";
    folder
        .with("on.csv", head + "2,17.90426,34.18534,11.31562,0.0\n")
        .with("off.csv", head.replace("ttft_ms", "itl_ms") + "2,17.17844,34.13690,11.31640,0.0\n");
    assertThat(folder.read().runs()).hasSize(2);
  }

  @Test
  void digitsThatOnlyOneRecordPrintsProveNothing() {
    folder
        .with("eager.csv", "concurrency,output_tps,ttft_ms,e2e_ms\n1,33,21,900\n")
        .with("graphs.csv", "concurrency,output_tps,ttft_ms\n1,33.218845,20.917733\n");
    assertThat(folder.read().runs()).hasSize(2);
  }

  @Test
  void tablesCompiledFromTheRunsAddNone() {
    String head = "concurrency,output_tps,ttft_ms,tpot_ms\n";
    folder
        .with("stock.csv", head + "1,81.27,30.12,12.11\n16,735.48,121.36,20.87\n")
        .with("patched.csv", head + "1,104.61,28.45,9.41\n16,955.02,117.93,16.02\n")
        .with(
            "best.csv",
            "config,output_tps_max,ttft_ms_min\nstock,735.48,30.12\npatched,955.02,28.45\n")
        .with(
            "overall.csv", "config,output_tps,ttft_ms\nstock,408.38,75.74\npatched,529.82,73.19\n");
    assertThat(folder.runs("output_tps")).containsExactlyInAnyOrder(81.27, 735.48, 104.61, 955.02);
    assertThat(folder.note("best.csv")).contains("2 records");
  }

  @Test
  void theNameGivenToOnePointIsItsLadders() {
    ladder();
    folder.with(
        "best.csv",
        "label,concurrency,output_tps,ttft_ms,tpot_ms\ntuned,32,1104.58,36.21,26.073\n");
    assertThat(folder.read().runs())
        .extracting(BenchRun::label)
        .containsExactly("tuned", "tuned", "tuned");
  }

  @Test
  void numbersOneApartInTheirLastDigitAreTwoRuns() {
    String head = "concurrency,output_tps,ttft_ms,tpot_ms\n";
    folder
        .with("day1.csv", head + "8,412.3,97.1,17.4\n")
        .with("day2.csv", head + "8,412.4,97.2,17.5\n");
    assertThat(folder.read().runs()).hasSize(2);
  }

  @Test
  void whatAClientPrintedBesideItsResultOutweighsNothing() {
    folder
        .with("run/result.json", Texts.result(10, 8, 412.34))
        .with(
            "run/stdout.log", table("users | output tok/s", "1 | 15.25", "2 | 27.75", "4 | 51.25"));
    assertThat(folder.runs("output_tps")).containsExactly(412.34);
  }
}
