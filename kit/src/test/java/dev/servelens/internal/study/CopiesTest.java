package dev.servelens.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.testing.Texts;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run counts once, and the highest source speaks for it. */
class CopiesTest {
  private Folder folder;

  @BeforeEach
  void open(@TempDir Path root) {
    folder = new Folder(root);
  }

  private void threeRepeats() {
    folder
        .with("c8-r1.json", Texts.result(10, 8, 401.17))
        .with("c8-r2.json", Texts.result(11, 8, 412.34))
        .with("c8-r3.json", Texts.result(12, 8, 437.93));
  }

  @Test
  void aFileCopiedElsewhereIsNoRepeat() {
    folder
        .with("c8.json", Texts.result(10, 8, 412.34))
        .with("backup/c8.json", Texts.result(10, 8, 412.34));
    assertThat(folder.read().runs())
        .singleElement()
        .satisfies(
            run -> {
              assertThat(run.id()).startsWith("c8.json");
              assertThat(run.copies()).hasSize(1);
            });
  }

  @Test
  void equalFiguresAtAnotherTimeAreARepeat() {
    folder
        .with("c8-r1.json", Texts.result(10, 8, 412.34))
        .with("c8-r2.json", Texts.result(11, 8, 412.34));
    assertThat(folder.repeats()).containsExactly(2);
  }

  @Test
  void equalFiguresFromAnotherServerAreAnotherRun() {
    folder
        .with("a/server.log", Texts.log(10, "'max_num_seqs': 16"))
        .with("a/c8.json", Texts.result(10, 8, 412.34))
        .with("b/server.log", Texts.log(10, "'max_num_seqs': 64"))
        .with("b/c8.json", Texts.result(10, 8, 412.34));
    assertThat(folder.setting("max_num_seqs")).containsExactly("16", "64");
  }

  @Test
  void twoTablesNeedThreeFiguresToBeOneRun() {
    folder
        .with("day1.csv", "concurrency,output_tps\n8,412.3\n")
        .with("day2.csv", "concurrency,output_tps\n8,412.3\n");
    assertThat(folder.repeats()).containsExactly(2);
  }

  @Test
  void aTableWithOneTellingFigureRestatesTheToolsFile() {
    folder
        .with("c8.json", Texts.result(10, 8, 412.34))
        .with("summary.csv", "tp,concurrency,output_tps\n2,8,412.3\n2,16,700.5\n");
    assertThat(folder.runs("output_tps")).containsExactly(412.34, 700.5);
    assertThat(folder.read().runs())
        .extracting(BenchRun::kind)
        .containsExactly(BenchRun.Kind.RESULT, BenchRun.Kind.SUMMARY);
    assertThat(folder.setting("tp")).containsOnly("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "concurrency,output_tps\n8,412\n",
        "concurrency,output_tps\n16,412.3\n",
        "concurrency,output_tps,ttft_ms\n8,412.3,55.5\n",
        "config,concurrency,output_tps\neager,8,412.3\n"
      })
  void aRowThatMayShareAFigureByChanceStaysARun(String table) {
    folder.with("graphs/c8.json", Texts.result(10, 8, 412.34)).with("summary.csv", table);
    assertThat(folder.read().runs()).hasSize(2);
  }

  @Test
  void aSlipInATableIsNamedAndTheToolsValueIsUsed() {
    folder
        .with("c8.json", Texts.result(10, 8, 412.34))
        .with(
            "summary.csv",
            "concurrency,output_tps,ttft_ms,tpot_ms,requests_per_s,duration_s\n8,421.3,97.0,17.46,3.22,12.4\n");
    assertThat(folder.runs("output_tps")).containsExactly(412.34);
    assertThat(folder.finding("table_disagrees"))
        .contains("summary.csv:2", "421", "c8.json", "412");
  }

  @ParameterizedTest
  @CsvSource({"mean, 417.1", "median, 412.3"})
  void aRowThatAveragesRepeatsDescribesThemAll(String centre, String value) {
    threeRepeats();
    folder.with("summary.csv", "max_num_seqs,concurrency,output_tps\n64,8," + value + "\n");
    assertThat(folder.repeats()).as(centre).containsExactly(3);
    assertThat(folder.setting("max_num_seqs")).containsOnly("64");
  }

  @Test
  void aSentenceThatAveragesRepeatsIsNoRun() {
    threeRepeats();
    folder.with("notes.md", "# Notes\n\nAt concurrency 8 we get 417.1 tok/s.\n");
    assertThat(folder.repeats()).containsExactly(3);
    assertThat(folder.read().facts(Measurement.class))
        .singleElement()
        .satisfies(figure -> assertThat(figure.run()).startsWith("c8-r"));
  }

  @Test
  void aTableWithARowForEachFileTellsThemApart() {
    threeRepeats();
    folder.with(
        "summary.csv", "max_num_seqs,concurrency,output_tps\n16,8,401.2\n32,8,412.3\n64,8,437.9\n");
    assertThat(folder.setting("max_num_seqs")).containsExactly("16", "32", "64");
    assertThat(folder.findings()).isEmpty();
  }

  @Test
  void aFlagThatATableVariesTellsItsFilesApart() {
    threeRepeats();
    folder.with(
        "summary.csv",
        "arg.backend,arg.owner,concurrency,output_tps\nflash,x,8,401.2\nflash,x,8,412.3\ntriton,x,8,437.9\n");
    assertThat(folder.setting("arg.backend")).containsExactly("flash", "flash", "triton");
    assertThat(folder.setting("arg.owner")).containsOnly("-");
  }

  @Test
  void allThreeRanksMakeOneRun() {
    folder
        .with("c8.json", Texts.result(10, 8, 412.34))
        .with("summary.csv", "concurrency,output_tps,itl_ms_p99\n8,412.3,31.5\n")
        .with("notes.md", "# Notes\n\nAt concurrency 8: 412 tok/s, E2E p99 3.1 s.\n");
    assertThat(folder.read().runs())
        .singleElement()
        .satisfies(
            run -> {
              assertThat(run.copies()).hasSize(2);
              assertThat(run.figures())
                  .extracting(figure -> figure.measure().column())
                  .contains("itl_ms_p99")
                  .doesNotContain("e2e_ms_p99");
            });
  }

  @Test
  void proseThatMisstatesASettingIsNamed() {
    folder
        .with("sweep.csv", "max_num_seqs,input_len,concurrency,output_tps\n16,8000,8,412.34\n")
        .with(
            "notes.md",
            "# Notes\n\nWith max_num_seqs=32, input length 8K, concurrency 8: 412.3 tok/s. See `sweep.csv`.\n");
    assertThat(folder.setting("max_num_seqs")).containsExactly("16");
    assertThat(folder.finding("prose_disagrees")).contains("32", "16");
  }

  @Test
  void whatProseSaysOfARunChoosesItsServer() {
    folder
        .with("left.log", Texts.log(10, "'max_num_seqs': 16"))
        .with("right.log", Texts.log(10, "'max_num_seqs': 64"))
        .with("c8.json", Texts.result(10, 8, 412.34))
        .with("notes.md", "# Notes\n\nWith max_num_seqs=64 at concurrency 8: 412.3 tok/s.\n");
    assertThat(folder.runs("server_file")).singleElement().asString().endsWith("right.log");
    assertThat(folder.findings()).isEmpty();
  }

  @Test
  void twoWorklogsTellOfOneRunOnlyWithEnoughDigits() {
    folder
        .with("monday.md", "# Monday\n\n- 68 tok/s, TTFT 33 ms\n")
        .with("friday.md", "# Friday\n\n- 68 tok/s, TTFT 33 ms\n");
    assertThat(folder.read().runs()).hasSize(2);
    folder
        .with("monday.md", "# Monday\n\n- 68.25 tok/s, TTFT 33 ms\n")
        .with("friday.md", "# Friday\n\n- 68.25 tok/s, TPOT 14.6 ms\n");
    assertThat(folder.read().runs())
        .singleElement()
        .satisfies(run -> assertThat(run.figures()).hasSize(3));
  }

  @Test
  void aMeanIsNotTakenForASlipInOneRepeat() {
    folder
        .with(
            "runs.csv",
            "concurrency,output_tps,ttft_ms,tpot_ms,e2e_ms\n8,400.2,50.1,19.1,2501\n8,410.2,52.1,20.1,2601\n8,441.2,54.1,21.1,2701\n")
        .with(
            "notes.md",
            "# Notes\n\nAt concurrency 8: 417.2 tok/s, TTFT 52.1 ms, TPOT 20.1 ms, E2E 2601 ms.\n");
    assertThat(folder.repeats()).containsExactly(3);
    assertThat(folder.findings()).isEmpty();
  }
}
