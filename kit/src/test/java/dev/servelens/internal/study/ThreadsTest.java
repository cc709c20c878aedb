package dev.servelens.internal.study;

import static dev.servelens.internal.study.Printouts.fenced;
import static dev.servelens.internal.study.Printouts.llamaBench;
import static dev.servelens.internal.study.Printouts.serving;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Posts by several authors in one file. */
class ThreadsTest extends PullRequest {
  private static final String SERVE = fenced("vllm serve a/wren-7b --tensor-parallel-size 2\n");
  private static final String REPLY = "reader-2 commented on Mar 4, 2026\n\n";
  private static final String FAULT =
      fenced("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate %d.00 GiB\n");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reader-2 commented on Mar 4, 2026",
        "**reader-2** commented 3 days ago",
        "reader-2 left a comment",
        "> **reader-2** replied the **2026-03-04** at **10:00:00**:<br>",
        "author:\treader-2"
      })
  void oneAuthorsCommandAndGpuAreNotAnothers(String header) {
    note(
        "All runs are on an H100.\n"
            + SERVE
            + fenced(serving(8, 400))
            + header
            + "\n"
            + fenced(serving(8, 90)));
    assertThat(folder.setting("tp")).containsExactly("2", "-");
    assertThat(folder.setting("hardware")).containsExactly("H100", "-");
  }

  @Test
  void anAuthorsMachineHoldsForTheirLaterPost() {
    note(
        "reader-1 opened on Mar 3, 2026\n\nI have a 4090.\n\n"
            + REPLY
            + "My GPU is an RTX 3060.\n\n"
            + llamaBench("31.20 ± 0.11")
            + "\nreader-1 commented on Mar 5, 2026\n\n"
            + llamaBench("140.55 ± 0.52"));
    assertThat(folder.setting("hardware")).containsExactly("RTX 3060", "4090");
  }

  @Test
  void twoAuthorsResultsAreNoRepeatsAndHaveIdsOfTheirOwn() {
    note(fenced(serving(8, 400)) + REPLY + fenced(serving(8, 390)));
    assertThat(folder.repeats()).containsExactly(1, 1);
    assertThat(folder.runs("run")).containsExactly("issue.md#1", "issue.md#2");
  }

  @Test
  void aQuotedResultCountsOnce() {
    String table = llamaBench("31.2 ± 0.1");
    note(
        "I measured it.\n\n"
            + table
            + "\n"
            + REPLY
            + table.replaceAll("(?m)^", "> ")
            + "\nThat is slow.");
    assertThat(folder.read().runs()).hasSize(1);
  }

  @Test
  void startsAreNumberedThroughTheThread() {
    note(SERVE + FAULT.formatted(2) + REPLY + FAULT.formatted(5));
    assertThat(folder.read().starts()).extracting(start -> start.number()).containsExactly(1, 2);
  }

  @Test
  void commentingOutCodeBeginsNoPost() {
    note(SERVE + "\n\nI commented the line 42 out.\n" + fenced(serving(8, 400)));
    assertThat(folder.setting("tp")).containsExactly("2");
  }

  @Test
  void aQuotedTableWithNewFiguresKeepsItsHeader() {
    note(
        "I measured it.\n\n"
            + llamaBench("31.2 ± 0.1")
            + "\n"
            + REPLY
            + llamaBench("44.7 ± 0.3").replaceAll("(?m)^", "> "));
    assertThat(folder.runs("output_tps")).containsExactly(31.2, 44.7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\r\n", "\r"})
  void anyLineEndingPartsTheAuthors(String ending) {
    String table = "\n| Conc | output tok/s |\n|-|-|\n| 4 | %s |\n\n";
    String thread =
        "# Slow\n\nHardware: H100\n" + table.formatted("151.5") + REPLY + table.formatted("91.5");
    assertThat(folder.with("issue.md", thread.replace("\n", ending)).setting("hardware"))
        .containsExactly("H100", "-");
  }
}
