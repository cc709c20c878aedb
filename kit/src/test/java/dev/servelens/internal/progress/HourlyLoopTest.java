package dev.servelens.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.study.stored.StoredUpdate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Six hours of tuning, with an update after each. */
class HourlyLoopTest {
  @TempDir static Path top;
  private static Logbook book;
  private static final List<String> PRINTED = new ArrayList<>();

  @BeforeAll
  static void tune() {
    book = new Logbook(top);
    Shifts shifts = new Shifts(book.study());
    for (int hour = 1; hour <= Shifts.HOURS; hour++) {
      shifts.hour(hour);
      PRINTED.add(book.add());
    }
  }

  private static String printed(int number) {
    return PRINTED.get(number - 1);
  }

  @Test
  void eachHourHasItsVerdictAndWhatStands() {
    assertThat(IntStream.rangeClosed(1, Shifts.HOURS).mapToObj(book::update))
        .extracting(StoredUpdate::verdict, StoredUpdate::config)
        .containsExactly(
            tuple("baseline", "steady"),
            tuple("no_change", "steady"),
            tuple("trade_off", "steady"),
            tuple("trade_off", "steady"),
            tuple("progress", "budget-4k"),
            tuple("no_change", "budget-4k"));
  }

  @Test
  void anHourOfFailuresOpensWithThemAndTheStandingBaseline() {
    assertThat(book.headline(2))
        .startsWith("No progress: steady still stands; 2 experiments, all rejected.")
        .contains(
            "wide-chunks (token budget 2048 → 16384) failed every request at concurrency 1",
            "KV pool fell from 1,482,240 tokens to 611,328 tokens, by 59%",
            "thin-chunks (token budget 2048 → 768) did not start");
    assertThat(printed(2))
        .containsSubsequence(
            book.headline(2),
            "Keep steady.",
            "concurrency 16 540 tok/s 540 0% 3 not run again",
            "What was tried",
            "What did not work",
            "max_tokens_per_mm_item (900)",
            "What is next",
            "Look at the sequence limit");
  }

  @Test
  void runsStartsAndEntriesOfOneExperimentCountOnce() {
    String tried = printed(2).replaceFirst(".*What was tried(.*)What did not work.*", "$1");
    assertThat(tried.split(" - ", -1)).hasSize(3);
    assertThat(tried)
        .contains(
            "1 start; 1 run (concurrency 1); worklog entry “10:00 wide-chunks”", "2 experiments.");
  }

  @Test
  void aGainWithALatencyCostIsATradeOffThatWaitsForTheAuthor() {
    assertThat(book.headline(3))
        .startsWith("Trade-off: steady stands until the author accepts the cost.")
        .contains("650 tok/s against 540 tok/s (+20%)", "ITL p99 140 ms against 66 ms");
    assertThat(printed(3))
        .contains("Use seqs-96 rather than steady at concurrency 16, if you accept the trade");
  }

  @Test
  void wordsOfEarlierHoursAreNotQuotedAgainAndAKeywordRejectsNothing() {
    assertThat(printed(3)).doesNotContain("Look at the sequence limit", "reject", "did not work");
  }

  @Test
  void betterAtOneLoadAndWorseAtAnotherShowsBoth() {
    assertThat(book.headline(4))
        .contains(
            "at concurrency 4, output throughput 250",
            "yet at concurrency 16, output throughput 430");
    assertThat(printed(4))
        .contains("seqs-24 is worse elsewhere")
        .doesNotContain("Nothing that was measured");
  }

  @Test
  void aResultAtANewLoadIsToldAndKept() {
    assertThat(book.headline(6))
        .startsWith("New results")
        .contains("at concurrency 32, output throughput 805 tok/s");
    assertThat(book.update(6).tracked())
        .extracting(StoredUpdate.Value::value)
        .contains(805.0, 910.0);
    assertThat(printed(5))
        .contains("Run budget-4k at concurrency 32, where only steady was measured");
  }

  @Test
  void changesAreAgainstThePreviousUpdate() {
    assertThat(printed(5)).contains("concurrency 16 625 tok/s 540 +16% better");
    assertThat(printed(6)).contains("concurrency 16 625 tok/s 625 0%", "Compared with update 5");
  }

  @Test
  void timesAreThoseOfTheStudysZone() {
    assertThat(printed(2)).contains("2026-05-14 10:10 Asia/Shanghai");
    assertThat(book.text("index.md")).contains("Asia/Shanghai").doesNotContain("UTC");
  }

  @Test
  void chineseReadsAsAnEngineerWritesIt() {
    assertThat(book.text("update-0002/update.md")).contains("第 2 期进展", "下降 59%", "本期 2 项尝试均未奏效");
    assertThat(book.text("index.md")).contains("无显著变化", "有得有失");
  }
}
