package dev.servelens.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What passes from one update to the next: lanes, pins, names and results. */
class ContinuityTest {
  private static final Object[] LANES = {"--lane", "*-4n", "v7-4n", "--lane", "*-2n", "v7-2n"};

  private Logbook book;
  private Shifts shifts;

  @BeforeEach
  void open(@TempDir Path top) {
    book = new Logbook(top);
    shifts = new Shifts(book.study());
  }

  /** Three repeats of one block size, as a table. */
  private Path table(String file, int blockSize, int concurrency, double speed) {
    StringBuilder text = new StringBuilder("block_size,concurrency,output_tps\n");
    for (double luck : new double[] {1, 1.004, 0.997}) {
      text.append(blockSize + "," + concurrency + "," + speed * luck + "\n");
    }
    return Fixtures.write(book.study(), file, text.toString());
  }

  private static Object[] with(Object[] flags, Object... more) {
    return Stream.concat(Stream.of(flags), Stream.of(more)).toArray();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachLaneIsJudgedAgainstItsOwnBaselineOfAnEarlierUpdate(boolean oneFolder) {
    shifts.night(1);
    book.add(oneFolder ? LANES : new Object[0]);
    Path second = oneFolder ? book.study() : book.top().resolve("second");
    new Shifts(second).night(2);
    String text = book.addOnly(second, with(LANES, "--choose", "v9-4n", "--planned", "alt-2n"));

    assertThat(book.standing(2)).containsExactly("v9-4n", "v7-2n");
    assertThat(book.headline(2))
        .startsWith("Progress: in lane 4n, v9-4n replaces v7-4n, as the author decided")
        .contains("212 tok/s against 188 tok/s", "99 tok/s against 109 tok/s");
    assertThat(text)
        .contains("servelens agrees", "Keep v7-2n", "Not yet run: alt-2n", "109 tok/s 109 0%")
        .doesNotContain("is no configuration", "first result");
  }

  @Test
  void anUnprovenDipAtOneLoadDoesNotHideTheGainAtAnother() {
    Path standing = Path.of(Fixtures.H200, "b512-np32");
    book.addOnly(standing);

    assertThat(book.addOnly(standing, Path.of(Fixtures.H200, "b2048-np32")))
        .contains("1,416 tok/s against 1,095 tok/s (+29%); but ITL p99")
        .doesNotContain("does not beat it");
  }

  @Test
  void lanesHoldWithoutTheirFlagsAndMoveOnFromTheirFirstBaselines() {
    shifts.night(1);
    book.add(LANES);
    shifts.night(2);
    book.add();
    shifts.serve("v10-4n", 8, "'block_size': 64, 'tensor_parallel_size': 4", "2,101,248");
    shifts.measure("v10-4n", 8, 4, 170, 50);
    book.add(LANES);

    assertThat(book.standing(3)).containsExactly("v9-4n", "v7-2n");
    assertThat(book.headline(3)).contains("170 tok/s against 212 tok/s");
  }

  @Test
  void theAuthorsChoiceStandsThoughItIsSlowerAndTheKitDisagreesBesideIt() {
    table("base.csv", 16, 8, 500);
    book.add();
    table("slow.csv", 8, 8, 400);
    table("fast.csv", 32, 8, 600);

    assertThat(book.add("--choose", "slow")).contains("Use slow.", "servelens would choose fast");
    assertThat(book.standing(2)).containsExactly("slow");
    assertThat(book.update(2).verdict()).isEqualTo("regression");
  }

  @Test
  void productionStaysThoughACandidateIsBetter() {
    table("base.csv", 16, 8, 500);
    book.add();
    table("fast.csv", 32, 8, 600);

    assertThat(book.add("--production", "base"))
        .contains("base stands, as the author pinned it", "Use fast rather than base");
    assertThat(book.standing(2)).containsExactly("base");
  }

  @Test
  void aDecisionAloneIsNewsOnce() {
    shifts.hour(1);
    book.add();
    shifts.hour(3);
    book.add();

    assertThat(book.add("--choose", "seqs-96"))
        .contains("seqs-96 replaces steady, as the author decided");
    assertThat(book.add("--choose", "seqs-96"))
        .contains("Nothing is new since update 3", "--amend");
  }

  @Test
  void aResultAtANewLoadIsJudgedOnceTheBaselineHasRunThere() throws IOException {
    table("base.csv", 16, 8, 500);
    book.add();
    Path busy = table("busy.csv", 32, 64, 2000);
    assertThat(book.addOnly(busy)).contains("Run base at concurrency 64 too");
    assertThat(book.standing(2)).containsExactly("base");
    Files.delete(busy);
    book.addOnly(table("base-c64.csv", 16, 64, 1500));

    assertThat(book.headline(3))
        .startsWith("Progress: busy replaces base")
        .contains("2,000 tok/s against 1,500 tok/s");
  }

  @Test
  void foldersGivenOneAtATimeKeepTheirNamesAndTheAuthorsNamesWin() {
    shifts.hour(1);
    shifts.hour(5);
    book.addOnly(book.study().resolve("steady"));
    Fixtures.write(
        book.study(), "budget-4k/servelens.yaml", "names: {budget-4k: roomy, steady: usual}\n");
    book.addOnly(book.study().resolve("budget-4k"));

    assertThat(book.standing(1)).containsExactly("steady");
    assertThat(book.headline(2)).startsWith("Progress: roomy replaces usual.");
  }

  @Test
  void aNameThatPassesToOtherSettingsIsKeptApart() {
    table("latest.csv", 16, 8, 500);
    book.add();
    table("latest.csv", 32, 8, 600);
    book.add();

    assertThat(book.headline(2)).startsWith("Progress: latest replaces latest@1.");
  }

  @Test
  void anotherTimeZoneMakesNoRunNew() {
    shifts.night(1);
    book.add();
    assertThat(book.add("--tz", "America/Los_Angeles")).contains("Nothing is new");
    shifts.night(2);

    assertThat(book.add("--tz", "America/Los_Angeles"))
        .contains("2026-05-14 05:", "America/Los_Angeles", "2 experiments.");
    assertThat(book.update(2).held()).allSatisfy(held -> assertThat(held.runs()).hasSize(3));
  }

  @Test
  void theMarginHoldsForThePageAsForTheVerdict() {
    table("base.csv", 16, 8, 500);
    book.add();
    table("near.csv", 32, 8, 540);

    assertThat(book.add("--margin", "30%")).contains("Keep base. near changes nothing");
    assertThat(book.update(2).verdict()).isEqualTo("no_change");
  }

  @Test
  void anEntryThatGrowsIsNoSecondExperiment() throws IOException {
    shifts.hour(1);
    shifts.hour(2);
    book.add();
    Path worklog = book.study().resolve("worklog.md");
    Files.writeString(worklog, Files.readString(worklog) + "- Ask for a second card.\n");

    assertThat(book.add())
        .contains("Ask for a second card", "Nothing new was measured")
        .doesNotContain("Look at the sequence limit", "What was tried");
  }

  @Test
  void figuresInSentencesDecideNothing() {
    shifts.note("Baseline", "With `max_num_seqs=32` at concurrency 8: 410.5 tok/s.");
    shifts.note("Idea", "Nothing was run.");
    book.add();
    shifts.note("More sequences", "With `max_num_seqs=64` at concurrency 8: 1290.5 tok/s.");
    book.add();

    assertThat(book.update(2).verdict()).isEqualTo("no_change");
    assertThat(book.update(2).tracked())
        .extracting(StoredUpdate.Value::value)
        .containsExactly(410.5);
  }

  @Test
  void thePageQuotesNoVerdictOnAnotherCandidateAsItsAnswer() {
    Path example = Path.of("../data/worklog-example");
    book.addOnly(example.resolve("results/baseline.csv"));
    String text = book.addOnly(example);

    assertThat(text.substring(0, text.indexOf("Tracked metrics")))
        .contains("Use kv-fp8 rather than baseline")
        .doesNotContain("reverted");
    assertThat(text).contains("No gain, so we reverted it.", "3 experiments.");
  }

  @Test
  void aGainNamesItsCostAtALoadThatMissesTheTargetsEitherWay() {
    shifts.hour(1);
    book.add();
    shifts.serve("seqs-96", 11, Shifts.budget(2048, 96), "1,482,240");
    shifts.measure("seqs-96", 11, 4, 260, 41);
    shifts.measure("seqs-96", 11, 16, 650, 140);
    book.add("--slo", "itl_ms_p99<50");

    assertThat(book.headline(2))
        .startsWith("Progress: seqs-96 replaces steady")
        .contains("yet at concurrency 16, ITL p99 140 ms against 66 ms");
  }

  @Test
  void redactedUpdatesKnowTheirBaselineAgain() {
    String arguments =
        "'max_num_seqs': 48, 'tokenizer': '/home/wren/tok', 'download_dir': '/home/wren/m'";
    shifts.serve("steady", 1, arguments, "900,000");
    shifts.measure("steady", 1, 4, 200, 40);
    book.add("--redact");
    Shifts later = new Shifts(book.top().resolve("later"));
    later.serve("steady", 2, arguments, "900,000");
    later.measure("steady", 2, 4, 140, 60);
    book.addOnly(book.top().resolve("later"), "--redact");

    assertThat(book.headline(2)).startsWith("Regression").contains("steady, measured again,");
  }

  /** The fixture was written by a release, and stays as it is. */
  @Test
  void aFolderOfAnEarlierReleaseIsContinuedAndAmended() throws IOException {
    for (int number = 1; number <= 2; number++) {
      Files.createDirectories(book.folder(number));
      Files.copy(
          Path.of(
              "src/test/resources/stored/v1/progress",
              StoredUpdate.folderOf(number),
              "update.json"),
          book.folder(number).resolve("update.json"));
    }
    Path example = Path.of("../data/worklog-example");
    assertThat(book.addOnly(example)).contains("Nothing is new since update 2");
    assertThat(book.text("index.md"))
        .contains("kv-fp8 is better", "hypotheses rejected")
        .doesNotContain("progress.");

    Fixtures.write(
        book.study(),
        "more.md",
        "## 2026-11-06 Block size\n\nNext steps:\n\n- Try blocks of 64.\n\n## 2026-11-07 Rest\n\nNone.\n");
    assertThat(book.addOnly(example, book.study().resolve("more.md")))
        .contains("update 3", "Try blocks of 64")
        .doesNotContain("reverted", "Try concurrency 48");
    Files.move(book.folder(3), book.top().resolve("aside"));

    book.addOnly(example, "--amend", "--note", "Checked twice.");
    assertThat(book.headline(2))
        .contains("kv-fp8 replaces baseline", "1,982 tok/s against 1,717 tok/s");
  }
}
