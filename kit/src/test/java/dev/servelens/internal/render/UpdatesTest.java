package dev.servelens.internal.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.Progress;
import dev.servelens.Servelens;
import dev.servelens.internal.check.Made;
import dev.servelens.internal.cli.Main;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpdatesTest {
  @TempDir Path top;

  private int rows;

  private Path study() {
    return top.resolve("study");
  }

  private Path updates() {
    return top.resolve("updates");
  }

  /** Writes a file of repeats of one block size; TTFT is 100 ms unless it is given. */
  private void measure(String name, int blockSize, double ttft, double... speeds) {
    StringBuilder text = new StringBuilder("block_size,concurrency,output_tps,ttft_ms\n");
    for (double speed : speeds) {
      text.append(blockSize)
          .append(",8,")
          .append(speed)
          .append(',')
          .append(ttft + 0.1 * (rows++ % 7))
          .append('\n');
    }
    Fixtures.write(study(), name + ".csv", text.toString());
  }

  private Fixtures.Outcome progress(Object... flags) {
    Fixtures.Outcome outcome =
        Fixtures.cli(
            Stream.concat(Stream.of("progress", study(), "-o", updates()), Stream.of(flags))
                .toArray());
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }

  private StoredUpdate update(int number) throws IOException {
    return StoredUpdate.read(
        updates().resolve(StoredUpdate.folderOf(number)).resolve("update.json"));
  }

  private String headline(int number) throws IOException {
    return Made.text(update(number).headline());
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(updates())) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(file, Files.getLastModifiedTime(file) + Files.readString(file));
      }
    }
    return files;
  }

  private void start() {
    measure("base", 16, 100, 500, 504, 496);
    progress();
  }

  @Test
  void runsAtAnotherLoadAreNotCalledNoChange() throws IOException {
    start();
    Fixtures.write(
        study(),
        "busy.csv",
        "block_size,concurrency,output_tps\n32,64,2000\n32,64,2013\n32,64,1992\n");
    progress();

    assertThat(headline(2))
        .startsWith("New results")
        .contains("at concurrency 64, output throughput 2,000 tok/s");
  }

  @Test
  void aGainIsProgressAndWhatLostIsRejectedInTheHeadline() throws IOException {
    start();
    measure("large", 32, 100, 600, 605, 596);
    measure("small", 8, 100, 400, 404, 397);

    String text = progress().out().replaceAll("\\s+", " ");

    assertThat(update(1).verdict()).isEqualTo("baseline");
    assertThat(headline(2))
        .startsWith("Progress: large replaces base; 1 of 2 experiments is rejected.")
        .contains("600 tok/s against 500 tok/s (+20%)", "no latency is shown to be worse");
    assertThat(text)
        .contains("large (block size 16 → 32): 3 runs", "small (block size 16 → 8) is worse");
    assertThat(update(2).tracked()).extracting(StoredUpdate.Value::value).startsWith(600.0);
    assertThat(Files.readString(updates().resolve("index.html")))
        .contains("update-0001/update.html", "update-0002/update.html", "<svg");
  }

  @Test
  void aGapBetweenSingleRunsSaysSo() throws IOException {
    measure("base", 16, 100, 500);
    progress();
    measure("large", 32, 100, 1300);
    assertThat(progress().out().replaceAll("\\s+", " "))
        .contains("or, from one run each, for a twofold gap");
    assertThat(headline(2)).contains("large replaces base", "+160%", "from one run each");
  }

  @Test
  void aTargetIsLostAsCheckWouldFindIt() throws IOException {
    String runs = "block_size,concurrency,output_tps\n%1$d,8,%2$d1\n%1$d,8,%2$d4\n%1$d,8,%2$d7\n";
    Fixtures.write(study(), "servelens.yaml", "targets: [score>=90]\n");
    Fixtures.write(study(), "base.csv", runs.formatted(16, 50));
    Fixtures.write(study(), "quality/base.csv", "block_size,score\n16,93\n");
    progress();
    Fixtures.write(study(), "large.csv", runs.formatted(32, 70));
    Fixtures.write(study(), "quality/large.csv", "block_size,score\n32,71\n");
    assertThat(progress().out().replaceAll("\\s+", " ")).contains("no longer meets score");
    assertThat(update(2).verdict()).isEqualTo("trade_off");
    assertThat(update(2).config()).isEqualTo("base");
  }

  @Test
  void noiseIsNoProgress() throws IOException {
    measure("base", 16, 100, 500, 540, 460);
    progress();
    measure("lucky", 32, 100, 545);
    assertThat(progress().out().replaceAll("\\s+", " "))
        .contains("lucky is not shown to be better", "Repeat lucky");
    assertThat(update(2).verdict()).isEqualTo("no_change");
    assertThat(update(2).config()).isEqualTo("base");
  }

  @Test
  void theSameServerMeasuringWorseIsARegression() throws IOException {
    start();
    measure("base", 16, 100, 400, 404, 397);
    measure("rival", 16, 100, 300, 304, 297);
    progress();
    assertThat(headline(2)).startsWith("Regression").contains("measured again", "-20%");
    assertThat(update(2).tracked().get(0).value()).isEqualTo(400);
  }

  @Test
  void aWorseServerThatReplacesTheStandingOneIsARegression() throws IOException {
    start();
    Files.delete(study().resolve("base.csv"));
    measure("next", 32, 100, 400, 404, 397);
    progress();
    assertThat(update(2).verdict()).isEqualTo("regression");
    assertThat(update(2).config()).isEqualTo("base");
  }

  @Test
  void aDropThatOneRunCannotProveStaysOpenUntilItIsRepeated() throws IOException {
    measure("base", 16, 100, 500, 530, 470);
    progress();
    measure("base-r2", 16, 100, 400);
    progress();
    assertThat(update(2).verdict()).isEqualTo("no_change");
    assertThat(update(2).pending()).hasSize(1);

    measure("base-r3", 16, 100, 398, 403, 401);
    progress();
    assertThat(update(3).verdict()).isEqualTo("regression");
    assertThat(update(3).held().get(0).runs()).hasSize(4);
  }

  @Test
  void aGainThatBreaksATargetIsATradeOffAndDoesNotStand() throws IOException {
    start();
    measure("greedy", 32, 900, 600, 605, 596);
    assertThat(progress("--slo", "ttft_ms<500").out().replaceAll("\\s+", " "))
        .contains("no longer meets TTFT < 500 ms", "GO");
    assertThat(headline(2))
        .startsWith("Trade-off: base still stands")
        .contains("TTFT 900 ms against 100 ms");
  }

  @Test
  void unchangedOrMovedInputAddsNothingAndNoUpdateIsRewritten() throws IOException {
    start();
    Map<Path, String> before = files();
    assertThat(progress().err()).contains("Nothing is new since update 1");
    assertThat(files()).isEqualTo(before);

    Files.move(study().resolve("base.csv"), study().resolve("renamed.csv"));
    progress();
    assertThat(files()).isEqualTo(before);

    measure("large", 32, 100, 600, 605, 596);
    progress();
    before.keySet().removeIf(file -> file.getParent().equals(updates()));
    assertThat(files()).containsAllEntriesOf(before);
  }

  @Test
  void whatAKillLeftBehindIsMended() throws IOException {
    start();
    Fixtures.write(updates(), ".draft/update.json", "{\"format_version\": 1, \"tab");
    Files.delete(updates().resolve("index.html"));
    progress();
    assertThat(updates().resolve("index.html")).exists();

    measure("large", 32, 100, 600, 605, 596);
    progress();
    assertThat(update(2).verdict()).isEqualTo("progress");
    assertThat(updates().resolve(".draft")).doesNotExist();
  }

  @Test
  void aDamagedUpdateIsNamedAndNothingIsWritten() throws IOException {
    start();
    Fixtures.write(updates(), "update-0001/update.json", "{\"format_version\": 1, \"tab");
    Fixtures.Outcome outcome = Fixtures.cli("progress", study(), "-o", updates());
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("update-0001/update.json", "Restore the file");
    assertThat(updates().resolve("update-0002")).doesNotExist();
  }

  @Test
  void processesThatRunAtOnceTakeNumbersOfTheirOwn() throws Exception {
    List<Process> writers = new ArrayList<>();
    for (int i = 1; i <= 3; i++) {
      measure("own" + i, 16 * i, 100, 500 + i, 504, 496);
      writers.add(
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Djava.awt.headless=true",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Main.class.getName(),
                  "progress",
                  study().resolve("own" + i + ".csv").toString(),
                  "-o",
                  updates().toString())
              .redirectErrorStream(true)
              .redirectOutput(top.resolve(i + ".out").toFile())
              .start());
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }
    assertThat(Stream.of(update(1), update(2), update(3)).flatMap(each -> each.seen().stream()))
        .hasSize(9)
        .doesNotHaveDuplicates();
  }

  @Test
  void aWorklogSuppliesWhatWasTriedAndIsNext() throws IOException {
    Progress update = Servelens.read("../data/worklog-example").progress(updates().toString());
    assertThat(List.of(update.number(), update.isNew(), update.verdict()))
        .containsExactly(1, true, "baseline");
    assertThat(Files.readString(update.page().resolveSibling("update.md")))
        .contains("4 experiments", "Prompts are too short", "Try concurrency 48", "未奏效的尝试");
  }

  /** The fixture stays as it is: every later version must go on from it. */
  @Test
  void aFolderOfFormatOneIsContinued() throws IOException {
    Files.createDirectories(updates().resolve("update-0001"));
    Files.copy(
        Path.of("src/test/resources/stored/v1/update.json"),
        updates().resolve("update-0001/update.json"));
    assertThat(
            Servelens.read("../data/worklog-example/results/baseline.csv")
                .progress(updates().toString())
                .isNew())
        .isFalse();
    assertThat(Servelens.read("../data/worklog-example").progress(updates().toString()).verdict())
        .isEqualTo("progress");
    assertThat(headline(2)).contains("1,982 tok/s against 1,717 tok/s");
  }
}
