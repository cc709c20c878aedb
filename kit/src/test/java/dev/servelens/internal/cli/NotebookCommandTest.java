package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command does before Jupyter starts. */
class NotebookCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void runFromTheCheckout() {
    System.setProperty("servelens.home", "..");
  }

  @AfterEach
  void forgetTheCheckout() {
    System.clearProperty("servelens.home");
  }

  @Test
  void aStudyGetsItsOwnNotebooksAndKeepsTheUsersEdits() throws IOException {
    Path study = folder.resolve("results");
    Optional<Path> place = Optional.of(folder.resolve("mine"));
    Path first = NotebookWorkspace.ofStudy(study, place).first();
    assertThat(first).hasFileName("01-first-look.ipynb");
    assertThat(Files.readString(first))
        .contains(study.toString())
        .doesNotContain("../data/", "text/html");

    Files.writeString(first, "edited");
    NotebookWorkspace.ofStudy(study, place);
    assertThat(first).hasContent("edited");
    assertThatThrownBy(() -> NotebookWorkspace.ofStudy(folder.resolve("other/results"), place))
        .hasMessageContaining("notebook.other_study");
  }

  @Test
  void theExamplesAreCopiedWithTheirData() throws IOException {
    NotebookWorkspace workspace = NotebookWorkspace.ofExamples(Optional.of(folder));
    assertThat(workspace.first().resolveSibling("../data/h200-token-budget")).isNotEmptyDirectory();
  }

  @Test
  void badCallsAreRefusedBeforeAnythingIsInstalled() {
    Path cut = Fixtures.write(folder, "cut.ipynb", "{\n\"cells\": [");
    assertThat(Fixtures.cli("notebook", "--run", cut).err())
        .contains("cut.ipynb:2", "not a whole Jupyter notebook");
    assertThat(Fixtures.cli("notebook", cut).err()).contains("put --run before it");
    assertThat(Fixtures.cli("notebook", folder.resolve("absent")).err())
        .contains("no such file or folder");
    assertThat(Fixtures.cli("notebook", "--save").status()).isEqualTo(2);
  }
}
