package dev.servelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotebookFileTest {
  @TempDir Path top;

  private NotebookFile notebook(String code) throws IOException {
    String text = "{\"cells\": [{\"cell_type\": \"code\", \"source\": \"" + code + "\"}]}";
    return NotebookFile.read(Fixtures.write(top, "a.ipynb", text));
  }

  @Test
  void aCopyIsReplacedUntilItsCellsAreEdited() throws IOException {
    Path copy = top.resolve("out/a.ipynb");
    notebook("first()").copyTo(copy);
    notebook("second()").copyTo(copy);
    Files.writeString(copy, Files.readString(copy).replace("second", "mine"));
    assertThatThrownBy(() -> notebook("third()").copyTo(copy)).isInstanceOf(BadCall.class);
    assertThat(Files.readString(copy)).contains("mine()");
  }
}
