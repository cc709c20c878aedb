package dev.servelens.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.Progress;
import dev.servelens.ProgressLog;
import dev.servelens.Servelens;
import dev.servelens.internal.study.stored.StoredUpdate;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmendingTest {
  private Logbook book;

  @BeforeEach
  void twoUpdates(@TempDir Path top) {
    book = new Logbook(top);
    measure("base", 16, 500);
    book.add();
    measure("large", 32, 6000);
    book.add("--headline", "Blocks of 32 win", "--slo", "output_tps>450");
  }

  private void measure(String name, int blockSize, int speed) {
    Fixtures.write(
        book.study(),
        name + ".csv",
        "block_size,concurrency,output_tps\n%1$d,8,%2$d\n%1$d,8,%3$d\n%1$d,8,%4$d\n"
            .formatted(blockSize, speed, speed + 3, speed - 2));
  }

  @Test
  void aCorrectedInputIsJudgedAgainstTheUpdateBeforeAndTheOldVersionIsKept() {
    String first = book.text("update-0001/update.json");
    String wrong = book.text("update-0002/update.html");
    StoredUpdate before = book.update(2);
    measure("large", 32, 460);

    assertThat(book.add("--amend", "--headline", ""))
        .contains("Amended update 2", "460 tok/s against 500 tok/s");
    assertThat(book.standing(2)).containsExactly("base");
    assertThat(book.update(2).time()).isEqualTo(before.time());
    assertThat(book.text("update-0002/update.md"))
        .contains("Amended 20", "修订于")
        .doesNotContain("6,000", "Blocks of 32 win");
    assertThat(book.text("update-0002/earlier/update.html")).isEqualTo(wrong);
    assertThat(book.text("update-0001/update.json")).isEqualTo(first);
    assertThat(book.text("index.md")).contains("Amended").doesNotContain("6,000");
    assertThat(book.add()).contains("Nothing is new since update 2");
  }

  @Test
  void newPinsJoinThoseThatTheUpdateHadAndTheNextUpdateHasNone() {
    book.add("--amend", "--note", "The card was shared.");
    Progress update =
        ProgressLog.in(book.updates().toString())
            .amend(Servelens.reader().decision("Ship on Monday.").read(book.study().toString()));

    assertThat(List.of(update.number(), update.isAmended())).containsExactly(2, true);
    assertThat(book.headline(2)).isEqualTo("Blocks of 32 win");
    assertThat(book.text("update-0002/update.md"))
        .containsSubsequence(
            "Blocks of 32 win",
            "large replaces base",
            "Ship on Monday.",
            "450",
            "The card was shared.");
    assertThat(book.folder(2).resolve("earlier/earlier/update.json")).exists();
    measure("small", 8, 300);
    assertThat(book.add()).doesNotContain("Blocks of 32 win", "Ship on Monday", "Amended");
  }

  @ParameterizedTest
  @ValueSource(strings = {"update.md", "update.html"})
  void anEditedFileStopsTheAmendment(String name) {
    String edited = book.text("update-0002/" + name) + "A line of mine.\n";
    Fixtures.write(book.folder(2), name, edited);

    Fixtures.Outcome outcome = book.call(book.study(), "--amend", "--note", "More.");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(name);
    assertThat(book.text("update-0002/" + name)).isEqualTo(edited);
    assertThat(book.update(2).amended()).isEmpty();
  }

  @Test
  void aFileThatAPersonAddedStaysWhereItIs() {
    Path mine = Fixtures.write(book.folder(2), "review.txt", "Looks right.");
    book.add("--amend");
    assertThat(mine).hasContent("Looks right.");
  }

  @Test
  void anAmendmentThatWasKilledBetweenItsRenamesIsFinished() throws IOException {
    book.add("--amend", "--headline", "Second thoughts");
    Files.move(book.folder(2), book.updates().resolve(".draft"));

    assertThat(book.add()).contains("Nothing is new since update 2");
    assertThat(book.headline(2)).isEqualTo("Second thoughts");
    assertThat(book.folder(2).resolve("earlier/update.json")).exists();
  }

  @Test
  void withoutAnUpdateThereIsNothingToAmend() {
    Path empty = book.top().resolve("none");
    Fixtures.Outcome outcome = Fixtures.cli("progress", book.study(), "-o", empty, "--amend");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("no update to amend");
    assertThat(empty).doesNotExist();
  }
}
