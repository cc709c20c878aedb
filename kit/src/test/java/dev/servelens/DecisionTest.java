package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Sweep;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.tablesaw.api.Table;

/** The decision page, and the author's last word on it. */
class DecisionTest {
  @TempDir Path folder;

  /** Each row is a name, a throughput and a TTFT, and is run three times at concurrency 8. */
  private String runs(String... rows) {
    StringBuilder csv = new StringBuilder("config,concurrency,output_tps,ttft_ms_p90\n");
    for (String row : rows) {
      String[] cells = row.split(" ", -1);
      for (double share : new double[] {0.998, 1, 1.002}) {
        csv.append(
            cells[0]
                + ",8,"
                + share * Double.parseDouble(cells[1])
                + ","
                + share * Double.parseDouble(cells[2])
                + "\n");
      }
    }
    Fixtures.write(folder, "study/runs.csv", csv.toString());
    return folder.resolve("study").toString();
  }

  private static String page(Study study) {
    return page(study, Language.ENGLISH);
  }

  private static String page(Study study, Language language) {
    StringWriter text = new StringWriter();
    study.decision().print(Format.TEXT, language, text);
    return text.toString().replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      1300 200 @ adopt     @ Use wide rather than baseline: output throughput 1,300 tok/s against 1,000 tok/s (+30%); no latency is shown to be worse.
      1300 420 @ trade_off @ if you accept the trade: output throughput 1,300 tok/s against 1,000 tok/s (+30%); but TTFT p90 420 ms against 200 ms (+110%).
      1000 120 @ adopt     @ Use wide rather than baseline: TTFT p90 120 ms against 200 ms (-40%); output throughput is about the same
      1000 300 @ keep      @ Keep baseline. wide does not beat it: TTFT p90 300 ms against 200 ms (+50%)
      800 100  @ keep      @ (-20%); but TTFT p90 100 ms against 200 ms (-50%).
      1001 200 @ draw      @ Keep baseline. wide changes nothing
      """)
  void theRecommendationWeighsThroughputAgainstLatency(
      String wide, String stance, String sentence) {
    Study study = Servelens.read(runs("baseline 1000 200", "wide " + wide));

    assertThat(page(study)).contains("Should wide replace baseline?", sentence);
    assertThat(Sweep.texts(study.decision(), "recommendation")).containsOnly(stance);
  }

  @Test
  void itsFiguresAreThoseOfCompare() {
    Study study = Servelens.read(runs("baseline 1000 200", "wide 1300 420"));
    Table decided = study.decision().table().first(2);
    Table compared = study.compareWithBaseline().table();

    for (String column : List.of("metric", "a", "b", "change", "low", "high", "verdict")) {
      assertThat(decided.column(column).asList())
          .as(column)
          .isEqualTo(compared.column(column).asList());
    }
  }

  @Test
  void aLatencyThatIsWorseAtAnotherLoadIsACost() {
    StringBuilder csv = new StringBuilder("config,concurrency,output_tps,ttft_ms_p90\n");
    for (double share : new double[] {0.998, 1, 1.002}) {
      for (String row :
          List.of("baseline,1,100,40", "wide,1,101,90", "baseline,8,700,200", "wide,8,900,200")) {
        String[] cells = row.split(",", -1);
        csv.append(
            cells[0]
                + ","
                + cells[1]
                + ","
                + share * Double.parseDouble(cells[2])
                + ","
                + share * Double.parseDouble(cells[3])
                + "\n");
      }
    }

    assertThat(
            page(
                Servelens.reader()
                    .targets("output_tps>50")
                    .read(Fixtures.write(folder, "runs.csv", csv.toString()).toString())))
        .contains("It is worse than baseline at concurrency 1: TTFT p90 90 ms against 40 ms");
  }

  @Test
  void targetsDecideBeforeSpeed() {
    String study = runs("baseline 1000 200", "wide 1300 420");

    assertThat(page(Servelens.reader().targets("ttft_ms_p90<300").read(study)))
        .contains(
            "Keep baseline, which meets the targets where wide does not",
            "meets TTFT p90 < 300 ms (200 ms)",
            "1 of 2 points");
    assertThat(page(Servelens.reader().targets("ttft_ms_p90<100").read(study)))
        .contains("Adopt none", "misses TTFT p90 < 100 ms");
    assertThat(page(Servelens.reader().targets("ttft_ms_p90<500").read(study)))
        .contains("Use wide rather than baseline: ", "but TTFT p90 420 ms");
  }

  @Test
  void aGainWithoutLatencyOrQualitySaysSo() {
    Path runs =
        Fixtures.write(
            folder, "runs.csv", "quantization,concurrency,output_tps\nbf16,8,400\nfp8,8,620\n");

    assertThat(page(Servelens.read(runs.toString())))
        .contains(
            "Lean to",
            "latency was not compared",
            "Nobody measured the quality",
            "Run a quality evaluation",
            "Each side was run once");
  }

  @Test
  void aLeadThatTurnsWithTheWorkloadIsNoRecommendation() {
    Path runs =
        Fixtures.write(
            folder,
            "runs.csv",
            "config,workload,concurrency,output_tps\nred,chat,8,900\nblue,chat,8,600\nred,rag,8,300\nblue,rag,8,420\n");

    assertThat(page(Servelens.read(runs.toString())))
        .contains("Change nothing yet", "on every workload that matters")
        .doesNotContain("Use ");
  }

  @Test
  void aSmallerModelIsNotRecommendedForBeingFaster() {
    String header = "model,concurrency,output_tps\nHeron-70B,8,300\n";

    assertThat(
            page(
                Servelens.read(
                    Fixtures.write(folder, "a/runs.csv", header + "Heron-8B,8,1900\n").toString())))
        .contains("Speed alone cannot choose between different models");
    assertThat(
            page(
                Servelens.read(
                    Fixtures.write(folder, "b/runs.csv", header + "Heron-70B-AWQ,8,700\n")
                        .toString())))
        .contains("Use ", "Nobody measured the quality");
  }

  @Test
  void aReadmesSideRemarkIsNotTheAuthorsResultButAVerdictIs() {
    String study = runs("baseline 1000 200", "wide 1300 200");
    String notes = "# Notes\n\nThe wide one gave 1,300 tok/s.\n\n";

    Fixtures.write(Path.of(study), "README.md", notes + "Takeaway: the fans are loud in summer.\n");
    assertThat(page(Servelens.read(study))).doesNotContain("fans");
    Fixtures.write(
        Path.of(study), "README.md", notes + "Decision: we wait for the next release.\n");
    assertThat(page(Servelens.read(study)))
        .containsSubsequence("we wait for the next release", "What the figures say: Use wide");
  }

  @Test
  void oneConfigurationIsGivenALoad() {
    Path runs =
        Fixtures.write(
            folder,
            "runs.csv",
            "concurrency,output_tps,ttft_ms\n1,100,40\n4,380,60\n16,900,150\n64,920,2100\n");

    assertThat(page(Servelens.read(runs.toString())))
        .contains("Run it at concurrency 16.", "but TTFT 150 ms against 40 ms");
    assertThat(page(Servelens.reader().targets("ttft_ms<100").read(runs.toString())))
        .contains("Run it at concurrency 4.");
  }

  @Test
  void theAuthorsDecisionStandsAndTheEvidenceAgainstItStandsBeside() {
    Study study =
        Servelens.reader()
            .production("old")
            .choose("lean")
            .decision("It is cheaper to license.", "授权费用更低。")
            .headline("Rollback is ready")
            .note("Ask operations first.")
            .planned("fp4")
            .planned("wide")
            .read(runs("old 1000 200", "wide 1500 200", "lean 1100 200"));

    assertThat(page(study))
        .containsSubsequence(
            "Rollback is ready",
            "The author’s decision: Use lean. It is cheaper to license.",
            "servelens would choose wide. lean against it",
            "1,100 tok/s against 1,500 tok/s (-27%)",
            "lean against old (in production)",
            "Not yet run: fp4 Next",
            "Ask operations first.");
    assertThat(page(study, Language.CHINESE)).contains("授权费用更低。").doesNotContain("cheaper");
    assertThat(Sweep.texts(study.decision(), "config_b")).containsOnly("lean");
  }

  @Test
  void aChoiceThatMissesATargetOrNeverServedIsToldSo() {
    assertThat(
            page(
                Servelens.reader()
                    .choose("wide")
                    .targets("ttft_ms_p90<300")
                    .read(runs("baseline 1000 200", "wide 1300 420"))))
        .contains(
            "Use wide.",
            "servelens would choose baseline, which meets the targets where wide does not");
    assertThat(page(Servelens.reader().choose("b512-np32-ctx128k").read(Fixtures.H200)))
        .contains(
            "Use b512-np32-ctx128k.", "b512-np32-ctx128k never gave a clean run (out of memory)");
  }

  @Test
  void pinnedWordsAreMaskedAndRedactedLikeAnyOthers() throws IOException {
    Servelens.reader()
        .note("See http://10.1.2.3/ with api_key=hunter2hunter2")
        .read(runs("baseline 1000 200", "wide 1300 200"))
        .report()
        .redacted()
        .writeTo(folder.resolve("out"));

    for (String file : List.of("report.md", "report.html", "report.json")) {
      assertThat(Files.readString(folder.resolve("out").resolve(file)))
          .contains("See ")
          .doesNotContain("10.1.2.3", "hunter2");
    }
  }

  @Test
  void aDecisionInWordsIsQuotedAndNotInterpreted() {
    Study study =
        Servelens.reader()
            .decision("Reject wide; rollback.")
            .read(runs("baseline 1000 200", "wide 1300 200"));

    assertThat(page(study))
        .containsSubsequence(
            "The author’s decision: Reject wide; rollback.", "What the figures say: Use wide");
  }

  @Test
  void pinnedLanesAreNeverComparedWithEachOther() throws IOException {
    String study = runs("east-a 1000 200", "east-b 1100 200", "west-a 400 200", "west-b 360 200");
    Fixtures.write(
        Path.of(study),
        "servelens.yaml",
        "lanes:\n  east-*: east-a\n  west-*: west-a\nproduction: east-a\nnotes:\n  - {en: Two sites, zh: 两个机房}\n");
    Fixtures.cli("report", study, "-o", folder.resolve("out"), "--lang", "en", "--full");

    String page = page(Servelens.read(study));
    assertThat(page)
        .containsSubsequence(
            "Lane east. Use east-b rather than east-a",
            "(+10%)",
            "Lane west. Keep west-a",
            "(-10%)",
            "Two sites");
    assertThat(Files.readString(folder.resolve("out/report.md")))
        .doesNotContain("-60%", "-64%", "+175%");
    assertThat(page(Servelens.read(folder.resolve("out/report.json").toString()))).isEqualTo(page);
  }

  @Test
  void flagsPinAsTheStudyFileDoesAndOutrankIt() {
    String study = runs("east-a 1000 200", "east-b 1100 200", "west-a 400 200", "west-b 360 200");
    Fixtures.write(Path.of(study), "servelens.yaml", "headline: From the file\n");

    assertThat(
            Fixtures.cli(
                    "report",
                    study,
                    "-o",
                    folder.resolve("out"),
                    "--lane",
                    "west-*",
                    "west-a",
                    "--lane",
                    "east-*",
                    "east-a",
                    "--choose",
                    "west-b",
                    "--headline",
                    "From a flag",
                    "--question",
                    "Which site first?")
                .out()
                .replaceAll("\\s+", " "))
        .containsSubsequence(
            "Which site first?",
            "From a flag",
            "Use west-b.",
            "servelens would choose west-a",
            "Lane east.")
        .doesNotContain("From the file");
  }

  @Test
  void aPinFollowsItsConfigurationToANewName() {
    Study study =
        Servelens.reader().production("narrow").read(runs("narrow 1000 200", "wide 1300 200"));

    assertThat(page(study.rename("narrow", "today")))
        .contains("wide against today (in production)");
  }

  @Test
  void aPinThatNamesNothingIsSaidAloud() {
    String study = runs("narrow 1000 200", "wide 1300 200");
    Fixtures.write(Path.of(study), "servelens.yaml", "title: Two\nproduction: narow\n");

    assertThat(page(Servelens.read(study)))
        .contains("narow is pinned", "servelens.yaml:2", "Did you mean narrow?")
        .doesNotContain("in production");
  }

  @Test
  void sizesOfDeploymentAreLanesOfTheirOwn() {
    assertThat(
            page(
                Servelens.read(
                    runs("v1-4x 1000 200", "v2-4x 1100 200", "v1-2x 600 200", "v2-2x 540 200"))))
        .contains("Lane 4x. Use v2-4x rather than v1-4x", "Lane 2x. Use v1-2x rather than v2-2x");
  }

  @Test
  void theBodyIsShortUnlessItIsToBeFull() throws IOException {
    Report report = Servelens.read(Fixtures.H200).report().language(Language.ENGLISH);
    String brief = Files.readString(report.save(folder.resolve("brief.md").toString()));
    String full = Files.readString(report.full().save(folder.resolve("full.md").toString()));

    assertThat(brief.substring(brief.indexOf("\n## ")).split("\\s+")).hasSizeBetween(500, 1500);
    assertThat(brief).contains("Use --full").doesNotContain("## Sources");
    assertThat(full).contains("## Sources").doesNotContain("Use --full");
  }
}
